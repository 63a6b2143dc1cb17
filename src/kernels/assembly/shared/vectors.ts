/** The sum of the four lanes. */
export function sumLanes(v: v128): f32 {
  const pairs = f32x4.add(v, f32x4.shuffle(v, v, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** sum + a·b, lane by lane. */
export function multiplyAdd(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

/** Each vector's sum of lanes, in turn. */
export function sumEach(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = f32x4.add(f32x4.shuffle(a, b, 0, 4, 1, 5), f32x4.shuffle(a, b, 2, 6, 3, 7));
  const cd = f32x4.add(f32x4.shuffle(c, d, 0, 4, 1, 5), f32x4.shuffle(c, d, 2, 6, 3, 7));
  return f32x4.add(i64x2.shuffle(ab, cd, 0, 2), i64x2.shuffle(ab, cd, 1, 3));
}

/** Four floats that lie `step` bytes apart. */
export function loadSpaced(at: usize, step: usize): v128 {
  let lanes = v128.load32_zero(at);
  lanes = v128.load32_lane(at + step, lanes, 1);
  lanes = v128.load32_lane(at + 2 * step, lanes, 2);
  return v128.load32_lane(at + 3 * step, lanes, 3);
}

export function storeSpaced(at: usize, step: usize, lanes: v128): void {
  v128.store32_lane(at, lanes, 0);
  v128.store32_lane(at + step, lanes, 1);
  v128.store32_lane(at + 2 * step, lanes, 2);
  v128.store32_lane(at + 3 * step, lanes, 3);
}

export function realOfProduct(aRe: v128, aIm: v128, bRe: v128, bIm: v128): v128 {
  return f32x4.sub(f32x4.mul(aRe, bRe), f32x4.mul(aIm, bIm));
}

export function imaginaryOfProduct(aRe: v128, aIm: v128, bRe: v128, bIm: v128): v128 {
  return f32x4.add(f32x4.mul(aRe, bIm), f32x4.mul(aIm, bRe));
}

/** Transposes four vectors that lie `step` bytes apart. */
export function transpose(at: usize, step: usize): void {
  const a = v128.load(at);
  const b = v128.load(at + step);
  const c = v128.load(at + 2 * step);
  const d = v128.load(at + 3 * step);
  const abLow = f32x4.shuffle(a, b, 0, 4, 1, 5);
  const abHigh = f32x4.shuffle(a, b, 2, 6, 3, 7);
  const cdLow = f32x4.shuffle(c, d, 0, 4, 1, 5);
  const cdHigh = f32x4.shuffle(c, d, 2, 6, 3, 7);
  v128.store(at, i64x2.shuffle(abLow, cdLow, 0, 2));
  v128.store(at + step, i64x2.shuffle(abLow, cdLow, 1, 3));
  v128.store(at + 2 * step, i64x2.shuffle(abHigh, cdHigh, 0, 2));
  v128.store(at + 3 * step, i64x2.shuffle(abHigh, cdHigh, 1, 3));
}
