import { InputError } from '../base/errors.ts';
import {
  createFactoriseHeap,
  Matrix,
  PANEL_FLOATS,
  TILE,
  type FactoriseHeap,
} from '../kernels/factorise.ts';
import { roundUp } from '../kernels/heap.ts';

/** The β-divergence: 2 is half the squared Euclidean distance, 1 is Kullback and Leibler's. */
export type Beta = 1 | 2;
/** Chosen by measurement. The conic-affinity paper's 2 attends only to the loudest bins. */
export const DEFAULT_BETA: Beta = 1;

export function checkBeta(beta: number): void {
  if (beta !== 1 && beta !== 2) throw new InputError(`beta must be 1 or 2, not ${beta}.`);
}

/** Chosen: sweeps cost less than the products that prepare them, and more than this gain little. */
const SWEEPS = 3;

/**
 * NMF of a spectrogram: lowers the β-divergence of V ≈ H·Wᵀ over W, H ≥ 0, one factor at a time.
 * V and H are the conic-affinity paper's transposed, so that a frame is a row. Keep V's cells near 1.
 *
 * For β = 2 it uses coordinate descent, which needs far fewer iterations than the conic-affinity paper's
 * multiplicative updates. For β = 1 it uses those updates, under which a zero stays zero.
 */
export class Factorisation {
  /** V: frames × bins. */
  readonly data: Matrix;
  /** W: bins × atoms. */
  readonly atoms: Matrix;
  /** H: frames × atoms. */
  readonly activations: Matrix;
  private readonly heap: FactoriseHeap;
  private readonly model: Matrix;
  private readonly gram: Matrix;
  private readonly products: Matrix;
  private readonly panel: number;

  constructor(
    frameCount: number,
    binCount: number,
    atomCount: number,
    private readonly beta: Beta,
  ) {
    const [frames, bins, atoms] = [frameCount, binCount, atomCount].map((n) => roundUp(n, TILE));
    const cells = 2 * (frames * bins + bins * atoms + frames * atoms) + atoms * atoms;
    const heap = (this.heap = createFactoriseHeap(4 * (cells + 2 * PANEL_FLOATS)));
    this.data = new Matrix(heap, frameCount, binCount);
    this.atoms = new Matrix(heap, binCount, atomCount);
    this.activations = new Matrix(heap, frameCount, atomCount);
    this.model = new Matrix(heap, frameCount, binCount);
    this.gram = new Matrix(heap, atomCount, atomCount);
    this.products = new Matrix(heap, Math.max(frameCount, binCount), atomCount);
    this.panel = heap.floats(PANEL_FLOATS).byteOffset;
  }

  /** Coordinate descent starts from zero. Multiplicative updates cannot, and start from each atom's share. */
  restartActivations(shares: readonly number[]): void {
    this.activations.cells.fill(0);
    if (this.beta === 2) return;
    for (let frame = 0; frame < this.data.rows; frame++) this.activations.row(frame).set(shares);
  }

  updateActivations(): void {
    this.update(this.activations, this.atoms, 'pointer');
  }

  updateAtoms(): void {
    this.update(this.atoms, this.activations, 'transposed');
  }

  /** H·Wᵀ, valid until the next call of any method. */
  rebuild(): Matrix {
    this.multiply(this.model, this.activations.pointer, this.atoms.transposed);
    return this.model;
  }

  /** The β-divergence, summed over all cells. */
  cost(): number {
    const model = this.rebuild().cells;
    const data = this.data.cells;
    let sum = 0;
    for (let n = 0; n < data.length; n++) {
      const excess = model[n] - data[n];
      if (this.beta === 2) sum += (excess * excess) / 2;
      else sum += excess + (data[n] > 0 ? data[n] * Math.log(data[n] / model[n]) : 0);
    }
    return sum;
  }

  /** The two half-steps differ only in whether V is read by frame or, transposed, by bin. */
  private update(factor: Matrix, other: Matrix, view: 'pointer' | 'transposed'): void {
    const { kernels } = this.heap;
    const { data, gram, products } = this;
    if (this.beta === 2) {
      this.multiply(gram, other.transposed, other.pointer);
      this.multiply(products, data[view], other.pointer);
      kernels.descend(factor.pointer, gram.pointer, products.pointer, SWEEPS);
    } else {
      const ratios = this.rebuild();
      kernels.divide(ratios.pointer, data.pointer);
      this.multiply(products, ratios[view], other.pointer);
      kernels.rescale(factor.pointer, products.pointer, other.pointer, gram.cells.byteOffset);
    }
  }

  private multiply(product: Matrix, left: number, right: number): void {
    this.heap.kernels.multiply(product.pointer, left, right, this.panel);
  }
}
