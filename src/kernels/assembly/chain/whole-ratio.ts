// Resampling by a whole ratio. The faster signal is `ratio` interleaved strands at the slower rate,
// and each strand has a plain filter of its own. The strand that coincides with the slower signal
// needs one tap, since the sinc is zero at all its others.
import { loadSpaced, multiplyAdd } from '../shared/vectors';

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

/** Fills a strand, in whole vectors, from samples that lie `step` bytes apart. */
function gather(samples: usize, step: usize, gain: f32, strand: usize, count: usize): void {
  const gains = f32x4.splat(gain);
  for (const end = strand + 4 * count; strand < end; samples += 4 * step, strand += 16)
    v128.store(strand, f32x4.mul(gains, inline.always(loadSpaced(samples, step))));
}

/** The way back. */
function scatter(strand: usize, gain: f32, samples: usize, step: usize, count: usize): void {
  const gains = f32x4.splat(gain);
  for (const end = strand + 4 * count; strand < end; samples += 4 * step, strand += 16) {
    const four = f32x4.mul(gains, v128.load(strand));
    v128.store32_lane(samples, four, 0);
    v128.store32_lane(samples + step, four, 1);
    v128.store32_lane(samples + 2 * step, four, 2);
    v128.store32_lane(samples + 3 * step, four, 3);
  }
}

/**
 * Writes `count` samples at the slower rate, and up to 15 floats past them. `row` has a multiple of
 * 16 taps for each strand, and peaks at `centre`. `strand` is room for one.
 */
export function decimate(
  source: usize,
  sink: usize,
  count: usize,
  row: usize,
  taps: usize,
  centre: usize,
  ratio: usize,
  strand: usize,
): void {
  const step: usize = 4 * ratio;
  const strandTaps = taps / ratio;
  gather(source + 4 * centre, step, f32.load(row + 4 * centre), sink, count);
  for (let at: usize = 0; at < step; at += 4) {
    if (at === (4 * centre) % step) continue;
    gather(source + at, step, 1, strand, count + strandTaps - 1);
    filter(strand, row + at, step, strandTaps, sink, count);
  }
}

/**
 * Writes `count` samples at the faster rate, a multiple of `ratio`, and up to 3·ratio floats past
 * them. Each strand has one of the `rows`.
 */
export function interpolate(
  source: usize,
  sink: usize,
  count: usize,
  rows: usize,
  taps: usize,
  centre: usize,
  ratio: usize,
  strand: usize,
): void {
  const step: usize = 4 * ratio;
  count /= ratio;
  scatter(source + 4 * centre, f32.load(rows + 4 * centre), sink, step, count);
  for (let at: usize = 4; at < step; at += 4) {
    memory.fill(strand, 0, 4 * count);
    filter(source, rows + at * taps, 4, taps, strand, count);
    scatter(strand, 1, sink + at, step, count);
  }
}
