import type { IAudioContext, IGainNode } from 'standardized-audio-context';

/** The time constant of a gain change: quick, but without a click. */
const GLIDE_SECONDS = 0.008;

export function gainNodeOf(context: IAudioContext, gain: number): IGainNode<IAudioContext> {
  const node = context.createGain();
  node.gain.value = gain;
  return node;
}

export function glide(
  { gain, context }: IGainNode<IAudioContext>,
  value: number,
  seconds: number = GLIDE_SECONDS,
  leadSeconds = 0,
): void {
  gain.setTargetAtTime(value, context.currentTime + leadSeconds, seconds);
}
