import type { Audio } from '../../formats/audio/audio.ts';
import { checkLength, decodeAudio, type DecodeOptions } from '../../formats/audio/decode.ts';
import { UnsupportedAudioError } from '../../formats/audio/faults.ts';

/** The browser's decoder does not tell a file's own rate, and resamples to the one it is given. */
const BROWSER_RATE_HZ = 48_000;
/** It also gives no length before it has finished. This is about an hour of AAC. */
const MOST_BROWSER_BYTES = 60e6;

/** `decodeAudio`, with the browser's own decoder for other formats such as M4A. Not for workers. */
export async function readAudioFile(file: File, options: DecodeOptions = {}): Promise<Audio> {
  try {
    return await decodeAudio(file, file.name, options);
  } catch (error) {
    if (!(error instanceof UnsupportedAudioError) || file.size > MOST_BROWSER_BYTES) throw error;
    const buffer = await new OfflineAudioContext(1, 1, BROWSER_RATE_HZ)
      .decodeAudioData(await file.arrayBuffer())
      .catch(() => Promise.reject(error));
    const { length, numberOfChannels: channelCount, sampleRate: rateHz } = buffer;
    checkLength(file.name, { length, rateHz, channelCount }, options);
    const channels = Array.from({ length: channelCount }, (_, channel) =>
      buffer.getChannelData(channel).slice(),
    );
    return { channels, rateHz };
  }
}
