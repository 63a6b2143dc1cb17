// A steep low-pass filter for whole sounds, which shifts nothing in time.
import { convolve } from './convolution.ts';
import { kaiserSinc } from './resampler.ts';

/** With these, Kaiser's formulas give about 60 dB of attenuation at the end of the transition. */
const TRANSITION_HZ = 500;
const REACH_SECONDS = 0.004;
const BETA = 5.65;

/** Flat up to `edgeHz`, and gone from 500 Hz above it. */
export function bandLimited(samples: Float32Array, edgeHz: number, rateHz: number): Float32Array {
  const reach = Math.round(REACH_SECONDS * rateHz);
  const band = (2 * edgeHz + TRANSITION_HZ) / rateHz;
  const response = Float32Array.from({ length: 2 * reach + 1 }, (_, n) =>
    kaiserSinc(Math.PI * band * (n - reach), (n - reach) / reach, BETA),
  );
  const total = response.reduce((sum, weight) => sum + weight);
  const [filtered] = convolve(samples, [response.map((weight) => weight / total)]);
  return filtered.subarray(reach, reach + samples.length);
}
