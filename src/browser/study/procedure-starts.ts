// What the procedure form offers for a task, and what each choice starts from.
import { InputError } from '../../base/errors.ts';
import { unmetNeedOf } from '../../chain/settings/effect.ts';
import { ownNamesOf, rowOf } from '../../chain/settings/own.ts';
import { resolveEars, type ChosenSettings } from '../../chain/settings/resolve.ts';
import { SETTING_NAMES } from '../../chain/settings/table.ts';
import type { AnySettingName, Settings } from '../../implant/settings.ts';
import { settingsAt } from '../../study/plan.ts';
import {
  PROCEDURES,
  procedureSchema,
  variedBy,
  type AdaptiveProcedure,
  type Procedure,
  type ProcedureKind,
} from '../../study/procedures/procedure.ts';
import { rulesOf, type StaircaseRules } from '../../study/procedures/rules.ts';
import { fromScale, onScale } from '../../study/procedures/scale.ts';
import { reachableLevels } from '../../study/procedures/staircase.ts';
import { variableNamed, type Variable } from '../../study/procedures/variable.ts';
import type { Protocol } from '../../study/protocol.ts';
import { taskOf } from '../../study/tasks/table.ts';

const FIXED_SNRS_DB = [-6, -3, 0, 3, 6];
const FIXED_LEVELS = 5;
/** Chosen: a range of more than this ratio suits a log scale. */
const LEAST_LOG_RATIO = 10;
const LINEAR_STEPS = 20;
const MOST_TRIED = 200;
/** Chosen: with fewer than five alternatives, half right is too near chance to aim at. */
const MOST_ONE_DOWN_GUESS_RATE = 0.2;

export const BY_REVERSALS = {
  trials: 60,
  reversals: 10,
  averageReversals: 8,
  averageFrom: undefined,
  averageTo: undefined,
  coarseTrials: 0,
} as const;
export const BY_TRIALS = {
  trials: 24,
  reversals: undefined,
  averageReversals: undefined,
  averageFrom: 5,
  averageTo: 25,
  coarseReversals: 0,
} as const;

/** None for settings that cannot run. */
function earsOf(settings: ChosenSettings): Settings[] {
  try {
    return resolveEars(settings);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

function earsIn({ conditions }: Protocol): Settings[] {
  return conditions.flatMap(({ settings }) => earsOf(settings));
}

/** The task's own, the SNR, and the settings that act in some condition. */
export function variablesFor(fields: Protocol): Map<string, Variable> {
  const own = taskOf(fields).variablesOf?.(fields.task) ?? {};
  const ears = earsIn(fields);
  const names = [
    ...Object.keys(own),
    'snr',
    ...ears.flatMap((ear) =>
      ownNamesOf(ear).filter((name) => rowOf(name, ear).form.kind === 'number'),
    ),
    ...SETTING_NAMES.filter((name) => !unmetNeedOf(name, ears)),
    variedBy(fields.procedure) ?? 'snr',
  ];
  return new Map(
    names.flatMap((name) => {
      const variable = variableNamed(name, own);
      return variable ? [[name, variable] as const] : [];
    }),
  );
}

/** The task's usual staircase if that varies `name`, or else one over all the levels that the conditions can take. */
function staircaseFor(fields: Protocol, name: string): AdaptiveProcedure {
  const task = taskOf(fields);
  const usual = procedureSchema.parse(task.usual.procedure);
  if (usual.kind === 'adaptive' && usual.variable === name) return usual;
  const down = (task.guessRateOf?.(fields) ?? 0) > MOST_ONE_DOWN_GUESS_RATE ? 2 : 1;
  if (name === 'snr') return { ...PROCEDURES.digits, down, ...(down > 1 && BY_REVERSALS) };

  const variable = variablesFor(fields).get(name)!;
  const owner = earsIn(fields).find((ear) => ownNamesOf(ear).includes(name as never));
  const form = owner && rowOf(name as AnySettingName, owner).form;
  const { min, max } = form?.kind === 'number' ? form : variable;
  const { harder = 'lower', grain } = variable;
  const isLog = min > 0 && max / min > LEAST_LOG_RATIO;
  const step = isLog ? 1.41 : (grain ?? Number(((max - min) / LINEAR_STEPS).toPrecision(1)));
  const widest: AdaptiveProcedure = {
    ...PROCEDURES.digits,
    ...BY_REVERSALS,
    variable: name,
    scale: isLog ? 'log' : 'linear',
    harder,
    down,
    min,
    max,
    start: min,
    step,
    coarseStep: isLog ? 2 : 2 * step,
    ...(form?.kind === 'number' && form.whole && { whole: true }),
  };
  const possible = reachableLevels(rulesOf(widest, variable) as StaircaseRules, MOST_TRIED)?.filter(
    (level) =>
      fields.conditions.every(
        ({ settings }) => earsOf(settingsAt(settings, name, level)).length > 0,
      ),
  );
  const [low = min, high = max] = [possible?.at(0), possible?.at(-1)];
  return { ...widest, min: low, max: high, start: harder === 'lower' ? high : low };
}

/** By default it varies what the present procedure does. */
export function startOf(
  fields: Protocol,
  kind: ProcedureKind,
  name: string = variedBy(fields.procedure) ?? [...variablesFor(fields).keys()][0],
): Procedure {
  if (kind === 'constant') return { kind, trials: 20 };
  if (kind === 'live') return { kind, trials: 10 };
  const staircase = staircaseFor(fields, name);
  if (kind === 'adaptive') return staircase;
  const { scale, min, max, whole } = staircase;
  const { grain = whole && 1 } = variablesFor(fields).get(name)!;
  const spread = Array.from({ length: FIXED_LEVELS }, (_, at) => {
    const [low, high] = [onScale(scale, min), onScale(scale, max)];
    const level = fromScale(scale, low + ((high - low) * (at + 1)) / (FIXED_LEVELS + 1));
    return grain ? grain * Math.round(level / grain) : Number(level.toPrecision(2));
  });
  const levels = name === 'snr' ? FIXED_SNRS_DB : [...new Set(spread)];
  return { kind, variable: name, scale, levels, trialsPerLevel: 8 };
}
