// Active speech level, by method B of ITU-T P.56. The three constants are the standard's.
import { dbToGain, energy } from './levels.ts';

const SMOOTHING_SECONDS = 0.03;
const HANGOVER_SECONDS = 0.2;
const MARGIN_DB = 15.9;
/** Chosen: speech settles in three or four. */
const MOST_PASSES = 12;

function envelopeOf(samples: Float32Array, rateHz: number): Float32Array {
  const step = 1 - Math.exp(-1 / (SMOOTHING_SECONDS * rateHz));
  const envelope = new Float32Array(samples.length);
  for (let n = 0, once = 0, twice = 0; n < samples.length; n++) {
    once += step * (Math.abs(samples[n]) - once);
    twice += step * (once - twice);
    envelope[n] = twice;
  }
  return envelope;
}

function countActive(envelope: Float32Array, threshold: number, hangoverSamples: number): number {
  let count = 0;
  for (let n = 0, activeUntil = -1; n < envelope.length; n++) {
    if (envelope[n] >= threshold) activeUntil = n + hangoverSamples;
    if (n <= activeUntil) count++;
  }
  return count;
}

/**
 * The RMS of speech over the time that it is active, which is while its envelope is within 15.9 dB
 * of that level, and for 0.2 s after. Silence gives 0.
 *
 * The standard interpolates between thresholds 6 dB apart; solving for the threshold instead makes
 * the level follow gain exactly. Trailing zeros are not counted, so padding does not move it.
 */
export function activeRms(samples: Float32Array, rateHz: number): number {
  const sound = samples.subarray(0, samples.findLastIndex((sample) => sample !== 0) + 1);
  if (sound.length === 0) return 0;
  const total = energy(sound);
  const envelope = envelopeOf(sound, rateHz);
  let active = sound.length;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const threshold = Math.sqrt(total / active) / dbToGain(MARGIN_DB);
    const count = countActive(envelope, threshold, Math.round(HANGOVER_SECONDS * rateHz));
    if (count === active || count === 0) break;
    active = count;
  }
  return Math.sqrt(total / active);
}
