// A head's measured responses, and its response towards any direction.
import FFT from 'fft.js';
import { InputError } from '../../base/errors.ts';
import { convolve } from '../../dsp/convolution.ts';
import { peak } from '../../dsp/levels.ts';
import { equaliserOf } from './equaliser.ts';
import { directionOf, wrappedDeg, type Vector } from './room.ts';
import { speechGainOf } from './speech-gain.ts';

/** Left, then right. */
export type EarPair = readonly [Float32Array, Float32Array];

export function forEachEar(make: (ear: number) => Float32Array): EarPair {
  return [make(0), make(1)];
}

export interface Measurement {
  /** Positive to the right. */
  readonly azimuthDeg: number;
  readonly elevationDeg: number;
  readonly ears: EarPair;
  /** Samples of delay that were taken out of each ear's response. */
  readonly delays?: readonly [number, number];
}

/** By frequency, from 0 Hz to half the head's rate. */
export interface DiffuseField {
  /** At either ear. */
  readonly powers: Float64Array;
  /** The real part of the interaural coherence. */
  readonly coherences: Float64Array;
}

/** What is kept before the first sound, as room for the ringing of a change of rate. */
export const LEAD_SECONDS = 0.001;
/** Chosen: a response starts where it first comes within 20 dB of its peak. */
const ONSET_SHARE = 0.1;
/** Chosen: later sound in a head's response is the measuring room's. */
const MOST_SECONDS = 0.02;
/** Chosen: measurements this near to the height of the ears count as level with them. */
const LEVEL_DEG = 2.5;
/** Chosen: across a wider gap, interpolation would invent a response. */
const WIDEST_GAP_DEG = 30;
/** Across that gap, an ear's delay changes by less than this. */
const MOST_LAG_SECONDS = 0.0004;
const SINC_REACH = 16;
/** Chosen: how many evenly spread directions stand for a diffuse field. */
const FIELD_DIRECTIONS = 200;

export function onsetOf(ears: readonly Float32Array[]): number {
  const least = ONSET_SHARE * Math.max(...ears.map((samples) => peak(samples)));
  const onsets = ears.map((samples) => samples.findIndex((value) => Math.abs(value) >= least));
  return Math.min(...onsets.filter((onset) => onset >= 0));
}

/** Adds `source` to `sink`, later by `delay` samples, which may be negative or a fraction. */
export function addDelayed(
  sink: Float32Array,
  source: Float32Array,
  delay: number,
  gain = 1,
): void {
  const reach = Number.isInteger(delay) ? 0 : SINC_REACH;
  for (let shift = Math.ceil(delay - reach); shift <= delay + reach; shift++) {
    const angle = Math.PI * (shift - delay);
    const weight =
      angle === 0 ? gain : (gain * Math.sin(angle) * Math.cos(angle / (2 * reach)) ** 2) / angle;
    const end = Math.min(source.length, sink.length - shift);
    for (let n = Math.max(0, -shift); n < end; n++) sink[n + shift] += weight * source[n];
  }
}

/** How many samples `second` comes after `first`, up to `reach` each way. */
function lagBetween(first: Float32Array, second: Float32Array, reach: number): number {
  const sums = Array.from({ length: 2 * reach + 1 }, (_, at) =>
    first.reduce((sum, value, n) => sum + value * (second[n + at - reach] ?? 0), 0),
  );
  return sums.indexOf(Math.max(...sums)) - reach;
}

/** Its responses lose their common delay, and are scaled so that speech from ahead keeps its level. */
export class Head {
  readonly taps: number;
  /** When sound from ahead arrives. */
  readonly delaySamples: number;
  private readonly directions: readonly Vector[];
  private readonly shift: number;
  private readonly gain: number = 1;
  private field: DiffuseField | undefined;
  private flat: Head | undefined;

  constructor(
    private readonly measurements: readonly Measurement[],
    readonly rateHz: number,
    private readonly filter?: Float32Array,
  ) {
    let [onset, longest] = [Infinity, 0];
    for (const { ears, delays = [0] } of measurements) {
      onset = Math.min(onset, onsetOf(ears) + Math.min(...delays));
      longest = Math.max(longest, ears[0].length + Math.max(...delays));
    }
    this.shift = Math.round(LEAD_SECONDS * rateHz) - Math.round(onset);
    this.taps = Math.ceil(Math.min(longest + this.shift, MOST_SECONDS * rateHz));
    this.directions = measurements.map((each) => directionOf(each.azimuthDeg, each.elevationDeg));
    const ahead = this.nearest(directionOf(0));
    this.delaySamples = onsetOf(ahead);
    this.gain = 1 / speechGainOf(ahead, rateHz);
  }

