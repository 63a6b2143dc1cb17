// BSS-eval's signal-to-distortion ratio for one source (Vincent, Gribonval and Févotte 2006).
import FFT from 'fft.js';
import { memoise } from '../base/memoise.ts';
import { energy } from '../dsp/levels.ts';
import { cappedRatioDb, UndefinedMeasure, type Prepared } from './measure.ts';

/** BSS-eval's length of the filter that counts as no distortion, at every sample rate. */
const TAPS = 512;
/** Chosen for speed. Correlating in blocks keeps the transform small, whatever the signal's length. */
const DFT_SIZE = 4096;
const BLOCK_SAMPLES = DFT_SIZE - TAPS;
/** Chosen: a white floor 130 dB down keeps the equations solvable for tones and other narrow sounds. */
const FLOOR = 1e-13;

const transformer = memoise(1, () => ({
  fft: new FFT(DFT_SIZE),
  block: new Float64Array(DFT_SIZE),
  spectrum: new Float64Array(2 * DFT_SIZE),
}));

/** Bins 0 … DFT_SIZE / 2, interleaved, of a zero-padded stretch. The array is reused. */
function spectrumOf(samples: Float32Array, start: number, count: number): Float64Array {
  const { fft, block, spectrum } = transformer();
  block.fill(0).set(samples.subarray(start, start + count));
  fft.realTransform(spectrum, block);
  return spectrum.subarray(0, DFT_SIZE + 2);
}

/** Σ x[n]·y[n + k] for k < TAPS, from the spectra of the blocks of x. */
function correlate(blocks: readonly Float64Array[], y: Float32Array): Float64Array {
  const { fft, spectrum } = transformer();
  const cross = new Float64Array(2 * DFT_SIZE);
  for (const [index, own] of blocks.entries()) {
    const other = spectrumOf(y, index * BLOCK_SAMPLES, DFT_SIZE);
    for (let at = 0; at < own.length; at += 2) {
      cross[at] += own[at] * other[at] + own[at + 1] * other[at + 1];
      cross[at + 1] += own[at] * other[at + 1] - own[at + 1] * other[at];
    }
  }
  fft.completeSpectrum(cross);
  fft.inverseTransform(spectrum, cross);
  return new Float64Array(TAPS).map((_, lag) => spectrum[2 * lag]);
}

/**
 * Levinson and Durbin's backward predictors of every order, one after another, each scaled to unit
 * error. They turn the delayed copies of the signal into an orthonormal basis.
 */
function orthonormalisers(autocorrelation: Float64Array): Float64Array {
  const rows = new Float64Array((TAPS * (TAPS + 1)) / 2);
  const predictor = new Float64Array(TAPS);
  predictor[0] = 1;
  let error = autocorrelation[0] * (1 + FLOOR);
  for (let order = 0, at = 0; order < TAPS && error > 0; order++) {
    const scale = 1 / Math.sqrt(error);
    for (let lag = 0; lag <= order; lag++) rows[at++] = scale * predictor[order - lag];
    if (order === TAPS - 1) break;

    let miss = 0;
    for (let i = 0; i <= order; i++) miss += predictor[i] * autocorrelation[order + 1 - i];
    const reflection = -miss / error;
    for (let low = 0, high = order + 1; low <= high; low++, high--) {
      const [first, second] = [predictor[low], predictor[high]];
      predictor[low] = first + reflection * second;
      predictor[high] = second + reflection * first;
    }
    error *= 1 - reflection * reflection;
  }
  return rows;
}

/** The target is the least-squares fit to y of x through any causal filter of 512 taps. */
export function prepareSdr(clean: Float32Array): Prepared {
  if (clean.length <= TAPS) throw new UndefinedMeasure(`It needs more than ${TAPS} samples.`);
  const blocks = Array.from({ length: Math.ceil(clean.length / BLOCK_SAMPLES) }, (_, index) =>
    spectrumOf(clean, index * BLOCK_SAMPLES, BLOCK_SAMPLES).slice(),
  );
  const rows = orthonormalisers(correlate(blocks, clean));
  return (degraded) => {
    const total = energy(degraded);
    if (total === 0) throw new UndefinedMeasure('The degraded signal is silent.');
    const correlation = correlate(blocks, degraded);
    // The fit is a projection, so its energy and the residual's add up to the whole.
    let fitted = 0;
    for (let order = 0, at = 0; order < TAPS; order++) {
      let coordinate = 0;
      for (let lag = 0; lag <= order; lag++) coordinate += rows[at++] * correlation[lag];
      fitted += coordinate * coordinate;
    }
    return cappedRatioDb(fitted, total - fitted);
  };
}
