// Naming conditions, and editing their list so that the names and the baseline stay right.
import { unmetNeedOf } from '../implant/settings/effect.ts';
import { resolveEars, type ChosenSettings } from '../implant/settings/resolve.ts';
import { SETTING_NAMES, SETTINGS, type Settings } from '../implant/settings/table.ts';
import { STRATEGIES } from '../implant/strategies.ts';
import type { Condition, Protocol } from './protocol.ts';

export type Conditions = Pick<Protocol, 'conditions' | 'baseline'>;

const WITHOUT_IMPLANT = { unprocessed: 'Unprocessed', residual: 'Residual', off: 'Off' };

function nameOfEar({ hearing, strategy, sparse, lambda, channels }: Settings): string {
  if (hearing !== 'implant') return WITHOUT_IMPLANT[hearing];
  const { label, defaults } = STRATEGIES[strategy];
  const nmf = sparse ? `${defaults?.sparse ? '' : ' + NMF'} λ ${lambda}` : '';
  return (
    label +
    nmf +
    (channels === (defaults?.channels ?? SETTINGS.channels.default) ? '' : `, ${channels} ch`)
  );
}

export function conditionNameOf(settings: ChosenSettings): string {
  return [...new Set(resolveEars(settings).map(nameOfEar))].join(' | ');
}

/** The settings that are in force. A strategy without an enhancer is only a set of defaults. */
function chainOf(ear: Settings): unknown[] {
  const { hearing, strategy, residualCutoffHz } = ear;
  if (hearing !== 'implant') return [hearing, hearing === 'residual' && residualCutoffHz];
  return SETTING_NAMES.map((name) => {
    const isInForce =
      name === 'strategy' ? STRATEGIES[strategy].createEnhancer : !unmetNeedOf(name, [ear]);
    return isInForce ? ear[name] : null;
  });
}

/** Settings with equal keys sound the same, whatever they are called. */
export function soundKeyOf(settings: ChosenSettings): string {
  const [left, right = left] = resolveEars(settings).map(chainOf);
  return JSON.stringify([left, right]);
}

function freeName(settings: ChosenSettings, others: readonly Condition[]): string {
  const stem = conditionNameOf(settings);
  let name = stem;
  for (let copy = 2; others.some((other) => other.name === name); copy++)
    name = `${stem} (${copy})`;
  return name;
}

export function withConditionAdded(
  { conditions, baseline }: Conditions,
  settings: ChosenSettings,
): Conditions {
  return {
    conditions: [...conditions, { name: freeName(settings, conditions), settings }],
    baseline,
  };
}

/** A name that the user has not changed follows the settings. */
export function withConditionChanged(
  { conditions, baseline }: Conditions,
  index: number,
  changes: Partial<Condition>,
): Conditions {
  const old = conditions[index];
  const isOwnName = old.name.replace(/ \(\d+\)$/, '') !== conditionNameOf(old.settings);
  const settings = changes.settings ?? old.settings;
  const name =
    changes.name ?? (isOwnName ? old.name : freeName(settings, conditions.toSpliced(index, 1)));
  const isBaseline = conditions.findIndex((each) => each.name === baseline) === index;
  return {
    conditions: conditions.with(index, { name, settings }),
    baseline: isBaseline ? name : baseline,
  };
}

export function withConditionRemoved(
  { conditions, baseline }: Conditions,
  index: number,
): Conditions {
  const rest = conditions.toSpliced(index, 1);
  return {
    conditions: rest,
    baseline: rest.some(({ name }) => name === baseline) ? baseline : rest[0].name,
  };
}
