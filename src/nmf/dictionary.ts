import { InputError } from '../base/errors.ts';
import { energy } from '../dsp/levels.ts';
import { ANALYSES, type Analysis } from './analysis.ts';

export const DICTIONARY_KINDS = ['speech', 'noise'] as const;
export type DictionaryKind = (typeof DICTIONARY_KINDS)[number];

/** Four times the conic-affinity paper's 257. Training and cone distances slow with the square of this. */
export const MOST_ATOMS = 1024;
/** A longer name in a file is cut short. */
export const MOST_NAME_LENGTH = 100;

/** Spectral shapes whose non-negative sums describe one kind of sound. It can be posted to another thread. */
export interface Dictionary {
  readonly name: string;
  /** What it was trained on, if its maker said. */
  readonly kind?: DictionaryKind | undefined;
  readonly analysis: Analysis;
  /** Magnitude spectra of `BIN_COUNT` bins, each of unit Euclidean norm. */
  readonly atoms: readonly Float32Array[];
}

export type Atoms = Dictionary['atoms'];

/** Remembers a result for as long as its atoms live, since they never change. */
export function oncePerAtoms<Result>(compute: (atoms: Atoms) => Result): (atoms: Atoms) => Result {
  const results = new WeakMap<Atoms, Result>();
  return (atoms) => {
    const result = results.get(atoms) ?? compute(atoms);
    results.set(atoms, result);
    return result;
  };
}

/** A spectrum that is not all zero, scaled to unit norm. */
export function toAtom(spectrum: ArrayLike<number>): Float32Array {
  const norm = Math.sqrt(energy(spectrum));
  const atom = new Float32Array(spectrum.length);
  for (let bin = 0; bin < atom.length; bin++) atom[bin] = spectrum[bin] / norm;
  return atom;
}

export function dot(a: Float32Array, b: Float32Array): number {
  const { length } = a;
  let even = 0;
  let odd = length % 2 === 1 ? a[length - 1] * b[length - 1] : 0;
  for (let n = 1; n < length; n += 2) {
    even += a[n - 1] * b[n - 1];
    odd += a[n] * b[n];
  }
  return even + odd;
}

/** Such as "causal" or "paper". Equal analyses, and only they, have equal descriptions. */
export function describeAnalysis(analysis: Analysis): string {
  const spell = ({ rateHz, fftSamples, riseSamples, fallSamples, hopSamples }: Analysis): string =>
    `${rateHz} Hz, ${fftSamples} points, window ${riseSamples} + ${fallSamples}, hop ${hopSamples}`;
  const known = Object.entries(ANALYSES).find(([, other]) => spell(other) === spell(analysis));
  return known?.[0] ?? spell(analysis);
}

/** Refuses a dictionary that was not made with the analysis that `user` has, such as "dictionary-nmf". */
export function checkAnalysis(dictionary: Dictionary, needed: Analysis, user: string): void {
  const [made, wanted] = [dictionary.analysis, needed].map(describeAnalysis);
  if (made === wanted) return;
  throw new InputError(
    `The dictionary "${dictionary.name}" was made with other analysis settings (${made}) than ${user} uses (${wanted}). Train it again with the ${wanted} analysis.`,
  );
}

/** Refuses a speech dictionary in the place of a noise dictionary, and the reverse. */
export function checkKind(dictionary: Dictionary, needed: DictionaryKind): void {
  if ((dictionary.kind ?? needed) === needed) return;
  throw new InputError(
    `"${dictionary.name}" is a ${dictionary.kind} dictionary. Choose a ${needed} dictionary here.`,
  );
}
