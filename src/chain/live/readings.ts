// What the Listen page shows of a running comparison. It is read between quanta, and may allocate.
import type { SparseNmf } from '../../strategies/sparse-nmf/sparse-nmf.ts';
import type { Comparison } from './comparison.ts';
import type { FeedView } from './electrodogram-feed.ts';

export interface Factors {
  readonly rank: number;
  readonly frames: number;
  /** W as [atom][channel], flattened. */
  readonly atoms: Float32Array;
  /** H / R as [atom][frame], flattened, the oldest frame first. */
  readonly activations: Float32Array;
}

export interface EarReadings {
  readonly strategy: FeedView;
  readonly ace: FeedView;
  /** Running totals. */
  readonly pulses: number;
  readonly saturatedPulses: number;
  readonly factors: Factors | undefined;
  readonly lambda: number | undefined;
  readonly estimatedSnrDb: number | undefined;
  readonly noiseDictionary: string | undefined;
}

export interface Readings {
  /** Counts the changes of settings that have been completed, which restart the feeds. */
  readonly revision: number;
  readonly ears: readonly (EarReadings | undefined)[];
  readonly inputDbFs: number;
  readonly outputDbFs: number;
  readonly talkerDbFs: number;
}

function factorsOf({ factoriser, scale, oldestFrame }: SparseNmf): Factors {
  const { rank, channels, frames } = factoriser;
  const atoms = new Float32Array(rank * channels);
  const activations = new Float32Array(rank * frames);
  for (let atom = 0; atom < rank; atom++) {
    for (let channel = 0; channel < channels; channel++)
      atoms[atom * channels + channel] = factoriser.weight(channel, atom);
    for (let frame = 0; frame < frames && scale > 0; frame++) {
      activations[atom * frames + frame] =
        factoriser.activation(atom, (oldestFrame + frame) % frames) / scale;
    }
  }
  return { rank, frames, atoms, activations };
}

export function earReadingsOf({ strategy, feeds }: Comparison): (EarReadings | undefined)[] {
  return feeds.map((feed, ear) => {
    if (!feed) return undefined;
    const { sparseNmf, enhancers } = strategy.implants[ear]!;
    return {
      strategy: feed.strategy.view,
      ace: feed.ace.view,
      pulses: feed.strategy.saturation.pulses,
      saturatedPulses: feed.strategy.saturation.saturated,
      factors: sparseNmf && factorsOf(sparseNmf),
      lambda: sparseNmf?.lambda,
      estimatedSnrDb: sparseNmf?.snrEstimator?.snrDb,
      noiseDictionary: enhancers[0]?.noiseDictionary,
    };
  });
}
