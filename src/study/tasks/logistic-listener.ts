// The simulated listener of every task that has a threshold.
import { z } from 'zod';
import type { Random } from '../../base/random.ts';
import { mean } from '../../stats/statistics.ts';
import type { ProtocolOf } from '../design.ts';
import { parseFields } from '../fields.ts';
import { SCORE, thresholdOf } from '../measure.ts';
import { namedLevelsOf, variedBy } from '../procedures/procedure.ts';
import { curveThrough, shareRight } from '../procedures/psychometric.ts';
import { rulesOf, shareAtThreshold } from '../procedures/rules.ts';
import { fromScale, onScale } from '../procedures/scale.ts';
import { SNR, variableNamed, type Variable } from '../procedures/variable.ts';
import type { Answer, PlannedTrial } from '../trial.ts';
import type { Planting } from './task.ts';

/** Chosen: a listener of digits in noise. Each condition is 1 dB easier than the last, within 10 dB in all. */
const USUAL_SNR = { slope: 0.18, firstDb: 0, mostSpreadDb: 10 };
/** Chosen: for other variables, in shares of the procedure's range, counted from its hard end. */
const USUAL = { slope: 2.5, first: 0.55, last: 0.35 };
/** Chosen: the scores of the first and the last condition, where there is no level to hear them at. */
const USUAL_PERCENT = { first: 60, last: 90 };

interface Choices {
  readonly variables?: Readonly<Record<string, Variable>>;
  readonly guessRate?: number;
  /** By default it gives nothing. */
  wrongAnswer?(trial: PlannedTrial, random: Random): Answer;
}

/**
 * Listeners who get a whole trial right or wrong. Their traits are `thresholds`, one a condition, at the share that
 * the procedure aims at, and the `slope` at the midpoint, per unit or per doubling. A condition in which nothing
 * is varied and that has no noise gives its `percentCorrect`.
 */
export function plantThresholds(
  { conditions, procedure }: ProtocolOf<unknown>,
  given: unknown,
  rightAnswer: (trial: PlannedTrial) => Answer,
  { variables, guessRate = 0, wrongAnswer = () => '' }: Choices = {},
): Planting {
  const variable = variableNamed(variedBy(procedure), variables) ?? SNR;
  const rules = rulesOf(procedure, variable, guessRate);
  const { scale, harder } = 'variable' in rules ? rules : {};
  const sign = harder === 'higher' ? -1 : 1;
  const places = namedLevelsOf(rules).map(([, level]) => sign * onScale(scale, level));
  const [hardest, span] = [Math.min(...places), Math.max(...places) - Math.min(...places)];
  const gaps = Math.max(1, conditions.length - 1);
  const usualThreshold = (at: number): number => {
    if (variable === SNR)
      return USUAL_SNR.firstDb - at * Math.min(1, USUAL_SNR.mostSpreadDb / gaps);
    const share = USUAL.first + ((USUAL.last - USUAL.first) * at) / gaps;
    return Number(fromScale(scale, sign * (hardest + share * span)).toPrecision(3));
  };
  const traits = parseFields(
    z.strictObject({
      thresholds: z
        .array(scale === 'log' ? z.number().positive() : z.number())
        .length(conditions.length, 'give one for each condition')
        .default(conditions.map((_, at) => usualThreshold(at))),
      slope: z
        .number()
        .positive()
        .default(
          variable === SNR ? USUAL_SNR.slope : Number((USUAL.slope / (span || 1)).toPrecision(2)),
        ),
      percentCorrect: z
        .array(z.number().min(0).max(100))
        .length(conditions.length, 'give one for each condition')
        .default(
          conditions.map((_, at) =>
            Math.round(
              USUAL_PERCENT.first + ((USUAL_PERCENT.last - USUAL_PERCENT.first) * at) / gaps,
            ),
          ),
        ),
    }),
    given ?? {},
  );
  const share = shareAtThreshold({ ...rules, guessRate });
  const curves = traits.thresholds.map((threshold) =>
    curveThrough({ slope: sign * traits.slope, scale, guessRate }, threshold, share),
  );
  // The levels at which each condition is scored, which a staircase has not. None stands for quiet.
  const scoredAt = conditions.map(({ snrDb }) => {
    if (variable === SNR && snrDb !== undefined) return snrDb === 'quiet' ? [] : [snrDb];
    return rules.kind === 'adaptive' ? undefined : rules.kind === 'fixed' ? rules.levels : [];
  });
  const percents = scoredAt.map((levels, at) =>
    levels?.length === 0
      ? traits.percentCorrect[at]
      : levels && 100 * mean(levels.map((level) => shareRight(curves[at], level))),
  );
  const isQuiet = scoredAt.map((levels) => levels?.length === 0);
  const { percentCorrect, ...curve } = traits;
  const shareIn = ({ condition, value, snrDb }: PlannedTrial): number =>
    isQuiet[condition!]
      ? percentCorrect[condition!] / 100
      : shareRight(curves[condition!], value ?? snrDb ?? Infinity);
  return {
    traits: {
      ...(isQuiet.includes(false) && curve),
      ...(isQuiet.includes(true) && { percentCorrect }),
    },
    expected: { [thresholdOf(variable).measure]: traits.thresholds, [SCORE.measure]: percents },
    listener: (random) => (trial) =>
      random.uniform() < shareIn(trial) || trial.phase === 'quiet'
        ? rightAnswer(trial)
        : wrongAnswer(trial, random),
  };
}
