// Resampling by any ratio. Every output is summed in the same order whichever loop makes it, so the
// result does not depend on how the input was cut into blocks.
import { multiplyAdd, sumLanes } from '../shared/vectors';

/** One output: a row of the filter times the samples at `source`. `rowBytes` is a multiple of 64. */
function convolve(source: usize, row: usize, rowBytes: usize): f32 {
  let even = f32x4.splat(0);
  let odd = even;
  const end = row + rowBytes;
  do {
    const first = f32x4.mul(v128.load(source), v128.load(row));
    const third = f32x4.mul(v128.load(source, 32), v128.load(row, 32));
    even = f32x4.add(even, multiplyAdd(first, v128.load(source, 16), v128.load(row, 16)));
    odd = f32x4.add(odd, multiplyAdd(third, v128.load(source, 48), v128.load(row, 48)));
    source += 64;
    row += 64;
  } while (row < end);
  return inline.always(sumLanes(f32x4.add(even, odd)));
}

/** Four outputs of the same row, which is then read once for all of them. */
function convolveFour(
  a: usize,
  sourceStep: usize,
  row: usize,
  rowBytes: usize,
  sink: usize,
  sinkStep: usize,
): void {
  let b = a + sourceStep;
  let c = b + sourceStep;
  let d = c + sourceStep;
  let aEven = f32x4.splat(0);
  let bEven = aEven;
  let cEven = aEven;
  let dEven = aEven;
  let aOdd = aEven;
  let bOdd = aEven;
  let cOdd = aEven;
  let dOdd = aEven;
  const end = row + rowBytes;
  do {
    let low = v128.load(row);
    let high = v128.load(row, 16);
    aEven = f32x4.add(aEven, multiplyAdd(f32x4.mul(v128.load(a), low), v128.load(a, 16), high));
    bEven = f32x4.add(bEven, multiplyAdd(f32x4.mul(v128.load(b), low), v128.load(b, 16), high));
    cEven = f32x4.add(cEven, multiplyAdd(f32x4.mul(v128.load(c), low), v128.load(c, 16), high));
    dEven = f32x4.add(dEven, multiplyAdd(f32x4.mul(v128.load(d), low), v128.load(d, 16), high));
    low = v128.load(row, 32);
    high = v128.load(row, 48);
    aOdd = f32x4.add(aOdd, multiplyAdd(f32x4.mul(v128.load(a, 32), low), v128.load(a, 48), high));
    bOdd = f32x4.add(bOdd, multiplyAdd(f32x4.mul(v128.load(b, 32), low), v128.load(b, 48), high));
    cOdd = f32x4.add(cOdd, multiplyAdd(f32x4.mul(v128.load(c, 32), low), v128.load(c, 48), high));
    dOdd = f32x4.add(dOdd, multiplyAdd(f32x4.mul(v128.load(d, 32), low), v128.load(d, 48), high));
    a += 64;
    b += 64;
    c += 64;
    d += 64;
    row += 64;
  } while (row < end);
  f32.store(sink, inline.always(sumLanes(f32x4.add(aEven, aOdd))));
  f32.store(sink + sinkStep, inline.always(sumLanes(f32x4.add(bEven, bOdd))));
  f32.store(sink + 2 * sinkStep, inline.always(sumLanes(f32x4.add(cEven, cOdd))));
  f32.store(sink + 3 * sinkStep, inline.always(sumLanes(f32x4.add(dEven, dOdd))));
}

/**
 * Writes `count` samples of a filter that steps `down / up` input samples an output. Row r of
 * `rows` is the filter for the offset r / rowCount; where there are fewer rows than phases, the two
 * nearest are interpolated.
 */
export function polyphase(
  source: usize,
  sink: usize,
  count: i32,
  rows: usize,
  rowCount: i32,
  taps: i32,
  up: i32,
  down: i32,
  phase: i32,
): void {
  const rowBytes: usize = taps << 2;
  const sourceStep: usize = down << 2;
  const sinkStep: usize = up << 2;
  const end = sink + (count << 2);
  const wholeStep = down / up;
  const phaseStep = down % up;
  // A phase comes round every `up` outputs, `down` inputs later. Each is finished in its turn.
  for (let turn = min(count, up); turn > 0; turn--, sink += 4) {
    const index = rowCount === up ? phase : (phase * rowCount) / up;
    const row = rows + index * rowBytes;
    let from = source;
    let to = sink;
    if (rowCount === up) {
      for (; to + 3 * sinkStep < end; from += 4 * sourceStep, to += 4 * sinkStep)
        inline.always(convolveFour(from, sourceStep, row, rowBytes, to, sinkStep));
      for (; to < end; from += sourceStep, to += sinkStep)
        f32.store(to, inline.always(convolve(from, row, rowBytes)));
    } else {
      const fraction = f32(phase * rowCount - index * up) / f32(up);
      for (; to < end; from += sourceStep, to += sinkStep) {
        const before = convolve(from, row, rowBytes);
        f32.store(to, before + fraction * (convolve(from, row + rowBytes, rowBytes) - before));
      }
    }
    phase += phaseStep;
    const carry = i32(phase >= up);
    phase -= carry * up;
    source += (wholeStep + carry) << 2;
  }
}
