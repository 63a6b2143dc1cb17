// The loops that writing a large file spends its time in.

const VECTOR: usize = 16;

/** The CRC-32 register after `count` more bytes. `table` holds its step for each value of a byte. */
function advance(register: u32, bytes: usize, count: usize, table: usize): u32 {
  for (let at = bytes; at < bytes + count; at++)
    register = (register >>> 8) ^ load<u32>(table + 4 * ((register ^ load<u8>(at)) & 0xff));
  return register;
}

function cancel(at: usize, vector: v128): void {
  v128.store(at, v128.xor(v128.load(at), vector));
}

/**
 * CRC-32's polynomial divides x³⁰⁰ + x¹⁵⁵ + x¹¹⁷ + x⁸⁹ + 1, and so also the same in x⁸ (a `unit` of one
 * byte) and in x¹²⁸ (16 bytes). Adding a multiple of that moves a vector of bytes to four later places
 * and leaves the CRC as it was. Returns where the last 300 units or so begin, which hold all that is left.
 */
function fold(at: usize, end: usize, unit: usize): usize {
  for (; at + 300 * unit + VECTOR <= end; at += VECTOR) {
    const vector = v128.load(at);
    inline.always(cancel(at + (300 - 155) * unit, vector));
    inline.always(cancel(at + (300 - 117) * unit, vector));
    inline.always(cancel(at + (300 - 89) * unit, vector));
    inline.always(cancel(at + 300 * unit, vector));
  }
  return at;
}

/** `advance`, but faster, and it spoils the bytes. */
export function crc32(register: u32, bytes: usize, count: usize, table: usize): u32 {
  if (count < 4) return advance(register, bytes, count, table);
  store<u32>(bytes, load<u32>(bytes) ^ register);
  const end = bytes + count;
  const rest = fold(inline.always(fold(bytes, end, VECTOR)), end, 1);
  return advance(0, rest, end - rest, table);
}

/** The low halves of two vectors, or the high ones, with their values in turn. */
function zip(a: v128, b: v128, valueBytes: usize, isHigh: bool): v128 {
  if (valueBytes === 4)
    return isHigh ? f32x4.shuffle(a, b, 2, 6, 3, 7) : f32x4.shuffle(a, b, 0, 4, 1, 5);
  return isHigh
    ? i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)
    : i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

/** A vector holds four rows of one column of floats, or of four columns of bytes. */
function storeColumns(sink: usize, columnBytes: usize, vector: v128, valueBytes: usize): void {
  if (valueBytes === 4) {
    v128.store(sink, vector);
    return;
  }
  v128.store32_lane(sink, vector, 0);
  v128.store32_lane(sink + columnBytes, vector, 1);
  v128.store32_lane(sink + 2 * columnBytes, vector, 2);
  v128.store32_lane(sink + 3 * columnBytes, vector, 3);
}

function interleave<Value>(
  rows: usize,
  rowCount: i32,
  step: usize,
  count: usize,
  sink: usize,
): void {
  const size = sizeof<Value>();
  const columnBytes = rowCount * size;
  const quarter = 4 * rowCount;
  for (let at: usize = 0; at < count; at += VECTOR, sink += VECTOR * rowCount) {
    // Last rows first: what they write past their column is then overwritten.
    for (let row = (rowCount - 1) & ~3; row >= 0; row -= 4) {
      const from = rows + row * step + at;
      const a = v128.load(from);
      const b = v128.load(from + step);
      const c = v128.load(from + 2 * step);
      const d = v128.load(from + 3 * step);
      const acLow = inline.always(zip(a, c, size, false));
      const acHigh = inline.always(zip(a, c, size, true));
      const bdLow = inline.always(zip(b, d, size, false));
      const bdHigh = inline.always(zip(b, d, size, true));
      const to = sink + row * size;
      inline.always(storeColumns(to, columnBytes, zip(acLow, bdLow, size, false), size));
      inline.always(storeColumns(to + quarter, columnBytes, zip(acLow, bdLow, size, true), size));
      inline.always(
        storeColumns(to + 2 * quarter, columnBytes, zip(acHigh, bdHigh, size, false), size),
      );
      inline.always(
        storeColumns(to + 3 * quarter, columnBytes, zip(acHigh, bdHigh, size, true), size),
      );
    }
  }
}

/**
 * Writes a matrix column by column. Its rows lie `step` bytes apart, and have `count` bytes of values of
 * 1 or 4 bytes. It rounds up to four rows and to whole vectors, so both sides need that much room.
 */
export function byColumn(
  rows: usize,
  rowCount: i32,
  step: usize,
  count: usize,
  valueBytes: usize,
  sink: usize,
): void {
  if (valueBytes === 1) interleave<u8>(rows, rowCount, step, count, sink);
  else interleave<f32>(rows, rowCount, step, count, sink);
}
