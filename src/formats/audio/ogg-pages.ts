// Ogg's pages (RFC 3533). The decoders do not test their checksums, and would play a damaged one.
import { charactersOf, viewOf, type ByteSource } from './byte-source.ts';
import { PIECE_BYTES } from './compressed.ts';
import { damaged } from './faults.ts';

export const PAGE_HEADER_BYTES = 27;
export const MOST_PAGE_BYTES = PAGE_HEADER_BYTES + 255 + 255 * 255;
const CHECKSUM_AT = 22;
const START_OF_STREAM = 2;
const END_OF_STREAM = 4;

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 24;
  for (let bit = 0; bit < 8; bit++) crc = crc < 0 ? (crc << 1) ^ 0x04c1_1db7 : crc << 1;
  return crc;
});

function isIntact(page: Uint8Array): boolean {
  let crc = 0;
  for (let n = 0; n < page.length; n++) {
    const byte = n >= CHECKSUM_AT && n < CHECKSUM_AT + 4 ? 0 : page[n];
    crc = (crc << 8) ^ CRC_TABLE[(crc >>> 24) ^ byte];
  }
  return crc === viewOf(page).getInt32(CHECKSUM_AT, true);
}

function endsStream(page: Uint8Array): boolean {
  return (page[5] & END_OF_STREAM) !== 0;
}

/** The page that starts at `at`, if all of one is there. */
function pageAt(bytes: Uint8Array, at: number): Uint8Array | undefined {
  if (bytes[at] !== 0x4f || charactersOf(bytes, at, 4) !== 'OggS') return undefined;
  const bodyStart = at + PAGE_HEADER_BYTES + bytes[at + PAGE_HEADER_BYTES - 1];
  const segments = bytes.subarray(at + PAGE_HEADER_BYTES, bodyStart);
  const end = segments.reduce((sum, size) => sum + size, bodyStart);
  return end <= bytes.length ? bytes.subarray(at, end) : undefined;
}

/** The position in samples at the page's end. It is 0 for headers, and −1 where no packet ends. */
export function positionOf(page: Uint8Array): number {
  return Number(viewOf(page).getBigInt64(6, true));
}

/** The whole pages that `bytes` starts with. */
export function* pagesIn(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0, page; (page = pageAt(bytes, at)); at += page.length) yield page;
}

/** The file in runs of whole, checked pages. A tag may follow the last. */
export async function* pagesOf(source: ByteSource, name: string): AsyncGenerator<Uint8Array> {
  const nextNumbers = new Map<number, number>();
  for (let at = 0; at < source.size;) {
    const piece = await source.read(at, PIECE_BYTES);
    let end = 0;
    for (const page of pagesIn(piece)) {
      if (!isIntact(page)) throw damaged(name, 'one of its pages fails its checksum');
      const [stream, number] = [14, 18].map((field) => viewOf(page).getUint32(field, true));
      if (!(page[5] & START_OF_STREAM) && number !== nextNumbers.get(stream))
        throw damaged(name, 'one of its pages is missing');
      nextNumbers.set(stream, number + 1);
      end += page.length;
    }
    if (end === 0) {
      const isLast = at + piece.length === source.size && !piece.some((_, n) => pageAt(piece, n));
      if (isLast) return;
      throw damaged(name, 'one of its pages is missing');
    }
    yield piece.subarray(0, end);
    at += end;
  }
}

/**
 * The position on the last page of `tail`, or undefined if the stream was cut off. Android's
 * recorder does not flag its last page, so it is enough that no page or packet is left unfinished.
 */
export function finalPositionOf(tail: Uint8Array): number | undefined {
  const at = tail.findLastIndex((_, n) => pageAt(tail, n));
  const page = pageAt(tail, at);
  if (!page) return undefined;
  if (endsStream(page) && tail[at + page.length] !== 0x4f) return positionOf(page);
  const lastSegment = page[PAGE_HEADER_BYTES - 1 + page[PAGE_HEADER_BYTES - 1]];
  const isWhole =
    lastSegment < 255 &&
    positionOf(page) > 0 &&
    /^(TAG|$)/.test(charactersOf(tail, at + page.length, 3));
  return isWhole ? positionOf(page) : undefined;
}
