// What every kind of stage export holds.
import { electrodeOf } from '../../implant/bands.ts';
import type { Stages } from '../../implant/stages.ts';

const STAGES_HEADER = { format: 'basilar-stages', version: 1 } as const;
export const STAGE_NAMES = ['envelopes', 'enhanced', 'selected', 'currentLevels'] as const;

export type Matrix = Stages[(typeof STAGE_NAMES)[number]];

/** Chosen to keep each chunk of a file to a few megabytes. */
export const BLOCK_LENGTH = 4096;

/** `0 … length` cut into stretches, so that a long export is never whole in memory. */
export function* blocksOf(length: number): Generator<[start: number, end: number]> {
  for (let start = 0; start < length; start += BLOCK_LENGTH) {
    yield [start, Math.min(length, start + BLOCK_LENGTH)];
  }
}

/** All but the settings and the stages. */
export function descriptionOf({
  frameRateHz,
  bandEdgesHz,
  envelopes,
}: Stages): Record<string, string | number | readonly number[]> {
  const electrodes = envelopes.map((_, channel) => electrodeOf(channel));
  return { ...STAGES_HEADER, frameRateHz, bandEdgesHz, electrodes };
}

/** A view of the same memory, which is little-endian wherever WebAssembly is common. */
export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}
