// Transmitted information, after Miller and Nicely (1955).
import { sum } from './statistics.ts';

/** `[stimulus][response]`. */
export type Counts = readonly (readonly number[])[];

export interface Transmission {
  /** The entropy of the stimuli as they were presented. */
  readonly inputBits: number;
  readonly bits: number;
  /** `bits` over `inputBits`. Undefined where the stimuli were all alike. */
  readonly share: number | undefined;
}

function entropyBits(counts: readonly number[]): number {
  const total = sum(counts);
  return sum(counts.map((count) => (count > 0 ? (count / total) * Math.log2(total / count) : 0)));
}

/** The maximum-likelihood estimate, which few trials bias upward. */
export function transmissionOf(counts: Counts): Transmission {
  const inputBits = entropyBits(counts.map(sum));
  const outputBits = entropyBits(counts[0].map((_, at) => sum(counts.map((row) => row[at]))));
  // Rounding can leave a hair under 0.
  const bits = Math.max(0, inputBits + outputBits - entropyBits(counts.flat()));
  return { inputBits, bits, share: inputBits > 0 ? bits / inputBits : undefined };
}

/** A square matrix with the rows, and the columns, of each class added together. */
export function byClass(counts: Counts, classes: readonly string[]): Counts {
  const names = [...new Set(classes)];
  const places = classes.map((name) => names.indexOf(name));
  const sums = names.map(() => names.map(() => 0));
  for (const [stimulus, row] of counts.entries())
    for (const [response, count] of row.entries())
      sums[places[stimulus]][places[response]] += count;
  return sums;
}
