// What the network reads, as in training/features.py. All of it is ratios, so the level does not matter.
import type { Frame } from '../../implant/frame.ts';
import type { ChainHeap } from '../../kernels/chain.ts';
import { BAND_COUNT } from '../noise-reduction/fine-bands.ts';
import { FineSpectrum } from '../noise-reduction/fine-spectrum.ts';
import { BAND_FEATURES, BIN_FEATURES, BINS, STEP_FRAMES } from './shape.ts';

const FIRST_BIN = 2;
const LEVEL_DECAY = Math.exp(-1 / 250);
const MEAN_DECAY = Math.exp(-1 / 190);
/** Powers count from this share of the running level. */
const FLOOR = 1e-6;
const LOG_SCALE = 0.3;
const LOG_CENTRE = -3;
/** Chosen: a new scene is 50 dB under the level for 1.5 s, or 50 dB over a level that is 0.1 s old. */
const FAINT_SHARE = 1e-5;
const MOST_FAINT_STEPS = 190;
const LOUD_RATIO = 1e5;
const SETTLED_WEIGHT = 12;
/** The cosine and the sine of 0 to 3 quarter turns. */
const QUARTER_COSINES = [1, 0, -1, 0];
const QUARTER_SINES = [0, 1, 0, -1];

export class Features {
  /** The squared envelopes of the step's frames, as `[frame × band]`. Fill them before `update`. */
  readonly powers = new Float32Array(STEP_FRAMES * BAND_COUNT);
  private readonly spectrum: FineSpectrum;
  /** Each bin's phase in the last step, as a cosine and a sine. */
  private readonly phases = new Float64Array(2 * BINS);
  private readonly binMeans = new Float64Array(BINS);
  private readonly bandMeans = new Float64Array(BAND_COUNT);
  private level = 0;
  /** The summed weights of the steps so far, in the level and in the means. */
  private levelWeight = 0;
  private meanWeight = 0;
  private faintSteps = 0;

  constructor(
    heap: ChainHeap,
    private readonly bins: Float32Array,
    private readonly bands: Float32Array,
  ) {
    this.spectrum = new FineSpectrum(heap);
  }

  /**
   * Writes the features of the step that ends with `frame`. In digital silence no time passes. At a
   * new scene, such as a long mute or its end, the past would mislead, so it is forgotten.
   */
  update(frame: Frame): 'silent' | 'sound' | 'new-scene' {
    const { powers, level } = this;
    let power = 0;
    for (let n = 0; n < powers.length; n++) power += powers[n] / powers.length;
    if (power === 0) return 'silent';

    this.faintSteps = power < FAINT_SHARE * level ? this.faintSteps + 1 : 0;
    const isLoud = this.levelWeight > SETTLED_WEIGHT && power > LOUD_RATIO * level;
    const isNew = isLoud || this.faintSteps > MOST_FAINT_STEPS;
    if (isNew) this.reset();

    this.levelWeight = LEVEL_DECAY * this.levelWeight + 1;
    this.meanWeight = MEAN_DECAY * this.meanWeight + 1;
    this.level += (power - this.level) / this.levelWeight;
    this.describeBands();
    this.spectrum.measure(frame);
    this.describeBins();
    return isNew ? 'new-scene' : 'sound';
  }

  /** Writes how far each band's power lies above its running mean. */
  measureRises(powers: Float32Array, rises: Float64Array): void {
    const { level, bandMeans } = this;
    for (let band = 0; band < BAND_COUNT; band++)
      rises[band] = LOG_SCALE * (Math.log(powers[band] / level + FLOOR) - bandMeans[band]);
  }

  reset(): void {
    this.phases.fill(0);
    this.binMeans.fill(0);
    this.bandMeans.fill(0);
    this.level = this.levelWeight = this.meanWeight = this.faintSteps = 0;
  }

  private describeBands(): void {
    const { powers, bands, bandMeans, level } = this;
    for (let band = 0, at = 0; band < BAND_COUNT; band++, at += BAND_FEATURES) {
      let sum = 0;
      for (let frame = 0; frame < STEP_FRAMES; frame++)
        sum += bands[at + frame] = Math.log(powers[frame * BAND_COUNT + band] / level + FLOOR);
      const mean = (bandMeans[band] += (sum / STEP_FRAMES - bandMeans[band]) / this.meanWeight);
      for (let frame = 0; frame < STEP_FRAMES; frame++)
        bands[at + frame] = LOG_SCALE * (bands[at + frame] - mean);
      bands[at + STEP_FRAMES] = LOG_SCALE * (mean - LOG_CENTRE);
    }
  }

  /**
   * A phase's advance since the last step gives a harmonic's exact frequency, and its lead on the bin
   * below gives a click's time. At a bin's centre the advance is a quarter turn a bin, which is taken off.
   */
  private describeBins(): void {
    const { bins, binMeans, phases, level } = this;
    const { real, imaginary, powers } = this.spectrum;
    let belowRe = 0;
    let belowIm = 0;
    for (let n = -1, bin = FIRST_BIN - 1; n < BINS; n++, bin++) {
      const power = powers[bin] + FLOOR * level;
      const re = real[bin] / Math.sqrt(power);
      const im = imaginary[bin] / Math.sqrt(power);
      if (n >= 0) {
        const at = n * BIN_FEATURES;
        const log = Math.log(power / level);
        const mean = (binMeans[n] += (log - binMeans[n]) / this.meanWeight);
        const advanceRe = re * phases[2 * n] + im * phases[2 * n + 1];
        const advanceIm = im * phases[2 * n] - re * phases[2 * n + 1];
        bins[at] = LOG_SCALE * (log - mean);
        bins[at + 1] = LOG_SCALE * (log - LOG_CENTRE);
        bins[at + 2] = advanceRe * QUARTER_COSINES[bin % 4] + advanceIm * QUARTER_SINES[bin % 4];
        bins[at + 3] = advanceIm * QUARTER_COSINES[bin % 4] - advanceRe * QUARTER_SINES[bin % 4];
        bins[at + 4] = re * belowRe + im * belowIm;
        bins[at + 5] = im * belowRe - re * belowIm;
        phases[2 * n] = re;
        phases[2 * n + 1] = im;
      }
      belowRe = re;
      belowIm = im;
    }
  }
}
