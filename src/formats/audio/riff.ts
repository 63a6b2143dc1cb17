// The parts from which a WAV header is put together.
import { concatBytes } from '@noble/hashes/utils.js';

import { viewOf } from './byte-source.ts';

export const WAVE_TAGS = {
  integer: 1,
  msAdpcm: 2,
  float: 3,
  aLaw: 6,
  muLaw: 7,
  imaAdpcm: 0x11,
  extensible: 0xfffe,
} as const;

/** A whole number, least significant byte first. */
export function unsigned(value: number, bytes: 2 | 4 | 8): Uint8Array {
  const field = new Uint8Array(8);
  viewOf(field).setBigUint64(0, BigInt(value), true);
  return field.subarray(0, bytes);
}

function join(parts: readonly (string | Uint8Array)[]): Uint8Array<ArrayBuffer> {
  const encoder = new TextEncoder();
  return concatBytes(
    ...parts.map((part) => (typeof part === 'string' ? encoder.encode(part) : part)),
  );
}

/** Give `size` for a chunk whose content goes on after `parts`. */
export function riffChunk(
  id: string,
  parts: readonly (string | Uint8Array)[],
  size?: number,
): Uint8Array<ArrayBuffer> {
  const content = join(parts);
  const padding = new Uint8Array(content.length % 2);
  return join([id, unsigned(size ?? content.length, 4), content, padding]);
}

/** The 16 bytes that every `fmt ` chunk starts with. */
export function waveFormatFields(
  tag: number,
  channelCount: number,
  rateHz: number,
  bits: number,
): Uint8Array {
  const blockBytes = (channelCount * bits) / 8;
  return join([
    unsigned(tag, 2),
    unsigned(channelCount, 2),
    unsigned(rateHz, 4),
    unsigned(rateHz * blockBytes, 4),
    unsigned(blockBytes, 2),
    unsigned(bits, 2),
  ]);
}
