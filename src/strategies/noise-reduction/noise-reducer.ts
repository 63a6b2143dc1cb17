import { dbToGain } from '../../dsp/levels.ts';
import type { Frame } from '../../implant/frame.ts';
import { hopSamplesOf } from '../../implant/bands.ts';
import type { Enhancer, EnhancerContext } from '../../implant/enhancer.ts';
import type { ChainHeap } from '../../kernels/chain.ts';
import { ANALYSES } from '../../nmf/analysis.ts';
import { BandGains } from './band-gains.ts';
import { BAND_COUNT } from './fine-bands.ts';
import { FineSpectrum } from './fine-spectrum.ts';
import { NoiseTracker } from './noise-tracker.ts';

/** Chosen: a lower floor gains under 0.1 dB, and would leave nothing of the surroundings. */
const LEAST_GAIN = dbToGain(-30);

/** All that sets one noise-reducing strategy apart from another: how it tells where speech is. */
export interface ThresholdRule {
  /** Writes each band's threshold, given a fine spectrum that is not silent. It must not allocate. */
  update(spectrum: FineSpectrum, tracker: NoiseTracker, thresholds: Float32Array): void;
  reset(): void;
}

/**
 * Noise reduction without delay. Every 8 ms, whatever the frame rate, a fine spectrum that ends
 * with the frame updates the noise tracker, and the rule sets each band's threshold anew.
 */
export class NoiseReducer implements Enhancer {
  readonly latencyFrames = 0;
  private readonly hopSamples: number;
  private readonly heap: ChainHeap;
  private readonly spectrum: FineSpectrum;
  private readonly tracker: NoiseTracker;
  /** In squared envelope units. */
  private readonly thresholds: Float32Array;
  private readonly bands: BandGains;
  private readonly pointers: Readonly<
    Record<'powers' | 'thresholds' | 'leastGain' | 'gains', number>
  >;
  private samplesSinceUpdate = 0;

  constructor(
    context: EnhancerContext,
    private readonly rule: ThresholdRule,
  ) {
    this.hopSamples = hopSamplesOf(context.settings.rate);
    const heap = (this.heap = context.heap);
    this.spectrum = new FineSpectrum(heap);
    this.tracker = new NoiseTracker(heap);
    this.thresholds = heap.floats(BAND_COUNT);
    this.bands = new BandGains(context);
    this.pointers = {
      powers: this.bands.powers.byteOffset,
      thresholds: this.thresholds.byteOffset,
      leastGain: heap.copy([LEAST_GAIN]).byteOffset,
      gains: this.bands.gains.byteOffset,
    };
  }

  process(frame: Frame): void {
    this.samplesSinceUpdate += this.hopSamples;
    if (this.samplesSinceUpdate >= ANALYSES.causal.hopSamples) {
      this.samplesSinceUpdate -= ANALYSES.causal.hopSamples;
      this.update(frame);
    }
    this.bands.admit(frame);
    this.bands.measure();
    this.decideGains();
    this.bands.apply(frame);
  }

  reset(): void {
    this.tracker.reset();
    this.rule.reset();
    this.bands.reset();
    this.thresholds.fill(0);
    this.samplesSinceUpdate = 0;
  }

  /**
   * A band of power P and threshold T gets the gain (P / (P + T))⁸, above a floor. P is measured in
   * the very frame, so the gain is not late for onsets.
   */
  private decideGains(): void {
    const { powers, thresholds, leastGain, gains } = this.pointers;
    this.heap.kernels.thresholdGains(powers, thresholds, BAND_COUNT, leastGain, gains);
  }

  private update(frame: Frame): void {
    const { spectrum, tracker } = this;
    spectrum.measure(frame);
    const presence = tracker.update(spectrum.powers, frame);
    // Through silence the thresholds wait for the sound's return. A faint sound may be speech.
    if (presence === 'faint') this.thresholds.fill(0);
    else if (presence !== 'silent') this.rule.update(spectrum, tracker, this.thresholds);
  }
}
