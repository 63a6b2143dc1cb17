// The logistic function that links a level, such as the SNR, to the share of right answers.

import { sum } from '../../stats/statistics.ts';

export interface Psychometric {
  /** The level of 50 % right. */
  readonly threshold: number;
  /** The proportion gained per unit at the threshold. */
  readonly slope: number;
}

export interface Tally {
  readonly level: number;
  readonly right: number;
  readonly total: number;
}

const MOST_NEWTON_STEPS = 200;
const CONVERGED = 1e-8;
/** Chosen: a fiftieth of a listener’s usual slope counts as flat. */
const LEAST_SLOPE = 0.003;

export function shareRight({ threshold, slope }: Psychometric, level: number): number {
  return 1 / (1 + Math.exp(-4 * slope * (level - threshold)));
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
 * Fits logit(p) = a + b·level by Newton's method, with Firth's penalty: each level gets its leverage in
 * extra trials, half of them right. Plain maximum likelihood has no answer for a steep listener whose
 * right and wrong answers do not overlap. It is undefined where the curve does not rise.
 */
export function fitPsychometric(tallies: readonly Tally[]): Psychometric | undefined {
  if (new Set(tallies.map(({ level }) => level)).size < 2) return undefined;
  let [a, b] = [0, 0];
  for (let step = 0; step < MOST_NEWTON_STEPS; step++) {
    const shares = tallies.map(({ level }) => 1 / (1 + Math.exp(-a - b * level)));
    const variances = shares.map((p) => p * (1 - p));
    const weights = tallies.map(({ total }, i) => total * variances[i]);
    const [w, wx, wxx, determinant] = momentsOf(tallies, weights);
    const leverages = tallies.map(
      ({ level }, i) => (weights[i] * (wxx - 2 * wx * level + w * level ** 2)) / determinant,
    );

    const residuals = tallies.map(
      ({ right, total }, i) => right + leverages[i] / 2 - (total + leverages[i]) * shares[i],
    );
    const [r, rx] = momentsOf(tallies, residuals);
    const [v, vx, vxx, scale] = momentsOf(
      tallies,
      weights.map((weight, i) => weight + leverages[i] * variances[i]),
    );
    const [changeA, changeB] = [(vxx * r - vx * rx) / scale, (v * rx - vx * r) / scale];
    a += changeA;
    b += changeB;
    if (Math.hypot(changeA, changeB) < CONVERGED) {
      return b / 4 > LEAST_SLOPE ? { threshold: -a / b, slope: b / 4 } : undefined;
    }
  }
  return undefined;
}
