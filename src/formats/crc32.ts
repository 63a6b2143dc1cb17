import { memoise } from '../base/memoise.ts';
import { createFilesHeap } from '../kernels/files.ts';

/** Zip's polynomial, with its lowest power in the highest bit. */
const POLYNOMIAL = 0xedb88320;
/** Chosen: it fits a core's cache. */
const PIECE_BYTES = 2 ** 18;

const workspace = memoise(1, () => {
  const heap = createFilesHeap(4 * 256 + PIECE_BYTES);
  const table = heap.ints(256);
  for (let byte = 0; byte < 256; byte++) {
    table[byte] = byte;
    for (let bit = 0; bit < 8; bit++)
      table[byte] = (table[byte] >>> 1) ^ (table[byte] & 1 ? POLYNOMIAL : 0);
  }
  const { buffer, byteOffset } = heap.ints(PIECE_BYTES / 4);
  return { kernels: heap.kernels, table, piece: new Uint8Array(buffer, byteOffset, PIECE_BYTES) };
});

/** Zip's checksum of `bytes`, which follow bytes whose checksum is `before`. */
export function crc32(bytes: Uint8Array, before = 0): number {
  const { kernels, table, piece } = workspace();
  let register = ~before;
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
    const part = bytes.subarray(at, at + PIECE_BYTES);
    piece.set(part);
    register = kernels.crc32(register, piece.byteOffset, part.length, table.byteOffset);
  }
  return ~register >>> 0;
}
