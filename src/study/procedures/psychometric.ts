// The logistic function that links a level, such as the SNR, to the share of right answers.

import { sum } from '../../stats/statistics.ts';
import { fromScale, onScale, type Scale } from './scale.ts';
import type { Direction } from './variable.ts';

interface Shape {
  readonly scale?: Scale;
  /** The share that guesses get right, at which the function starts. */
  readonly guessRate?: number;
}

export interface Psychometric extends Shape {
  /** The midpoint: the level halfway between guessing and all right. */
  readonly threshold: number;
  /** The proportion gained there per unit or, on a log scale, per doubling. It is negative where higher is harder. */
  readonly slope: number;
}

export interface Tally {
  readonly level: number;
  readonly right: number;
  readonly total: number;
}

const MOST_STEPS = 1000;
const CONVERGED = 1e-9;
/** Chosen: a longer step of the logit at either end of the levels can leap past the answer. */
const MOST_CHANGE = 2;
/** Chosen: a fiftieth of a listener’s usual slope per dB of SNR counts as flat. */
const LEAST_SNR_SLOPE = 0.003;
/** Chosen: for other variables, so does a gain of less than this across all the levels. */
const LEAST_GAIN = 0.05;

export function shareRight(curve: Psychometric, level: number): number {
  const { threshold, slope, scale, guessRate = 0 } = curve;
  const logit = (4 * slope * (onScale(scale, level) - onScale(scale, threshold))) / (1 - guessRate);
  return guessRate + (1 - guessRate) / (1 + Math.exp(-logit));
}

/** The curve of this shape and slope that gives `share` right at `level`. */
export function curveThrough(
  shape: Omit<Psychometric, 'threshold'>,
  level: number,
  share: number,
): Psychometric {
  const { slope, scale, guessRate = 0 } = shape;
  const offset = (Math.log((share - guessRate) / (1 - share)) * (1 - guessRate)) / (4 * slope);
  return { ...shape, threshold: fromScale(scale, onScale(scale, level) - offset) };
}

/** The sum of the tallies at each level, in rising order. */
export function tallyByLevel(tallies: readonly Tally[]): Tally[] {
  const sums = new Map<number, Tally>();
  for (const { level, right, total } of tallies) {
    const before = sums.get(level) ?? { right: 0, total: 0 };
    sums.set(level, { level, right: before.right + right, total: before.total + total });
  }
  return [...sums.values()].sort((a, b) => a.level - b.level);
}

/** Σw, Σwx and Σwx², which make the 2 × 2 information matrix, and its determinant. */
function momentsOf(
  tallies: readonly Tally[],
  weights: readonly number[],
): [number, number, number, number] {
  const [w, wx, wxx] = [0, 1, 2].map((power) =>
    sum(tallies.map(({ level }, i) => weights[i] * level ** power)),
  );
  return [w, wx, wxx, w * wxx - wx ** 2];
}

/**
 * Fits a + b·level, the logit of the share that is known and not guessed, by Fisher's scoring with Firth's penalty.
 * Plain maximum likelihood has no answer for a steep listener whose right and wrong answers do not overlap.
 */
function fitLogit(tallies: readonly Tally[], guessRate: number): [number, number] | undefined {
  let [a, b] = [0, 0];
  for (let step = 0; step < MOST_STEPS; step++) {
    const known = tallies.map(({ level }) => 1 / (1 + Math.exp(-a - b * level)));
    const shares = known.map((each) => guessRate + (1 - guessRate) * each);
    // The share's derivative by the logit, over the share.
    const growths = known.map((each, i) => ((1 - guessRate) * each * (1 - each)) / shares[i]);
    const weights = tallies.map(({ total }, i) => total * known[i] * growths[i]);
    const [w, wx, wxx, determinant] = momentsOf(tallies, weights);
    const leverages = tallies.map(
      ({ level }, i) => (weights[i] * (wxx - 2 * wx * level + w * level ** 2)) / determinant,
    );

    const residuals = tallies.map(
      ({ right, total }, i) =>
        (right / shares[i] - total) * known[i] +
        (leverages[i] / 2) * (2 - 3 * known[i] - growths[i]),
    );
    const [r, rx] = momentsOf(tallies, residuals);
    const [v, vx, vxx, size] = momentsOf(
      tallies,
      weights.map((weight, i) => weight + leverages[i] * known[i] * (1 - known[i])),
    );
    const [changeA, changeB] = [(vxx * r - vx * rx) / size, (v * rx - vx * r) / size];
    const change = Math.abs(changeA) + Math.abs(changeB);
    // With guesses, whole steps can swing about the answer for ever.
    const part = Math.min(1 / 2, MOST_CHANGE / change);
    a += part * changeA;
    b += part * changeB;
    if (change < CONVERGED) return [a, b];
  }
  return undefined;
}

/** Undefined where the curve is flat, or runs against `harder`. By default the levels are SNRs. */
export function fitPsychometric(
  tallies: readonly Tally[],
  given: Shape & { readonly variable?: string; readonly harder?: Direction | undefined } = {},
): Psychometric | undefined {
  const { variable = 'snr', harder = variable === 'snr' ? 'lower' : undefined } = given;
  const { scale, guessRate = 0 } = given;
  const places = tallies.map(({ level }) => onScale(scale, level));
  const [low, high] = [Math.min(...places), Math.max(...places)];
  if (!(low < high)) return undefined;
  // From −1 to 1, so that the fit is the same in any unit.
  const [centre, reach] = [(low + high) / 2, (high - low) / 2];
  const fit = fitLogit(
    tallies.map((tally, i) => ({ ...tally, level: (places[i] - centre) / reach })),
    guessRate,
  );
  if (!fit) return undefined;
  const [a, b] = fit;
  const slope = ((1 - guessRate) * b) / (4 * reach);
  const least = variable === 'snr' ? LEAST_SNR_SLOPE : LEAST_GAIN / (high - low);
  if (Math.abs(slope) <= least || harder === (slope > 0 ? 'higher' : 'lower')) return undefined;
  return { threshold: fromScale(scale, centre - (reach * a) / b), slope };
}
