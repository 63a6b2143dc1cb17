import { multiplyAdd } from '../shared/vectors';

/** y[n] = taps[0]·x[n] + taps[1]·x[n − 1]. May write three floats past `count`. */
export function emphasise(source: usize, sink: usize, count: i32, taps: usize): void {
  const current = f32.load(taps);
  const previous = f32.load(taps, 4);
  for (let at: usize = 0; at < usize(count << 2); at += 16) {
    const now = f32x4.mul(v128.load(source + at), f32x4.splat(current));
    v128.store(sink + at, multiplyAdd(now, v128.load(source + at - 4), f32x4.splat(previous)));
  }
}

/** sink[n] = values[n]·gains[n]. May write three floats past `count`. */
export function multiply(values: usize, gains: usize, count: usize, sink: usize): void {
  for (let at: usize = 0; at < 4 * count; at += 16)
    v128.store(sink + at, f32x4.mul(v128.load(values + at), v128.load(gains + at)));
}

/** −200 dBFS. Smaller samples would square to denormals, which are slow. */
const LEAST_SAMPLE: f32 = 1e-10;
/** +120 dBFS. No sound is larger, and the chain's powers of it still fit in float32. */
const LARGEST_SAMPLE: f32 = 1e6;

/** Zeroes NaN, infinity and anything absurdly small or large. May touch three floats past `count`. */
export function sanitise(samples: usize, count: i32): void {
  for (const end = samples + (count << 2); samples < end; samples += 16) {
    const size = f32x4.abs(v128.load(samples));
    const isSane = v128.and(
      f32x4.gt(size, f32x4.splat(LEAST_SAMPLE)),
      f32x4.lt(size, f32x4.splat(LARGEST_SAMPLE)),
    );
    v128.store(samples, v128.and(v128.load(samples), isSane));
  }
}

/** Gain reduction too small to matter ends, so that the limiter becomes exactly transparent. */
const LEAST_REDUCTION: f64 = 1e-6;

/**
 * Limits peaks, and may write seven floats past `count`. `state` holds three doubles: the ceiling,
 * the release a sample, and the gain reduction.
 */
export function limit(source: usize, sink: usize, count: i32, state: usize): void {
  const ceiling = f64.load(state);
  const release = f64.load(state, 8);
  let reduction = f64.load(state, 16);
  const end: usize = count << 2;
  let peaks = f32x4.splat(0);
  for (let at: usize = 0; at < end; at += 32) {
    const low = v128.load(source + at);
    const high = v128.load(source + at, 16);
    peaks = f32x4.pmax(peaks, f32x4.pmax(f32x4.abs(low), f32x4.abs(high)));
    v128.store(sink + at, low);
    v128.store(sink + at, high, 16);
  }
  if (reduction === 0 && !v128.any_true(f32x4.ge(peaks, f32x4.splat(f32(ceiling))))) return;
  for (let at: usize = 0; at < end; at += 4) {
    const sample = f64(f32.load(source + at));
    reduction = max(
      reduction > LEAST_REDUCTION ? reduction * release : 0,
      1 - ceiling / abs(sample),
    );
    f32.store(sink + at, f32(sample * (1 - reduction)));
  }
  f64.store(state, reduction, 16);
}
