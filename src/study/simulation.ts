// Simulated listeners, for judging a design before anyone is recruited.
import { z } from 'zod';
import { Random } from '../base/random.ts';
import { mean, sd, tQuantile } from '../stats/statistics.ts';
import { MOST_CONDITIONS } from './design.ts';
import { parseFields } from './fields.ts';
import { procedureSchema, variedBy } from './procedures/procedure.ts';
import { curveThrough, shareRight, type Psychometric } from './procedures/psychometric.ts';
import { shareAtThreshold, type Rules } from './procedures/rules.ts';
import { FLAGS, startTrack, type Flag, type TrackResult } from './procedures/track.ts';
import { snrSchema } from './recipe.ts';

const MOST_TRACKS = 100_000;
/** Enough to place the other condition’s mean within 0.01 dB. */
const MOST_POOLED_TRACKS = 10_000;
const MOST_LISTENERS = 200;
/** Gives power to about ±1 percentage point. */
const SIMULATED_STUDIES = 2000;
export const ALPHA = 0.05;
const WANTED_POWER = 0.8;
/** The normal quantile of 0.975, and that plus the quantile of 0.8. */
const Z_SIGNIFICANT = 1.96;
const Z_DETECTABLE = 2.802;

const designSchema = z.strictObject({
  procedure: procedureSchema.refine(
    (procedure) =>
      variedBy(procedure) === 'snr' && (procedure.kind !== 'fixed' || procedure.levels.length > 1),
    'use a procedure that gives an SRT: an adaptive one, or two or more fixed SNRs',
  ),
  srtDb: snrSchema.default(0),
  /** The proportion of whole trials right, per dB, at the SRT. */
  slope: z
    .number()
    .positive()
    .max(1, 'use a proportion per dB, such as 0.18 for 18 %/dB')
    .default(0.18),
  tracks: z.int().min(2).max(MOST_TRACKS).default(1000),
  /** How much lower the SRT is in the other condition. */
  differenceDb: z.number().min(-30).max(30).default(1),
  /** How much that difference varies among listeners. */
  differenceSdDb: z.number().min(0).max(10).default(0.5),
  listeners: z.int().min(2).max(MOST_LISTENERS).default(10),
  conditions: z.int().min(2).max(MOST_CONDITIONS).default(2),
  repeats: z.int().min(1).max(10).default(1),
  seed: z.int().default(1),
});
export type DesignInput = z.input<typeof designSchema>;
export type Design = z.output<typeof designSchema>;

export interface Precision {
  /** The mean error and the SD of all estimates, flagged or not. Null if there are too few. */
  readonly biasDb: number | null;
  readonly sdDb: number | null;
  readonly flagged: number;
  readonly flags: Readonly<Partial<Record<Flag, number>>>;
  /** With the repeats of a first sentence. */
  readonly trialsPerTrack: number;
}

export interface Simulation extends Precision, Design {
  /** The share of studies in which the paired t test finds the difference. */
  readonly power: number;
  /** Null if it takes more than 200. */
  readonly listenersFor80Percent: number | null;
}

type SimulatedTrack = TrackResult & { readonly trials: number };

/** The listener's threshold is taken at the share that the procedure aims at. */
function simulateTracks(
  procedure: Rules,
  listener: Psychometric,
  count: number,
  random: Random,
): SimulatedTrack[] {
  const shape = { slope: listener.slope, guessRate: procedure.guessRate ?? 0 };
  const curve = curveThrough(shape, listener.threshold, shareAtThreshold(procedure));
  return Array.from({ length: count }, () => {
    const track = startTrack(procedure, random);
    let trials = 0;
    for (let step = track.next; step; step = track.next, trials++) {
      const isRight = random.uniform() < shareRight(curve, step.level!);
      track.answer({ isRight, right: Number(isRight), total: 1 });
    }
    return { ...track.result(), trials };
  });
}

