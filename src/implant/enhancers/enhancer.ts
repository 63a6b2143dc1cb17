import type { ChainHeap } from '../../kernels/chain.ts';
import type { Frame } from '../analyser.ts';
import type { Resources } from '../resources.ts';
import type { Settings } from '../settings/table.ts';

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

export interface EnhancerContext {
  readonly heap: ChainHeap;
  readonly settings: Settings;
  readonly resources: Resources;
  /** How much louder the processor hears the input than its envelopes say. */
  readonly presentationGain: number;
}
