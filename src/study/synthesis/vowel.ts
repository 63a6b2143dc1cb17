// A steady vowel: a voiced source through a cascade of formant resonators.
import { InputError } from '../../base/errors.ts';
import { rms, scaled } from '../../dsp/levels.ts';
import { fadeEnds } from '../../dsp/fade.ts';
import type { Synthesiser } from './synthesiser.ts';

/** All chosen. The F0 falls from `fall` above its mean to as far below, as in a word said alone. */
export const VOWEL = { seconds: 0.4, rampSeconds: 0.03, fall: 0.1 };
/** Chosen, for F1 to F3 and for each formant above them. */
const BANDWIDTHS_HZ = [70, 90, 150];
const UPPER_BANDWIDTH_HZ = 300;
const LEAST_HZ = 50;

/** The harmonics fall by 6 dB an octave: 12 dB at the glottis, less 6 dB at the lips. */
function voicedSource(f0Hz: number, rateHz: number): Float32Array {
  const { seconds, fall } = VOWEL;
  const harmonics = Math.floor(rateHz / 2 / (f0Hz * (1 + fall)));
  return Float32Array.from({ length: Math.round(seconds * rateHz) }, (_, n) => {
    const time = n / rateHz;
    const phase = 2 * Math.PI * f0Hz * time * (1 + fall - (fall * time) / seconds);
    let sample = 0;
    for (let k = 1; k <= harmonics; k++) sample += Math.sin(k * phase) / k;
    return sample;
  });
}

/** Two poles, with a gain of 1 at 0 Hz. It works in place. */
function resonate(samples: Float32Array, hz: number, bandwidthHz: number, rateHz: number): void {
  const radius = Math.exp((-Math.PI * bandwidthHz) / rateHz);
  const [b, c] = [2 * radius * Math.cos((2 * Math.PI * hz) / rateHz), -(radius ** 2)];
  for (let n = 0; n < samples.length; n++)
    samples[n] = (1 - b - c) * samples[n] + b * (samples[n - 1] ?? 0) + c * (samples[n - 2] ?? 0);
}

/** From the fourth up, the formants are those of a uniform tube, `spacingHz` apart. */
export const vowel: Synthesiser = ({ f0Hz, f1Hz, f2Hz, f3Hz, spacingHz }, rateHz) => {
  if (![f0Hz, f1Hz, f2Hz, f3Hz, spacingHz].every((hz) => hz >= LEAST_HZ && hz < rateHz / 4))
    throw new InputError(
      `The frequencies of a vowel must be from ${LEAST_HZ} to ${rateHz / 4} Hz.`,
    );
  const samples = voicedSource(f0Hz, rateHz);
  for (const [at, hz] of [f1Hz, f2Hz, f3Hz].entries())
    resonate(samples, hz, BANDWIDTHS_HZ[at], rateHz);
  for (let hz = 3.5 * spacingHz; hz < rateHz / 2; hz += spacingHz)
    resonate(samples, hz, UPPER_BANDWIDTH_HZ, rateHz);
  fadeEnds(samples, VOWEL.rampSeconds, rateHz);
  return scaled(samples, 1 / rms(samples));
};
