// The affinity of cones of atoms, and the choice of a noise dictionary by it. Live, all this runs
// so seldom that V8 would leave it in its interpreter, which boxes every fraction.
import { explainedPower, Solver } from './least-squares';

const POINTS = 32;
/** A candidate's row of a table holds its cosine, its distance, and its distance from speech. */
const COLUMNS = 3;

/** A record that Cone fills in, and describes. */
@unmanaged
class Cone extends Solver {
  bins!: i32;
  atoms!: StaticArray<f64>;
  draws!: StaticArray<f64>;
  pointWeights!: StaticArray<f64>;
  /** `[point of another cone][point of this]`. */
  cosines!: StaticArray<f64>;
  /** The points of those two; those not yet paired come first. */
  rows!: StaticArray<i32>;
  columns!: StaticArray<i32>;
}

function dot(first: Cone, firstAtom: i32, second: Cone, secondAtom: i32): f64 {
  const bytes: usize = 8 * first.bins;
  const a = changetype<usize>(first.atoms) + firstAtom * bytes;
  const b = changetype<usize>(second.atoms) + secondAtom * bytes;
  let pairs = f64x2.splat(0);
  let at: usize = 0;
  for (; at + 8 < bytes; at += 16)
    pairs = f64x2.add(pairs, f64x2.mul(v128.load(a + at), v128.load(b + at)));
  const last = at < bytes ? f64.load(a + at) * f64.load(b + at) : 0;
  return f64x2.extract_lane(pairs, 0) + f64x2.extract_lane(pairs, 1) + last;
}

/** Works out the dot products of the atoms, and scales each point's draws to give it unit norm. */
export function prepareCone(cone: Cone): void {
  const size = cone.size;
  const gram = cone.gram;
  const draws = cone.draws;
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) gram[i * size + j] = gram[j * size + i] = dot(cone, i, cone, j);
  }
  for (let row = 0; row < POINTS * size; row += size) {
    let power = 0.0;
    for (let i = 0; i < size; i++) {
      let overlap = 0.0;
      for (let j = 0; j < i; j++) overlap += gram[i * size + j] * draws[row + j];
      power += draws[row + i] * (2 * overlap + draws[row + i] * gram[i * size + i]);
    }
    const scale = power > 0 ? 1 / sqrt(power) : 0;
    for (let i = 0; i < size; i++) cone.pointWeights[row + i] = scale * draws[row + i];
  }
}

/** Makes `count` atoms from `first` the direction of `shape`, which it then empties. */
export function renewAtoms(cone: Cone, first: i32, count: i32, shape: StaticArray<f32>): void {
  let power = 0.0;
  for (let bin = 0; bin < cone.bins; bin++) power += f64(shape[bin]) * shape[bin];
  for (let bin = 0; bin < cone.bins; bin++) {
    for (let atom = first; atom < first + count; atom++)
      cone.atoms[atom * cone.bins + bin] = shape[bin] / sqrt(power);
    shape[bin] = 0;
  }
  prepareCone(cone);
}

/** A point is a weighted sum of atoms, so the atoms' dot products give the points' as well. */
function measureAtom(from: Cone, atom: i32, to: Cone, notes: StaticArray<f64>): void {
  const targets = to.targets;
  for (let j = 0; j < to.size; j++) targets[j] = dot(from, atom, to, j);
  for (let point = 0; point < POINTS; point++) {
    let overlap = 0.0;
    for (let j = 0; j < to.size; j++) overlap += to.pointWeights[point * to.size + j] * targets[j];
    notes[atom * POINTS + point] = overlap;
  }
  const power = from.gram[atom * from.size + atom];
  notes[from.size * POINTS + atom] = sqrt(max(0.0, power - explainedPower(to)));
}

