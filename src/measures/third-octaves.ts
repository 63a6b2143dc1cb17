// The front end that STOI and ESTOI share (Taal et al. 2011). Every constant is the authors'.
import { memoise } from '../base/memoise.ts';
import { resample, type FilterDesign } from '../dsp/resampler.ts';
import { bandPowersOf } from './band-powers.ts';
import { frameEnergies, hanning } from './frames.ts';
import { UndefinedMeasure } from './measure.ts';

const RATE_HZ = 10_000;
/** Octave's `resample`, as pystoi has it. */
const RESAMPLING: FilterDesign = { halfWidth: 1040 / 28.714, beta: 5.65326 };
const HOP_SAMPLES = 128;
const WINDOW = hanning(2 * HOP_SAMPLES);
const DFT_SIZE = 512;
/** Frames this far below the clean signal's loudest are pauses. */
const PAUSE_DB = 40;
/** The bins nearest to the edges of third octaves centred on 150·2^(j/3) Hz. */
const EDGE_BINS = [7, 9, 11, 14, 17, 22, 27, 34, 43, 55, 69, 87, 109, 138, 174, 219];

export const BAND_COUNT = EDGE_BINS.length - 1;
export const SEGMENT_FRAMES = 30;

/** Amplitudes as `[frame × band]`, without the frames in which the clean speech pauses. */
export type Bands = Float64Array;

const analysis = memoise(1, () =>
  bandPowersOf(
    WINDOW.length,
    HOP_SAMPLES,
    DFT_SIZE,
    EDGE_BINS.slice(0, -1).map((firstBin, band) => ({
      firstBin,
      weights: Array.from({ length: EDGE_BINS[band + 1] - firstBin }, () => 1),
    })),
  ),
);

function speechFrames(clean: Float32Array): number[] {
  const frames = Math.max(0, Math.ceil((clean.length - WINDOW.length) / HOP_SAMPLES));
  const energies = frameEnergies(clean, WINDOW, HOP_SAMPLES, frames);
  const least = energies.reduce((most, value) => Math.max(most, value), 0) / 10 ** (PAUSE_DB / 10);
  return [...energies.keys()].filter((frame) => energies[frame] > least);
}

function bandsOf(samples: Float32Array, kept: readonly number[]): Bands {
  const joined = new Float32Array((kept.length + 1) * HOP_SAMPLES);
  for (let frame = 0; frame < kept.length; frame++) {
    const from = kept[frame] * HOP_SAMPLES;
    const to = frame * HOP_SAMPLES;
    for (let n = 0; n < WINDOW.length; n++) joined[to + n] += WINDOW[n] * samples[from + n];
  }
  const bands = analysis()(joined, kept.length - 1);
  for (let at = 0; at < bands.length; at++) bands[at] = Math.sqrt(bands[at]);
  return bands;
}

/** The clean signal's bands, and the same analysis for a degraded one. */
export function prepareThirdOctaves(
  clean: Float32Array,
  rateHz: number,
): { clean: Bands; of(degraded: Float32Array): Bands } {
  const resampled = resample(clean, rateHz, RATE_HZ, RESAMPLING);
  const kept = speechFrames(resampled);
  if (kept.length <= SEGMENT_FRAMES) {
    throw new UndefinedMeasure('It needs at least 0.41 s of speech, not counting pauses.');
  }
  return {
    clean: bandsOf(resampled, kept),
    of: (degraded) => bandsOf(resample(degraded, rateHz, RATE_HZ, RESAMPLING), kept),
  };
}

/** Segments start at every frame. */
export function segmentCountOf(bands: Bands): number {
  return bands.length / BAND_COUNT - SEGMENT_FRAMES + 1;
}
