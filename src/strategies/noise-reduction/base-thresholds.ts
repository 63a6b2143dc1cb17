import { BAND_COUNT, FINE_BINS, poolPowers } from './fine-bands.ts';

/** Fitted by scripts/fit/noise-reduction.ts. */
export const BASE_FIT = {
  /** The weight of the present against the last estimate, and the noise's over-subtraction. */
  presentWeight: 0.17,
  overSubtraction: 1.5,
  /** How fast the threshold falls as the speech estimate rises, and the least SNR that counts. */
  speechExponent: 0.1,
  leastSnr: 0.0005,
  /** How fast it rises with the fine spectrum's power. That lags the frame's, so this favours onsets. */
  powerExponent: 0.44,
};

/**
 * The thresholds that both strategies start from, made of each band's own sound and noise alone.
 * The speech in each fine bin is a decision-directed Wiener estimate, after Ephraim and Malah.
 */
export class BaseThresholds {
  /** The noise's power in each band. */
  readonly noise = new Float64Array(BAND_COUNT);
  /** ln(1 + power / noise) in each band. */
  readonly levels = new Float64Array(BAND_COUNT);
  private readonly speechMagnitudes = new Float32Array(FINE_BINS);
  private readonly speech = new Float64Array(BAND_COUNT);
  private readonly powers = new Float64Array(BAND_COUNT);

  update(spectrum: Float32Array, noiseMagnitudes: Float32Array, thresholds: Float64Array): void {
    const { noise, levels, speech, powers } = this;
    const { leastSnr, powerExponent, speechExponent } = BASE_FIT;
    this.estimateSpeech(spectrum, noiseMagnitudes);
    poolPowers(this.speechMagnitudes, speech);
    poolPowers(spectrum, powers);
    poolPowers(noiseMagnitudes, noise);
    for (let band = 0; band < BAND_COUNT; band++) {
      levels[band] = Math.log(1 + powers[band] / noise[band]);
      const evidence = Math.log(speech[band] / noise[band] + leastSnr);
      thresholds[band] =
        noise[band] * Math.exp(powerExponent * levels[band] - speechExponent * evidence);
    }
  }

  reset(): void {
    this.speechMagnitudes.fill(0);
  }

  private estimateSpeech(spectrum: Float32Array, noiseMagnitudes: Float32Array): void {
    const { speechMagnitudes } = this;
    const { overSubtraction, presentWeight } = BASE_FIT;
    for (let bin = 0; bin < FINE_BINS; bin++) {
      const noise = noiseMagnitudes[bin] ** 2;
      const excess = Math.max(0, spectrum[bin] ** 2 - overSubtraction * noise);
      const expected = (1 - presentWeight) * speechMagnitudes[bin] ** 2 + presentWeight * excess;
      speechMagnitudes[bin] = (spectrum[bin] * expected) / (expected + noise);
    }
  }
}
