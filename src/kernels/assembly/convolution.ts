// Radix-4 transforms for fast convolution. The spectrum stays in a scrambled order, which a product
// does not mind, so nothing is ever sorted. A signal is an array of real parts with an array of
// imaginary parts `gap` bytes on. `turns` has the same form, and holds e^(−2πik/size) at size/4 + k.
import { imaginaryOfProduct, realOfProduct, transpose } from './shared/vectors';

/** Multiplies the four values at `at` by a complex vector. */
function turn(at: usize, gap: usize, re: v128, im: v128): void {
  const oldRe = v128.load(at);
  const oldIm = v128.load(at + gap);
  v128.store(at, inline.always(realOfProduct(oldRe, oldIm, re, im)));
  v128.store(at + gap, inline.always(imaginaryOfProduct(oldRe, oldIm, re, im)));
}

/** Multiplies the vectors 1, 2 and 3 steps after `at` by those powers of a complex vector. */
function twiddle(at: usize, step: usize, gap: usize, re: v128, im: v128): void {
  const re2 = inline.always(realOfProduct(re, im, re, im));
  const im2 = f32x4.mul(f32x4.add(re, re), im);
  const re3 = inline.always(realOfProduct(re, im, re2, im2));
  const im3 = inline.always(imaginaryOfProduct(re, im, re2, im2));
  inline.always(turn(at + step, gap, re, im));
  inline.always(turn(at + 2 * step, gap, re2, im2));
  inline.always(turn(at + 3 * step, gap, re3, im3));
}

/** The 4-point DFT of vectors `step` bytes apart. Swapping `re` and `im` gives the inverse. */
function butterfly(re: usize, im: usize, step: usize): void {
  const evenSumRe = f32x4.add(v128.load(re), v128.load(re + 2 * step));
  const evenSumIm = f32x4.add(v128.load(im), v128.load(im + 2 * step));
  const evenRe = f32x4.sub(v128.load(re), v128.load(re + 2 * step));
  const evenIm = f32x4.sub(v128.load(im), v128.load(im + 2 * step));
  const oddSumRe = f32x4.add(v128.load(re + step), v128.load(re + 3 * step));
  const oddSumIm = f32x4.add(v128.load(im + step), v128.load(im + 3 * step));
  const oddRe = f32x4.sub(v128.load(re + step), v128.load(re + 3 * step));
  const oddIm = f32x4.sub(v128.load(im + step), v128.load(im + 3 * step));
  v128.store(re, f32x4.add(evenSumRe, oddSumRe));
  v128.store(im, f32x4.add(evenSumIm, oddSumIm));
  v128.store(re + step, f32x4.add(evenRe, oddIm));
  v128.store(im + step, f32x4.sub(evenIm, oddRe));
  v128.store(re + 2 * step, f32x4.sub(evenSumRe, oddSumRe));
  v128.store(im + 2 * step, f32x4.sub(evenSumIm, oddSumIm));
  v128.store(re + 3 * step, f32x4.sub(evenRe, oddIm));
  v128.store(im + 3 * step, f32x4.add(evenIm, oddRe));
}

/**
 * The DFT in place. `size` is a power of 4, from 16, and so is also a quarter of the signal in bytes.
 * Going depth first keeps most passes in the cache.
 */
export function forward(signal: usize, size: usize, gap: usize, turns: usize): void {
  for (let k: usize = 0; k < size; k += 16) {
    const at = signal + k;
    const factor = turns + size + k;
    inline.always(butterfly(at, at + gap, size));
    inline.always(twiddle(at, size, gap, v128.load(factor), v128.load(factor + gap)));
  }
  if (size > 16) {
    for (let part: usize = 0; part < 4; part++)
      forward(signal + part * size, size >> 2, gap, turns);
    return;
  }
  // Transposed, the last butterflies also run across vectors.
  inline.always(transpose(signal, 16));
  inline.always(transpose(signal + gap, 16));
  inline.always(butterfly(signal, signal + gap, 16));
}

/** Writes to `sink` `size` times the signal whose spectrum is the product of two that `forward` made. */
export function inverseOfProduct(
  first: usize,
  second: usize,
  sink: usize,
  size: usize,
  gap: usize,
  turns: usize,
): void {
  if (size > 16) {
    for (let at: usize = 0; at < 4 * size; at += size)
      inverseOfProduct(first + at, second + at, sink + at, size >> 2, gap, turns);
  } else {
    for (let at: usize = 0; at < 64; at += 16) {
      v128.store(sink + at, v128.load(first + at));
      v128.store(sink + at + gap, v128.load(first + at + gap));
      inline.always(turn(sink + at, gap, v128.load(second + at), v128.load(second + at + gap)));
    }
    inline.always(butterfly(sink + gap, sink, 16));
    inline.always(transpose(sink, 16));
    inline.always(transpose(sink + gap, 16));
  }
  for (let k: usize = 0; k < size; k += 16) {
    const at = sink + k;
    const factor = turns + size + k;
    inline.always(twiddle(at, size, gap, v128.load(factor), f32x4.neg(v128.load(factor + gap))));
    inline.always(butterfly(at + gap, at, size));
  }
}
