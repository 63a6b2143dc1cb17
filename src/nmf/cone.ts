import { memoise } from '../base/memoise.ts';
import { hashPair } from '../base/random.ts';
import { createChainHeap, type ChainHeap } from '../kernels/chain.ts';
import { roundUp } from '../kernels/heap.ts';
import { oncePerAtoms, type Atoms } from './dictionary.ts';

/** Chosen: how many points of each cone the cosine affinity pairs. */
export const POINT_COUNT = 32;

/** A cone's `cells`, which can be posted to another thread. */
export type PreparedCone = Float64Array;

/** The non-negative sums of some atoms, in a heap, as the kernels of `cones.ts` take them. */
export class Cone {
  readonly pointer: number;
  /** The atoms, `gram` and `pointWeights`, end to end. */
  readonly cells: Float64Array;
  /** `[atom][atom]`: dot products. */
  readonly gram: Float64Array;
  /** `[point][atom]`: the weights that make `POINT_COUNT` seeded random points of unit norm. */
  readonly pointWeights: Float64Array;
  /** What the kernel `explainedPower` fits: a point's dot product with each atom. */
  readonly targets: Float64Array;

  constructor(
    heap: ChainHeap,
    readonly size: number,
    bins: number,
  ) {
    const cells = (this.cells = heap.doubles(size * (bins + size + POINT_COUNT)));
    this.gram = cells.subarray(size * bins, size * (bins + size));
    this.pointWeights = cells.subarray(size * (bins + size));
    this.targets = heap.doubles(size);
    // Every cone draws the same weights, so that a cone's cosine affinity to itself is 1.
    const draws = heap.doubles(POINT_COUNT * size);
    for (let at = 0; at < draws.length; at++)
      draws[at] = ((hashPair(Math.floor(at / size), at % size) & 0xffff) + 1) / 0x10000;

    const room = (...lengths: number[]): number[] =>
      lengths.map((length) => heap.doubles(length).byteOffset);
    // The fields of the kernels' Solver, and then of their Cone.
    const record = [
      size,
      this.gram.byteOffset,
      this.targets.byteOffset,
      ...room(size ** 2, size, size, size, size, size),
      0,
      bins,
      cells.byteOffset,
      draws.byteOffset,
      this.pointWeights.byteOffset,
      ...room(POINT_COUNT ** 2, POINT_COUNT, POINT_COUNT),
    ];
    const ints = heap.ints(record.length);
    ints.set(record);
    this.pointer = ints.byteOffset;
  }

  /** Room in which the kernel `measureAffinity` keeps what it knows of this cone's atoms and one other cone. */
  createNotes(heap: ChainHeap): number {
    return heap.doubles(this.size * (POINT_COUNT + 1)).byteOffset;
  }
}

/** Making a heap takes longer than measuring small cones, so all up to this size share one. */
const HEAP_STEP_BYTES = 2 ** 23;
const sharedHeap = memoise(1, createChainHeap);

/** An empty heap that holds the cones of these atoms, with their notes. */
function heapFor(sets: readonly Atoms[]): ChainHeap {
  const doublesOf = ({ length, 0: atom }: Atoms): number =>
    length * (atom.length + 2 * length + 4 * POINT_COUNT) + 2 * POINT_COUNT ** 2;
  const bytes = 8 * sets.reduce((sum, atoms) => sum + doublesOf(atoms), 0);
  const heap = sharedHeap(roundUp(bytes, HEAP_STEP_BYTES));
  heap.clear();
  return heap;
}

export const preparedConeOf = oncePerAtoms((atoms): PreparedCone => {
  const heap = heapFor([atoms]);
  const { cells, pointer } = new Cone(heap, atoms.length, atoms[0].length);
  atoms.forEach((atom, index) => cells.set(atom, index * atom.length));
  heap.kernels.prepareCone(pointer);
  return cells.slice();
});

/** The cone of each set of atoms, all in one heap. They last until the next cone is made or prepared. */
export function conesOf(...sets: Atoms[]): { heap: ChainHeap; cones: Cone[] } {
  const prepared = sets.map(preparedConeOf);
  const heap = heapFor(sets);
  const cones = sets.map((atoms, index) => {
    const cone = new Cone(heap, atoms.length, atoms[0].length);
    cone.cells.set(prepared[index]);
    return cone;
  });
  return { heap, cones };
}
