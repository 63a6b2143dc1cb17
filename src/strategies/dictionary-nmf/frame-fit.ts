import type { ChainHeap } from '../../kernels/chain.ts';
import { roundUp } from '../../kernels/heap.ts';
import { FINE_BINS } from '../noise-reduction/fine-bands.ts';
import { NOISE_ATOMS, type Cells } from './live-dictionaries.ts';

/** Fitted by scripts/fit/noise-reduction.ts. */
export const SOLVER_FIT = {
  /** Stopping this early holds the fit near its start, which steadies it in noise. */
  iterations: 3,
  /** Each frame adds this much to the speech activations, evenly, so that none stays dead. */
  speechRestart: 0.8,
};
/** Chosen: a change of noise dictionary takes 128 ms. */
const FADE_UPDATES = 16;

/** How much of a spectrum the noise may claim before the fit begins. */
export interface NoisePrior {
  /** Each frame adds this much to the noise activations, evenly. */
  readonly restart: number;
  /** The tracker's estimate joins the noise atoms with this fixed activation. */
  readonly trackerWeight: number;
}

/**
 * Splits one spectrum after another into speech and noise: v ≈ W_speech·h_speech + W_noise·h_noise
 * under the β = 1 divergence, by multiplicative updates that start from the last frame's h.
 * Each v is scaled to sum to 1, so activations are shares of it.
 */
export class FrameFit {
  /** The two parts of the last spectrum, once multiplied by `level`. */
  readonly speech: Float32Array;
  readonly noise: Float32Array;
  /** The tracker's weight, and the level. */
  private readonly terms: Float32Array;
  /** With the empty atoms that make it a multiple of four. */
  private readonly speechCount: number;
  private readonly speechRestart: number;
  /** Speech atoms, then noise atoms. */
  private readonly activations: Float32Array;
  private readonly noiseCells: Cells;
  private readonly pointers: Readonly<
    Record<
      'atoms' | 'zeros' | 'tracked' | 'activations' | 'spectrum' | 'speech' | 'noise' | 'ratios',
      number
    >
  >;
  private fadeTarget: Cells;
  private fadeUpdatesLeft = 0;

  constructor(
    private readonly heap: ChainHeap,
    speechCells: Cells,
    private readonly prior: NoisePrior,
  ) {
    const speechAtoms = speechCells.length / FINE_BINS;
    this.speechCount = roundUp(speechAtoms, 4);
    this.speechRestart = SOLVER_FIT.speechRestart / speechAtoms;
    const atomCount = this.speechCount + NOISE_ATOMS;
    const atoms = heap.floats(atomCount * FINE_BINS);
    atoms.set(speechCells);
    this.noiseCells = this.fadeTarget = atoms.subarray(this.speechCount * FINE_BINS);
    this.activations = heap.floats(atomCount);
    this.terms = heap.copy([prior.trackerWeight, 0]);
    this.speech = heap.floats(FINE_BINS);
    this.noise = heap.floats(FINE_BINS);
    this.pointers = {
      atoms: atoms.byteOffset,
      zeros: heap.floats(FINE_BINS).byteOffset,
      tracked: heap.floats(FINE_BINS).byteOffset,
      activations: this.activations.byteOffset,
      spectrum: heap.floats(FINE_BINS).byteOffset,
      speech: this.speech.byteOffset,
      noise: this.noise.byteOffset,
      ratios: heap.floats(FINE_BINS).byteOffset,
    };
    this.reset();
  }

  get level(): number {
    return this.terms[1];
  }

  /** Begins to turn the noise atoms into these. */
  fadeTo(noiseCells: Cells): void {
    this.fadeTarget = noiseCells;
    this.fadeUpdatesLeft = FADE_UPDATES;
  }

  /** `magnitudes` must not be all zero, and `trackedNoise` holds powers. Both lie in the heap. */
  process(magnitudes: Float32Array, trackedNoise: Float32Array): void {
    const { pointers, speechCount } = this;
    const { kernels } = this.heap;
    if (this.fadeUpdatesLeft > 0) this.fade();
    this.load(magnitudes, trackedNoise);
    this.rebuild();
    for (let iteration = 0; iteration < SOLVER_FIT.iterations; iteration++) {
      kernels.compareFit(pointers.spectrum, pointers.speech, pointers.noise, pointers.ratios);
      kernels.updateActivations(
        pointers.atoms,
        pointers.activations,
        speechCount + NOISE_ATOMS,
        pointers.ratios,
      );
      this.rebuild();
    }
  }

  /** Until `fadeTo` names others, the noise atoms are white. */
  reset(): void {
    this.activations.fill(0);
    this.noiseCells.fill(1 / FINE_BINS);
    this.fadeUpdatesLeft = 0;
  }

  private fade(): void {
    const { noiseCells, fadeTarget } = this;
    const share = 1 / this.fadeUpdatesLeft--;
    for (let cell = 0; cell < noiseCells.length; cell++) {
      noiseCells[cell] += share * (fadeTarget[cell] - noiseCells[cell]);
    }
  }

  private load(magnitudes: Float32Array, trackedNoise: Float32Array): void {
    const { pointers, terms, activations, speechCount, prior } = this;
    // prettier-ignore
    this.heap.kernels.scaleToUnitSum(magnitudes.byteOffset, trackedNoise.byteOffset, terms.byteOffset, pointers.spectrum, pointers.tracked);
    for (let atom = 0; atom < speechCount + NOISE_ATOMS; atom++) {
      activations[atom] += atom < speechCount ? this.speechRestart : prior.restart / NOISE_ATOMS;
    }
  }

  private rebuild(): void {
    const { pointers, speechCount } = this;
    const { kernels } = this.heap;
    kernels.combineAtoms(
      pointers.atoms,
      pointers.activations,
      speechCount,
      pointers.zeros,
      pointers.speech,
    );
    kernels.combineAtoms(
      pointers.atoms + 4 * speechCount * FINE_BINS,
      pointers.activations + 4 * speechCount,
      NOISE_ATOMS,
      pointers.tracked,
      pointers.noise,
    );
  }
}
