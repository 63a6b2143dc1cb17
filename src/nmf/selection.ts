import { InputError } from '../base/errors.ts';
import { returnPooledHeap, takePooledHeap } from '../kernels/chain.ts';
import { affinity, type Affinity } from './affinity.ts';
import type { Dictionary } from './dictionary.ts';

/** A candidate's row in the table of the kernel `selectCandidate`: its cosine, distance and speech distance. */
export const TABLE_COLUMNS = 3;

/** A candidate's affinity to the reference noise, and how it fared. */
export interface Candidate extends Affinity {
  readonly name: string;
  readonly speechDistance: number;
  readonly isFinalist: boolean;
}

export interface Selection {
  /** The selected dictionary's place in the pool. */
  readonly index: number;
  readonly shortlistLength: number;
  /** In the pool's order. */
  readonly candidates: readonly Candidate[];
}

/** The conic-affinity paper's rule, for candidates that have been measured. */
export function selectAmong(measured: readonly Omit<Candidate, 'isFinalist'>[]): Selection {
  const count = measured.length;
  const heap = takePooledHeap();
  const table = heap.doubles(TABLE_COLUMNS * count);
  const entries = heap.ints(count + 1);
  table.set(measured.flatMap((row) => [row.cosine, row.distance, row.speechDistance]));
  const index = heap.kernels.selectCandidate(table.byteOffset, count, entries.byteOffset);
  const shortlistLength = entries[count];
  const candidates = measured.map((row, i) => ({
    ...row,
    isFinalist: entries[i] <= shortlistLength,
  }));
  returnPooledHeap(heap);
  return { index, shortlistLength, candidates };
}

/** Chooses from `pool` a dictionary that is like the `reference` noise and unlike `speech`. */
export function selectDictionary(
  reference: Dictionary,
  pool: readonly Dictionary[],
  speech: Dictionary,
): Selection {
  if (pool.length === 0)
    throw new InputError('The pool is empty. Give it at least one noise dictionary.');
  return selectAmong(
    pool.map((candidate) => {
      const { cosine, distance } = affinity(reference, candidate);
      const speechDistance = affinity(speech, candidate).distance;
      return { name: candidate.name, cosine, distance, speechDistance };
    }),
  );
}

/** Why the rule chose as it did, in two sentences. */
export function explainSelection({ index, shortlistLength, candidates }: Selection): string {
  const { name, speechDistance } = candidates[index];
  if (candidates.length === 1) return `${name} is the only candidate.`;
  const finalists = new Intl.ListFormat('en-GB').format(
    candidates.filter(({ isFinalist }) => isFinalist).map((finalist) => finalist.name),
  );
  return `By both cosine and distance, ${finalists} are among the ${shortlistLength} closest to the noise. Of these, ${name} is the farthest from speech (${speechDistance.toFixed(3)}).`;
}
