import { InputError } from '../base/errors.ts';
import { affinity, type Affinity } from './affinity.ts';
import type { Dictionary } from './dictionary.ts';

/**
 * The conic-affinity paper's rule for choosing a noise dictionary. The caller fills the three arrays, one cell a
 * candidate, and calls `select`, which does not allocate. Ties go to the earlier candidate.
 */
export class SelectionRule {
  /** δs and δd from the reference noise to each candidate. */
  readonly cosines: Float64Array;
  readonly distances: Float64Array;
  /** δd from the speech dictionary to each candidate. */
  readonly speechDistances: Float64Array;
  /** The length that the two shortlists reached in the last `select`. */
  shortlistLength = 0;
  /** How long the shortlists must be for both to hold each candidate. */
  private readonly entries: Int32Array;

  constructor(private readonly count: number) {
    this.cosines = new Float64Array(count);
    this.distances = new Float64Array(count);
    this.speechDistances = new Float64Array(count);
    this.entries = new Int32Array(count);
  }

  /** Lengthens the shortlists by each measure until they share two, and returns the shared one farthest from speech. */
  select(): number {
    const { count, entries, speechDistances } = this;
    for (let i = 0; i < count; i++) {
      entries[i] = Math.max(rankOf(this.cosines, i, 1), rankOf(this.distances, i, -1));
    }
    let selected = -1;
    let shared = 0;
    for (let length = 1; shared < 2 && length <= count; length++) {
      this.shortlistLength = length;
      for (let i = 0; i < count; i++) {
        if (entries[i] !== length) continue;
        shared++;
        if (selected < 0 || speechDistances[i] > speechDistances[selected]) selected = i;
      }
    }
    return selected;
  }

  /** Whether both shortlists of the last `select` held the candidate. */
  isFinalist(candidate: number): boolean {
    return this.entries[candidate] <= this.shortlistLength;
  }
}

/** 1 for the value that is largest once multiplied by `sign`. */
function rankOf(values: Float64Array, index: number, sign: 1 | -1): number {
  let rank = 1;
  for (let other = 0; other < values.length; other++) {
    const lead = sign * (values[other] - values[index]);
    if (lead > 0 || (lead === 0 && other < index)) rank++;
  }
  return rank;
}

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

/** Chooses from `pool` a dictionary that is like the `reference` noise and unlike `speech`. */
export function selectDictionary(
  reference: Dictionary,
  pool: readonly Dictionary[],
  speech: Dictionary,
): Selection {
  if (pool.length === 0) throw new InputError('The pool is empty. Give it a noise dictionary.');
  const rule = new SelectionRule(pool.length);
  for (const [i, candidate] of pool.entries()) {
    ({ cosine: rule.cosines[i], distance: rule.distances[i] } = affinity(reference, candidate));
    rule.speechDistances[i] = affinity(speech, candidate).distance;
  }
  const index = rule.select();
  const candidates = pool.map(({ name }, i) => ({
    name,
    cosine: rule.cosines[i],
    distance: rule.distances[i],
    speechDistance: rule.speechDistances[i],
    isFinalist: rule.isFinalist(i),
  }));
  return { index, shortlistLength: rule.shortlistLength, candidates };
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
