import { LowPass } from '../../dsp/low-pass.ts';
import type { ChainHeap } from '../../kernels/chain.ts';
import { roundUp } from '../../kernels/heap.ts';
import { bandsOf, BIN_WIDTH_HZ, frameRateHzOf, hopSamplesOf } from '../bands.ts';
import { rmsPerEnvelope } from '../envelope-scale.ts';
import { preEmphasisGain } from '../pre-emphasis.ts';
import type { Settings } from '../settings.ts';
import type { LoudnessMap } from '../stimulation/loudness-map.ts';
import { electrodeSpacingMmOf, spreadWeights } from './places.ts';

/** Each carrier's RMS for a unit envelope: with every channel on, the output has the input's level. */
function carrierGains({ channels, envelope, preEmphasis, deEmphasis }: Settings): number[] {
  return bandsOf(channels).map(({ firstBin, width }) => {
    let power = 0;
    for (let bin = firstBin; bin < firstBin + width; bin++) {
      power += preEmphasis && deEmphasis ? preEmphasisGain(bin * BIN_WIDTH_HZ) ** -2 : 1;
    }
    return rmsPerEnvelope(envelope, width) * Math.sqrt(power / width);
  });
}

/**
 * Turns the selected envelopes into the levels of the carriers. On the way come the optional
 * electric range, current spread and low-pass, in the order in which the ear meets them.
 */
export class EnvelopeShaper {
  /** The low-pass filter's delay, at 16 kHz. */
  readonly latencySamples: number;
  /** Each carrier's RMS. It lies in the heap. */
  readonly levels: Float32Array;
  private readonly gains: Float32Array;
  private readonly electric: LoudnessMap | undefined;
  private readonly spread: { readonly weights: number; readonly input: Float32Array } | undefined;
  private readonly lowPass: LowPass | undefined;

  constructor(
    private readonly heap: ChainHeap,
    settings: Settings,
    loudnessMap: LoudnessMap,
  ) {
    const { channels, rate, spreadDbPerMm, envelopeCutoffHz } = settings;
    this.levels = heap.floats(channels);
    this.gains = Float32Array.from(carrierGains(settings));
    this.electric = settings.electricRange ? loudnessMap : undefined;
    if (spreadDbPerMm !== 'off') {
      const stride = roundUp(channels, 4);
      const weights = heap.floats(channels * stride);
      spreadWeights(channels, spreadDbPerMm * electrodeSpacingMmOf(settings)).forEach((row, from) =>
        weights.set(row, from * stride),
      );
      this.spread = { weights: weights.byteOffset, input: heap.floats(channels) };
    }
    this.lowPass =
      envelopeCutoffHz === 'off'
        ? undefined
        : new LowPass(2, envelopeCutoffHz, frameRateHzOf(rate), channels);
    this.latencySamples = Math.round((this.lowPass?.delaySamples ?? 0) * hopSamplesOf(rate));
  }

  process(selected: Float32Array): void {
    const { levels, gains, electric, spread, lowPass } = this;
    let envelopes = selected;
    if (electric) {
      electric.toCurrentLevels(selected, levels);
      electric.toEnvelopes(levels, levels);
      envelopes = levels;
    }
    // The gains come before the spread, so that de-emphasis does not tilt its slopes.
    const scaled = spread?.input ?? levels;
    for (let channel = 0; channel < gains.length; channel++)
      scaled[channel] = envelopes[channel] * gains[channel];
    if (spread)
      this.heap.kernels.spreadPower(
        scaled.byteOffset,
        spread.weights,
        gains.length,
        levels.byteOffset,
      );
    if (lowPass) {
      for (let channel = 0; channel < gains.length; channel++) {
        lowPass.process(levels, channel, channel + 1, channel);
        levels[channel] = Math.max(0, levels[channel]);
      }
    }
  }

  reset(): void {
    this.lowPass?.reset();
  }
}
