import type { ChainHeap } from '../../kernels/chain.ts';
import { BaseThresholds } from '../noise-reduction/base-thresholds.ts';
import { BAND_COUNT, FINE_BINS } from '../noise-reduction/fine-bands.ts';
import { LEAST_POWER, type FineSpectrum } from '../noise-reduction/fine-spectrum.ts';
import type { ThresholdRule } from '../noise-reduction/noise-reducer.ts';
import type { NoiseTracker } from '../noise-reduction/noise-tracker.ts';
import { FrameFit } from './frame-fit.ts';
import type { LiveDictionaries, LiveNoise } from './live-dictionaries.ts';
import { NoiseSelector } from './noise-selector.ts';

// These three are fitted by scripts/fit/noise-reduction.ts.
/** `scale` is the share of the base threshold that applies where all else is 1. */
export const WITH_TRACKER_FIT = { scale: 0.06, restart: 0.05, trackerWeight: 0.68 };
export const WITHOUT_TRACKER_FIT = { scale: 0.064, restart: 3.5, trackerWeight: 0 };
export const DICTIONARY_FIT = {
  /** How fast the threshold falls as the speech part's SNR rises, and the least that counts. */
  speechExponent: 0.8,
  leastSnr: 0.0025,
  /** The same for its rise with the recent SNR, which trims the fit's trailing edges. */
  recentExponent: 0.26,
  leastRecentSnr: 0.2,
  /** The smoothing of that SNR, per update of 8 ms. */
  recentRate: 0.1,
  /** How fast the threshold rises in bands that speech seldom fills. */
  occupancyExponent: 0.55,
};
/** Chosen: without the tracker, the noise is the fit's noise part, averaged over 2 s. */
const AVERAGING_RATE = 0.004;

/**
 * Fits each spectrum with a speech dictionary, a noise dictionary chosen by conic affinity, and the
 * tracker's estimate. A band's threshold falls as the speech part of that fit rises there.
 */
export class DictionaryNmf implements ThresholdRule {
  private readonly scales: Float64Array;
  private readonly selector: NoiseSelector;
  private readonly fit: FrameFit;
  private readonly base: BaseThresholds;
  private readonly fineSpeech: Float32Array;
  private readonly speech: Float32Array;
  private readonly recentSpeech = new Float64Array(BAND_COUNT);
  private readonly fittedNoise: Float32Array;
  private inUse: LiveNoise | undefined;
  private averaged = 0;

  constructor(
    private readonly heap: ChainHeap,
    dictionaries: LiveDictionaries,
    private readonly usesTracker: boolean,
  ) {
    const tuning = usesTracker ? WITH_TRACKER_FIT : WITHOUT_TRACKER_FIT;
    this.scales = dictionaries.occupancies.map(
      (occupancy) => tuning.scale / occupancy ** DICTIONARY_FIT.occupancyExponent,
    );
    this.selector = new NoiseSelector(heap, dictionaries);
    this.fit = new FrameFit(heap, dictionaries.speech, tuning);
    this.base = new BaseThresholds(heap);
    this.fineSpeech = heap.floats(FINE_BINS);
    this.speech = heap.floats(BAND_COUNT);
    this.fittedNoise = heap.floats(FINE_BINS);
  }

  get noiseDictionary(): string | undefined {
    return this.selector.selected?.name;
  }

  update(spectrum: FineSpectrum, tracker: NoiseTracker, thresholds: Float32Array): void {
    const { selector, fit, base, fineSpeech, speech, recentSpeech, scales } = this;
    const { speechExponent, leastSnr, recentExponent, leastRecentSnr, recentRate } = DICTIONARY_FIT;
    if (selector.hasChoice) selector.update(spectrum.magnitudes, tracker);
    if (selector.selected && selector.selected !== this.inUse) {
      this.inUse = selector.selected;
      fit.fadeTo(this.inUse.cells);
    }
    fit.process(spectrum.magnitudes, tracker.estimate);
    const magnitudes = fit.speech.byteOffset;
    this.heap.kernels.multiply(magnitudes, magnitudes, FINE_BINS, fineSpeech.byteOffset);
    base.pooling.process(fineSpeech, speech);

    if (!this.usesTracker) this.averageFittedNoise();
    base.update(
      spectrum.powers,
      this.usesTracker ? tracker.estimate : this.fittedNoise,
      thresholds,
    );
    for (let band = 0; band < BAND_COUNT; band++) {
      // The power is averaged, not the SNR, which is vast until the tracker has found a new noise.
      const power = fit.level ** 2 * speech[band];
      recentSpeech[band] += recentRate * (power - recentSpeech[band]);
      const recentSnr = recentSpeech[band] / base.noise[band] + leastRecentSnr;
      const snr = power / base.noise[band] + leastSnr;
      const rise = recentExponent * Math.log(recentSnr) - speechExponent * Math.log(snr);
      thresholds[band] *= scales[band] * Math.exp(rise);
    }
  }

  reset(): void {
    this.selector.reset();
    this.fit.reset();
    this.base.reset();
    this.recentSpeech.fill(0);
    this.inUse = undefined;
    this.averaged = 0;
  }

  private averageFittedNoise(): void {
    const { fit, fittedNoise } = this;
    const rate = Math.max(AVERAGING_RATE, 1 / ++this.averaged);
    for (let bin = 0; bin < FINE_BINS; bin++) {
      const power = (fit.level * fit.noise[bin]) ** 2 + LEAST_POWER;
      fittedNoise[bin] = (1 - rate) * fittedNoise[bin] + rate * power;
    }
  }
}
