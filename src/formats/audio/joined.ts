// Files that were joined byte by byte. Most readers stop after the first, or play the next one's header.
/* oxlint-disable no-control-regex -- These patterns match bytes. */
import { InputError } from '../../base/errors.ts';
import { charactersOf, type ByteSource } from './byte-source.ts';

const WAVE = /^.{4}WAVE/s;
const MP3_COUNTS = /^\0{3}[\x07\x0f]\0/;
/** The four bytes that a format starts with, and enough of what follows that no sound holds it by chance. */
const STARTS = new Map([
  ...['RIFF', 'RIFX', 'RF64', 'BW64'].map((tag) => [tag, WAVE] as const),
  ['FORM', /^.{4}AIF[FC]/s],
  ['NIST', /^_1A\n/],
  ['fLaC', /^[\0\x80]\0\0"/],
  ['OggS', /^\0\x02\0{8}/],
  ['Xing', MP3_COUNTS],
  ['Info', MP3_COUNTS],
  ['\x1aE\xdf\xa3', /webm|matroska/],
  ['ftyp', /^[\w ]{4}.{4}[\w ]{4}/s],
  ['0&\xb2u', /^\x8ef\xcf\x11/],
  ['caff', /^\0\x01\0\0/],
  ['riff', /^\.\x91\xcf\x11/],
  ['.snd', /^\0{3}.{5}\0{3}/s],
  ['#!AM', /^R(-WB)?\n/],
]);
const TAG_BYTES = 4;
const HEAD_BYTES = 64;
const PIECE_BYTES = 2 ** 18;

/** By two bytes, whether a tag begins with them. It spares nearly all of the search. */
const MAY_START = new Uint8Array(2 ** 16);
for (const tag of STARTS.keys()) MAY_START[256 * tag.charCodeAt(0) + tag.charCodeAt(1)] = 1;

function holdsStart(bytes: Uint8Array, tags: readonly string[]): boolean {
  for (let at = 0; at < bytes.length - 1; at++) {
    if (!MAY_START[256 * bytes[at] + bytes[at + 1]]) continue;
    const tag = charactersOf(bytes, at, TAG_BYTES);
    const rest = charactersOf(bytes, at + TAG_BYTES, HEAD_BYTES - TAG_BYTES);
    if (tags.includes(tag) && STARTS.get(tag)!.test(rest)) return true;
  }
  return false;
}

/** Refuses a file in which another starts at or after `from`. */
export async function checkUnjoined(
  source: ByteSource,
  name: string,
  from: number,
  tags: readonly string[] = [...STARTS.keys()],
): Promise<void> {
  for (let at = from; at < source.size; at += PIECE_BYTES) {
    if (!holdsStart(await source.read(at, PIECE_BYTES + HEAD_BYTES), tags)) continue;
    throw new InputError(
      `${name} consists of several concatenated files. Join them with an audio editor instead.`,
    );
  }
}

/**
 * For a file whose end is not known. Only a second file of its own format counts, since a container
 * may hold the header of another. MP4's tag comes after a size.
 */
export async function checkSingleContainer(source: ByteSource, name: string): Promise<void> {
  const head = charactersOf(await source.read(0, 2 * TAG_BYTES));
  const own = [...STARTS.keys()].filter((tag) => head.includes(tag));
  if (own.length > 0) await checkUnjoined(source, name, head.length, own);
}
