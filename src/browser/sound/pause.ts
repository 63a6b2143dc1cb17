import type { IAudioContext } from 'standardized-audio-context';
import { delay } from '../state/delay.ts';

/**
 * Waits on the sound's own clock, which falls behind on a busy machine. With 0, it waits until that
 * clock has moved: after long work, Firefox's stands still until a task of its own has had its turn.
 */
export async function pause(context: IAudioContext, seconds: number): Promise<void> {
  const end = context.currentTime + seconds;
  while (context.currentTime <= end && context.state === 'running')
    await delay(1000 * (end - context.currentTime));
}
