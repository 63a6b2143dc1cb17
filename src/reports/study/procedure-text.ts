// A track's procedure, in the words of a methods section.
import { counted, listed, plain } from '../../base/phrases.ts';
import type { Condition } from '../../chain/condition.ts';
import type { ChosenSettings } from '../../chain/settings/resolve.ts';
import { SCORE } from '../../study/measure.ts';
import { procedureOf, settingsAt, variableOf } from '../../study/plan.ts';
import { namedLevelsOf, variedBy } from '../../study/procedures/procedure.ts';
import { shareAtThreshold, type Rules, type StaircaseRules } from '../../study/procedures/rules.ts';
import { settingVariableOf, SNR, type Variable } from '../../study/procedures/variable.ts';
import type { Protocol } from '../../study/protocol.ts';
import { measuresOf } from '../../study/results.ts';
import type { Trial } from '../../study/trial.ts';
import { describeChain, type ChainWordsOptions } from '../chain-words.ts';

const LOG_STATISTICS = ' Thresholds were averaged and compared as logarithms.';

function amountOf(value: number, { unit }: Variable): string {
  return `${plain(value)} ${unit}`.trim();
}

function thresholdText(variable: Variable): string {
  return variable === SNR ? 'The speech reception threshold (SRT)' : 'The threshold';
}

function percentText(rules: Rules): string {
  return `${plain(100 * shareAtThreshold(rules), 1)} %`;
}

function stepsText(rules: StaircaseRules, variable: Variable): string {
  const { scale, grain, coarseTrials, coarseReversals, repeatFirst, harder } = rules;
  const [step, coarseStep] = [rules.step, rules.coarseStep ?? rules.step].map((size) =>
    scale === 'log' ? `a factor of ${plain(size)}` : amountOf(size, variable),
  );
  return [
    `The ${variable.label} changed in steps of `,
    coarseTrials > 0 &&
      `${coarseStep} after ${coarseTrials > 1 ? 'each of ' : ''}the first ${counted(coarseTrials, 'trial')} and then `,
    coarseReversals > 0 && `${coarseStep} before reversal ${coarseReversals} and then `,
    step,
    grain &&
      `. Each step was rounded to a non-zero ${grain === 1 ? 'whole number' : `multiple of ${grain}`}`,
    repeatFirst &&
      `. The first item was repeated, ${coarseStep} ${harder === 'higher' ? 'lower' : 'higher'} each time, until the response was correct`,
  ]
    .filter(Boolean)
    .join('');
}

function staircaseText(rules: StaircaseRules, variable: Variable): string {
  const { down, trials, reversals, start, min, max, scale, harder } = rules;
  const { averageFrom, averageTo, averageReversals } = rules;
  const length = reversals
    ? `${reversals} reversals (at most ${trials} trials)`
    : `${trials} trials`;
  const from =
    variable === SNR
      ? `, starting at ${amountOf(start, variable)} SNR`
      : ` on the ${variable.label}, starting at ${amountOf(start, variable)}`;
  const averaged = averageReversals
    ? `at the last ${averageReversals} reversals`
    : `of trials ${averageFrom} to ${averageTo}${averageTo! > trials ? ', where the last value was computed but not presented' : ''}`;
  return [
    `Each track was a ${down}-down 1-up staircase of ${length}${from}, with limits of ${plain(min)} and ${amountOf(max, variable)}. ${stepsText(rules, variable)}.`,
    harder === 'higher' && ` Correct responses increased the ${variable.label}.`,
    down > 1 && ` The ${down}-down 1-up rule targets ${percentText(rules)} correct (Levitt, 1971).`,
    ` ${thresholdText(variable)} was the ${scale === 'log' ? 'geometric ' : ''}mean ${variable.label} ${averaged}.`,
    scale === 'log' && LOG_STATISTICS,
  ]
    .filter(Boolean)
    .join('');
}

export function procedureText(protocol: Protocol): string {
  const rules = procedureOf(protocol);
  const variable = variableOf(protocol)!;
  if (rules.kind === 'adaptive') return staircaseText(rules, variable);
  const isScored = measuresOf(protocol).includes(SCORE);
  const scored = isScored ? ', scored as percent correct' : '';
  if (rules.kind !== 'fixed') return `Each track had ${counted(rules.trials, 'trial')}${scored}.`;
  const { levels, trialsPerLevel, scale, guessRate } = rules;
  const amounts = `${listed(levels.map((level) => plain(level)))} ${variable.unit}`.trim();
  const at = variable === SNR ? `${amounts} SNR` : `each ${variable.label} of ${amounts}`;
  const fit =
    ` ${thresholdText(variable)} was the ${percentText(rules)} point of a logistic function` +
    `${scale === 'log' ? ` of the logarithm of the ${variable.label}` : ''}` +
    `${guessRate ? `, with a guess rate of ${plain(100 * guessRate, 1)} % and no lapses,` : ''}` +
    ` fitted by Firth’s penalised likelihood.${scale === 'log' ? LOG_STATISTICS : ''}`;
  return `Each track had ${counted(trialsPerLevel, 'trial')} at ${at}, in random order${scored}.${isScored && levels.length > 1 ? fit : ''}`;
}

/** The lowest and the highest. */
function endsOf(levels: readonly number[]): number[] {
  return [
    ...new Set([levels.reduce((a, b) => Math.min(a, b)), levels.reduce((a, b) => Math.max(a, b))]),
  ];
}

/** A condition's chain. Where a setting was varied, it is given at both ends of the levels of its `trials`. */
export function variedChainText(
  { procedure }: Protocol,
  settings: ChosenSettings,
  trials: readonly Trial[],
  options: ChainWordsOptions,
): string {
  const name = variedBy(procedure) ?? '';
  const variable = settingVariableOf(name);
  if (!variable) return describeChain(settings, options);
  const named = namedLevelsOf(procedure).map(([, level]) => level);
  const ends = endsOf(trials.length > 0 ? trials.map(({ value }) => value!) : named);
  const [first, last] = ends.map((level) =>
    describeChain(settingsAt(settings, name, level), options),
  );
  if (last === undefined) return first;
  const [low, high] = ends.map((level) => amountOf(level, variable));
  // Sentences of two different ears mean nothing without their ear.
  const changed = last.startsWith('Left ear')
    ? last
    : last
        .split(/(?<=\.) (?=[A-Z])/)
        .filter((sentence) => !first.includes(sentence))
        .join(' ');
  return `The ${variable.label} was varied from ${low} to ${high}. At ${low}, the processing was as follows. ${first} At ${high}, this changed as follows. ${changed}`;
}

/** The conditions or, where a setting is varied, each at both ends of its levels. */
export function conditionsAtEnds({ conditions, procedure }: Protocol): readonly Condition[] {
  const varied = variedBy(procedure) ?? '';
  const variable = settingVariableOf(varied);
  if (!variable) return conditions;
  const ends = endsOf(namedLevelsOf(procedure).map(([, level]) => level));
  return conditions.flatMap(({ name, settings }) =>
    ends.map((level) => ({
      name: `${name}, ${variable.label} ${amountOf(level, variable)}`,
      settings: settingsAt(settings, varied, level),
    })),
  );
}
