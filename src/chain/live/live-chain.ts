import type { Resources } from '../resources.ts';
import type { ChosenSettings } from '../settings/resolve.ts';

/** All that the audio thread needs to build a chain. */
export interface Configuration {
  readonly settings: ChosenSettings;
  readonly resources: Resources;
}

/** What the worklet runs once a quantum. Its blocks all have the length that it was built for. */
export interface LiveChain {
  readonly latencySamples: number;
  /**
   * `lambda[0]` goes to each ear that has neither a λ of its own nor the schedule. It stays in its
   * array because a fraction passed between functions may be boxed, which allocates.
   */
  process(
    inputs: readonly Float32Array[],
    outputs: readonly Float32Array[],
    lambda: Float32Array,
  ): void;
  /** Hands its memory on to the next chain. It must not be used again. */
  release(): void;
}

export function blocksOf(channels: number, blockSamples: number): Float32Array[] {
  return Array.from({ length: channels }, () => new Float32Array(blockSamples));
}

export function silence(blocks: readonly Float32Array[]): void {
  for (let channel = 0; channel < blocks.length; channel++) blocks[channel].fill(0);
}
