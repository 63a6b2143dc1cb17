// Resampling by any ratio.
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

/**
 * Writes `count` samples of a filter that steps `down / up` input samples an output. `rows` has one
 * for each phase, in the order in which they come round, so that memory is read straight through.
 * `turn` is the row of the first output.
 */
// prettier-ignore
export function polyphase(source: usize, sink: usize, count: i32, rows: usize, taps: i32, up: i32, down: i32, turn: i32): void {
  const rowBytes: usize = taps << 2;
  const rowsEnd = rows + up * rowBytes;
  const wholeStep = down / up;
  const phaseStep = down % up;
  let row = rows + turn * rowBytes;
  let phase = (turn * phaseStep) % up;
  for (const end = sink + (count << 2); sink < end; sink += 4) {
    f32.store(sink, inline.always(convolve(source, row, rowBytes)));
    row = row + rowBytes === rowsEnd ? rows : row + rowBytes;
    phase += phaseStep;
    const carry = i32(phase >= up);
    phase -= carry * up;
    source += (wholeStep + carry) << 2;
  }
}

/** The same for too many phases. Row r is the filter for the offset r / rowCount, and the two nearest are blended. */
// prettier-ignore
export function blendPhases(source: usize, sink: usize, count: i32, rows: usize, rowCount: i32, taps: i32, up: i32, down: i32, phase: i32): void {
  const rowBytes: usize = taps << 2;
  for (const end = sink + (count << 2); sink < end; sink += 4) {
    const index = (phase * rowCount) / up;
    const row = rows + index * rowBytes;
    const fraction = f32(phase * rowCount - index * up) / f32(up);
    const before = convolve(source, row, rowBytes);
    f32.store(sink, before + fraction * (convolve(source, row + rowBytes, rowBytes) - before));
    source += ((phase + down) / up) << 2;
    phase = (phase + down) % up;
  }
}
