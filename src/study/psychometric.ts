// The logistic function that links SNR to the share of right answers.

import { sum } from '../stats/statistics.ts';

export interface Psychometric {
  /** The SNR of 50 % right. */
  readonly srtDb: number;
  /** The proportion gained per dB at the SRT. */
  readonly slope: number;
}

export interface Tally {
  readonly snrDb: number;
  readonly right: number;
  readonly total: number;
}

const MOST_NEWTON_STEPS = 200;
const CONVERGED = 1e-8;
/** Chosen: a fiftieth of a listener’s usual slope counts as flat. */
const LEAST_SLOPE = 0.003;

export function shareRight({ srtDb, slope }: Psychometric, snrDb: number): number {
  return 1 / (1 + Math.exp(-4 * slope * (snrDb - srtDb)));
}

/** The sum of the tallies at each SNR, in rising order. */
export function tallyBySnr(tallies: readonly Tally[]): Tally[] {
  const sums = new Map<number, Tally>();
  for (const { snrDb, right, total } of tallies) {
    const before = sums.get(snrDb) ?? { right: 0, total: 0 };
    sums.set(snrDb, { snrDb, right: before.right + right, total: before.total + total });
  }
  return [...sums.values()].sort((a, b) => a.snrDb - b.snrDb);
}

/** Σw, Σwx and Σwx², which make the 2 × 2 information matrix, and its determinant. */
function momentsOf(
  tallies: readonly Tally[],
  weights: readonly number[],
): [number, number, number, number] {
  const [w, wx, wxx] = [0, 1, 2].map((power) =>
    sum(tallies.map(({ snrDb }, i) => weights[i] * snrDb ** power)),
  );
  return [w, wx, wxx, w * wxx - wx ** 2];
}

/**
 * Fits logit(p) = a + b·SNR by Newton's method, with Firth's penalty: each SNR gets its leverage in
 * extra trials, half of them right. Plain maximum likelihood has no answer for a steep listener whose
 * right and wrong answers do not overlap. It is undefined where the curve does not rise.
 */
export function fitPsychometric(tallies: readonly Tally[]): Psychometric | undefined {
  if (new Set(tallies.map(({ snrDb }) => snrDb)).size < 2) return undefined;
  let [a, b] = [0, 0];
  for (let step = 0; step < MOST_NEWTON_STEPS; step++) {
    const shares = tallies.map(({ snrDb }) => 1 / (1 + Math.exp(-a - b * snrDb)));
    const variances = shares.map((p) => p * (1 - p));
    const weights = tallies.map(({ total }, i) => total * variances[i]);
    const [w, wx, wxx, determinant] = momentsOf(tallies, weights);
    const leverages = tallies.map(
      ({ snrDb }, i) => (weights[i] * (wxx - 2 * wx * snrDb + w * snrDb ** 2)) / determinant,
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
      return b / 4 > LEAST_SLOPE ? { srtDb: -a / b, slope: b / 4 } : undefined;
    }
  }
  return undefined;
}
