import { InputError } from '../../base/errors.ts';
import { clamp } from '../../dsp/levels.ts';
import { viewOf } from './byte-source.ts';
import { markChunk, type OutputKind } from './mark.ts';
import { riffChunk, unsigned, WAVE_TAGS, waveFormatFields } from './riff.ts';

export const WAV_BITS = [16, 24, 32] as const;

export interface WavOptions {
  /** 32 is float, which is exact and the default. 16 and 24 round, and clip at full scale. */
  readonly bits?: (typeof WAV_BITS)[number];
}

export interface EncoderOptions extends WavOptions {
  /** Marks the file as Basilar's own output, which a search of a folder for recordings passes over. */
  readonly mark?: OutputKind;
}

/** A 32-bit size of all ones says “see the ds64 chunk”. */
const SEE_DS64 = 2 ** 32 - 1;
/** RIFF's largest size, less room for the header. */
const MOST_RIFF_SOUND_BYTES = SEE_DS64 - 200;
const DS64_BYTES = 28;

function writeIntegers(
  samples: Float32Array,
  view: DataView,
  at: number,
  stride: number,
  bits: number,
): void {
  const fullScale = 2 ** (bits - 1);
  for (let n = 0; n < samples.length; n++, at += stride) {
    const value = clamp(Math.floor(samples[n] * fullScale + 0.5), -fullScale, fullScale - 1);
    view.setInt16(at, value, true);
    if (bits === 24) view.setInt8(at + 2, value >> 16);
  }
}

function writeFloats(samples: Float32Array, view: DataView, at: number, stride: number): void {
  for (let n = 0; n < samples.length; n++, at += stride) view.setFloat32(at, samples[n], true);
}

/**
 * Encodes a WAV file chunk by chunk. The file is `header`, each chunk's bytes, then `trailer`. The
 * header keeps its size, so write it first as a placeholder and again at the end.
 */
export class WavEncoder {
  private readonly bits: number;
  private readonly blockBytes: number;
  private readonly mayNeedRf64: boolean;
  private readonly mark: OutputKind | undefined;
  private length = 0;

  /** `mostLength` is the most samples a channel that will come. Give Infinity where it is unknown. */
  constructor(
    private readonly rateHz: number,
    private readonly channelCount: number,
    mostLength: number,
    { bits = 32, mark }: EncoderOptions = {},
  ) {
    if (!WAV_BITS.includes(bits))
      throw new InputError(`WAV of ${bits} bits is not supported. Use 16, 24 or 32.`);
    if (!Number.isInteger(rateHz) || rateHz <= 0)
      throw new InputError(`WAV cannot have a rate of ${rateHz} Hz. Give a whole number.`);
    this.bits = bits;
    this.mark = mark;
    this.blockBytes = (channelCount * bits) / 8;
    this.mayNeedRf64 = mostLength * this.blockBytes > MOST_RIFF_SOUND_BYTES;
  }

  /** Describes the sound so far: as RIFF up to 4 GB, and as RF64 beyond. */
  get header(): Uint8Array {
    const { bits, length } = this;
    const soundBytes = length * this.blockBytes;
    const isRf64 = soundBytes > MOST_RIFF_SOUND_BYTES;
    const short = (size: number): number => (isRf64 ? SEE_DS64 : size);

    const isFloat = bits === 32;
    const tag = isFloat ? WAVE_TAGS.float : WAVE_TAGS.integer;
    const format = waveFormatFields(tag, this.channelCount, this.rateHz, bits);
    // Formats other than integer need the size of their extension, and a fact chunk.
    const chunks: Uint8Array[] = isFloat
      ? [
          riffChunk('fmt ', [format, unsigned(0, 2)]),
          riffChunk('fact', [unsigned(short(length), 4)]),
        ]
      : [riffChunk('fmt ', [format])];
    if (this.mayNeedRf64) chunks.unshift(riffChunk('JUNK', [new Uint8Array(DS64_BYTES)]));
    if (this.mark) chunks.push(markChunk(this.mark));
    chunks.push(riffChunk('data', [], short(soundBytes)));

    const riffBytes = chunks.reduce(
      (sum, chunk) => sum + chunk.length,
      'WAVE'.length + soundBytes + this.trailer.length,
    );
    if (isRf64) {
      const sizes = [riffBytes, soundBytes, length].map((size) => unsigned(size, 8));
      chunks[0] = riffChunk('ds64', [...sizes, unsigned(0, 4)]);
    }
    return riffChunk(isRf64 ? 'RF64' : 'RIFF', ['WAVE', ...chunks], short(riffBytes));
  }

  /** Pads the sound to an even size. */
  get trailer(): Uint8Array {
    return new Uint8Array((this.length * this.blockBytes) % 2);
  }

  encode(channels: readonly Float32Array[]): Uint8Array {
    const { bits, blockBytes } = this;
    const length = channels[0]?.length;
    if (length === undefined || channels.some((channel) => channel.length !== length)) {
      throw new InputError('WAV needs one or more channels of equal length.');
    }
    const bytes = new Uint8Array(length * blockBytes);
    const write = bits === 32 ? writeFloats : writeIntegers;
    for (const [channel, samples] of channels.entries())
      write(samples, viewOf(bytes), (channel * bits) / 8, blockBytes, bits);
    this.length += length;
    return bytes;
  }
}

export function encodeWav(
  { channels, rateHz }: { readonly channels: readonly Float32Array[]; readonly rateHz: number },
  options: EncoderOptions = {},
): Uint8Array<ArrayBuffer> {
  const encoder = new WavEncoder(rateHz, channels.length, channels[0]?.length, options);
  const sound = encoder.encode(channels);
  const { header, trailer } = encoder;
  const file = new Uint8Array(header.length + sound.length + trailer.length);
  file.set(header);
  file.set(sound, header.length);
  return file;
}
