import { createFrameFitHeap, type FrameFitKernels } from '../../kernels/frame-fit.ts';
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
  level = 0;
  private readonly kernels: FrameFitKernels;
  private readonly speechCount: number;
  /** Speech atoms, noise atoms, then the tracker's. */
  private readonly activations: Float32Array;
  private readonly noiseCells: Cells;
  private readonly trackerAtom: Float32Array;
  private readonly spectrum: Float32Array;
  private readonly pointers: Readonly<
    Record<'atoms' | 'activations' | 'spectrum' | 'speech' | 'noise' | 'ratios', number>
  >;
  private fadeTarget: Cells;
  private fadeUpdatesLeft = 0;

  constructor(
    speechCells: Cells,
    private readonly prior: NoisePrior,
  ) {
    this.speechCount = speechCells.length / FINE_BINS;
    const atomCount = this.speechCount + NOISE_ATOMS + 1;
    // Four spectra beside the atoms, and room for the activations.
    const heap = createFrameFitHeap(4 * (atomCount + 4) * (FINE_BINS + 1));
    this.kernels = heap.kernels;
    const atoms = heap.floats(atomCount * FINE_BINS);
    atoms.set(speechCells);
    this.noiseCells = this.fadeTarget = atoms.subarray(speechCells.length, -FINE_BINS);
    this.trackerAtom = atoms.subarray(-FINE_BINS);
    this.activations = heap.floats(atomCount);
    this.spectrum = heap.floats(FINE_BINS);
    this.speech = heap.floats(FINE_BINS);
    this.noise = heap.floats(FINE_BINS);
    this.pointers = {
      atoms: atoms.byteOffset,
      activations: this.activations.byteOffset,
      spectrum: this.spectrum.byteOffset,
      speech: this.speech.byteOffset,
      noise: this.noise.byteOffset,
      ratios: heap.floats(FINE_BINS).byteOffset,
    };
    this.reset();
  }

  /** Begins to turn the noise atoms into these. */
  fadeTo(noiseCells: Cells): void {
    this.fadeTarget = noiseCells;
    this.fadeUpdatesLeft = FADE_UPDATES;
  }

  /** `magnitudes` must not be all zero. */
  process(magnitudes: Float32Array, trackedNoise: Float32Array): void {
    const { kernels, pointers, speechCount } = this;
    if (this.fadeUpdatesLeft > 0) this.fade();
    this.load(magnitudes, trackedNoise);
    this.rebuild();
    for (let iteration = 0; iteration < SOLVER_FIT.iterations; iteration++) {
      kernels.compare(pointers.spectrum, pointers.speech, pointers.noise, pointers.ratios);
      kernels.update(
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
    this.activations[this.speechCount + NOISE_ATOMS] = this.prior.trackerWeight;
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
    const { spectrum, trackerAtom, activations, speechCount, prior } = this;
    let level = 0;
    for (let bin = 0; bin < FINE_BINS; bin++) level += magnitudes[bin];
    this.level = level;
    const scale = 1 / level;
    for (let bin = 0; bin < FINE_BINS; bin++) {
      spectrum[bin] = scale * magnitudes[bin];
      trackerAtom[bin] = scale * trackedNoise[bin];
    }
    for (let atom = 0; atom < speechCount + NOISE_ATOMS; atom++) {
      activations[atom] +=
        atom < speechCount ? SOLVER_FIT.speechRestart / speechCount : prior.restart / NOISE_ATOMS;
    }
  }

  private rebuild(): void {
    const { kernels, pointers, speechCount } = this;
    kernels.combine(pointers.atoms, pointers.activations, speechCount, pointers.speech);
    kernels.combine(
      pointers.atoms + 4 * speechCount * FINE_BINS,
      pointers.activations + 4 * speechCount,
      NOISE_ATOMS + 1,
      pointers.noise,
    );
  }
}
