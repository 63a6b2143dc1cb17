// The work on dictionaries that is too slow for the audio thread.
import { energy } from '../../dsp/levels.ts';
import { Pooling } from '../../dsp/pooling.ts';
import { SettingError } from '../../implant/settings.ts';
import { returnPooledHeap, takePooledHeap } from '../../kernels/chain.ts';
import { affinity } from '../../nmf/affinity.ts';
import { ANALYSES } from '../../nmf/analysis.ts';
import { loadBundledDictionaries } from '../../nmf/bundled.ts';
import { preparedConeOf } from '../../nmf/cone.ts';
import {
  checkAnalysis,
  checkKind,
  oncePerAtoms,
  type Atoms,
  type Dictionary,
  type DictionaryKind,
} from '../../nmf/dictionary.ts';
import { learnAtoms } from '../../nmf/train.ts';
import { BAND_COUNT, BAND_RESPONSES, FINE_BINS } from '../noise-reduction/fine-bands.ts';
import {
  NOISE_ATOMS,
  type Cells,
  type DictionaryResources,
  type DictionarySettings,
  type LiveDictionaries,
} from './live-dictionaries.ts';

/** The conic-affinity paper's size. It bounds the work of a frame. */
const MOST_SPEECH_ATOMS = 257;
/** Chosen: −140 dB. A fit of positive cells is never zero, so it can always be divided by. */
const LEAST_CELL = 1e-7;

/** At most `count` atoms that span nearly the same cone. */
function condense(atoms: Atoms, count: number): Atoms {
  return atoms.length > count ? learnAtoms(atoms, { atoms: count, beta: 1 }).atoms : atoms;
}

const speechAtomsOf = oncePerAtoms((atoms) => condense(atoms, MOST_SPEECH_ATOMS));

/** Repeating atoms leaves their cone as it is, and gives all candidates one size. */
const noiseAtomsOf = oncePerAtoms((atoms) => {
  const few = condense(atoms, NOISE_ATOMS);
  return Array.from({ length: NOISE_ATOMS }, (_, atom) => few[atom % few.length]);
});

const cellsOf = oncePerAtoms((atoms): Cells => {
  const cells = new Float32Array(atoms.length * FINE_BINS);
  for (const [index, atom] of atoms.entries()) {
    const row = atom.subarray(0, FINE_BINS).map((cell) => cell + LEAST_CELL);
    const sum = row.reduce((total, cell) => total + cell);
    cells.set(
      row.map((cell) => cell / sum),
      index * FINE_BINS,
    );
  }
  return cells;
});

const occupanciesOf = oncePerAtoms((atoms) => {
  const cells = cellsOf(atoms);
  const heap = takePooledHeap();
  const pooling = new Pooling(heap, BAND_RESPONSES);
  const powers = atoms.map((_, atom) => {
    const bands = heap.floats(BAND_COUNT);
    const row = cells.subarray(atom * FINE_BINS, (atom + 1) * FINE_BINS);
    pooling.process(heap.copy(row.map((cell) => cell ** 2)), bands);
    return bands.slice();
  });
  returnPooledHeap(heap);
  // (Σe)² / Σe² counts the atoms that share a band: all of them if their envelopes e are equal.
  const counts = Float64Array.from({ length: BAND_COUNT }, (_, band) => {
    const envelopes = powers.map((bands) => Math.sqrt(bands[band]));
    return envelopes.reduce((sum, envelope) => sum + envelope) ** 2 / energy(envelopes);
  });
  const geometricMean = counts.reduce((product, count) => product * count) ** (1 / BAND_COUNT);
  return counts.map((count) => count / geometricMean);
});

/** The bundled dictionaries and the user's own, which replace those of the same name. */
function byName(
  bundled: readonly Dictionary[],
  own: readonly Dictionary[] = [],
): Map<string, Dictionary> {
  return new Map([...bundled, ...own].map((dictionary) => [dictionary.name, dictionary]));
}

function named(name: string, kind: DictionaryKind, known: Map<string, Dictionary>): Dictionary {
  const dictionary = known.get(name);
  if (dictionary) return dictionary;
  throw new SettingError(
    `${kind}Dictionary`,
    `there is no ${kind} dictionary "${name}". Choose from ${[...known.keys()].join(', ')}, or supply it.`,
  );
}

function checkUsable(dictionary: Dictionary, kind: DictionaryKind): void {
  checkKind(dictionary, kind);
  checkAnalysis(dictionary, ANALYSES.causal, 'dictionary-nmf');
}

export async function prepareDictionaries(
  { speechDictionary, noiseDictionary }: DictionarySettings,
  own: DictionaryResources,
): Promise<LiveDictionaries> {
  const bundled = await loadBundledDictionaries();
  const speech = named(
    speechDictionary,
    'speech',
    byName([bundled.speech], own.speechDictionaries),
  );
  const pool = byName(bundled.noises, own.noiseDictionaries);
  const noises =
    noiseDictionary === 'auto' ? [...pool.values()] : [named(noiseDictionary, 'noise', pool)];
  checkUsable(speech, 'speech');
  for (const noise of noises) checkUsable(noise, 'noise');

  const liveSpeech = { ...speech, atoms: speechAtomsOf(speech.atoms) };
  const liveNoises = noises.map((noise) => ({ ...noise, atoms: noiseAtomsOf(noise.atoms) }));
  return {
    speech: cellsOf(liveSpeech.atoms),
    occupancies: occupanciesOf(liveSpeech.atoms),
    candidates: liveNoises.map((noise) => ({
      name: noise.name,
      cone: preparedConeOf(noise.atoms),
      cells: cellsOf(noise.atoms),
    })),
    speechDistances: Float64Array.from(liveNoises, (noise) => affinity(liveSpeech, noise).distance),
  };
}
