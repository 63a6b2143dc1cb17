// The sounds that are computed for a trial, and need no recording.
import { z } from 'zod';
import { melody } from './melody.ts';
import type { Synthesiser } from './synthesiser.ts';
import { vowel } from './vowel.ts';

export const SYNTHESISERS: Readonly<Record<string, Synthesiser>> = { vowel, melody };

export const synthesisSchema = z.strictObject({
  source: z.literal('synthesised'),
  name: z.string().refine((name) => Object.hasOwn(SYNTHESISERS, name), 'there is no such sound'),
  values: z.record(z.string(), z.number()),
});
