import type { ChainHeap } from '../kernels/chain.ts';
import type { Frame } from './analyser.ts';
import type { Settings } from './settings.ts';

/** A stage between analysis and selection that turns envelopes into envelopes. */
export interface Enhancer {
  /** The frames that leave are this many behind those that enter. */
  readonly latencyFrames: number;
  /** The noise dictionary in use, for an enhancer that has one. */
  readonly noiseDictionary?: string | undefined;
  /** Rewrites `frame.envelopes` in place, with values that are finite and not negative. It must not allocate. */
  process(frame: Frame): void;
  reset(): void;
}

/** `Data` is what the strategy needs beside its settings. */
export interface EnhancerContext<Data = unknown> {
  readonly heap: ChainHeap;
  readonly settings: Settings;
  readonly resources: Data;
  /** How much louder the processor hears the input than its envelopes say. */
  readonly presentationGain: number;
}
