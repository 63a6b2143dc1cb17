import type { PreparedCone } from '../../nmf/cone.ts';
import type { Dictionary } from '../../nmf/dictionary.ts';

/** Chosen: more noise atoms take up speech too. The kernels need a multiple of four. */
export const NOISE_ATOMS = 8;

/** `[atom][fine bin]`. Every cell is positive, and each atom sums to 1. */
export type Cells = Float32Array;

export interface LiveNoise {
  readonly name: string;
  readonly cells: Cells;
  /** The same `NOISE_ATOMS` atoms at unit norm, for affinity. */
  readonly cone: PreparedCone;
}

/** The dictionaries of one ear, as the audio thread needs them. */
export interface LiveDictionaries {
  readonly speech: Cells;
  /** How evenly the speech atoms fill each band, against the other bands: below 1 where few reach it. */
  readonly occupancies: Float64Array;
  /** The whole pool for `auto`, otherwise the one that was named. */
  readonly candidates: readonly LiveNoise[];
  /** δd from the speech dictionary to each candidate. */
  readonly speechDistances: Float64Array;
}

export interface DictionaryResources {
  /** The user's own, which the setting `speechDictionary` picks by name. */
  readonly speechDictionaries?: readonly Dictionary[];
  /** The user's own, which `noiseDictionary` picks by name. Those that no ear names join the pool for `auto`. */
  readonly noiseDictionaries?: readonly Dictionary[] | undefined;
}

export interface DictionarySettings {
  readonly speechDictionary: string;
  readonly noiseDictionary: string;
}
