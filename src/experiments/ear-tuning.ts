// Blind tuning of λ by ear, as a pure procedure: what to present next, and what the answers add up to.
import { Random } from '../base/random.ts';
import { baselineOf } from '../chain/condition.ts';
import type { Schedule } from '../implant/schedule.ts';
import type { Settings } from '../implant/settings.ts';
import { median } from '../stats/statistics.ts';

/** Chosen: the control's positions. They reach well past the paper's 0.2, so that its range is no hint. */
const LAMBDAS = Array.from({ length: 17 }, (_, step) => step / 50);

export interface EarTuningDesign {
  readonly snrsDb: readonly number[];
  /** How often each SNR is adjusted, and then compared with ACE. */
  readonly repeats: number;
  readonly sentenceCount: number;
  readonly noiseCount: number;
  readonly seed: number;
}

export interface EarTrial {
  /** `adjust` offers a control over λ; `compare` offers the listener's own λ and ACE. */
  readonly kind: 'adjust' | 'compare';
  readonly snrDb: number;
  readonly sentence: number;
  readonly noise: number;
  /** What each position of the control plays: a λ, or null for ACE. The listener must not see them. */
  readonly options: readonly (number | null)[];
  readonly start: number;
}

export interface EarAnswer extends Omit<EarTrial, 'options' | 'start'> {
  readonly chosen: number | null;
}

export interface EarResult {
  readonly snrDb: number;
  /** The median of `choices`. */
  readonly lambda: number;
  readonly choices: readonly number[];
  /** In how many of the comparisons it was preferred to ACE. */
  readonly preferred: number;
}

export function earTrialCount({
  snrsDb,
  repeats,
}: Pick<EarTuningDesign, 'snrsDb' | 'repeats'>): number {
  return 2 * snrsDb.length * repeats;
}

export function earResults(design: EarTuningDesign, answers: readonly EarAnswer[]): EarResult[] {
  return design.snrsDb.map((snrDb) => {
    const chosenIn = (kind: EarTrial['kind']): number[] =>
      answers.flatMap((answer) =>
        answer.kind === kind && answer.snrDb === snrDb ? (answer.chosen ?? []) : [],
      );
    const choices = chosenIn('adjust');
    const lambda = Number(median(choices).toFixed(2));
    return { snrDb, lambda, choices, preferred: chosenIn('compare').length };
  });
}

export function earSchedule(results: readonly EarResult[]): Schedule {
  return results.map(({ snrDb, lambda }) => ({ snrDb, lambda }));
}

/**
 * The trial after `answers`, or undefined at the end. All adjustments come first, in rounds that
 * each take the SNRs in a fresh order. The control's direction is drawn anew for every trial, so
 * that its position tells the listener nothing.
 */
export function nextEarTrial(
  design: EarTuningDesign,
  answers: readonly EarAnswer[],
): EarTrial | undefined {
  const { snrsDb, sentenceCount, seed } = design;
  const trial = answers.length;
  if (trial === earTrialCount(design)) return undefined;
  const round = Math.floor(trial / snrsDb.length);
  const snrDb = new Random(seed, 'round', round).shuffled(snrsDb)[trial % snrsDb.length];
  const sentences = new Random(seed, 'sentences').shuffled([...Array(sentenceCount).keys()]);
  const mixture = {
    snrDb,
    sentence: sentences[trial % sentenceCount],
    noise: round % design.noiseCount,
  };
  const random = new Random(seed, 'control', trial);

  if (round < design.repeats) {
    const options = random.uniform() < 0.5 ? LAMBDAS : LAMBDAS.toReversed();
    return { kind: 'adjust', ...mixture, options, start: random.integer(options.length) };
  }
  const { lambda } = earResults(design, answers)[snrsDb.indexOf(snrDb)];
  return { kind: 'compare', ...mixture, options: random.shuffled([lambda, null]), start: 0 };
}

/** The settings that one of a trial's options stands for. */
export function settingsFor(option: number | null, shared: Partial<Settings>): Partial<Settings> {
  return option === null ? baselineOf(shared) : { ...shared, sparse: true, lambda: option };
}
