// Statistics of a sample. With too few values to define one, the result is NaN or undefined.
import jStat from 'jstat';

export interface Interval {
  readonly low: number;
  readonly high: number;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** The sample standard deviation, with n − 1 below the line. */
export function sd(values: readonly number[]): number {
  if (values.length < 2) return NaN;
  const centre = mean(values);
  return Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
}

/** Interpolates between order statistics, as R and NumPy do by default. `share` is from 0 to 1. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = Float64Array.from(values).sort();
  const place = share * (sorted.length - 1);
  const below = sorted[Math.floor(place)];
  return below + (place % 1) * (sorted[Math.ceil(place)] - below);
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

/** The value that Student's t stays below with this probability. */
export function tQuantile(probability: number, degreesOfFreedom: number): number {
  return jStat.studentt.inv(probability, degreesOfFreedom);
}

/** Half the width of the 95 % confidence interval of the mean. It needs two values. */
export function tMargin(values: readonly number[]): number | undefined {
  if (values.length < 2) return undefined;
  return (tQuantile(0.975, values.length - 1) * sd(values)) / Math.sqrt(values.length);
}

/** The 95 % confidence interval of the mean. It needs two values. */
export function tInterval(values: readonly number[]): Interval | undefined {
  const margin = tMargin(values);
  const centre = mean(values);
  return margin === undefined ? undefined : { low: centre - margin, high: centre + margin };
}

/** Chosen: a spread this small beside the mean is the rounding of equal values. */
const NEGLIGIBLE_SPREAD = 1e-10;

/** The two-sided test that the mean is 0. It needs two values that differ. */
export function tTest(values: readonly number[]): { t: number; p: number } | undefined {
  const spread = sd(values);
  if (!(spread > NEGLIGIBLE_SPREAD * Math.abs(mean(values)))) return undefined;
  const t = (mean(values) / spread) * Math.sqrt(values.length);
  return { t, p: 2 * jStat.studentt.cdf(-Math.abs(t), values.length - 1) };
}

/** Holm's step-down correction of a family of p values, in the order given. */
export function holm(pValues: readonly number[]): number[] {
  const corrected: number[] = [];
  let least = 0;
  for (const [step, index] of risingOrder(pValues).entries()) {
    least = Math.max(least, Math.min(1, (pValues.length - step) * pValues[index]));
    corrected[index] = least;
  }
  return corrected;
}

function risingOrder(values: readonly number[]): number[] {
  return [...values.keys()].sort((a, b) => values[a] - values[b]);
}

/** Equal values share the mean of their ranks. */
function ranks(values: readonly number[]): number[] {
  const order = risingOrder(values);
  const result: number[] = [];
  for (let first = 0, end = 1; first < order.length; first = end++) {
    while (end < order.length && values[order[end]] === values[order[first]]) end++;
    for (let i = first; i < end; i++) result[order[i]] = (first + end + 1) / 2;
  }
  return result;
}

/** Spearman's rank correlation of paired values. It is undefined where either side is constant. */
export function spearman(xs: readonly number[], ys: readonly number[]): number | undefined {
  const [a, b] = [ranks(xs), ranks(ys)];
  const middle = (a.length + 1) / 2;
  const spread = (a.length - 1) * sd(a) * sd(b);
  return spread > 0
    ? sum(a.map((rank, i) => (rank - middle) * (b[i] - middle))) / spread
    : undefined;
}
