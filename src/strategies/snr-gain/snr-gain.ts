import { Pooling, type Response } from '../../dsp/pooling.ts';
import type { ChainHeap } from '../../kernels/chain.ts';
import { BaseThresholds } from '../noise-reduction/base-thresholds.ts';
import { BAND_COUNT } from '../noise-reduction/fine-bands.ts';
import type { FineSpectrum } from '../noise-reduction/fine-spectrum.ts';
import type { ThresholdRule } from '../noise-reduction/noise-reducer.ts';
import type { NoiseTracker } from '../noise-reduction/noise-tracker.ts';

/** Fitted by scripts/fit/noise-reduction.ts. */
export const SNR_GAIN_FIT = {
  /** The share of the base threshold that applies at a level of 1. */
  scale: 0.125,
  /** How fast the threshold falls as the level rises. */
  exponent: 1.34,
  /** Each band counts this much of its nearer neighbour. */
  neighbourWeight: 0.64,
};

/** How much each band counts in the level around `band`. The weights sum to 1. */
function neighbourhoodOf(band: number): Response {
  const weights = Float64Array.from(
    { length: BAND_COUNT },
    (_, other) => SNR_GAIN_FIT.neighbourWeight ** Math.abs(other - band),
  );
  const sum = weights.reduce((total, weight) => total + weight);
  return { first: 0, weights: weights.map((weight) => weight / sum) };
}

/**
 * The classic rule, which knows nothing of speech but that it rises above the noise. A band's
 * threshold falls as the level ln(1 + P/N) rises in the bands around it.
 */
export class SnrGain implements ThresholdRule {
  private readonly base: BaseThresholds;
  private readonly neighbourhoods: Pooling;
  private readonly levels: Float32Array;

  constructor(heap: ChainHeap) {
    this.base = new BaseThresholds(heap);
    this.neighbourhoods = new Pooling(
      heap,
      Array.from({ length: BAND_COUNT }, (_, band) => neighbourhoodOf(band)),
    );
    this.levels = heap.floats(BAND_COUNT);
  }

  update(spectrum: FineSpectrum, tracker: NoiseTracker, thresholds: Float32Array): void {
    const { base, levels } = this;
    base.update(spectrum.powers, tracker.estimate, thresholds);
    this.neighbourhoods.process(base.levels, levels);
    const { scale, exponent } = SNR_GAIN_FIT;
    // A logarithm and an exponential take half as long as `**`.
    for (let band = 0; band < BAND_COUNT; band++)
      thresholds[band] *= scale * Math.exp(-exponent * Math.log(levels[band]));
  }

  reset(): void {
    this.base.reset();
  }
}
