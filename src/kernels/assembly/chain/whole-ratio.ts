// Resampling by a whole ratio. The faster signal is `ratio` interleaved strands at the slower rate,
// and each strand has a plain filter of its own. The strand that coincides with the slower signal
// needs one tap, since the sinc is zero at all its others.
import { loadSpaced, multiplyAdd, storeSpaced } from '../shared/vectors';

function weigh(a: v128, b: v128, c: v128, d: v128, wa: v128, wb: v128, wc: v128, wd: v128): v128 {
  return f32x4.add(multiplyAdd(f32x4.mul(a, wa), b, wb), multiplyAdd(f32x4.mul(c, wc), d, wd));
}

function isSilent(samples: usize, count: usize): bool {
  for (const end = samples + 4 * count; samples < end; samples += 16)
    if (v128.any_true(v128.load(samples))) return false;
  return true;
}

/**
 * sums[n] += Σ weights[k]·samples[n + k], for a multiple of 16 taps that lie `tapStep` bytes apart.
 * Taps k, k + 4, k + 8 and k + 12 meet the same vectors of samples, so 7 loads serve 16 products.
 */
function filter(
  samples: usize,
  weights: usize,
  tapStep: usize,
  taps: usize,
  sums: usize,
  count: usize,
): void {
  // Sparse NMF leaves the gaps between words empty.
  if (isSilent(samples, count + taps - 1)) return;
  for (const end = sums + 4 * count; sums < end; sums += 64, samples += 64) {
    let s0 = v128.load(sums);
    let s1 = v128.load(sums, 16);
    let s2 = v128.load(sums, 32);
    let s3 = v128.load(sums, 48);
    // k runs 0, 1, 2, 3, 16, 17 …
    for (let k: usize = 0; k < taps; k = (k + 13) & ~12) {
      const weight = weights + k * tapStep;
      const w0 = v128.load32_splat(weight);
      const w1 = v128.load32_splat(weight + 4 * tapStep);
      const w2 = v128.load32_splat(weight + 8 * tapStep);
      const w3 = v128.load32_splat(weight + 12 * tapStep);
      const x = samples + 4 * k;
      const x0 = v128.load(x);
      const x1 = v128.load(x, 16);
      const x2 = v128.load(x, 32);
      const x3 = v128.load(x, 48);
      const x4 = v128.load(x, 64);
      const x5 = v128.load(x, 80);
      const x6 = v128.load(x, 96);
      s0 = f32x4.add(s0, inline.always(weigh(x0, x1, x2, x3, w0, w1, w2, w3)));
      s1 = f32x4.add(s1, inline.always(weigh(x1, x2, x3, x4, w0, w1, w2, w3)));
      s2 = f32x4.add(s2, inline.always(weigh(x2, x3, x4, x5, w0, w1, w2, w3)));
      s3 = f32x4.add(s3, inline.always(weigh(x3, x4, x5, x6, w0, w1, w2, w3)));
    }
    v128.store(sums, s0);
    v128.store(sums, s1, 16);
    v128.store(sums, s2, 32);
    v128.store(sums, s3, 48);
  }
}

/** to[n] = gain·from[n], in whole vectors. */
function scale(from: usize, gain: f32, to: usize, count: usize): void {
  for (let at: usize = 0; at < 4 * count; at += 16)
    v128.store(to + at, f32x4.mul(f32x4.splat(gain), v128.load(from + at)));
}

/** The outer lanes of `a`, the second of `b` and the third of `c`. */
function blend(a: v128, b: v128, c: v128): v128 {
  return f32x4.shuffle(f32x4.shuffle(a, b, 0, 5, 2, 3), c, 0, 1, 6, 3);
}

/** A blend of three vectors holds one of their three strands, with two pairs of lanes swapped at most. */
function swapLanes(v: v128, strand: i32): v128 {
  if (strand === 0) return f32x4.shuffle(v, v, 0, 3, 2, 1);
  return strand === 1 ? f32x4.shuffle(v, v, 1, 0, 3, 2) : f32x4.shuffle(v, v, 2, 1, 0, 3);
}

