import wasm from './generated/factorise.ts';
import { Heap, roundUp, type Pointer } from './heap.ts';

/** The SIMD loops of dictionary NMF. Each is described in `assembly/factorise.ts`. */
export interface FactoriseKernels {
  multiply(c: Pointer, a: Pointer, b: Pointer, panel: Pointer): void;
  descend(factor: Pointer, gram: Pointer, targets: Pointer, sweeps: number): void;
  divide(model: Pointer, data: Pointer): void;
  rescale(factor: Pointer, numerators: Pointer, other: Pointer, sums: Pointer): void;
}

export type FactoriseHeap = Heap<FactoriseKernels>;

/** The work space that `multiply` needs. */
export const PANEL_FLOATS = 8 * 288;
/** The kernels' rows and columns come in tiles of this many. */
export const TILE = 8;

export function createFactoriseHeap(capacityBytes: number): FactoriseHeap {
  return new Heap(wasm, capacityBytes);
}

/** A row-major matrix in the heap, padded with zeros to whole tiles. */
export class Matrix {
  readonly cells: Float32Array;
  /** From one row to the next, in cells. */
  readonly stride: number;
  /** What a kernel takes for this matrix, and for its transpose. */
  readonly pointer: Pointer;
  readonly transposed: Pointer;

  constructor(
    heap: FactoriseHeap,
    readonly rows: number,
    readonly columns: number,
  ) {
    const height = roundUp(rows, TILE);
    this.stride = roundUp(columns, TILE);
    this.cells = heap.floats(height * this.stride);
    const describe = (...shape: number[]): Pointer => {
      const record = heap.ints(5);
      record.set([this.cells.byteOffset, ...shape]);
      return record.byteOffset;
    };
    this.pointer = describe(height, this.stride, 4 * this.stride, 4);
    this.transposed = describe(this.stride, height, 4, 4 * this.stride);
  }

  /** A view, without the padding. */
  row(index: number): Float32Array {
    return this.cells.subarray(index * this.stride, index * this.stride + this.columns);
  }

  /** A copy. */
  column(index: number): Float32Array {
    const values = new Float32Array(this.rows);
    for (let row = 0; row < this.rows; row++) values[row] = this.cells[row * this.stride + index];
    return values;
  }

  setColumn(index: number, values: Float32Array): void {
    for (let row = 0; row < this.rows; row++) this.cells[row * this.stride + index] = values[row];
  }
}
