import { LowPass } from '../../dsp/low-pass.ts';
import type { ChainHeap } from '../../kernels/chain.ts';
import { roundUp } from '../../kernels/heap.ts';
import { analysisBandsOf, bandsBetween } from '../band-layout.ts';
import { bandsOf, BIN_WIDTH_HZ, frameRateHzOf, hopSamplesOf } from '../bands.ts';
import { rmsPerEnvelope } from '../envelope-scale.ts';
import { preEmphasisGain } from '../pre-emphasis.ts';
import type { Settings } from '../settings.ts';
import type { LoudnessMap } from '../stimulation/loudness-map.ts';
import { carrierEdgesOf, electrodeSpacingMmOf, spreadWeights } from './places.ts';

/** The RMS gain that undoes the pre-emphasis over a band, sampled about once a bin. */
function deEmphasisGain(lowHz: number, highHz: number): number {
  const points = Math.ceil((highHz - lowHz) / BIN_WIDTH_HZ);
  let power = 0;
  for (let point = 0; point < points; point++)
    power += preEmphasisGain(lowHz + ((point + 0.5) * (highHz - lowHz)) / points) ** -2;
  return Math.sqrt(power / points);
}

/** Each carrier's RMS for a unit envelope: with every channel on, each band has the input's level. */
function carrierGains(ear: Settings): number[] {
  const { channels, envelope, preEmphasis, deEmphasis } = ear;
  const fftBands = ear.analysis === 'fft' ? bandsOf(channels) : undefined;
  const widthsHz = bandsBetween(carrierEdgesOf(ear)).map(({ lowHz, highHz }) => highHz - lowHz);
  const meanWidthHz = widthsHz.reduce((sum, widthHz) => sum + widthHz) / channels;
  return analysisBandsOf(ear).map(
    ({ lowHz, highHz }, channel) =>
      (fftBands ? rmsPerEnvelope(envelope, fftBands[channel].width) : Math.SQRT1_2) *
      (preEmphasis && deEmphasis ? deEmphasisGain(lowHz, highHz) : 1) *
      // Unmatched, the carriers are cut from one white spectrum, so a wider one is louder.
      (ear.matchLevels || ear.carrier === 'sine' ? 1 : Math.sqrt(widthsHz[channel] / meanWidthHz)),
  );
}

/**
 * Turns the selected envelopes into the levels of the carriers. On the way come the optional
 * electric range, current spread and low-pass, in the order in which the ear meets them. The
 * filter bank has a low-pass of its own instead, before the frames are taken.
 */
export class EnvelopeShaper {
  /** The low-pass filter's delay, at 16 kHz. */
  readonly latencySamples: number;
  /** Each carrier's RMS. It lies in the heap. */
  readonly levels: Float32Array;
  private readonly channels: number;
  private readonly electric: LoudnessMap | undefined;
  /** Points to the weights, where current spreads. */
  private readonly spread: number | undefined;
  private readonly pointers: Readonly<Record<'envelopes' | 'gains' | 'scaled' | 'levels', number>>;
  private readonly lowPass: LowPass | undefined;

  /** `selected` lies in the heap, and is read at each call of `process`. */
  constructor(
    private readonly heap: ChainHeap,
    settings: Settings,
    private readonly selected: Float32Array,
    loudnessMap: LoudnessMap,
  ) {
    const { channels, rate, spreadDbPerMm, envelopeCutoffHz } = settings;
    this.levels = heap.floats(channels);
    this.channels = channels;
    this.electric = settings.electricRange ? loudnessMap : undefined;
    if (spreadDbPerMm !== 'off') {
      const stride = roundUp(channels, 4);
      const weights = heap.floats(channels * stride);
      spreadWeights(channels, spreadDbPerMm * electrodeSpacingMmOf(settings)).forEach((row, from) =>
        weights.set(row, from * stride),
      );
      this.spread = weights.byteOffset;
    }
    this.pointers = {
      envelopes: (this.electric ? this.levels : selected).byteOffset,
      gains: heap.copy(carrierGains(settings)).byteOffset,
      scaled: (this.spread ? heap.floats(channels) : this.levels).byteOffset,
      levels: this.levels.byteOffset,
    };
    this.lowPass =
      envelopeCutoffHz === 'off' || settings.analysis !== 'fft'
        ? undefined
        : new LowPass(2, envelopeCutoffHz, frameRateHzOf(rate), channels);
    this.latencySamples = Math.round((this.lowPass?.delaySamples ?? 0) * hopSamplesOf(rate));
  }

  process(): void {
    const { levels, channels, pointers, electric, spread, lowPass } = this;
    const { kernels } = this.heap;
    electric?.toCurrentLevels(this.selected, levels);
    electric?.toEnvelopes(levels, levels);
    // The gains come before the spread, so that de-emphasis does not tilt its slopes.
    kernels.multiply(pointers.envelopes, pointers.gains, channels, pointers.scaled);
    if (spread) kernels.spreadPower(pointers.scaled, spread, channels, pointers.levels);
    if (lowPass) {
      for (let channel = 0; channel < channels; channel++) {
        lowPass.process(levels, channel, channel + 1, channel);
        levels[channel] = Math.max(0, levels[channel]);
      }
    }
  }

  reset(): void {
    this.lowPass?.reset();
  }
}
