import FFT from 'fft.js';

/** Every dictionary describes sound at this rate, on a spectrum of this size. */
export const DICTIONARY_RATE_HZ = 16_000;
export const FFT_SAMPLES = 512;
export const BIN_COUNT = FFT_SAMPLES / 2 + 1;

/** How sound becomes magnitude spectra. Atoms mean nothing under any analysis but their own. */
export interface Analysis {
  readonly rateHz: number;
  readonly fftSamples: number;
  /** The window rises as half of one Hann window and falls as half of another. */
  readonly riseSamples: number;
  readonly fallSamples: number;
  readonly hopSamples: number;
}

export type AnalysisName = 'causal' | 'paper';

const SPECTRUM = { rateHz: DICTIONARY_RATE_HZ, fftSamples: FFT_SAMPLES };

export const ANALYSES: Readonly<Record<AnalysisName, Analysis>> = {
  /** The default. It peaks where ACE's window does, so it resolves harmonics and adds no delay. */
  causal: { ...SPECTRUM, riseSamples: 448, fallSamples: 64, hopSamples: 128 },
  /** 25 ms every 10 ms. The conic-affinity paper does not name its window; this is Hann's. */
  paper: { ...SPECTRUM, riseSamples: 200, fallSamples: 200, hopSamples: 160 },
};

/** The window, oldest sample first. It sums to 2, so a sine of amplitude A peaks at about A. */
export function windowOf({ riseSamples, fallSamples }: Analysis): Float64Array {
  const length = riseSamples + fallSamples;
  return Float64Array.from({ length }, (_, n) => {
    const height = n < riseSamples ? (n + 0.5) / riseSamples : (length - n - 0.5) / fallSamples;
    return (Math.sin((Math.PI / 2) * height) ** 2 * 4) / length;
  });
}

/** One frame's spectrum at a time, in the double precision that training and resynthesis use. */
export class FrameSpectrum {
  /** Real and imaginary parts in turn. Only the first `BIN_COUNT` pairs are valid. */
  readonly bins = new Float64Array(2 * FFT_SAMPLES);
  readonly window: Float64Array;
  private readonly fft = new FFT(FFT_SAMPLES);
  private readonly windowed = new Float64Array(FFT_SAMPLES);

  constructor(analysis: Analysis) {
    this.window = windowOf(analysis);
  }

  /** Writes `BIN_COUNT` magnitudes of the frame that ends with `samples[end − 1]`. Beyond `samples` lie zeros. */
  process(samples: Float32Array, end: number, magnitudes: Float32Array): void {
    const { bins, window, windowed } = this;
    const start = end - window.length;
    const first = Math.max(0, -start);
    const last = Math.min(window.length, samples.length - start);
    if (last - first < window.length) windowed.fill(0);
    for (let n = first; n < last; n++) windowed[n] = window[n] * samples[start + n];
    this.fft.realTransform(bins, windowed);
    for (let bin = 0; bin < BIN_COUNT; bin++) {
      magnitudes[bin] = Math.sqrt(bins[2 * bin] ** 2 + bins[2 * bin + 1] ** 2);
    }
  }
}
