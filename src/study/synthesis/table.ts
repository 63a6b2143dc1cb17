// The sounds that are computed for a trial, and need no recording.
import { z } from 'zod';
import { harmonics } from './harmonics.ts';
import { melody } from './melody.ts';
import { modulatedNoise, noiseBursts, ripple } from './noise.ts';
import type { Synthesiser } from './synthesiser.ts';
import { vowel } from './vowel.ts';

export const SYNTHESISERS: Readonly<Record<string, Synthesiser>> = {
  vowel,
  melody,
  ripple,
  harmonics,
  'modulated-noise': modulatedNoise,
  'noise-bursts': noiseBursts,
};

export const synthesisSchema = z.strictObject({
  source: z.literal('synthesised'),
  name: z.string().refine((name) => Object.hasOwn(SYNTHESISERS, name), 'there is no such sound'),
  values: z.record(z.string(), z.number()),
});
