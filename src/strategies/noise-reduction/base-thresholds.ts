import { Pooling } from '../../dsp/pooling.ts';
import type { ChainHeap } from '../../kernels/chain.ts';
import { BAND_COUNT, BAND_RESPONSES, FINE_BINS } from './fine-bands.ts';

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
  readonly noise: Float32Array;
  /** ln(1 + power / noise) in each band. */
  readonly levels: Float32Array;
  readonly pooling: Pooling;
  private readonly fineSpeech: Float32Array;
  private readonly speech: Float32Array;
  private readonly powers: Float32Array;
  private readonly terms: number;

  constructor(private readonly heap: ChainHeap) {
    this.noise = heap.floats(BAND_COUNT);
    this.levels = heap.floats(BAND_COUNT);
    this.pooling = new Pooling(heap, BAND_RESPONSES);
    this.fineSpeech = heap.floats(FINE_BINS);
    this.speech = heap.floats(BAND_COUNT);
    this.powers = heap.floats(BAND_COUNT);
    this.terms = heap.copy([BASE_FIT.overSubtraction, BASE_FIT.presentWeight]).byteOffset;
  }

  /** Takes the powers of the sound and of the noise in each fine bin. They lie in the heap. */
  update(finePowers: Float32Array, fineNoise: Float32Array, thresholds: Float32Array): void {
    const { noise, levels, pooling, fineSpeech, speech, powers } = this;
    const { leastSnr, powerExponent, speechExponent } = BASE_FIT;
    // prettier-ignore
    this.heap.kernels.estimateSpeech(finePowers.byteOffset, fineNoise.byteOffset, this.terms, fineSpeech.byteOffset);
    pooling.process(fineSpeech, speech);
    pooling.process(finePowers, powers);
    pooling.process(fineNoise, noise);
    for (let band = 0; band < BAND_COUNT; band++) {
      levels[band] = Math.log(1 + powers[band] / noise[band]);
      const evidence = Math.log(speech[band] / noise[band] + leastSnr);
      thresholds[band] =
        noise[band] * Math.exp(powerExponent * levels[band] - speechExponent * evidence);
    }
  }

  reset(): void {
    this.fineSpeech.fill(0);
  }
}
