import { hashPair } from '../base/random.ts';
import { LeastSquares } from './least-squares.ts';

/** Chosen: how many points of each cone the cosine affinity pairs. */
export const POINT_COUNT = 32;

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

/** What is left of a cone that was posted to another thread. */
export type PreparedCone = Pick<Cone, 'atoms' | 'gram' | 'pointWeights'>;

/**
 * The non-negative sums of some atoms, prepared for measuring affinity.
 *
 * The atoms are not copied. Whoever changes them calls `refresh`, which does not allocate.
 */
export class Cone {
  /** Finds the cone's nearest point to another. */
  readonly solver: LeastSquares;
  /** `[point][atom]`: the weights that make `POINT_COUNT` seeded random points of unit norm. */
  readonly pointWeights: Float64Array;
  /** `[atom][atom]`: dot products. */
  readonly gram: Float64Array;

  constructor(readonly atoms: readonly Float32Array[]) {
    this.gram = new Float64Array(atoms.length ** 2);
    this.solver = new LeastSquares(this.gram, atoms.length);
    this.pointWeights = new Float64Array(POINT_COUNT * atoms.length);
    this.refresh();
  }

  refresh(): void {
    const { atoms, gram } = this;
    const size = atoms.length;
    for (let i = 0; i < size; i++) {
      for (let j = 0; j <= i; j++)
        gram[i * size + j] = gram[j * size + i] = dot(atoms[i], atoms[j]);
    }
    for (let point = 0; point < POINT_COUNT; point++) this.drawPoint(point);
  }

  /** Becomes another cone of the same size, without allocating. */
  copy({ atoms, gram, pointWeights }: PreparedCone): void {
    for (let atom = 0; atom < atoms.length; atom++) this.atoms[atom].set(atoms[atom]);
    this.gram.set(gram);
    this.pointWeights.set(pointWeights);
  }

  /** Every cone draws the same weights, so that a cone's cosine affinity to itself is 1. */
  private drawPoint(point: number): void {
    const { gram, pointWeights } = this;
    const size = this.atoms.length;
    const row = point * size;
    let power = 0;
    for (let i = 0; i < size; i++) {
      const weight = ((hashPair(point, i) & 0xffff) + 1) / 0x10000;
      pointWeights[row + i] = weight;
      let overlap = 0;
      for (let j = 0; j < i; j++) overlap += gram[i * size + j] * pointWeights[row + j];
      power += weight * (2 * overlap + weight * gram[i * size + i]);
    }
    const scale = power > 0 ? 1 / Math.sqrt(power) : 0;
    for (let i = 0; i < size; i++) pointWeights[row + i] *= scale;
  }
}
