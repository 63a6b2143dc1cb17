// Firefox jumps into a fade whose start has passed, which clicks, and a busy page's clock is late.
import type { IAudioContext, IGainNode } from 'standardized-audio-context';

/** Chosen: a move is cross-faded over about the time to the next. At half of this, a fade's corner can pass −40 dB. */
const MOVE_SECONDS = 0.04;
/** Chosen: more than the rest of a task takes. */
const LEAD_SECONDS = 0.1;
/** A fade has then fallen by 87 dB. */
export const FADED_SECONDS = LEAD_SECONDS + 10 * MOVE_SECONDS;

/** `seconds` is its time constant. */
export function fade(
  { gain, context }: IGainNode<IAudioContext>,
  value: number,
  seconds: number = MOVE_SECONDS,
): void {
  gain.setTargetAtTime(value, context.currentTime + LEAD_SECONDS, seconds);
}
