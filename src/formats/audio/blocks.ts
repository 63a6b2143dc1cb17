// Sound that is stored as equal blocks, each of which decodes alone: WAV, AIFF and SPHERE.
import type { AudioStream } from './audio.ts';
import type { ByteSource } from './byte-source.ts';
import { truncated } from './faults.ts';

/** Small enough for a chunk to stay in the processor's cache on its way through the chain. */
const CHUNK_BYTES = 2 ** 18;

export interface BlockCodec {
  readonly blockBytes: number;
  /** Samples a channel. */
  readonly blockSamples: number;
  /** Takes whole blocks. */
  decode(bytes: Uint8Array): Float32Array[];
}

export interface BlockLayout {
  readonly rateHz: number;
  readonly channelCount: number;
  readonly codec: BlockCodec;
  readonly start: number;
  readonly bytes: number;
}

export function blockStream(
  source: ByteSource,
  name: string,
  { rateHz, channelCount, codec, start, bytes }: BlockLayout,
): AudioStream {
  const { blockBytes, blockSamples } = codec;
  const presentBytes = Math.max(0, source.size - start);
  if (bytes > presentBytes) {
    throw truncated(name, `it holds ${presentBytes} of its ${bytes} bytes of sound`);
  }
  const blocks = Math.floor(bytes / blockBytes);
  const chunkBlocks = Math.ceil(CHUNK_BYTES / blockBytes);
  return {
    rateHz,
    channelCount,
    length: blocks * blockSamples,
    isLengthExact: true,
    async *chunks() {
      for (let block = 0; block < blocks; block += chunkBlocks) {
        const wanted = Math.min(chunkBlocks, blocks - block) * blockBytes;
        const piece = await source.read(start + block * blockBytes, wanted);
        if (piece.length < wanted)
          throw truncated(name, 'it became shorter while it was being read');
        yield codec.decode(piece);
      }
    },
  };
}
