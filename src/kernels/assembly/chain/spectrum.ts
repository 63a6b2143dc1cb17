// The windowed real DFT of 128 or 512 samples. Even and odd samples form one complex signal of half
// as many points, which radix-4 Stockham passes transform and a last pass untangles.
//
// Four complex values are a vector of real parts, then one of imaginary parts. `tables` holds the
// window, then such twiddles in the order in which they are read.
import { imaginaryOfProduct, realOfProduct, transpose } from '../shared/vectors';

const COMPLEX: usize = 32;

/** Stores four complex values, turned by `twiddle` unless this is the last pass. */
function put(at: usize, re: v128, im: v128, twiddle: usize, isLast: bool): void {
  if (isLast) {
    v128.store(at, re);
    v128.store(at, im, 16);
  } else {
    const cos = v128.load(twiddle);
    const sin = v128.load(twiddle, 16);
    v128.store(at, inline.always(realOfProduct(re, im, cos, sin)));
    v128.store(at, inline.always(imaginaryOfProduct(re, im, cos, sin)), 16);
  }
}

/** Radix-4 butterflies on the four quarters of `x`, with their outputs `stride` bytes apart in `y`. */
function pass(
  x: usize,
  y: usize,
  quarter: usize,
  stride: usize,
  twiddles: usize,
  isLast: bool,
): void {
  let at: usize = 0;
  do {
    const a = x + at;
    const b = a + quarter;
    const c = b + quarter;
    const d = c + quarter;
    const aRe = v128.load(a);
    const aIm = v128.load(a, 16);
    const bRe = v128.load(b);
    const bIm = v128.load(b, 16);
    const cRe = v128.load(c);
    const cIm = v128.load(c, 16);
    const dRe = v128.load(d);
    const dIm = v128.load(d, 16);
    const evenSumRe = f32x4.add(aRe, cRe);
    const evenSumIm = f32x4.add(aIm, cIm);
    const evenGapRe = f32x4.sub(aRe, cRe);
    const evenGapIm = f32x4.sub(aIm, cIm);
    const oddSumRe = f32x4.add(bRe, dRe);
    const oddSumIm = f32x4.add(bIm, dIm);
    const oddGapRe = f32x4.sub(bRe, dRe);
    const oddGapIm = f32x4.sub(bIm, dIm);
    const to = y + 4 * at - 3 * (at & (stride - 1));
    v128.store(to, f32x4.add(evenSumRe, oddSumRe));
    v128.store(to, f32x4.add(evenSumIm, oddSumIm), 16);
    inline.always(
      put(
        to + stride,
        f32x4.add(evenGapRe, oddGapIm),
        f32x4.sub(evenGapIm, oddGapRe),
        twiddles,
        isLast,
      ),
    );
    inline.always(
      put(
        to + 2 * stride,
        f32x4.sub(evenSumRe, oddSumRe),
        f32x4.sub(evenSumIm, oddSumIm),
        twiddles + COMPLEX,
        isLast,
      ),
    );
    inline.always(
      put(
        to + 3 * stride,
        f32x4.sub(evenGapRe, oddGapIm),
        f32x4.add(evenGapIm, oddGapRe),
        twiddles + 2 * COMPLEX,
        isLast,
      ),
    );
    twiddles += 3 * COMPLEX;
    at += COMPLEX;
  } while (at < quarter);
}

/** The first lane at `at`, then the last three of the vector before it, backwards. */
function mirrored(at: usize): v128 {
  return f32x4.shuffle(v128.load(at - COMPLEX), v128.load(at), 4, 3, 2, 1);
}

function reversed(v: v128): v128 {
  return f32x4.shuffle(v, v, 3, 2, 1, 0);
}

/**
 * Writes bins 0 to size / 2. `work` is two arrays of size + 8 floats. The untangling leaves out its
 * factor of ½, which the window carries.
 */
export function spectrum(
  samples: usize,
  size: usize,
  tables: usize,
  work: usize,
  real: usize,
  imaginary: usize,
): void {
  // A quarter of the signal has as many bytes as the whole has samples.
  const bytes: usize = 4 * size;
  let z = work;
  let spare = work + bytes + COMPLEX;
  let twiddles = tables + bytes;
  for (let at: usize = 0; at < bytes; at += COMPLEX) {
    const low = f32x4.mul(v128.load(samples + at), v128.load(tables + at));
    const high = f32x4.mul(v128.load(samples + at, 16), v128.load(tables + at, 16));
    v128.store(spare + at, f32x4.shuffle(low, high, 0, 2, 4, 6));
    v128.store(spare + at, f32x4.shuffle(low, high, 1, 3, 5, 7), 16);
  }
  // The first pass's outputs belong side by side, within the vectors.
  inline.always(pass(spare, z, size, COMPLEX, twiddles, false));
  for (let at = z; at < z + bytes; at += 4 * COMPLEX) {
    inline.always(transpose(at, COMPLEX));
    inline.always(transpose(at + 16, COMPLEX));
  }
  twiddles += 3 * size;
  for (let stride = COMPLEX; stride < size; stride *= 4, twiddles += 3 * size) {
    inline.always(pass(z, spare, size, stride, twiddles, false));
    const done = spare;
    spare = z;
    z = done;
  }
  inline.always(pass(z, z, size, size, 0, true));

  // With Z[N] = Z[0], E = Z[k] + Z*[N − k] and O = −i·e^(−πik/N)·(Z[k] − Z*[N − k]),
  // 2X[k] = E + O and 2X[N − k] = (E − O)*.
  v128.store(z + bytes, v128.load(z));
  v128.store(z + bytes, v128.load(z, 16), 16);
  for (let at: usize = 0; at < size; at += 16, twiddles += COMPLEX) {
    const re = v128.load(z + 2 * at);
    const im = v128.load(z + 2 * at, 16);
    const mirrorRe = inline.always(mirrored(z + bytes - 2 * at));
    const mirrorIm = inline.always(mirrored(z + bytes - 2 * at + 16));
    const evenRe = f32x4.add(re, mirrorRe);
    const evenIm = f32x4.sub(im, mirrorIm);
    const gapRe = f32x4.add(im, mirrorIm);
    const gapIm = f32x4.sub(mirrorRe, re);
    const cos = v128.load(twiddles);
    const sin = v128.load(twiddles, 16);
    const oddRe = inline.always(realOfProduct(gapRe, gapIm, cos, sin));
    const oddIm = inline.always(imaginaryOfProduct(gapRe, gapIm, cos, sin));
    const mirror = 2 * size - 12 - at;
    v128.store(real + at, f32x4.add(evenRe, oddRe));
    v128.store(imaginary + at, f32x4.add(evenIm, oddIm));
    v128.store(real + mirror, reversed(f32x4.sub(evenRe, oddRe)));
    v128.store(imaginary + mirror, reversed(f32x4.sub(oddIm, evenIm)));
  }
  f32.store(real + size, 2 * f32.load(z + 2 * size));
  f32.store(imaginary + size, -2 * f32.load(z + 2 * size, 16));
}
