import type { Random } from '../../base/random.ts';

/** Makes a sound at any level, from the numbers that a recipe gives it. It refuses numbers that it cannot play. */
export type Synthesiser = (
  values: Readonly<Record<string, number>>,
  rateHz: number,
  random: Random,
) => Float32Array;
