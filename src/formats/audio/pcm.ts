import type { BlockCodec } from './blocks.ts';
import { viewOf } from './byte-source.ts';

export interface PcmFormat {
  readonly kind: 'signed' | 'unsigned' | 'float';
  /** A narrower sample, such as 12 bits in 2 bytes, fills the top bits and so needs no care. */
  readonly sampleBytes: number;
  readonly littleEndian: boolean;
}

/** Fills one channel from the samples at `at`, `at + stride` and so on. */
type ChannelReader = (
  view: DataView,
  at: number,
  stride: number,
  littleEndian: boolean,
  samples: Float32Array,
) => void;

// A loop for each format: one loop that called a getter was several times slower.
// prettier-ignore
const READERS: Readonly<Record<string, ChannelReader | undefined>> = {
  unsigned8(view, at, stride, _, samples) {
    for (let n = 0; n < samples.length; n++, at += stride) samples[n] = view.getUint8(at) / 2 ** 7 - 1;
  },
  signed8(view, at, stride, _, samples) {
    for (let n = 0; n < samples.length; n++, at += stride) samples[n] = view.getInt8(at) / 2 ** 7;
  },
  signed16(view, at, stride, littleEndian, samples) {
    for (let n = 0; n < samples.length; n++, at += stride) samples[n] = view.getInt16(at, littleEndian) / 2 ** 15;
  },
  signed24(view, at, stride, littleEndian, samples) {
    const [high, low] = littleEndian ? [1, 0] : [0, 2];
    for (let n = 0; n < samples.length; n++, at += stride) {
      samples[n] = (256 * view.getInt16(at + high, littleEndian) + view.getUint8(at + low)) / 2 ** 23;
    }
  },
  signed32(view, at, stride, littleEndian, samples) {
    for (let n = 0; n < samples.length; n++, at += stride) samples[n] = view.getInt32(at, littleEndian) / 2 ** 31;
  },
  float32(view, at, stride, littleEndian, samples) {
    for (let n = 0; n < samples.length; n++, at += stride) samples[n] = view.getFloat32(at, littleEndian);
  },
  float64(view, at, stride, littleEndian, samples) {
    for (let n = 0; n < samples.length; n++, at += stride) samples[n] = view.getFloat64(at, littleEndian);
  },
};

/** Interleaved, uncompressed samples. Undefined where their width is not one that is read. */
export function pcmCodec(
  { kind, sampleBytes, littleEndian }: PcmFormat,
  channelCount: number,
): BlockCodec | undefined {
  const read = READERS[`${kind}${8 * sampleBytes}`];
  const blockBytes = channelCount * sampleBytes;
  return (
    read && {
      blockBytes,
      blockSamples: 1,
      decode: (bytes) =>
        Array.from({ length: channelCount }, (_, channel) => {
          const samples = new Float32Array(bytes.length / blockBytes);
          read(viewOf(bytes), channel * sampleBytes, blockBytes, littleEndian, samples);
          return samples;
        }),
    }
  );
}
