// Whole simulated studies of any task: what was planted in the listeners, and what the analysis found.
import { InputError, naming } from '../base/errors.ts';
import { counted } from '../base/phrases.ts';
import { deriveSeed } from '../base/random.ts';
import { clamp } from '../dsp/levels.ts';
import { mean } from '../stats/statistics.ts';
import type { MeasureWords } from './measure.ts';
import { minutesOf, trialCount } from './plan.ts';
import { meanOn } from './procedures/scale.ts';
import type { Protocol } from './protocol.ts';
import { analyseSessions, placesWith, type MeasureResults } from './results.ts';
import type { Session } from './session.ts';
import { simulatedSessions } from './simulated-sessions.ts';
import { ALPHA } from './simulation.ts';
import { taskOf } from './tasks/table.ts';

/** Chosen: by default, as many studies as take a few seconds. The most take some minutes. */
const TRIALS = { usual: 100_000, most: 20_000_000 };
const MOST_USUAL_STUDIES = 200;
/** Chosen: with fewer, the standard error of power could pass 11 points. */
export const LEAST_STUDIES_FOR_POWER = 20;

export interface RecoveryOptions {
  /** As the task names them. Those left out take its defaults. */
  readonly traits?: unknown;
  readonly listeners?: number;
  readonly studies?: number | undefined;
  readonly seed?: number;
}

export interface RecoveredMeasure extends MeasureWords {
  readonly baseline: string;
  readonly conditions: readonly {
    readonly condition: string;
    readonly planted: number | undefined;
    /** The mean of the studies' means. */
    readonly recovered: number | undefined;
    /** The share of studies in which it differed from the baseline, after Holm's correction. */
    readonly power: number | undefined;
  }[];
  readonly effects: readonly { readonly effect: string; readonly power: number | undefined }[];
}

export interface Recovery {
  readonly traits: object;
  readonly listeners: number;
  readonly studies: number;
  /** A session's mean length, without rests. */
  readonly minutes: number;
  /** The share of listeners that the exclusion rules caught. */
  readonly excluded: number;
  readonly measures: readonly RecoveredMeasure[];
  /** Those of the first study. */
  readonly sessions: readonly Session[];
}

function powerOf(pValues: readonly (number | undefined)[]): number | undefined {
  return pValues.length < LEAST_STUDIES_FOR_POWER
    ? undefined
    : mean(pValues.map((p = 1) => Number(p < ALPHA)));
}

/** `studies` holds one measure's results in each study. */
function recovered(
  studies: readonly MeasureResults[],
  planted: readonly (number | undefined)[],
): RecoveredMeasure {
  const { listeners: _, conditions, comparisons, anova: __, ...words } = studies[0];
  const effects = studies.flatMap(({ anova }) => anova?.effects ?? []);
  return {
    ...words,
    conditions: conditions.map(({ condition }, at) => {
      const means = studies.flatMap((study) => study.conditions[at].mean ?? []);
      const test = comparisons.findIndex((each) => each.condition === condition);
      return {
        condition,
        planted: planted[at],
        recovered: means.length > 0 ? meanOn(words.scale, means) : undefined,
        power:
          test < 0 ? undefined : powerOf(studies.map((study) => study.comparisons[test].holmP)),
      };
    }),
    effects: Array.from(new Set(effects.map(({ effect }) => effect)), (effect) => ({
      effect,
      power: powerOf(
        studies.map(({ anova }) => anova?.effects.find((each) => each.effect === effect)?.p),
      ),
    })),
  };
}

/** Runs the protocol's very course and analysis. All listeners have the same traits, and differ only by chance. */
export function simulateProtocol(protocol: Protocol, options: RecoveryOptions = {}): Recovery {
  const { listeners = 10, seed = 1 } = options;
  const trials = listeners * trialCount(protocol);
  const { studies = clamp(Math.floor(TRIALS.usual / trials), 1, MOST_USUAL_STUDIES) } = options;
  if (studies * trials > TRIALS.most) {
    throw new InputError(
      `That takes ${counted(studies * trials, 'trial')}, but a simulation is limited to ${counted(TRIALS.most, 'trial')}. Use fewer studies or listeners.`,
    );
  }
  const planting = naming('Traits', () => taskOf(protocol).plant(protocol, options.traits));
  const sessionsOf = (study: number): Session[] =>
    simulatedSessions(protocol, planting, listeners, deriveSeed(seed, 'study', study));
  const sessions = sessionsOf(0);
  const all = Array.from({ length: studies }, (_, study) => {
    const results = analyseSessions(study === 0 ? sessions : sessionsOf(study));
    return { measures: results.measures, excluded: 1 - results.sessions.length / listeners };
  });
  return {
    traits: planting.traits,
    listeners,
    studies,
    minutes: minutesOf(protocol, mean(sessions.map((session) => session.trials.length))),
    excluded: mean(all.map(({ excluded }) => excluded)),
    measures: all[0].measures.map((words, at) =>
      recovered(
        all.map(({ measures }) => measures[at]),
        placesWith(protocol, words).map((place) => planting.expected[words.measure]?.[place]),
      ),
    ),
    sessions,
  };
}
