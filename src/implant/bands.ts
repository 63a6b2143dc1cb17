export const WINDOW_SAMPLES = 128;
/** ACE's window: the periodic Hann window. */
export const WINDOW: readonly number[] = Array.from(
  { length: WINDOW_SAMPLES },
  (_, n) => Math.sin((Math.PI * n) / WINDOW_SAMPLES) ** 2,
);

/** The rate at which the implant's processor runs. The vocoder runs at a multiple of it. */
export const PROCESSOR_RATE_HZ = 16_000;
export const BIN_WIDTH_HZ = PROCESSOR_RATE_HZ / WINDOW_SAMPLES;
export const ELECTRODE_COUNT = 22;
/** Chosen: what the filter bank can analyse. The FFT stops at one band an electrode. */
export const MOST_CHANNELS = 64;

const FIRST_BIN = 2;

/** The bins in each band, for 1 to 22 channels: the Nucleus ACE allocation. */
// prettier-ignore
const BAND_WIDTHS: readonly (readonly number[])[] = [
  [62],
  [7, 55],
  [7, 15, 40],
  [7, 8, 16, 31],
  [3, 4, 8, 16, 31],
  [3, 4, 6, 9, 15, 25],
  [3, 4, 4, 6, 9, 14, 22],
  [2, 2, 3, 4, 6, 9, 14, 22],
  [2, 2, 3, 3, 5, 7, 9, 13, 18],
  [2, 2, 3, 3, 4, 5, 7, 9, 12, 15],
  [1, 2, 2, 2, 3, 4, 5, 7, 9, 12, 15],
  [1, 2, 2, 2, 2, 3, 4, 5, 7, 9, 11, 14],
  [1, 2, 2, 2, 2, 3, 3, 4, 5, 7, 8, 10, 13],
  [1, 2, 2, 2, 2, 2, 3, 3, 4, 5, 6, 8, 9, 13],
  [1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 5, 6, 8, 9, 13],
  [1, 1, 1, 2, 2, 2, 2, 2, 3, 4, 4, 5, 6, 7, 9, 11],
  [1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 9],
  [1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 9],
  [1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 9],
  [1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 8],
  [1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 4, 5, 6, 6, 7, 8],
  [1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8],
];

/** One channel's share of the spectrum: bins `firstBin ≤ k < firstBin + width`. */
export interface Band {
  readonly firstBin: number;
  readonly width: number;
  readonly lowHz: number;
  readonly centreHz: number;
  readonly highHz: number;
}

/** The FFT's bands, lowest first. */
export function bandsOf(channels: number): Band[] {
  let nextBin = FIRST_BIN;
  return BAND_WIDTHS[channels - 1].map((width) => {
    const firstBin = nextBin;
    nextBin += width;
    const lowHz = (firstBin - 0.5) * BIN_WIDTH_HZ;
    const highHz = lowHz + width * BIN_WIDTH_HZ;
    return { firstBin, width, lowHz, centreHz: (lowHz + highHz) / 2, highHz };
  });
}

/** Their `channels + 1` edges, lowest first. */
export function bandEdgesHz(channels: number): number[] {
  const bands = bandsOf(channels);
  return [bands[0].lowHz, ...bands.map((band) => band.highHz)];
}

/** Channel 0, the lowest band, drives the most apical electrode: 22, or the last of an array of more. */
export function electrodeOf(channel: number, channels: number): number {
  return Math.max(ELECTRODE_COUNT, channels) - channel;
}

export function hopSamplesOf(rate: number): number {
  return Math.ceil(PROCESSOR_RATE_HZ / rate);
}

/** The frame rate that a whole-number hop gives, at or just below the `rate` setting. */
export function frameRateHzOf(rate: number): number {
  return PROCESSOR_RATE_HZ / hopSamplesOf(rate);
}
