import { InputError } from '../../base/errors.ts';
import { checkFinite } from '../../dsp/levels.ts';
import type { Audio, AudioStream } from './audio.ts';
import { byteSourceOf, type AudioInput } from './byte-source.ts';
import { damaged, empty } from './faults.ts';
import { recognise } from './recognise.ts';

const LEAST_RATE_HZ = 1000;
const MOST_RATE_HZ = 768_000;
const MOST_CHANNELS = 64;
/** Over all channels: 1.4 GB as floats, and a little over an hour of stereo at 48 kHz. */
const MOST_DECODED_SAMPLES = 350e6;

async function* checkedChunks(stream: AudioStream, name: string): AsyncGenerator<Float32Array[]> {
  let samples = 0;
  for await (const chunk of stream.chunks()) {
    for (const channel of chunk) checkFinite(channel, name, samples);
    samples += chunk[0].length;
    yield chunk;
  }
  if (samples === 0) throw empty(name);
}

/**
 * Opens WAV, AIFF, SPHERE, FLAC, MP3, Ogg Vorbis, Opus or WebM of any length, without decoding it.
 * A fault, found now or in a later chunk, is an `InputError` that starts with `name`.
 */
export async function openAudio(input: AudioInput, name: string): Promise<AudioStream> {
  const source = byteSourceOf(input);
  if (source.size === 0) throw empty(name);
  const open = await recognise(source);
  if (!open) {
    throw new InputError(
      `${name} is not in an audio format that Basilar reads. Choose WAV, AIFF, FLAC, MP3, Ogg or Opus.`,
    );
  }
  return checkedStream(await open(name), name);
}

/** Refuses an impossible header now, and samples that are not finite as they come. */
export function checkedStream(stream: AudioStream, name: string): AudioStream {
  const { rateHz, channelCount } = stream;
  if (channelCount === 0 || rateHz === 0)
    throw damaged(name, 'its header gives no channels or no sample rate');
  if (!(rateHz >= LEAST_RATE_HZ && rateHz <= MOST_RATE_HZ)) {
    throw new InputError(
      `${name} has a sample rate of ${rateHz} Hz, and Basilar reads ${LEAST_RATE_HZ} to ${MOST_RATE_HZ} Hz. Resample it.`,
    );
  }
  if (channelCount > MOST_CHANNELS) {
    throw new InputError(
      `${name} has ${channelCount} channels, and Basilar reads up to ${MOST_CHANNELS}. Mix it down.`,
    );
  }
  return { ...stream, chunks: () => checkedChunks(stream, name) };
}

export interface DecodeOptions {
  /** A limit of the caller's, below the general one. Longer sound is refused by its header. */
  readonly mostSeconds?: number;
}

function durationOf(seconds: number): string {
  return seconds < 120 ? `${Number(seconds.toFixed(1))} s` : `${Math.round(seconds / 60)} minutes`;
}

/** Refuses a recording that is too long to hold in memory. */
export function checkLength(
  name: string,
  { length, rateHz, channelCount }: Pick<AudioStream, 'length' | 'rateHz' | 'channelCount'>,
  { mostSeconds = Infinity }: DecodeOptions = {},
): void {
  const limitSeconds = Math.min(mostSeconds, MOST_DECODED_SAMPLES / channelCount / rateHz);
  if (length / rateHz <= limitSeconds) return;
  throw new InputError(
    `${name} is too long: it lasts ${durationOf(length / rateHz)} or more, and the limit here is ${durationOf(limitSeconds)}. Cut it into parts.`,
  );
}

function resized(samples: Float32Array, length: number): Float32Array {
  if (samples.length === length) return samples;
  const copy = new Float32Array(length);
  copy.set(samples.subarray(0, length));
  return copy;
}

/** The whole of a file that `openAudio` reads. */
export async function decodeAudio(
  input: AudioInput,
  name: string,
  options: DecodeOptions = {},
): Promise<Audio> {
  return decodeStream(await openAudio(input, name), name, options);
}

export async function decodeStream(
  stream: AudioStream,
  name: string,
  options: DecodeOptions = {},
): Promise<Audio> {
  checkLength(name, stream, options);
  // Where the stated length is right, nothing is copied twice or held twice.
  let channels: Float32Array[] = Array.from(
    { length: stream.channelCount },
    () => new Float32Array(stream.length),
  );
  let length = 0;
  for await (const chunk of stream.chunks()) {
    const end = length + chunk[0].length;
    checkLength(name, { ...stream, length: end }, options);
    if (end > channels[0].length)
      channels = channels.map((samples) => resized(samples, Math.ceil(1.5 * end)));
    for (const [channel, samples] of channels.entries()) samples.set(chunk[channel], length);
    length = end;
  }
  return { channels: channels.map((samples) => resized(samples, length)), rateHz: stream.rateHz };
}