/** Deals samples out to `ratio` strands that lie `room` bytes apart, `count` to each, in whole vectors. */
function split(samples: usize, ratio: usize, strands: usize, room: usize, count: usize): void {
  for (const end = strands + 4 * count; strands < end; samples += 16 * ratio, strands += 16) {
    // 48 kHz has this ratio, and whole vectors move four times as fast as single lanes.
    if (ratio === 3) {
      const a = v128.load(samples);
      const b = v128.load(samples, 16);
      const c = v128.load(samples, 32);
      v128.store(strands, inline.always(swapLanes(blend(a, c, b), 0)));
      v128.store(strands + room, inline.always(swapLanes(blend(b, a, c), 1)));
      v128.store(strands + 2 * room, inline.always(swapLanes(blend(c, b, a), 2)));
    } else {
      for (let n: usize = 0; n < ratio; n++)
        v128.store(strands + n * room, inline.always(loadSpaced(samples + 4 * n, 4 * ratio)));
    }
  }
}

/** The way back. */
function merge(strands: usize, room: usize, ratio: usize, samples: usize, count: usize): void {
  for (const end = strands + 4 * count; strands < end; samples += 16 * ratio, strands += 16) {
    if (ratio === 3) {
      const a = inline.always(swapLanes(v128.load(strands), 0));
      const b = inline.always(swapLanes(v128.load(strands + room), 1));
      const c = inline.always(swapLanes(v128.load(strands + 2 * room), 2));
      v128.store(samples, inline.always(blend(a, b, c)));
      v128.store(samples, inline.always(blend(b, c, a)), 16);
      v128.store(samples, inline.always(blend(c, a, b)), 32);
    } else {
      for (let n: usize = 0; n < ratio; n++)
        inline.always(storeSpaced(samples + 4 * n, 4 * ratio, v128.load(strands + n * room)));
    }
  }
}

/** The bytes for a strand of `count` floats, and for the run of 16 that may pass its end. */
function roomFor(count: usize): usize {
  return 4 * ((count + 15) & ~15);
}

/**
 * Writes `count` samples at the slower rate, and up to 15 floats past them. `row` has a multiple of
 * 16 taps for each strand, and peaks at `centre`. `strands` is room for the input, and 16·ratio more floats.
 */
export function decimate(
  source: usize,
  sink: usize,
  count: usize,
  row: usize,
  taps: usize,
  centre: usize,
  ratio: usize,
  strands: usize,
): void {
  const strandTaps = taps / ratio;
  const room = roomFor(count + strandTaps);
  const coinciding = centre % ratio;
  split(source, ratio, strands, room, count + strandTaps - 1);
  scale(
    strands + coinciding * room + 4 * (centre / ratio),
    f32.load(row + 4 * centre),
    sink,
    count,
  );
  for (let n: usize = 0; n < ratio; n++)
    if (n !== coinciding)
      filter(strands + n * room, row + 4 * n, 4 * ratio, strandTaps, sink, count);
}

/**
 * Writes `count` samples at the faster rate, a multiple of `ratio`, and up to 3·ratio floats past
 * them. Each strand has one of the `rows`. `strands` is room for the output, and 16·ratio more floats.
 */
export function interpolate(
  source: usize,
  sink: usize,
  count: usize,
  rows: usize,
  taps: usize,
  centre: usize,
  ratio: usize,
  strands: usize,
): void {
  count /= ratio;
  const room = roomFor(count);
  scale(source + 4 * centre, f32.load(rows + 4 * centre), strands, count);
  // `memory.fill` is a call out of WebAssembly, which costs more than these few stores.
  for (let at = room; at < ratio * room; at += 16) v128.store(strands + at, f32x4.splat(0));
  for (let n: usize = 1; n < ratio; n++)
    filter(source, rows + 4 * n * taps, 4, taps, strands + n * room, count);
  merge(strands, room, ratio, sink, count);
}
