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
 * `advance`, but faster, and it spoils the bytes. CRC-32's polynomial divides x³⁰⁰ + x¹⁵⁵ + x¹¹⁷ +
 * x⁸⁹ + 1, and so also the same in x¹²⁸. Adding a multiple of that moves a vector of bytes to four
 * later places and leaves the CRC as it was, until only the last 300 vectors need the table.
 */
export function crc32(register: u32, bytes: usize, count: usize, table: usize): u32 {
  if (count < 301 * VECTOR) return advance(register, bytes, count, table);
  store<u32>(bytes, load<u32>(bytes) ^ register);
  let at = bytes;
  for (; at + 301 * VECTOR <= bytes + count; at += VECTOR) {
    const vector = v128.load(at);
    inline.always(cancel(at + (300 - 155) * VECTOR, vector));
    inline.always(cancel(at + (300 - 117) * VECTOR, vector));
    inline.always(cancel(at + (300 - 89) * VECTOR, vector));
    inline.always(cancel(at + 300 * VECTOR, vector));
  }
  return advance(0, at, bytes + count - at, table);
}

function spread<Value>(row: usize, count: usize, sink: usize, stride: usize): void {
  // Four a turn, since the loop's own steps would otherwise take most of the time.
  for (let at = row; at < row + count; at += 4 * sizeof<Value>(), sink += 4 * stride) {
    store<Value>(sink, load<Value>(at));
    store<Value>(sink + stride, load<Value>(at, sizeof<Value>()));
    store<Value>(sink + 2 * stride, load<Value>(at, 2 * sizeof<Value>()));
    store<Value>(sink + 3 * stride, load<Value>(at, 3 * sizeof<Value>()));
  }
}

/** Copies `count` bytes of values, of 1 or 4 bytes each, to places `stride` bytes apart. It rounds up to four values. */
export function spreadRow(
  row: usize,
  count: usize,
  valueBytes: usize,
  sink: usize,
  stride: usize,
): void {
  if (valueBytes === 1) spread<u8>(row, count, sink, stride);
  else spread<u32>(row, count, sink, stride);
}
