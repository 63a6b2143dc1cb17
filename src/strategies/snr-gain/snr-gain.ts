import { BaseThresholds } from '../noise-reduction/base-thresholds.ts';
import { BAND_COUNT } from '../noise-reduction/fine-bands.ts';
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
function neighbourhoodOf(band: number): Float64Array {
  const weights = Float64Array.from(
    { length: BAND_COUNT },
    (_, other) => SNR_GAIN_FIT.neighbourWeight ** Math.abs(other - band),
  );
  const sum = weights.reduce((total, weight) => total + weight);
  return weights.map((weight) => weight / sum);
}

/**
 * The classic rule, which knows nothing of speech but that it rises above the noise. A band's
 * threshold falls as the level ln(1 + P/N) rises in the bands around it.
 */
export class SnrGain implements ThresholdRule {
  private readonly base = new BaseThresholds();
  private readonly neighbourhoods = Array.from({ length: BAND_COUNT }, (_, band) =>
    neighbourhoodOf(band),
  );

  update(spectrum: Float32Array, tracker: NoiseTracker, thresholds: Float64Array): void {
    const { levels } = this.base;
    this.base.update(spectrum, tracker.magnitudes, thresholds);
    for (let band = 0; band < BAND_COUNT; band++) {
      const weights = this.neighbourhoods[band];
      let level = 0;
      for (let other = 0; other < BAND_COUNT; other++) level += weights[other] * levels[other];
      thresholds[band] *= SNR_GAIN_FIT.scale / level ** SNR_GAIN_FIT.exponent;
    }
  }

  reset(): void {
    this.base.reset();
  }
}
