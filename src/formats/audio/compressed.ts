// Feeds a file to one of the WebAssembly decoders. They pass over faults, so this checks for them.
import { InputError } from '../../base/errors.ts';
import type { AudioStream } from './audio.ts';
import { damaged } from './faults.ts';

/** Just holds Ogg's largest page. At the lowest bit rates in use, it is a minute and a half of sound. */
export const PIECE_BYTES = 2 ** 16;

interface Decoded {
  readonly channelData: readonly Float32Array[];
  readonly sampleRate: number;
  readonly errors?: readonly unknown[];
}

export interface Decoder<Piece = Uint8Array> {
  decode(piece: Piece): Decoded;
  flush?(): Decoded;
  free(): void;
}

export interface CompressedLayout<Piece = Uint8Array> extends Omit<AudioStream, 'chunks'> {
  /** Fewer samples than this mean that a part is missing. */
  readonly leastLength?: number;
  /** Imported on demand: each decoder is 90 to 170 kB. */
  readonly decoder: () => Promise<Decoder<Piece>>;
  /** The file's bytes, cut where the decoder can be stopped, and without what would upset it. */
  readonly pieces: () => AsyncIterable<Piece>;
  /** Changes each decoded channel in place. */
  readonly correct?: (samples: Float32Array) => void;
}

async function* decodePieces<Piece>(
  name: string,
  layout: CompressedLayout<Piece>,
): AsyncGenerator<Decoded> {
  const decoder = await layout.decoder();
  const checked = (decode: () => Decoded): Decoded => {
    try {
      const decoded = decode();
      if (!decoded.errors?.length) return decoded;
    } catch {
      // What the decoders throw describes their own state, and would not help the user.
    }
    throw damaged(name, 'a part of it cannot be decoded');
  };
  try {
    for await (const piece of layout.pieces()) yield checked(() => decoder.decode(piece));
    if (decoder.flush) yield checked(() => decoder.flush!());
  } finally {
    decoder.free();
  }
}

export function compressedStream<Piece>(
  name: string,
  layout: CompressedLayout<Piece>,
): AudioStream {
  const { rateHz, channelCount, length, isLengthExact, leastLength = 0 } = layout;
  return {
    rateHz,
    channelCount,
    length,
    isLengthExact,
    async *chunks() {
      let samples = 0;
      for await (const { channelData, sampleRate } of decodePieces(name, layout)) {
        if (!channelData[0]?.length) continue;
        if (sampleRate !== rateHz || channelData.length < channelCount) {
          throw damaged(name, 'its sample rate or its channels change part of the way through');
        }
        samples += channelData[0].length;
        if (isLengthExact && samples > length)
          throw damaged(name, 'it is longer than its header says');
        if (layout.correct) channelData.forEach(layout.correct);
        yield channelData.slice(0, channelCount);
      }
      if (samples < leastLength) {
        throw new InputError(
          `${name} is truncated or damaged: only ${samples} of its ${leastLength} samples can be decoded. Copy or export it again.`,
        );
      }
    },
  };
}
