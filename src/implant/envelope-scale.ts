// How a band's bins are scaled into an envelope, and an envelope back into a sound level.
import { memoise } from '../base/memoise.ts';
import { WINDOW, WINDOW_SAMPLES } from './bands.ts';
import type { Settings } from './settings.ts';

type Method = Settings['envelope'];

/** Σ|X[k]|² over all bins for a unit sine. */
const SINE_POWER = 1536;
/** ACE's divisors for bands of one and two bins: Σ|X[k]|² for a unit sine at their centre. */
const NARROW_SINE_POWER = [1024, 1475.596_700_32];
/** ACE searches for a vector sum's peak response in steps of this many bins. */
const SEARCH_STEP_BINS = 1 / 16;

/** Σ(−1)^k X[k] over `width` bins weights the samples by this real, symmetric window. */
function vectorSumWindow(width: number): number[] {
  return WINDOW.map((weight, n) => {
    const angle = Math.PI * (n / WINDOW_SAMPLES - 0.5);
    return weight * (angle === 0 ? width : Math.sin(width * angle) / Math.sin(angle));
  });
}

const vectorSumPeak = memoise(32, (width: number): number => {
  const window = vectorSumWindow(width);
  let peak = 0;
  for (let offCentre = 0; offCentre <= width / 2; offCentre += SEARCH_STEP_BINS) {
    const response = window.reduce(
      (sum, weight, n) =>
        sum + weight * Math.cos(2 * Math.PI * offCentre * (n / WINDOW_SAMPLES - 0.5)),
      0,
    );
    peak = Math.max(peak, Math.abs(response) / 2);
  }
  return peak;
});

/** The divisor of a band's squared sum that makes a sine of amplitude A read about A. */
export function envelopeDivisor(method: Method, width: number): number {
  return method === 'vector-sum'
    ? vectorSumPeak(width) ** 2
    : (NARROW_SINE_POWER[width - 1] ?? SINE_POWER);
}

/**
 * The RMS level that a unit envelope stands for. Neighbouring bands overlap, so this is less than
 * 1/√2 for narrow ones; the powers of all the bands then add up to the input's.
 */
export function rmsPerEnvelope(method: Method, width: number): number {
  const sumOfSquares = (window: readonly number[]): number =>
    window.reduce((sum, weight) => sum + weight ** 2, 0);
  const noiseResponse =
    method === 'vector-sum'
      ? sumOfSquares(vectorSumWindow(width)) / (width * sumOfSquares(WINDOW))
      : 1;
  return Math.sqrt(envelopeDivisor(method, width) / (2 * SINE_POWER * noiseResponse));
}
