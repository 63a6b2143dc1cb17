// Observers who hear one thing about a rendered sound, without any noise of their own.
import FFT from 'fft.js';
import { gainToDb, rms } from '../../src/dsp/levels.ts';
import { mean, sum } from '../../src/stats/statistics.ts';

const SIZE = 16_384;
const RATE_HZ = 16_000;
const BIN_HZ = RATE_HZ / SIZE;
const fft = new FFT(SIZE);

export function powersOf(samples: Float32Array): number[] {
  const [padded, bins] = [new Float64Array(SIZE), new Float64Array(2 * SIZE)];
  padded.set(samples);
  fft.realTransform(bins, padded);
  return Array.from({ length: SIZE / 2 }, (_, bin) => bins[2 * bin] ** 2 + bins[2 * bin + 1] ** 2);
}

export interface Heard {
  readonly levelDb: number;
  readonly powers: number[];
  /** The spectrum of the squared sound, which holds its modulations. */
  readonly beats: number[];
}

export function heardOf(samples: Float32Array): Heard {
  const level = rms(samples);
  const squares = samples.map((sample) => (sample / level) ** 2);
  return { levelDb: gainToDb(level), powers: powersOf(samples), beats: powersOf(squares) };
}

export function bandDb(powers: number[], lowHz: number, highHz: number): number {
  return (
    10 * Math.log10(sum(powers.slice(Math.round(lowHz / BIN_HZ), Math.round(highHz / BIN_HZ) + 1)))
  );
}

export function centroidHz({ powers }: Heard): number {
  return (BIN_HZ * sum(powers.map((power, bin) => power * bin))) / sum(powers);
}

/** The lowest and the highest component within 30 dB of the strongest. */
export function endsHz({ powers }: Heard): [number, number] {
  const least = Math.max(...powers) / 1000;
  const isPeak = (power: number, bin: number) =>
    power > least && powers.slice(Math.max(0, bin - 8), bin + 9).every((other) => other <= power);
  return [powers.findIndex(isPeak) * BIN_HZ, powers.findLastIndex(isPeak) * BIN_HZ];
}

/** The F0 whose first three harmonics hold the most modulation. */
export function envelopeF0Hz({ beats }: Heard): number {
  const candidates = Array.from({ length: 700 }, (_, at) => 90 + at / 10);
  const strengths = candidates.map((hz) =>
    sum([1, 2, 3].map((k) => beats[Math.round((k * hz) / BIN_HZ)])),
  );
  return candidates[strengths.indexOf(Math.max(...strengths))];
}

/** The levels of twelfth octaves from 400 to 4000 Hz, without their mean. */
export function profileOf({ powers }: Heard): number[] {
  const levels = Array.from({ length: 40 }, (_, at) =>
    bandDb(powers, 400 * 2 ** (at / 12), 400 * 2 ** ((at + 1) / 12)),
  );
  return levels.map((level) => level - mean(levels));
}

/** The place whose two rivals are the most alike. */
export function oddest(features: number[][]): number {
  const gaps = [0, 1, 2].map((at) => {
    const [a, b] = features.toSpliced(at, 1);
    return Math.hypot(...a.map((value, i) => value - b[i]));
  });
  return gaps.indexOf(Math.min(...gaps));
}

export interface HeardTrial {
  readonly odd: number;
  readonly sounds: Heard[];
}

/** The share right of the best of three rules: choose the highest value, the lowest, or the oddest. */
export function bestShare(trials: HeardTrial[], feature: (sound: Heard) => number): number {
  const choices = trials.map(({ sounds }) => {
    const values = sounds.map(feature);
    return [
      values.indexOf(Math.max(...values)),
      values.indexOf(Math.min(...values)),
      oddest(values.map((value) => [value])),
    ];
  });
  return Math.max(
    ...[0, 1, 2].map((rule) =>
      mean(trials.map(({ odd }, at) => Number(choices[at][rule] === odd))),
    ),
  );
}
