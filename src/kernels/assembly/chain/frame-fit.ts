// One spectrum v fitted as Wh under the β = 1 divergence. An atom, like v, is a row of 256 floats.
import { multiplyAdd, sumEach, sumLanes } from '../shared/vectors';

const ROW: usize = 256 * 4;

function sumRow(row: usize): f32 {
  let sums = f32x4.splat(0);
  for (let at: usize = 0; at < ROW; at += 16) sums = f32x4.add(sums, v128.load(row + at));
  return sumLanes(sums);
}

/** shape += weight·magnitudes / Σ magnitudes, with the bin at 8 kHz too. `weight` points to a float. */
export function addShape(magnitudes: usize, weight: usize, shape: usize): void {
  const scale = f32x4.splat(f32.load(weight) / (sumRow(magnitudes) + f32.load(magnitudes, ROW)));
  for (let at: usize = 0; at <= ROW; at += 16)
    v128.store(shape + at, multiplyAdd(v128.load(shape + at), scale, v128.load(magnitudes + at)));
}

/**
 * Divides the magnitudes, and the noise's times a weight, by the sum of the magnitudes.
 * `terms` holds the weight, and takes the sum.
 */
export function scaleToUnitSum(
  magnitudes: usize,
  noisePowers: usize,
  terms: usize,
  spectrum: usize,
  noise: usize,
): void {
  f32.store(terms, sumRow(magnitudes), 4);
  const scale = f32x4.splat(1 / f32.load(terms, 4));
  const noiseScale = f32x4.mul(scale, v128.load32_splat(terms));
  for (let at: usize = 0; at < ROW; at += 16) {
    v128.store(spectrum + at, f32x4.mul(scale, v128.load(magnitudes + at)));
    v128.store(noise + at, f32x4.mul(noiseScale, f32x4.sqrt(v128.load(noisePowers + at))));
  }
}

/** sum = start + Wh, over a multiple of four atoms. */
export function combineAtoms(
  atoms: usize,
  activations: usize,
  count: usize,
  start: usize,
  sum: usize,
): void {
  for (
    const end = activations + 4 * count;
    activations < end;
    activations += 16, atoms += 4 * ROW
  ) {
    const a = v128.load32_splat(activations);
    const b = v128.load32_splat(activations, 4);
    const c = v128.load32_splat(activations, 8);
    const d = v128.load32_splat(activations, 12);
    for (let at: usize = 0; at < ROW; at += 16) {
      const cells = atoms + at;
      const two = inline.always(
        multiplyAdd(f32x4.mul(a, v128.load(cells)), b, v128.load(cells, ROW)),
      );
      const three = inline.always(multiplyAdd(two, c, v128.load(cells, 2 * ROW)));
      const four = inline.always(multiplyAdd(three, d, v128.load(cells, 3 * ROW)));
      v128.store(sum + at, f32x4.add(v128.load(start + at), four));
    }
    start = sum;
  }
}

/** ratios = v / (speech + noise). */
export function compareFit(spectrum: usize, speech: usize, noise: usize, ratios: usize): void {
  for (let at: usize = 0; at < ROW; at += 16) {
    const fitted = f32x4.add(v128.load(speech + at), v128.load(noise + at));
    v128.store(ratios + at, f32x4.div(v128.load(spectrum + at), fitted));
  }
}

/** h ← h · Wᵀratios: the multiplicative update, for a multiple of four atoms that each sum to 1. */
export function updateActivations(
  atoms: usize,
  activations: usize,
  count: usize,
  ratios: usize,
): void {
  for (
    const end = activations + 4 * count;
    activations < end;
    activations += 16, atoms += 4 * ROW
  ) {
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let at: usize = 0; at < ROW; at += 16) {
      const ratio = v128.load(ratios + at);
      a = inline.always(multiplyAdd(a, ratio, v128.load(atoms + at)));
      b = inline.always(multiplyAdd(b, ratio, v128.load(atoms + at, ROW)));
      c = inline.always(multiplyAdd(c, ratio, v128.load(atoms + at, 2 * ROW)));
      d = inline.always(multiplyAdd(d, ratio, v128.load(atoms + at, 3 * ROW)));
    }
    v128.store(activations, f32x4.mul(v128.load(activations), inline.always(sumEach(a, b, c, d))));
  }
}
