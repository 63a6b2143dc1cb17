import { InputError } from '../base/errors.ts';
import { ANALYSES, type Analysis, type AnalysisName } from './analysis.ts';
import { describeAnalysis, toAtom, type Dictionary, type DictionaryKind } from './dictionary.ts';

export interface BundledDictionaries {
  /** The speech dictionary named "generic". */
  readonly speech: Dictionary;
  /** The pool that "auto" selects from. */
  readonly noises: readonly Dictionary[];
}

/** To be small, a bundled atom is stored as whole numbers, at any scale. */
export interface PackedDictionary {
  readonly name: string;
  readonly atoms: readonly (readonly number[])[];
}

const CHUNKS = {
  causal: () => import('../../assets/dictionaries/causal.json'),
  paper: () => import('../../assets/dictionaries/paper.json'),
};

const loaded = new Map<string, BundledDictionaries>();

/** The dictionaries that come with Basilar for one of `ANALYSES`. They are fetched on first use. */
export async function loadBundledDictionaries(
  analysis: Analysis = ANALYSES.causal,
): Promise<BundledDictionaries> {
  const key = describeAnalysis(analysis);
  if (!(key in CHUNKS)) {
    throw new InputError(
      `No dictionaries are bundled for these analysis settings (${key}). Give your own.`,
    );
  }
  const { speech, noises } = (await CHUNKS[key as AnalysisName]()).default;
  const unpack = ({ name, atoms }: PackedDictionary, kind: DictionaryKind): Dictionary => ({
    name,
    kind,
    analysis,
    atoms: atoms.map(toAtom),
  });
  if (!loaded.has(key)) {
    loaded.set(key, {
      speech: unpack(speech, 'speech'),
      noises: noises.map((noise) => unpack(noise, 'noise')),
    });
  }
  return loaded.get(key)!;
}