  /** The same head through one filter for both ears, so that sound from ahead keeps its spectrum. */
  get equalised(): Head {
    const { measurements, rateHz } = this;
    return (this.flat ??= new Head(
      measurements,
      rateHz,
      equaliserOf(this.nearest(directionOf(0)), rateHz),
    ));
  }

  /** The measurement that is nearest to a direction, which need not be a unit vector. */
  nearest([x, y, z]: Vector): EarPair {
    const { directions } = this;
    let [best, most] = [0, -Infinity];
    for (let at = 0; at < directions.length; at++) {
      const closeness = directions[at][0] * x + directions[at][1] * y + directions[at][2] * z;
      if (closeness > most) [best, most] = [at, closeness];
    }
    return this.earsOf(this.measurements[best]);
  }

  /** Between two measurements, the delay and the shape are interpolated apart, which avoids a comb filter. */
  towards(azimuthDeg: number): EarPair {
    const level = this.measurements
      .filter(({ elevationDeg }) => Math.abs(elevationDeg) <= LEVEL_DEG)
      .map((each) => ({ ...each, offDeg: wrappedDeg(each.azimuthDeg - azimuthDeg) }))
      .toSorted((a, b) => Math.abs(a.offDeg) - Math.abs(b.offDeg));
    const near = level.at(0);
    if (near && Math.abs(near.offDeg) < 0.01) return this.earsOf(near);
    const far = near && level.find(({ offDeg }) => offDeg * near.offDeg < 0);
    if (!far || Math.abs(far.offDeg - near.offDeg) > WIDEST_GAP_DEG + 0.01)
      throw new InputError(
        `The head has no measurements around ${azimuthDeg}° in the horizontal plane. Use another azimuth, or another SOFA file.`,
      );
    const share = near.offDeg / (near.offDeg - far.offDeg);
    const [first, second] = [this.earsOf(near), this.earsOf(far)];
    return forEachEar((ear) => {
      const lag = lagBetween(first[ear], second[ear], Math.round(MOST_LAG_SECONDS * this.rateHz));
      const samples = new Float32Array(this.taps);
      addDelayed(samples, first[ear], share * lag, 1 - share);
      addDelayed(samples, second[ear], (share - 1) * lag, share);
      return samples;
    });
  }

  /** Sound from all sides, as strong in all as one source at 1 m. */
  get diffuseField(): DiffuseField {
    if (this.field) return this.field;
    const size = 2 ** Math.ceil(Math.log2(this.taps));
    const fft = new FFT(size);
    const padded = new Float64Array(size);
    const [left, right] = [new Float64Array(2 * size), new Float64Array(2 * size)];
    const powers = new Float64Array(size / 2 + 1);
    const crossed = new Float64Array(size / 2 + 1);
    for (let index = 0; index < FIELD_DIRECTIONS; index++) {
      // A Fibonacci lattice, which steps by the golden angle.
      const elevationDeg = (Math.asin((2 * index + 1) / FIELD_DIRECTIONS - 1) * 180) / Math.PI;
      const ears = this.nearest(directionOf(137.508 * index, elevationDeg));
      for (const [ear, spectrum] of [left, right].entries()) {
        padded.set(ears[ear]);
        fft.realTransform(spectrum, padded);
      }
      for (let bin = 0, re = 0, im = 1; bin < powers.length; bin++, re += 2, im += 2) {
        powers[bin] += (left[re] ** 2 + left[im] ** 2 + right[re] ** 2 + right[im] ** 2) / 2;
        crossed[bin] += left[re] * right[re] + left[im] * right[im];
      }
    }
    return (this.field = {
      powers: powers.map((sum) => sum / FIELD_DIRECTIONS),
      coherences: crossed.map((sum, bin) => sum / powers[bin] || 0),
    });
  }

  private earsOf({ ears, delays = [0, 0] }: Measurement): EarPair {
    const heard = this.filter ? convolve(this.filter, ears) : ears;
    return forEachEar((ear) => {
      const samples = new Float32Array(this.taps);
      addDelayed(samples, heard[ear], this.shift + delays[ear], this.gain);
      return samples;
    });
  }
}
