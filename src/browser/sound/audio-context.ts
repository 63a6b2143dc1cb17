// Makes the app's audio context, on whatever device and origin it finds itself.
import type { IAudioContext } from 'standardized-audio-context';
import { InputError } from '../../base/errors.ts';
import { MOST_RATE_HZ } from '../../dsp/rates.ts';

/** For a device whose own rate the chain cannot take. The browser then resamples. */
const SPARE_RATE_HZ = 48_000;

/**
 * On plain http, standardized-audio-context withholds even its fallback for AudioWorklet, which
 * needs nothing secure, and Chromium offers a node that cannot be made. The library looks at both
 * only as it loads, so for that long it is shown a secure page without that node.
 */
const PLAIN_HTTP_DISGUISE = { isSecureContext: true, AudioWorkletNode: null };

export async function loadEngine(): Promise<typeof import('standardized-audio-context')> {
  const undoings = Object.entries(isSecureContext ? {} : PLAIN_HTTP_DISGUISE).flatMap(
    ([name, value]) => {
      const truth = Object.getOwnPropertyDescriptor(window, name);
      if (!truth) return [];
      Object.defineProperty(window, name, { value, configurable: true });
      return () => Object.defineProperty(window, name, truth);
    },
  );
  try {
    return await import('standardized-audio-context');
  } catch {
    throw new InputError(
      'The sound engine did not load. Check the connection, then reload the page.',
    );
  } finally {
    for (const undo of undoings) undo();
  }
}

export async function createAudioContext(): Promise<IAudioContext> {
  const { AudioContext } = await loadEngine();
  // The device's own rate: a 16 kHz context would add 10 to 50 ms of the browser's resampling.
  const context = new AudioContext({ latencyHint: 'interactive' });
  if (context.sampleRate <= MOST_RATE_HZ) return context;
  void context.close();
  return new AudioContext({ latencyHint: 'interactive', sampleRate: SPARE_RATE_HZ });
}

/** iOS mutes Web Audio by its silent switch, unless the page says what its sound is for. */
export function declareAudioSession(type: 'playback' | 'play-and-record'): void {
  const { audioSession } = navigator as { audioSession?: { type: string } };
  if (audioSession) audioSession.type = type;
}
