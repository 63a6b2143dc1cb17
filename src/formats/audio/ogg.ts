// Reads Vorbis, Opus and FLAC in Ogg. The first page names the codec; the last gives the length.
import type { AudioStream } from './audio.ts';
import { charactersOf, viewOf, type ByteSource } from './byte-source.ts';
import { compressedStream, type CompressedLayout } from './compressed.ts';
import { truncated, UnsupportedAudioError } from './faults.ts';
import { FLAC_HEADER_BYTES, flacInfoOf } from './flac.ts';
import {
  finalPositionOf,
  MOST_PAGE_BYTES,
  PAGE_HEADER_BYTES,
  pagesIn,
  pagesOf,
  positionOf,
} from './ogg-pages.ts';

/** FLAC's first packet is the longest that is read here. */
const PACKET_BYTES = 9 + FLAC_HEADER_BYTES;
/** Encoders end a page after about a second. */
const USUAL_PAGE_SECONDS = 1.1;

type Identity = Pick<CompressedLayout, 'rateHz' | 'channelCount' | 'decoder' | 'correct'> & {
  /** Samples that count towards the last page's position, and that the decoder drops. */
  readonly preSkip?: number;
};

function identify(packet: Uint8Array): Identity | undefined {
  const view = viewOf(packet);
  const text = charactersOf(packet, 0, 8);
  if (text === 'OpusHead') {
    return {
      rateHz: 48_000,
      channelCount: packet[9],
      preSkip: view.getUint16(10, true),
      decoder: async () => (await import('@audio/decode-opus')).decoder(),
    };
  }
  if (text.startsWith('vorbis', 1)) {
    return {
      rateHz: view.getUint32(12, true),
      channelCount: packet[11],
      decoder: async () => (await import('@audio/decode-vorbis')).decoder(),
    };
  }
  return text.startsWith('FLAC', 1) ? flacInfoOf(packet.subarray(9)) : undefined;
}

/** The pages up to the first that holds sound. */
async function firstPagesOf(source: ByteSource, name: string): Promise<Uint8Array[]> {
  const pages = [];
  for await (const piece of pagesOf(source, name)) {
    for (const page of pagesIn(piece)) {
      pages.push(page);
      if (positionOf(page) > 0) return pages;
    }
  }
  return pages;
}

/** The position of the first sample. A stream that was cut from a longer one starts late. */
async function startOf(source: ByteSource, name: string, identity: Identity): Promise<number> {
  const pages = await firstPagesOf(source, name);
  let position = pages.length > 0 ? positionOf(pages.at(-1)!) : 0;
  if (position <= USUAL_PAGE_SECONDS * identity.rateHz) return identity.preSkip ?? 0;
  const firstSound = compressedStream(name, {
    ...identity,
    length: 0,
    isLengthExact: false,
    async *pieces() {
      yield* pages;
    },
  });
  for await (const [samples] of firstSound.chunks()) position -= samples.length;
  return position;
}

export async function openOgg(source: ByteSource, name: string): Promise<AudioStream> {
  const head = await source.read(0, PAGE_HEADER_BYTES + 255 + PACKET_BYTES);
  const packet = head.subarray(PAGE_HEADER_BYTES + (head[26] ?? 0));
  if (packet.length < PACKET_BYTES) throw truncated(name);
  const identity = identify(packet);
  if (!identity) throw new UnsupportedAudioError(name, 'Ogg, but not Vorbis, Opus or FLAC');

  const tailStart = Math.max(0, source.size - MOST_PAGE_BYTES);
  const position = finalPositionOf(await source.read(tailStart, MOST_PAGE_BYTES));
  if (position === undefined) throw truncated(name, 'its last page is missing');
  const length = Math.max(0, position - (await startOf(source, name, identity)));
  // A stream that was joined to another does not last as long as it says.
  return compressedStream(name, {
    ...identity,
    length,
    isLengthExact: false,
    pieces: () => pagesOf(source, name),
  });
}
