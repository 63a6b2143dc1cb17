import { dbToGain } from '../../dsp/levels.ts';
import { levelFor, type Settings } from '../settings.ts';

// The figures are those of the Nucleus processor. After the gain, an envelope of 1 saturates.
const ENVELOPE_GAIN_DB = 36;
const BASE_LEVEL = 0.01;

/** The steepness α at which an envelope 10 dB below saturation lies `q` percent below the top. */
export function steepnessFor(q: number): number {
  const excess = (dbToGain(-10) - BASE_LEVEL) / (1 - BASE_LEVEL);
  let [low, high] = [1e-3, 1e9];
  while (high / low > 1 + 1e-12) {
    const middle = Math.sqrt(low * high);
    if (Math.log(1 + middle * excess) / Math.log(1 + middle) < 1 - q / 100) low = middle;
    else high = middle;
  }
  return low;
}

export function microampsOf(currentLevel: number): number {
  return currentLevel === 0 ? 0 : 17.5 * 100 ** (currentLevel / 255);
}

/**
 * Loudness growth and each electrode's range: between envelopes, in the input's units, and current levels.
 * At x, its place between base and saturation, an envelope gets ln(1 + αx) / ln(1 + α) of the range.
 */
export class LoudnessMap {
  /** Envelopes below this give no pulse. */
  readonly baseEnvelope: number;
  /** Envelopes from this up give the C level. */
  readonly saturationEnvelope: number;
  private readonly steepness: number;
  private readonly thresholds: Float64Array;
  private readonly ranges: Float64Array;

  constructor(
    { channels, loudnessQ, thresholdLevels, comfortLevels }: Settings,
    presentationGain: number,
  ) {
    this.saturationEnvelope = 1 / (presentationGain * dbToGain(ENVELOPE_GAIN_DB));
    this.baseEnvelope = BASE_LEVEL * this.saturationEnvelope;
    this.steepness = steepnessFor(loudnessQ);
    this.thresholds = Float64Array.from({ length: channels }, (_, channel) =>
      levelFor(thresholdLevels, channel),
    );
    this.ranges = this.thresholds.map(
      (threshold, channel) => levelFor(comfortLevels, channel) - threshold,
    );
  }

  /** Writes each channel's current level, 0 being idle. The two arrays may be one. */
  toCurrentLevels(envelopes: Float32Array, levels: Float32Array): void {
    const { baseEnvelope, saturationEnvelope, steepness, thresholds, ranges } = this;
    const logRange = Math.log(1 + steepness);
    for (let channel = 0; channel < thresholds.length; channel++) {
      const excess = Math.min(
        1,
        (envelopes[channel] - baseEnvelope) / (saturationEnvelope - baseEnvelope),
      );
      levels[channel] =
        excess < 0
          ? 0
          : Math.round(
              thresholds[channel] + ranges[channel] * (Math.log(1 + steepness * excess) / logRange),
            );
    }
  }

  /** The way back. The two arrays may be one. */
  toEnvelopes(levels: Float32Array, envelopes: Float32Array): void {
    const { baseEnvelope, saturationEnvelope, steepness, thresholds, ranges } = this;
    const logRange = Math.log(1 + steepness);
    for (let channel = 0; channel < thresholds.length; channel++) {
      const share = (levels[channel] - thresholds[channel]) / ranges[channel];
      envelopes[channel] =
        levels[channel] === 0
          ? 0
          : baseEnvelope +
            ((saturationEnvelope - baseEnvelope) * (Math.exp(share * logRange) - 1)) / steepness;
    }
  }
}
