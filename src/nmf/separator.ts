import { InputError } from '../base/errors.ts';
import { energy } from '../dsp/levels.ts';
import { BIN_COUNT, FrameSpectrum, type Analysis } from './analysis.ts';
import type { Dictionary } from './dictionary.ts';
import { checkBeta, DEFAULT_BETA, Factorisation, type Beta } from './factorisation.ts';
import { OverlapAdder } from './overlap-adder.ts';

/**
 * How the speech part S and the noise part N of the fit become sound. `paper` gives S the noisy
 * phase; `mask` scales the noisy spectrum by S/(S + N).
 */
export const RESYNTHESES = ['mask', 'paper'] as const;
export type Resynthesis = (typeof RESYNTHESES)[number];
/** Chosen by measurement. */
export const DEFAULT_RESYNTHESIS: Resynthesis = 'mask';

export interface SeparationOptions {
  /** The divergence that the activations lower: 1 unless given. */
  readonly beta?: Beta | undefined;
  /** `mask` unless given. */
  readonly resynthesis?: Resynthesis | undefined;
}

/** Atoms of one source. However many they are, they start with `share` of each frame, where speech has 1. */
export interface Part {
  readonly atoms: readonly Float32Array[];
  readonly share?: number;
}

/** Frames are fitted this many at a time, so the working memory does not grow with the sound. */
const BLOCK_FRAMES = 128;
/** Chosen by measurement: a closer fit lets the speech atoms take more of the noise. */
const UPDATES: Readonly<Record<Beta, number>> = { 1: 6, 2: 5 };

/** The conic-affinity paper's enhancement: fits activations to fixed speech and noise atoms, and keeps the speech part. */
export class Separator {
  private readonly problem: Factorisation;
  private readonly spectrum: FrameSpectrum;
  /** The block’s complex spectra. The problem holds their magnitudes, at unit norm. */
  private readonly spectra = Array.from(
    { length: BLOCK_FRAMES },
    () => new Float64Array(2 * BIN_COUNT),
  );
  /** What the speech part is divided by to give each bin's gain. */
  private readonly divisors: Float32Array;
  private readonly shares: readonly number[];
  private readonly speechCount: number;
  private readonly analysis: Analysis;
  private readonly beta: Beta;
  private readonly resynthesis: Resynthesis;

  constructor(
    { analysis, atoms: speechAtoms }: Dictionary,
    noise: readonly Part[],
    { beta = DEFAULT_BETA, resynthesis = DEFAULT_RESYNTHESIS }: SeparationOptions,
  ) {
    checkBeta(beta);
    if (!RESYNTHESES.includes(resynthesis)) {
      throw new InputError(`resynthesis must be mask or paper, not ${resynthesis}.`);
    }
    this.analysis = analysis;
    this.beta = beta;
    this.resynthesis = resynthesis;
    const parts: Part[] = [{ atoms: speechAtoms }, ...noise];
    const atoms = parts.flatMap((part) => part.atoms);
    this.problem = new Factorisation(BLOCK_FRAMES, BIN_COUNT, atoms.length, beta);
    atoms.forEach((atom, index) => this.problem.atoms.setColumn(index, atom));
    this.spectrum = new FrameSpectrum(analysis);
    this.divisors = new Float32Array(this.problem.data.cells.length);
    this.shares = parts.flatMap(({ atoms, share = 1 }) => atoms.map(() => share / atoms.length));
    this.speechCount = speechAtoms.length;
  }

  /** The speech in a sound at 16 kHz, of its length and aligned with it. */
  process(samples: Float32Array, onProgress?: (fraction: number) => void): Float32Array {
    const { hopSamples } = this.analysis;
    const { window } = this.spectrum;
    const output = new OverlapAdder(window, hopSamples, samples.length);
    const frameCount = Math.floor((samples.length - 1 + window.length) / hopSamples);
    for (let first = 0; first < frameCount; first += BLOCK_FRAMES) {
      const count = Math.min(BLOCK_FRAMES, frameCount - first);
      for (let row = 0; row < count; row++) this.load(row, samples, (first + row + 1) * hopSamples);
      this.keepSpeech(count);
      for (let row = 0; row < count; row++)
        output.add(this.spectra[row], (first + row + 1) * hopSamples);
      onProgress?.((first + count) / frameCount);
    }
    return output.samples;
  }

  private load(row: number, samples: Float32Array, end: number): void {
    const magnitudes = this.problem.data.row(row);
    this.spectrum.process(samples, end, magnitudes);
    this.spectra[row].set(this.spectrum.bins.subarray(0, 2 * BIN_COUNT));
    const norm = Math.sqrt(energy(magnitudes));
    if (norm > 0) for (let bin = 0; bin < BIN_COUNT; bin++) magnitudes[bin] /= norm;
  }

  private keepSpeech(count: number): void {
    const { problem, divisors } = this;
    problem.restartActivations(this.shares);
    for (let iteration = 0; iteration < UPDATES[this.beta]; iteration++)
      problem.updateActivations();
    divisors.set((this.resynthesis === 'mask' ? problem.rebuild() : problem.data).cells);
    for (let row = 0; row < count; row++) problem.activations.row(row).fill(0, this.speechCount);
    const { cells, stride } = problem.rebuild();
    for (let row = 0; row < count; row++) {
      const bins = this.spectra[row];
      for (let bin = 0, at = row * stride; bin < BIN_COUNT; bin++, at++) {
        const gain = divisors[at] > 0 ? cells[at] / divisors[at] : 0;
        bins[2 * bin] *= gain;
        bins[2 * bin + 1] *= gain;
      }
    }
  }
}
