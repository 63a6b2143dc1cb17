import { PROCESSOR_RATE_HZ } from './bands.ts';

/** From the sparse-NMF paper: 6 dB an octave from 500 Hz, against the slope of the speech spectrum. */
const CORNER_HZ = 500;
/** Chosen: where the filter neither boosts nor cuts. */
const UNITY_HZ = 1000;
const ZERO = Math.exp((-2 * Math.PI * CORNER_HZ) / PROCESSOR_RATE_HZ);

function rawGain(frequencyHz: number): number {
  const angle = (2 * Math.PI * frequencyHz) / PROCESSOR_RATE_HZ;
  return Math.sqrt(1 - 2 * ZERO * Math.cos(angle) + ZERO ** 2);
}

/** The weights of the current and the previous sample. */
export const PRE_EMPHASIS_TAPS: readonly [number, number] = [
  1 / rawGain(UNITY_HZ),
  -ZERO / rawGain(UNITY_HZ),
];

export function preEmphasisGain(frequencyHz: number): number {
  return rawGain(frequencyHz) / rawGain(UNITY_HZ);
}
