// Power spectra of four frames at once, one in each lane, so that a plain radix-2 transform of any
// size runs at full width. A complex value is a vector of real parts, then one of imaginary parts.
import { loadSpaced, multiplyAdd } from '../shared/vectors';

const COMPLEX: usize = 32;

/** One windowed sample of each of four frames that start `hopBytes` apart. */
function gather(sample: usize, hopBytes: usize, weight: usize): v128 {
  return f32x4.mul(inline.always(loadSpaced(sample, hopBytes)), v128.load32_splat(weight));
}

/** The DFT of `points` complex values in bit-reversed order, in place. */
function transform(work: usize, points: usize, turns: usize): void {
  const end = work + points * COMPLEX;
  for (let half: usize = 1; half < points; half <<= 1) {
    const gap = half * COMPLEX;
    const turnStep = (8 * points) / half;
    for (let k: usize = 0; k < half; k++) {
      const cos = v128.load32_splat(turns + k * turnStep);
      const sin = v128.load32_splat(turns + k * turnStep, 4);
      for (let a = work + k * COMPLEX; a < end; a += 2 * gap) {
        const b = a + gap;
        const bRe = v128.load(b);
        const bIm = v128.load(b, 16);
        const re = f32x4.sub(f32x4.mul(bRe, cos), f32x4.mul(bIm, sin));
        const im = f32x4.add(f32x4.mul(bRe, sin), f32x4.mul(bIm, cos));
        const aRe = v128.load(a);
        const aIm = v128.load(a, 16);
        v128.store(a, f32x4.add(aRe, re));
        v128.store(a, f32x4.add(aIm, im), 16);
        v128.store(b, f32x4.sub(aRe, re));
        v128.store(b, f32x4.sub(aIm, im), 16);
      }
    }
  }
}

/**
 * Writes |DFT|² of bins 0 … bins − 1, a vector each, for four windowed frames zero-padded to `size`.
 * `turns` holds the cosine and sine of −2πk / size for k < size / 2, and `work` size / 2 complex values.
 * Even and odd samples form one complex signal of half the size, which a last pass untangles.
 */
export function powerSpectra(
  samples: usize,
  hop: usize,
  window: usize,
  windowSamples: usize,
  size: usize,
  turns: usize,
  work: usize,
  bins: usize,
  powers: usize,
): void {
  const points = size >> 1;
  memory.fill(work, 0, points * COMPLEX);
  for (let n: usize = 0, reversed: usize = 0; n < 4 * windowSamples; n += 8) {
    const at = work + reversed * COMPLEX;
    v128.store(at, inline.always(gather(samples + n, 4 * hop, window + n)));
    v128.store(at, inline.always(gather(samples + n + 4, 4 * hop, window + n + 4)), 16);
    // Counting flips a run of low bits, so counting in reverse flips as many high ones.
    reversed ^= points - (points >> (ctz((n >> 3) + 1) + 1));
  }
  transform(work, points, turns);

  // 2X[k] = (Z[k] + Z*[points − k]) − i·e^(−2πik/size)·(Z[k] − Z*[points − k])
  for (let k: usize = 0; k < bins; k++) {
    const own = work + k * COMPLEX;
    const mirror = work + ((points - k) & (points - 1)) * COMPLEX;
    const oddRe = f32x4.add(v128.load(own, 16), v128.load(mirror, 16));
    const oddIm = f32x4.sub(v128.load(mirror), v128.load(own));
    const cos = v128.load32_splat(turns + 8 * k);
    const sin = v128.load32_splat(turns + 8 * k, 4);
    const re = f32x4.add(
      f32x4.add(v128.load(own), v128.load(mirror)),
      f32x4.sub(f32x4.mul(oddRe, cos), f32x4.mul(oddIm, sin)),
    );
    const im = f32x4.add(
      f32x4.sub(v128.load(own, 16), v128.load(mirror, 16)),
      f32x4.add(f32x4.mul(oddRe, sin), f32x4.mul(oddIm, cos)),
    );
    const power = multiplyAdd(f32x4.mul(re, re), im, im);
    v128.store(powers + 16 * k, f32x4.mul(power, f32x4.splat(0.25)));
  }
}

/**
 * Writes one vector a band: the weighted sum of its bins' powers. `spans` holds each band's first
 * bin and number of bins, and `weights` their weights, band after band.
 */
export function weighBins(
  powers: usize,
  spans: usize,
  weights: usize,
  bands: usize,
  sums: usize,
): void {
  for (let band: usize = 0; band < bands; band++) {
    let bin = powers + 16 * i32.load(spans + 8 * band);
    let sum = f32x4.splat(0);
    for (const end = weights + 4 * i32.load(spans + 8 * band, 4); weights < end; weights += 4) {
      sum = multiplyAdd(sum, v128.load(bin), v128.load32_splat(weights));
      bin += 16;
    }
    v128.store(sums + 16 * band, sum);
  }
}
