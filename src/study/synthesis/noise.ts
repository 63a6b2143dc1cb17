// Noises whose spectrum or envelope is the cue.
import FFT from 'fft.js';
import { z } from 'zod';
import type { Random } from '../../base/random.ts';
import { fadeEnds } from '../../dsp/fade.ts';
import { dbToGain } from '../../dsp/levels.ts';
import { sum } from '../../stats/statistics.ts';
import { parseFields } from '../fields.ts';
import { bandFields, raisedCosine, RAMP_SECONDS, SOUND_SECONDS } from './band.ts';
import type { Synthesiser } from './synthesiser.ts';

/** The components lie this far apart, or closer. */
export const COMPONENT_SPACING_HZ = 1 / SOUND_SECONDS;
/** Chosen: at each edge of the band, this much has no ripple, and the ripple then fades in. */
export const RIPPLE_EDGE = { flatOctaves: 0.25, fadeOctaves: 0.5 };
/** Chosen: fewer would alias a ripple of 40 dB into a coarser one. */
const COMPONENTS_PER_RIPPLE = 6;
export const BURSTS = { count: 4, seconds: 0.1, gapSeconds: 0.025, rampSeconds: 0.01 };

export const rippleDepthSchema = z.number().min(1).max(40);
export const modulationRateSchema = z.number().min(4).max(1000);

/** The highest ripple density, per octave, that the components sample where the ripple begins. */
export function mostDensityOf(lowHz: number): number {
  const perOctave = (lowHz * 2 ** RIPPLE_EDGE.flatOctaves * Math.LN2) / COMPONENT_SPACING_HZ;
  return Math.floor(perOctave / COMPONENTS_PER_RIPPLE);
}

interface Band {
  readonly lowHz: number;
  readonly highHz: number;
}

/** Components of random phase across a band. `powersOf` gives their powers, from their frequencies. */
function noiseIn(
  { lowHz, highHz }: Band,
  powersOf: (frequenciesHz: number[]) => number[],
  rateHz: number,
  random: Random,
): Float32Array {
  const size = 2 ** Math.ceil(Math.log2(SOUND_SECONDS * rateHz));
  const [first, last] = [Math.ceil((lowHz * size) / rateHz), Math.floor((highHz * size) / rateHz)];
  const frequenciesHz = Array.from(
    { length: last - first + 1 },
    (_, at) => ((first + at) * rateHz) / size,
  );
  const bins = new Float64Array(2 * size);
  for (const [at, power] of powersOf(frequenciesHz).entries()) {
    const phase = 2 * Math.PI * random.uniform();
    bins[2 * (first + at)] = Math.sqrt(power) * Math.cos(phase);
    bins[2 * (first + at) + 1] = Math.sqrt(power) * Math.sin(phase);
  }
  const complex = new Float64Array(2 * size);
  new FFT(size).inverseTransform(complex, bins);
  return new Float32Array(SOUND_SECONDS * rateHz).map((_, n) => size * complex[2 * n]);
}

const pinkPowersOf = (frequenciesHz: number[]): number[] => frequenciesHz.map((hz) => 1 / hz);

const rippleSchema = z
  .strictObject({
    ...bandFields,
    density: z.number().positive(),
    depthDb: rippleDepthSchema,
    phaseCycles: z.number(),
  })
  .refine(({ density, lowHz }) => density <= mostDensityOf(lowHz), 'the ripple is too dense');

/**
 * Pink noise whose level is a sinusoid of log frequency. The ripple fades out before the band's edges, and moves power
 * without adding any, so that neither the edges nor the whole depend on its phase.
 */
export const ripple: Synthesiser = (values, rateHz, random) => {
  const { density, depthDb, phaseCycles, ...band } = parseFields(rippleSchema, values);
  const powersOf = (frequenciesHz: number[]): number[] => {
    const pink = pinkPowersOf(frequenciesHz);
    const shares = frequenciesHz.map((hz) => {
      const fromEdge = Math.log2(Math.min(hz / band.lowHz, band.highHz / hz));
      return raisedCosine((fromEdge - RIPPLE_EDGE.flatOctaves) / RIPPLE_EDGE.fadeOctaves);
    });
    const gains = frequenciesHz.map((hz) => {
      const cycles = density * Math.log2(hz / band.lowHz) + phaseCycles;
      return dbToGain((depthDb / 2) * Math.sin(2 * Math.PI * cycles)) ** 2;
    });
    const rippled = pink.map((power, at) => power * shares[at]);
    const meanGain = sum(rippled.map((power, at) => power * gains[at])) / sum(rippled);
    return pink.map((power, at) => power + rippled[at] * (gains[at] / meanGain - 1));
  };
  return fadeEnds(noiseIn(band, powersOf, rateHz, random), RAMP_SECONDS, rateHz);
};

const modulatedSchema = z.strictObject({
  modulationHz: modulationRateSchema,
  index: z.number().min(0).max(1),
});

/** White noise, whose spectrum modulation leaves as it is, with the power that it had unmodulated. */
export const modulatedNoise: Synthesiser = (values, rateHz, random) => {
  const { modulationHz, index } = parseFields(modulatedSchema, values);
  const phaseCycles = random.uniform();
  const samples = new Float32Array(SOUND_SECONDS * rateHz).map((_, n) => {
    const swing = Math.sin(2 * Math.PI * ((modulationHz * n) / rateHz + phaseCycles));
    return (random.gaussian() * (1 + index * swing)) / Math.sqrt(1 + index ** 2 / 2);
  });
  return fadeEnds(samples, RAMP_SECONDS, rateHz);
};

/** Bursts of pink noise. Each onset is another chance to hear a direction. */
export const noiseBursts: Synthesiser = (values, rateHz, random) => {
  const noise = noiseIn(
    parseFields(z.strictObject(bandFields), values),
    pinkPowersOf,
    rateHz,
    random,
  );
  const [length, gap] = [BURSTS.seconds * rateHz, BURSTS.gapSeconds * rateHz];
  for (let start = 0; start < noise.length; start += length + gap) {
    fadeEnds(noise.subarray(start, start + length), BURSTS.rampSeconds, rateHz);
    noise.fill(0, start + length, start + length + gap);
  }
  return noise.subarray(0, BURSTS.count * (length + gap) - gap);
};
