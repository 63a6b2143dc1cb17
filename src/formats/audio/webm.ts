// Reads Opus in WebM or Matroska, which is what browsers record. Loaded only for such a file.
import type { OpusOptions } from '@audio/decode-opus/core';
import {
  CustomSource,
  EncodedPacketSink,
  Input,
  MATROSKA,
  WEBM,
  type InputAudioTrack,
} from 'mediabunny';
import { InputError } from '../../base/errors.ts';
import type { AudioStream } from './audio.ts';
import { viewOf, type ByteSource } from './byte-source.ts';
import { compressedStream, type Decoder } from './compressed.ts';
import { damaged, truncated, UnsupportedAudioError } from './faults.ts';

const RATE_HZ = 48_000;
/** Chosen: a browser's time stamps wander by less than this. */
const SLACK_SECONDS = 0.25;
const PIECE_PACKETS = 100;

/** The identification header of RFC 7845, section 5.1. */
function opusOptionsOf(header: Uint8Array): OpusOptions {
  const view = viewOf(header);
  const channels = header[9];
  const usual = {
    channels,
    preSkip: view.getUint16(10, true),
    outputGain: view.getInt16(16, true),
  };
  if (header[18] === 0) return usual;
  return {
    ...usual,
    streamCount: header[19],
    coupledStreamCount: header[20],
    channelMappingTable: header.slice(21, 21 + channels),
  };
}

async function createDecoder(options: OpusOptions): Promise<Decoder<Uint8Array[]>> {
  const decoder = await (await import('@audio/decode-opus/core')).createOpusDecoder();
  let isConfigured = false;
  return {
    decode(packets) {
      // Here, a bad header is reported as damage.
      if (!isConfigured) decoder.configure(options);
      isConfigured = true;
      return decoder.decodeFrames(packets);
    },
    free: () => decoder.free(),
  };
}

/** What the demuxer throws describes its own state, and would not help the user. */
function faultOf(error: unknown, name: string): InputError {
  return error instanceof InputError ? error : damaged(name, 'its WebM structure is broken');
}

async function* packetsOf(track: InputAudioTrack, name: string): AsyncGenerator<Uint8Array[]> {
  const packets: Uint8Array[] = [];
  let lastSeconds = Infinity;
  try {
    for await (const { data, timestamp } of new EncodedPacketSink(track).packets()) {
      // The demuxer passes over what it cannot read.
      if (timestamp > lastSeconds + 2 * SLACK_SECONDS)
        throw damaged(name, 'a part of its sound is missing');
      lastSeconds = timestamp;
      if (packets.push(data) === PIECE_PACKETS) yield packets.splice(0);
    }
  } catch (error) {
    throw faultOf(error, name);
  }
  yield packets;
}

async function streamOf(input: Input, name: string): Promise<AudioStream> {
  const track = await input.getPrimaryAudioTrack();
  const config = await track?.getDecoderConfig();
  if (!track || config?.codec !== 'opus' || !config.description)
    throw new UnsupportedAudioError(name, 'a WebM or Matroska file without Opus sound');

  // A browser that is still recording cannot state the duration. A video's may be longer than its sound's.
  const statedSeconds = await track.getDurationFromMetadata();
  if (statedSeconds && statedSeconds > (await input.computeDuration()) + SLACK_SECONDS)
    throw truncated(name, `it ends before its stated ${statedSeconds.toFixed(1)} s`);
  const seconds = (await track.computeDuration()) - (await track.getFirstTimestamp());
  const options = opusOptionsOf(config.description as Uint8Array);
  return compressedStream(name, {
    rateHz: RATE_HZ,
    channelCount: options.channels,
    length: Math.max(0, Math.round(seconds * RATE_HZ)),
    isLengthExact: false,
    decoder: () => createDecoder(options),
    pieces: () => packetsOf(track, name),
  });
}

export function openWebm(file: ByteSource, name: string): Promise<AudioStream> {
  const source = new CustomSource({
    getSize: () => file.size,
    read: (start, end) => file.read(start, end - start),
  });
  return streamOf(new Input({ formats: [WEBM, MATROSKA], source }), name).catch((error) => {
    throw faultOf(error, name);
  });
}