function fillCosines(from: Cone, notes: StaticArray<f64>, cosines: StaticArray<f64>): void {
  memory.fill(changetype<usize>(cosines), 0, 8 * POINTS * POINTS);
  for (let point = 0; point < POINTS; point++) {
    const row = changetype<usize>(cosines) + 8 * POINTS * point;
    for (let atom = 0; atom < from.size; atom++) {
      const weight = f64x2.splat(from.pointWeights[point * from.size + atom]);
      const overlaps = changetype<usize>(notes) + 8 * POINTS * atom;
      for (let at: usize = 0; at < usize(8 * POINTS); at += 16) {
        const part = f64x2.mul(weight, v128.load(overlaps + at));
        v128.store(row + at, f64x2.add(v128.load(row + at), part));
      }
    }
  }
}

/**
 * Pairs greedily by highest cosine. Two points that are each other's best are paired by that rule
 * whatever comes before them, so a short climb to such a pair replaces a search of all pairs.
 */
function meanOfPairs(
  cosines: StaticArray<f64>,
  rows: StaticArray<i32>,
  columns: StaticArray<i32>,
): f64 {
  for (let point = 0; point < POINTS; point++) rows[point] = columns[point] = point;
  let sum = 0.0;
  for (let left = POINTS; left > 0; left--) {
    let best = -1.0;
    let bestRow = 0;
    let bestColumn = 0;
    for (let lastRow = -1; bestRow !== lastRow;) {
      lastRow = bestRow;
      for (let column = 0; column < left; column++) {
        const cosine = cosines[rows[bestRow] * POINTS + columns[column]];
        if (cosine <= best) continue;
        best = cosine;
        bestColumn = column;
      }
      for (let row = 0; row < left; row++) {
        const cosine = cosines[rows[row] * POINTS + columns[bestColumn]];
        if (cosine <= best) continue;
        best = cosine;
        bestRow = row;
      }
    }
    sum += best;
    rows[bestRow] = rows[left - 1];
    columns[bestColumn] = columns[left - 1];
  }
  return sum / POINTS;
}

/**
 * Writes the cosine and the distance. It measures `count` atoms of `from`, from `first`, and takes
 * the others from `notes`: each atom's dot product with each point of `to`, and then their distances.
 */
export function measureAffinity(
  from: Cone,
  first: i32,
  count: i32,
  to: Cone,
  notes: StaticArray<f64>,
  result: StaticArray<f64>,
): void {
  for (let atom = first; atom < first + count; atom++) measureAtom(from, atom, to, notes);
  fillCosines(from, notes, to.cosines);
  result[0] = min(1.0, meanOfPairs(to.cosines, to.rows, to.columns));
  let sum = 0.0;
  for (let atom = 0; atom < from.size; atom++) sum += notes[from.size * POINTS + atom];
  result[1] = sum / from.size;
}

/** 1 for the candidate whose cell in `column` is largest once multiplied by `sign`. */
function rankOf(table: StaticArray<f64>, count: i32, index: i32, column: i32, sign: f64): i32 {
  let rank = 1;
  for (let other = 0; other < count; other++) {
    const lead = sign * (table[COLUMNS * other + column] - table[COLUMNS * index + column]);
    if (lead > 0 || (lead === 0 && other < index)) rank++;
  }
  return rank;
}

/**
 * Lengthens the shortlists by each measure until they share two, and returns the shared one farthest
 * from speech. Ties go to the earlier candidate. `entries` takes the length at which both lists
 * hold each candidate, and then the length that they reached.
 */
export function selectCandidate(
  table: StaticArray<f64>,
  count: i32,
  entries: StaticArray<i32>,
): i32 {
  for (let i = 0; i < count; i++)
    entries[i] = max(rankOf(table, count, i, 0, 1), rankOf(table, count, i, 1, -1));
  let selected = -1;
  for (let length = 1, shared = 0; shared < 2 && length <= count; length++) {
    entries[count] = length;
    for (let i = 0; i < count; i++) {
      if (entries[i] !== length) continue;
      shared++;
      if (selected < 0 || table[COLUMNS * i + 2] > table[COLUMNS * selected + 2]) selected = i;
    }
  }
  return selected;
}
