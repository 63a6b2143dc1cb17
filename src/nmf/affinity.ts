import { Cone, dot, POINT_COUNT } from './cone.ts';
import { checkAnalysis, type Dictionary } from './dictionary.ts';

/** The conic-affinity paper's two measures of how alike two cones are. */
export interface Affinity {
  /** δd: the mean distance from the first cone's atoms to the second cone. 0 is closest, 1 farthest. */
  readonly distance: number;
  /** δs: the mean cosine of greedily paired random points of the two. 1 is closest, 0 farthest. */
  readonly cosine: number;
}

/**
 * Measures affinity without allocating, and holds the result. On the audio thread one `measure` is
 * one step: its work grows with the product of the two cones' atom counts.
 */
export class AffinityMeter implements Affinity {
  distance = 0;
  cosine = 0;
  /** `[point of the first cone][point of the second]`. */
  private readonly cosines = new Float64Array(POINT_COUNT ** 2);
  /** `[atom of the first cone][point of the second]`. */
  private readonly overlaps: Float64Array;
  /** From each atom of the first cone to the second cone. */
  private readonly distances: Float64Array;
  /** The points of each cone; those not yet paired come first. */
  private readonly rows = new Int32Array(POINT_COUNT);
  private readonly columns = new Int32Array(POINT_COUNT);

  /** `size` is the number of atoms in the first cone. */
  constructor(private readonly size: number) {
    this.overlaps = new Float64Array(size * POINT_COUNT);
    this.distances = new Float64Array(size);
  }

  /** Where only one atom of `from` has changed since the last call, naming it saves most of the work. */
  measure(from: Cone, to: Cone, changedAtom?: number): void {
    const { size, distances } = this;
    let sum = 0;
    for (let atom = 0; atom < size; atom++) {
      if (atom === (changedAtom ?? atom)) this.measureAtom(from, atom, to);
      sum += distances[atom];
    }
    this.distance = sum / size;
    this.fillCosines(from);
    this.pairPoints();
  }

  /** A point is a weighted sum of atoms, so the atoms' dot products give the points' as well. */
  private measureAtom(from: Cone, atom: number, to: Cone): void {
    const { size, overlaps, distances } = this;
    const { solver, pointWeights } = to;
    const { targets } = solver;
    for (let j = 0; j < targets.length; j++) targets[j] = dot(from.atoms[atom], to.atoms[j]);
    for (let point = 0, at = 0; point < POINT_COUNT; point++) {
      let overlap = 0;
      for (let j = 0; j < targets.length; j++) overlap += pointWeights[at++] * targets[j];
      overlaps[atom * POINT_COUNT + point] = overlap;
    }
    solver.solve();
    distances[atom] = Math.sqrt(Math.max(0, from.gram[atom * size + atom] - solver.explainedPower));
  }

  /** Four cosines at a time, which is twice as fast. */
  private fillCosines({ pointWeights }: Cone): void {
    const { size, cosines, overlaps } = this;
    for (let at = 0; at < cosines.length; at += 4) {
      const row = size * ((at / POINT_COUNT) | 0);
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      for (let atom = 0, other = at % POINT_COUNT; atom < size; atom++, other += POINT_COUNT) {
        const weight = pointWeights[row + atom];
        a += weight * overlaps[other];
        b += weight * overlaps[other + 1];
        c += weight * overlaps[other + 2];
        d += weight * overlaps[other + 3];
      }
      cosines[at] = a;
      cosines[at + 1] = b;
      cosines[at + 2] = c;
      cosines[at + 3] = d;
    }
  }

  /**
   * Pairs greedily by highest cosine. Two points that are each other's best are paired by that rule
   * whatever comes before them, so a short climb to such a pair replaces a search of all pairs.
   */
  private pairPoints(): void {
    const { cosines, rows, columns } = this;
    for (let point = 0; point < POINT_COUNT; point++) rows[point] = columns[point] = point;
    let sum = 0;
    for (let left = POINT_COUNT; left > 0; left--) {
      let best = -1;
      let bestRow = 0;
      let bestColumn = 0;
      for (let lastRow = -1; bestRow !== lastRow;) {
        lastRow = bestRow;
        for (let column = 0; column < left; column++) {
          const cosine = cosines[rows[bestRow] * POINT_COUNT + columns[column]];
          if (cosine <= best) continue;
          best = cosine;
          bestColumn = column;
        }
        for (let row = 0; row < left; row++) {
          const cosine = cosines[rows[row] * POINT_COUNT + columns[bestColumn]];
          if (cosine <= best) continue;
          best = cosine;
          bestRow = row;
        }
      }
      sum += best;
      rows[bestRow] = rows[left - 1];
      columns[bestColumn] = columns[left - 1];
    }
    this.cosine = Math.min(1, sum / POINT_COUNT);
  }
}

type Atoms = Dictionary['atoms'];

// Dictionaries never change, and selection asks for the same pairs again and again.
const cones = new WeakMap<Atoms, Cone>();
const affinities = new WeakMap<Atoms, WeakMap<Atoms, Affinity>>();

function remembered<Value>(store: WeakMap<Atoms, Value>, atoms: Atoms, make: () => Value): Value {
  if (!store.has(atoms)) store.set(atoms, make());
  return store.get(atoms)!;
}

/** A dictionary's cone, prepared once. */
export function coneOf({ atoms }: Dictionary): Cone {
  return remembered(cones, atoms, () => new Cone(atoms));
}

/** The distance from the atoms of `from` to the cone of `to`, and the cosine affinity of the two. */
export function affinity(from: Dictionary, to: Dictionary): Affinity {
  checkAnalysis(to, from.analysis, `"${from.name}"`);
  return remembered(
    remembered(affinities, from.atoms, () => new WeakMap()),
    to.atoms,
    () => {
      const meter = new AffinityMeter(from.atoms.length);
      meter.measure(coneOf(from), coneOf(to));
      return { distance: meter.distance, cosine: meter.cosine };
    },
  );
}
