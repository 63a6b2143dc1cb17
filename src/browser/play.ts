import { audioOutput } from './audio-output.ts';
import { startPlayback, type PlayOptions, type Sound } from './playback.ts';

export interface Playback {
  readonly positionSeconds: number;
  readonly ended: Promise<'finished' | 'stopped'>;
  select(index: number): void;
  stop(): void;
}

/** Plays sounds that are ready, and stops any other sound. */
export async function play(
  sounds: readonly Sound[],
  rateHz: number,
  options: PlayOptions = {},
): Promise<Playback> {
  const voice = await audioOutput.open();
  const playback = startPlayback(voice, { sounds, rateHz }, options);
  const ended = playback.ended.then((isWhole) => (voice.stop(), isWhole ? 'finished' : 'stopped'));
  return Object.assign(Object.create(playback) as Playback, { ended, stop: () => voice.stop() });
}
