import { Pooling, type Response } from '../../dsp/pooling.ts';
import { Analyser } from '../../implant/analyser.ts';
import { bandsBetween } from '../../implant/band-layout.ts';
import { bandsOf, hopSamplesOf, MOST_CHANNELS } from '../../implant/bands.ts';
import type { EnhancerContext } from '../../implant/enhancer.ts';
import type { Frame } from '../../implant/frame.ts';
import type { ChainHeap } from '../../kernels/chain.ts';
import { BAND_COUNT } from './fine-bands.ts';

const FIXED_ANALYSIS = {
  analysis: 'fft',
  channels: BAND_COUNT,
  preEmphasis: true,
  agc: false,
  envelope: 'power-sum',
} as const;

/** For each channel, the bands that it overlaps and its share of each. One beyond them all follows the nearest. */
function overlapsOf(edgesHz: readonly number[]): Response[] {
  const bands = bandsOf(BAND_COUNT);
  return bandsBetween(edgesHz).map((channel) => {
    const shares = bands.map(
      ({ lowHz, highHz }) =>
        (Math.min(highHz, channel.highHz) - Math.max(lowHz, channel.lowHz)) / (highHz - lowHz),
    );
    const first = shares.findIndex((share) => share > 0);
    return first < 0
      ? { first: channel.lowHz < bands[0].lowHz ? 0 : BAND_COUNT - 1, weights: [1] }
      : { first, weights: shares.filter((share) => share > 0) };
  });
}

/**
 * Carries gains that were decided in ACE's 22 bands over to the channels of any analysis: a channel
 * loses the share of power that its bands lose. For each frame, `admit` it, `measure`, set `gains`, and `apply`.
 *
 * The powers come from an analyser with fixed settings, so whatever decides the gains need not know
 * of channels, AGC or envelope method.
 */
export class BandGains {
  /** Each band's squared envelope in the very frame, after pre-emphasis. */
  readonly powers: Float32Array;
  /** Each band's gain in amplitude. */
  readonly gains: Float32Array;
  private readonly heap: ChainHeap;
  private readonly hopSamples: number;
  private readonly analyser: Analyser;
  private readonly channels: number;
  private readonly pointers: Readonly<
    Record<'bands' | 'powers' | 'gains' | 'overlaps' | 'work', number>
  >;

  /** `rate` is the frame rate at which it measures. */
  constructor({ heap, settings, bandEdgesHz }: EnhancerContext, rate = settings.rate) {
    this.heap = heap;
    this.channels = settings.channels;
    this.powers = heap.floats(BAND_COUNT);
    this.gains = heap.floats(BAND_COUNT);
    this.hopSamples = hopSamplesOf(settings.rate);
    this.analyser = new Analyser(
      heap,
      { ...settings, ...FIXED_ANALYSIS, rate },
      1,
      this.hopSamples,
    );
    this.pointers = {
      bands: this.frame.envelopesPointer,
      powers: this.powers.byteOffset,
      gains: this.gains.byteOffset,
      overlaps: new Pooling(heap, overlapsOf(bandEdgesHz)).plan,
      work: heap.floats(3 * MOST_CHANNELS).byteOffset,
    };
  }

  /** The frame that was measured last. */
  get frame(): Frame {
    return this.analyser.frame;
  }

  admit({ samples, end }: Frame): void {
    const { hopSamples } = this;
    const { source } = this.analyser;
    source.reserve(hopSamples);
    const { samples: copy, end: at } = source;
    for (let n = 0; n < hopSamples; n++) copy[at + n] = samples[end - hopSamples + n];
    source.end += hopSamples;
  }

  /** Fills `powers` from its next frame, or returns false if that has not all come. */
  measure(): boolean {
    if (!this.analyser.nextFrame()) return false;
    const { bands, powers } = this.pointers;
    this.heap.kernels.multiply(bands, bands, BAND_COUNT, powers);
    return true;
  }

  apply(frame: Frame): void {
    const { powers, gains, overlaps, work } = this.pointers;
    // prettier-ignore
    this.heap.kernels.attenuate(powers, gains, BAND_COUNT, overlaps, this.channels, work, frame.envelopesPointer);
  }

  reset(): void {
    this.analyser.reset();
  }
}
