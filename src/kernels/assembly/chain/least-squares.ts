// Non-negative least squares: minimises ‖Bx − a‖ over x ≥ 0, given BᵀB and Bᵀa, by Lawson and
// Hanson's active-set method. It keeps the Cholesky factor L of the atoms in use, and extends it by
// one row as each joins.

/** A slope below this would move a distance between unit vectors by under 10⁻⁶. */
const LEAST_SLOPE = 1e-12;
/** An atom whose squared distance from the span of those in use is below this adds nothing to them. */
const LEAST_PIVOT = 1e-13;

/** A record that Cone fills in. */
@unmanaged
export class Solver {
  size!: i32;
  /** BᵀB. */
  gram!: StaticArray<f64>;
  /** Bᵀa, which the caller fills. An atom given −∞ is left out. */
  targets!: StaticArray<f64>;
  factor!: StaticArray<f64>;
  slopes!: StaticArray<f64>;
  /** The atoms in use, in the order of L's rows. The next three arrays follow that order. */
  used!: StaticArray<i32>;
  weights!: StaticArray<f64>;
  /** L⁻¹Bᵀa. */
  forward!: StaticArray<f64>;
  /** The best weights if they could be negative. */
  free!: StaticArray<f64>;
  count!: i32;
}

function append(solver: Solver, atom: i32): bool {
  const size = solver.size;
  const count = solver.count;
  const factor = solver.factor;
  const row = count * size;
  let pivot = solver.gram[atom * size + atom];
  let target = solver.targets[atom];
  for (let i = 0; i < count; i++) {
    let sum = solver.gram[atom * size + solver.used[i]];
    for (let j = 0; j < i; j++) sum -= factor[i * size + j] * factor[row + j];
    const cell = sum / factor[i * size + i];
    factor[row + i] = cell;
    pivot -= cell * cell;
    target -= cell * solver.forward[i];
  }
  if (pivot < LEAST_PIVOT) return false;
  factor[row + count] = sqrt(pivot);
  solver.forward[count] = target / sqrt(pivot);
  solver.used[count] = atom;
  solver.count++;
  return true;
}

/** Adds the atom along which the cost falls fastest, or returns false if it falls along none. */
function admitSteepest(solver: Solver): bool {
  const size = solver.size;
  const count = solver.count;
  const gram = solver.gram;
  const slopes = solver.slopes;
  for (let atom = 0; atom < size; atom++) slopes[atom] = solver.targets[atom];
  for (let i = 0; i < count; i++) {
    const row = solver.used[i] * size;
    const weight = solver.weights[i];
    for (let atom = 0; atom < size; atom++) slopes[atom] -= weight * gram[row + atom];
  }
  for (let i = 0; i < count; i++) slopes[solver.used[i]] = 0;
  while (true) {
    let steepest = 0;
    for (let atom = 1; atom < size; atom++) if (slopes[atom] > slopes[steepest]) steepest = atom;
    if (!(slopes[steepest] > LEAST_SLOPE)) return false;
    solver.weights[count] = 0;
    if (append(solver, steepest)) return true;
    slopes[steepest] = 0;
  }
}

/** Moves the weights to the free solution, or returns false once one has reached zero on the way. */
function stepTowardsFree(solver: Solver): bool {
  const size = solver.size;
  const count = solver.count;
  const factor = solver.factor;
  const free = solver.free;
  const weights = solver.weights;
  for (let i = 0; i < count; i++) free[i] = solver.forward[i];
  let fraction = 1.0;
  let blocker = -1;
  for (let i = count - 1; i >= 0; i--) {
    const weight = free[i] / factor[i * size + i];
    free[i] = weight;
    for (let j = 0; j < i; j++) free[j] -= factor[i * size + j] * weight;
    if (weight < 0 && weights[i] <= fraction * (weights[i] - weight)) {
      fraction = weights[i] / (weights[i] - weight);
      blocker = i;
    }
  }
  for (let i = 0; i < count; i++) weights[i] += fraction * (free[i] - weights[i]);
  if (blocker >= 0) weights[blocker] = 0;
  return blocker < 0;
}

/** Rows of L before the first zero weight stay valid; the others are worked out again. */
function dropZeros(solver: Solver): void {
  const count = solver.count;
  const weights = solver.weights;
  solver.count = 0;
  while (weights[solver.count] > 0) solver.count++;
  for (let i = solver.count + 1; i < count; i++) {
    weights[solver.count] = weights[i];
    if (weights[i] > 0) append(solver, solver.used[i]);
  }
}

/** ‖Bx‖² at the solution. The squared distance is ‖a‖² less this. */
export function explainedPower(solver: Solver): f64 {
  solver.count = 0;
  // Lawson and Hanson's own bound, which only a cycle caused by rounding reaches.
  for (let round = 0; round < 3 * solver.size && admitSteepest(solver); round++) {
    while (!stepTowardsFree(solver)) dropZeros(solver);
  }
  let power = 0.0;
  for (let i = 0; i < solver.count; i++) power += solver.forward[i] * solver.forward[i];
  return power;
}
