// Whether a procedure suits its task, and whether every level that it can reach works in every condition.
import { InputError } from '../base/errors.ts';
import { listed, plain } from '../base/phrases.ts';
import { unmetNeedOf } from '../chain/settings/effect.ts';
import { ownRowsOf } from '../chain/settings/own.ts';
import { resolveEars } from '../chain/settings/resolve.ts';
import { frameRateHzOf } from '../implant/bands.ts';
import { isOwnName, type SettingName, type Settings } from '../implant/settings.ts';
import { soundKeyOf, type StudyCondition } from './conditions.ts';
import type { ProtocolOf } from './design.ts';
import { firstRepeat, type Fault } from './fields.ts';
import { procedureKindsOf, procedureOf, settingsAt, variableOf } from './plan.ts';
import { namedLevelsOf } from './procedures/procedure.ts';
import { shareAtThreshold, type Rules } from './procedures/rules.ts';
import { reachableLevels } from './procedures/staircase.ts';
import { settingVariableOf, type Variable } from './procedures/variable.ts';
import { taskOf, type TaskFields } from './tasks/table.ts';

type Protocol = ProtocolOf<TaskFields>;
type Varying = Extract<Rules, { variable: string }>;

/** Each is checked in each condition whenever the protocol is read. */
const MOST_SETTING_LEVELS = 500;
/** Chosen: a frame rate that is played further than this from its level would give a wrong threshold. */
const MOST_RATE_ERROR = 0.01;
/** Chosen: with less than this between guesses and the threshold, a track wanders. */
const LEAST_MARGIN = 0.1;

function* levelFaults(rules: Varying, { min, max, unit, label }: Variable): Generator<Fault> {
  const { grain, scale } = rules;
  for (const [path, level] of namedLevelsOf(rules)) {
    if (level < min || level > max) yield [path, `use ${min} to ${max} ${unit}`.trim()];
    if (scale === 'log' && level <= 0) yield [path, 'use more than 0, or a linear scale'];
    if (grain && level % grain !== 0)
      yield [path, grain === 1 ? 'use a whole number' : `use a multiple of ${grain}`];
  }
  if (scale === 'log' && unit === 'dB')
    yield [['scale'], `the ${label} is in dB, which is a log scale already. Use linear`];
}

function* directionFaults(rules: Varying, { label, harder }: Variable): Generator<Fault> {
  if (!settingVariableOf(rules.variable) && harder && rules.harder !== harder)
    yield [['harder'], `a ${harder} ${label} is harder. Use ${harder}`];
  if (rules.kind !== 'adaptive') return;
  if (!rules.harder) yield [['harder'], `say whether a lower or a higher ${label} is harder`];
  const [share, { guessRate = 0, down }] = [shareAtThreshold(rules), rules];
  if (share < guessRate + LEAST_MARGIN)
    yield [
      ['down'],
      `guessing gives ${plain(100 * guessRate, 0)} % correct, and a ${down}-down track targets only ${plain(100 * share, 0)} %. Use ${down + 1} or more`,
    ];
}

/** What a setting lacks to be heard in these ears. */
function lackOf(name: string, ears: readonly Settings[]): string | undefined {
  if (name === 'residualCutoffHz') return unmetNeedOf(name, ears);
  const implants = ears.filter(({ hearing }) => hearing === 'implant');
  const unless = (isMet: (ear: Settings) => boolean, words: string): string | undefined =>
    implants.some(isMet) ? undefined : words;
  if (implants.length === 0) return 'an implant';
  if (isOwnName(name))
    return unless(
      ({ strategy }) => name in (ownRowsOf(strategy) ?? { [name]: 0 }),
      'a strategy that has it',
    );
  if (name === 'loudnessQ') return unless((ear) => ear.electricRange, 'the electric range');
  if (name === 'levelDbSpl')
    return unless(
      (ear) => ear.agc || ear.electricRange || (ear.sparse && ear.nmfScale !== 'auto'),
      'the AGC, the electric range or a fixed scale of λ',
    );
  return unmetNeedOf(name as SettingName, implants);
}