function precisionOf(tracks: readonly SimulatedTrack[], srtDb: number): Precision {
  const estimates = tracks.flatMap(({ estimate }) => estimate ?? []);
  const counts = (Object.keys(FLAGS) as Flag[]).map(
    (flag) => [flag, tracks.filter(({ flags }) => flags.includes(flag)).length] as const,
  );
  return {
    biasDb: estimates.length > 0 ? mean(estimates) - srtDb : null,
    sdDb: estimates.length > 1 ? sd(estimates) : null,
    flagged: tracks.filter(({ flags }) => flags.length > 0).length,
    flags: Object.fromEntries(counts.filter(([, count]) => count > 0)),
    trialsPerTrack: mean(tracks.map(({ trials }) => trials)),
  };
}

/**
 * Power at 0 to 200 listeners. Each study draws its listeners' tracks from the two pools and loses
 * the flagged ones, as the analysis does. The test is at Holm's strictest level.
 */
function powerCurve(
  design: Design,
  baseline: readonly TrackResult[],
  other: readonly TrackResult[],
  random: Random,
): number[] {
  const level = 1 - ALPHA / 2 / (design.conditions - 1);
  const criticalT = Array.from({ length: MOST_LISTENERS + 1 }, (_, n) =>
    n < 2 ? Infinity : tQuantile(level, n - 1),
  );
  const drawnSrt = (pool: readonly TrackResult[]): number => {
    let [total, count] = [0, 0];
    for (let repeat = 0; repeat < design.repeats; repeat++) {
      const { threshold: srtDb } = pool[random.integer(pool.length)];
      total += srtDb ?? 0;
      count += Number(srtDb !== undefined);
    }
    return total / count;
  };

  const found = criticalT.map(() => 0);
  for (let study = 0; study < SIMULATED_STUDIES; study++) {
    let [n, total, squares] = [0, 0, 0];
    for (let listeners = 1; listeners <= MOST_LISTENERS; listeners++) {
      const difference =
        drawnSrt(baseline) - drawnSrt(other) + design.differenceSdDb * random.gaussian();
      if (!Number.isNaN(difference)) {
        n++;
        total += difference;
        squares += difference ** 2;
      }
      const t = total / Math.sqrt((n * squares - total ** 2) / (n - 1));
      if (Math.abs(t) > criticalT[n]) found[listeners]++;
    }
  }
  return found.map((count) => count / SIMULATED_STUDIES);
}

/** Runs logistic listeners through the very tracks that people get. */
export function simulateStudy(given: DesignInput): Simulation {
  const design = parseFields(designSchema, given);
  const { procedure, srtDb, slope, tracks, differenceDb, listeners } = design;
  const random = new Random(design.seed, 'simulation');
  const baseline = simulateTracks(procedure, { threshold: srtDb, slope }, tracks, random);
  const other = simulateTracks(
    procedure,
    { threshold: srtDb - differenceDb, slope },
    Math.min(tracks, MOST_POOLED_TRACKS),
    random,
  );
  const powers = powerCurve(design, baseline, other, random);
  const enough = powers.findIndex((power) => power >= WANTED_POWER);
  return {
    ...design,
    ...precisionOf(baseline, srtDb),
    power: powers[listeners],
    listenersFor80Percent: enough < 0 ? null : enough,
  };
}

export interface Resolution {
  /** Chance alone gives one listener a larger difference once in twenty tests. */
  readonly chanceDb: number;
  /** A true difference of this size passes `chanceDb` in four tests of five. */
  readonly detectableDb: number;
}

/** What one listener's tracks can tell of the difference between two conditions. */
export function resolutionOf(
  procedure: Rules,
  listener: Psychometric,
  tracksPerCondition: number,
): Resolution {
  const tracks = simulateTracks(
    procedure,
    listener,
    SIMULATED_STUDIES,
    new Random(1, 'resolution'),
  );
  const differenceSdDb =
    precisionOf(tracks, listener.threshold).sdDb! * Math.sqrt(2 / tracksPerCondition);
  return { chanceDb: Z_SIGNIFICANT * differenceSdDb, detectableDb: Z_DETECTABLE * differenceSdDb };
}
