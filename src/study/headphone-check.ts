// Huggins pitch: noise whose phase is reversed in one ear within a narrow band holds a faint tone.
// The tone arises between the ears, so it is clear on headphones and lost on loudspeakers.
import FFT from 'fft.js';
import { Random } from '../base/random.ts';
import { fadeEnds } from '../dsp/fade.ts';
import { FADE_SECONDS, presented, STIMULUS_RATE_HZ } from './stimulus.ts';

export const HEADPHONE_INTERVALS = 3;
/** About a second of noise, and half as much silence before the next. */
const INTERVAL_SAMPLES = 16_384;
const PERIOD_SAMPLES = 1.5 * INTERVAL_SAMPLES;
const PITCH_HZ = 600;
const HALF_WIDTH = 0.06;
/** Chosen: against noise with an RMS of 1, about 12 dB above the noise in the tone's auditory band. */
const EXAMPLE_AMPLITUDE = 0.6;
export const EXAMPLE_TARGET = 1;

export interface HeadphoneTrial {
  /** The left and the right. They bypass the vocoder, which would destroy the phase. */
  readonly ears: readonly Float32Array[];
  /** The interval with the tone, from 0. */
  readonly target: number;
}

/** Which interval sounds, or last sounded, this far into a trial. */
export function intervalAt(seconds: number): number {
  return Math.floor((seconds * STIMULUS_RATE_HZ) / PERIOD_SAMPLES);
}

function withBandReversed(noise: Float32Array): Float32Array {
  const fft = new FFT(INTERVAL_SAMPLES);
  const [spectrum, result] = [fft.createComplexArray(), fft.createComplexArray()];
  fft.realTransform(spectrum, noise);
  for (let bin = 0; bin < INTERVAL_SAMPLES / 2; bin++) {
    if (Math.abs((bin * STIMULUS_RATE_HZ) / INTERVAL_SAMPLES / PITCH_HZ - 1) > HALF_WIDTH) continue;
    spectrum[2 * bin] *= -1;
    spectrum[2 * bin + 1] *= -1;
  }
  fft.completeSpectrum(spectrum);
  fft.inverseTransform(result, spectrum);
  return noise.map((_, n) => result[2 * n]);
}

function withTone(noise: Float32Array): Float32Array {
  const step = (2 * Math.PI * PITCH_HZ) / STIMULUS_RATE_HZ;
  return noise.map((sample, n) => sample + EXAMPLE_AMPLITUDE * Math.sin(step * n));
}

/** The same noise in both ears, except that `marked` gives the left and right of the target. */
function burstsOf(
  random: Random,
  target: number,
  marked: (noise: Float32Array) => Float32Array[],
): HeadphoneTrial {
  const length = (HEADPHONE_INTERVALS - 1) * PERIOD_SAMPLES + INTERVAL_SAMPLES;
  const ears = [new Float32Array(length), new Float32Array(length)];
  for (let interval = 0; interval < HEADPHONE_INTERVALS; interval++) {
    const noise = new Float32Array(INTERVAL_SAMPLES).map(() => random.gaussian());
    for (const [ear, burst] of (interval === target ? marked(noise) : [noise, noise]).entries())
      ears[ear].set(
        fadeEnds(burst.slice(), FADE_SECONDS, STIMULUS_RATE_HZ),
        interval * PERIOD_SAMPLES,
      );
  }
  return { ears: presented(ears).ears, target };
}

export function headphoneTrial(seed: number): HeadphoneTrial {
  const random = new Random(seed, 'headphones');
  const target = random.integer(HEADPHONE_INTERVALS);
  return burstsOf(random, target, (noise) => [noise, withBandReversed(noise)]);
}

/** Its tone is a real one, so that it shows the task to a listener with loudspeakers too. */
export function headphoneExample(): HeadphoneTrial {
  return burstsOf(new Random(1, 'example'), EXAMPLE_TARGET, (noise) =>
    [noise, noise].map(withTone),
  );
}
