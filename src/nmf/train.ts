import { InputError } from '../base/errors.ts';
import { Random } from '../base/random.ts';
import { energy } from '../dsp/levels.ts';
import { checkRate } from '../dsp/rates.ts';
import { resample } from '../dsp/resampler.ts';
import { ANALYSES, type Analysis } from './analysis.ts';
import { MOST_ATOMS, toAtom, type Dictionary, type DictionaryKind } from './dictionary.ts';
import { checkBeta, DEFAULT_BETA, Factorisation, type Beta } from './factorisation.ts';
import { pruneDictionary } from './prune.ts';
import { spreadFrames, withPeaks } from './starting-atoms.ts';
import { trainingFrames } from './training-frames.ts';

/** Chosen by measurement, in `enhance` and live. */
export const DEFAULT_ATOMS: Readonly<Record<DictionaryKind, number>> = { speech: 32, noise: 8 };
export const STARTS = ['frames', 'peaks'] as const;
export const MOST_ITERATIONS = 10_000;

/**
 * Many atoms trained to convergence are single harmonics and bands, from which any sound can be
 * built, so that they no longer tell speech from noise. A few atoms cannot split up so far.
 */
export function defaultIterations(atomCount: number): number {
  return Math.max(4, Math.round(128 / atomCount));
}

export interface LearningOptions {
  /** How many atoms to learn: 8 for a noise and otherwise 32, unless given. */
  readonly atoms?: number | undefined;
  /** 1 unless given. The conic-affinity paper's is 2. */
  readonly beta?: Beta | undefined;
  /** Unless given, 128 / atoms, and at least 4. More lower the cost but separate speech from noise worse. */
  readonly iterations?: number | undefined;
  /** `frames` unless given. With `peaks` the cost falls much faster, but the atoms soon are single bands. */
  readonly start?: (typeof STARTS)[number] | undefined;
  readonly seed?: number | undefined;
  /** Called after each iteration, with the fraction done. */
  readonly onProgress?: ((fraction: number) => void) | undefined;
}

export interface TrainingOptions extends LearningOptions {
  readonly name?: string | undefined;
  readonly kind?: DictionaryKind | undefined;
  /** `ANALYSES.causal` unless given. */
  readonly analysis?: Analysis | undefined;
  /** Whether to drop the atoms that lie inside the cone of the others. */
  readonly prune?: boolean | undefined;
}

/** Learns a dictionary from mono recordings of one talker, many talkers, or one noise. */
export function trainDictionary(
  recordings: readonly Float32Array[],
  rateHz: number,
  options: TrainingOptions = {},
): Dictionary {
  const { name = 'untitled', kind, analysis = ANALYSES.causal } = options;
  const { atoms = DEFAULT_ATOMS[kind ?? 'speech'] } = options;
  checkRate(rateHz);
  checkLearningOptions(options);
  const resampled = recordings.map((samples) => resample(samples, rateHz, analysis.rateHz));
  const frames = trainingFrames(resampled, analysis, atoms);
  const dictionary = {
    name,
    kind,
    analysis,
    atoms: learnAtoms(frames, { ...options, atoms }).atoms,
  };
  return options.prune ? pruneDictionary(dictionary) : dictionary;
}

function checkLearningOptions({ atoms = 1, beta = 2, iterations = 1 }: LearningOptions): void {
  if (!Number.isInteger(atoms) || atoms < 1 || atoms > MOST_ATOMS) {
    throw new InputError(`atoms must be a whole number from 1 to ${MOST_ATOMS}, not ${atoms}.`);
  }
  checkBeta(beta);
  if (!Number.isInteger(iterations) || iterations < 1 || iterations > MOST_ITERATIONS) {
    throw new InputError(
      `iterations must be a whole number from 1 to ${MOST_ITERATIONS}, not ${iterations}.`,
    );
  }
}

export interface LearnedAtoms {
  /** At unit norm, with the most used first. */
  readonly atoms: Float32Array[];
  /** Works out the β-divergence that training reached. */
  cost(): number;
}

/** NMF of spectra whose norms are near 1. */
export function learnAtoms(
  frames: readonly Float32Array[],
  options: LearningOptions,
): LearnedAtoms {
  const { atoms = DEFAULT_ATOMS.speech, beta = DEFAULT_BETA, seed = 1, onProgress } = options;
  const { iterations = defaultIterations(atoms) } = options;
  const problem = new Factorisation(frames.length, frames[0].length, atoms, beta);
  frames.forEach((frame, index) => problem.data.row(index).set(frame));
  const spread = spreadFrames(frames, atoms, new Random(seed, 'dictionary'));
  const starts = options.start === 'peaks' ? withPeaks(spread, frames) : spread;
  starts.forEach((atom, index) => problem.atoms.setColumn(index, atom));
  problem.restartActivations(starts.map(() => 1));
  for (let iteration = 1; iteration <= iterations; iteration++) {
    problem.updateActivations();
    problem.updateAtoms();
    onProgress?.(iteration / iterations);
  }
  const learned = spread.map((start, index) => {
    const atom = problem.atoms.column(index);
    const use = energy(atom) * energy(problem.activations.column(index));
    // An atom that the data has no use for may have shrunk to nothing.
    return { atom: use > 0 ? toAtom(atom) : start, use };
  });
  learned.sort((a, b) => b.use - a.use);
  return { atoms: learned.map(({ atom }) => atom), cost: () => problem.cost() };
}