function conditionProblem(
  { name, settings }: StudyCondition,
  rules: Varying,
  { label }: Variable,
  levels: readonly number[],
): string | undefined {
  let firstAnalysis: string | undefined;
  for (const level of levels) {
    const place = `the track can reach ${plain(level)}, where “${name}”`;
    try {
      const ears = resolveEars(settingsAt(settings, rules.variable, level));
      const lack = lackOf(rules.variable, ears);
      if (lack)
        return `the ${label} has no effect in “${name}”, because it needs ${lack}. Change or remove that condition`;
      const analysis = ears
        .map((ear) => [ear.hearing === 'implant' && [ear.analysis, ear.bandSpacing]])
        .join();
      if (analysis !== (firstAnalysis ??= analysis))
        return `${place} has a different analysis or band spacing than at ${plain(levels[0])}. Set those in the condition, or narrow the levels`;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const rounding = isOwnName(rules.variable)
        ? ' To use only whole numbers in a track, add "whole": true.'
        : '';
      return `${place} cannot run. Change the levels, or the condition. ${error.message}${rounding}`;
    }
  }
  return undefined;
}

function settingProblem(
  { conditions }: Protocol,
  rules: Varying,
  variable: Variable,
): string | undefined {
  const levels =
    rules.kind === 'fixed' ? rules.levels : reachableLevels(rules, MOST_SETTING_LEVELS);
  if (!levels)
    return `the track can reach more than ${MOST_SETTING_LEVELS} levels of this setting. Use larger steps or narrower limits`;
  const offRate = levels.find(
    (level) => rules.variable === 'rate' && 1 - frameRateHzOf(level) / level > MOST_RATE_ERROR,
  );
  if (offRate)
    return `a rate of ${plain(offRate)} would be played as ${plain(frameRateHzOf(offRate), 0)}. Use rates that divide 16000, such as doublings of 125`;
  for (const condition of conditions) {
    const problem = conditionProblem(condition, rules, variable, levels);
    if (problem) return problem;
  }
  const varied = conditions.map(({ settings, ...rest }) =>
    JSON.stringify([
      soundKeyOf(settingsAt(settings, rules.variable, levels[0])),
      { ...rest, name: 0, levels: 0 },
    ]),
  );
  const twins = firstRepeat(varied)?.map((at) => conditions[at]);
  return twins && soundKeyOf(twins[0].settings) !== soundKeyOf(twins[1].settings)
    ? `${listed(twins.map(({ name }) => `“${name}”`))} differ only in the ${variable.label}, which the procedure sets. Remove one, or vary something else`
    : undefined;
}

/** The path is within the procedure. */
export function procedureFaultOf(protocol: Protocol): Fault | undefined {
  const [task, rules, variable] = [taskOf(protocol), procedureOf(protocol), variableOf(protocol)];
  const kinds = procedureKindsOf(protocol);
  if (rules.kind === 'live' && !task.isSpoken)
    return [['kind'], 'a live talker can read only digits or sentences. Choose another procedure'];
  if (!kinds.includes(rules.kind))
    return [['kind'], `this task does not support that procedure. Use ${kinds.join(' or ')}`];
  if (!('variable' in rules)) return undefined;
  if (!variable) {
    const names = [...new Set(['snr', ...Object.keys(task.variablesOf?.(protocol.task) ?? {})])];
    return [
      ['variable'],
      `use ${names.join(', ')} or a setting that takes a number and changes the sound, such as channels`,
    ];
  }
  const [fault] = [...levelFaults(rules, variable), ...directionFaults(rules, variable)];
  if (fault || !settingVariableOf(rules.variable)) return fault;
  const problem = settingProblem(protocol, rules, variable);
  return problem ? [['variable'], problem] : undefined;
}
