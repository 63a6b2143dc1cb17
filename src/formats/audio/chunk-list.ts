// WAV and AIFF are both a 12-byte signature, then a list of tagged chunks.
import { charactersOf, viewOf, type ByteSource } from './byte-source.ts';
import { damaged, truncated } from './faults.ts';

/** Real files have a dozen at most before their sound. */
const MOST_CHUNKS = 1000;
/** More than any description of a sample format. */
const MOST_FIELD_BYTES = 1024;
/** The sizes that SoX (AIFF, WAV), arecord and FFmpeg write to a pipe, give or take a rounding. */
const PLACEHOLDER_SIZES = [0x7f00_0000, 0x7fff_f000, 2 ** 31, 2 ** 32];
const PLACEHOLDER_SLACK = 1024;

export interface Chunk {
  readonly id: string;
  /** Where its content starts. */
  readonly start: number;
  readonly size: number;
}

export async function* chunksOf(
  source: ByteSource,
  name: string,
  littleEndian: boolean,
): AsyncGenerator<Chunk> {
  for (let at = 12, count = 0; at + 8 <= source.size; count++) {
    if (count === MOST_CHUNKS) throw damaged(name, 'its list of chunks contains no audio data');
    const header = await source.read(at, 8);
    const size = viewOf(header).getUint32(4, littleEndian);
    yield { id: charactersOf(header, 0, 4), start: at + 8, size };
    at += 8 + size + (size % 2);
  }
}

/** The fields of a descriptive chunk. */
export async function fieldsOf(
  source: ByteSource,
  name: string,
  { id, start, size }: Chunk,
  leastBytes: number,
): Promise<Uint8Array> {
  if (start + size > source.size) throw truncated(name);
  if (size < leastBytes) throw damaged(name, `its ${id.trim()} chunk is too short`);
  return source.read(start, Math.min(size, MOST_FIELD_BYTES));
}

/** Whether a size may stand for “to the end”, from a writer that could not go back to fill it in. */
export function isPlaceholder(size: number): boolean {
  return (
    size === 0 || PLACEHOLDER_SIZES.some((known) => Math.abs(size - known) < PLACEHOLDER_SLACK)
  );
}
