// How late a degraded signal is. Band envelopes give the lag roughly, even for vocoded sound, which
// keeps nothing else. Where the waveform survives, it gives the lag to the sample.
import FFT from 'fft.js';
import { memoise } from '../base/memoise.ts';
import { clamp, energy, rms } from '../dsp/levels.ts';
import { checkRate } from '../dsp/rates.ts';
import { resample } from '../dsp/resampler.ts';
import { median } from '../stats/statistics.ts';
import { hanning } from './frames.ts';

// All constants here were chosen.
const ENVELOPE_RATE_HZ = 16_000;
const WINDOW_SAMPLES = 256;
const HOP_SAMPLES = 64;
const FRAME_RATE_HZ = ENVELOPE_RATE_HZ / HOP_SAMPLES;
/** Bands from 190 to 7000 Hz. */
const EDGE_BINS = [3, 5, 7, 9, 12, 15, 19, 24, 30, 37, 46, 57, 71, 89, 112];
/** Changes that are slower than this say little about timing, and are alike in any two sentences. */
const TREND_SECONDS = 0.1;
/** Changes are clipped to this many times their RMS, so that a click or a cut cannot decide. */
const MOST_CHANGE = 2;
/** The log of the odds against chance that an envelope's lag needs. Unrelated sentences reach 3.5. */
const LEAST_EVIDENCE = 6;
/** A likely lag starts with this much. */
const LIKELY_EVIDENCE = 2;
/** Any other must agree better than it by this many of chance's standard deviations, as noise shifts a peak. */
const LEAST_LEAD = 2;
/** A vocoder's filters move envelopes by up to this much, though its output is aligned. */
const ENVELOPE_SLACK_SECONDS = 0.008;
/** An envelope lag this near a likely one cannot be told from it, and would move STOI by under 0.01. */
const ENVELOPE_ERROR_SECONDS = 0.0025;
/** The waveform is compared over at least this long, around the clean signal's loudest part. */
const EXCERPT_SECONDS = 2;
/** A waveform's peak must stand this many times above the median around it. Chance reaches about 7. */
const LEAST_PROMINENCE = 12;
const SURROUND_SECONDS = 0.01;

const transformOf = memoise(4, (size: number) => new FFT(size));
const taperOf = memoise(4, hanning);

function powerOfTwoFrom(length: number): number {
  return 2 ** Math.ceil(Math.log2(Math.max(4, length)));
}

function indexOfLargest(values: Float64Array): number {
  let best = 0;
  for (let n = 1; n < values.length; n++) if (values[n] > values[best]) best = n;
  return best;
}

/**
 * Σ x[n]·y[n + k] summed over the pairs, for k from 0 to `size` − 1, where negative lags wrap
 * around. Whitening gives every frequency one weight, which makes a delay a sharp peak.
 */
function crossCorrelation(
  pairs: readonly (readonly Float32Array[])[],
  size: number,
  { whiten = false } = {},
): Float64Array {
  const fft = transformOf(size);
  const padded = new Float64Array(size);
  const [x, y, cross] = Array.from({ length: 3 }, () => new Float64Array(2 * size));
  for (const pair of pairs) {
    for (const [side, spectrum] of [x, y].entries()) {
      padded.fill(0).set(pair[side]);
      fft.realTransform(spectrum, padded);
    }
    for (let at = 0; at <= size; at += 2) {
      const real = x[at] * y[at] + x[at + 1] * y[at + 1];
      const imaginary = x[at] * y[at + 1] - x[at + 1] * y[at];
      const scale = whiten ? Math.sqrt(real ** 2 + imaginary ** 2) || 1 : 1;
      cross[at] += real / scale;
      cross[at + 1] += imaginary / scale;
    }
  }
  fft.completeSpectrum(cross);
  fft.inverseTransform(x, cross);
  for (let lag = 0; lag < size; lag++) padded[lag] = x[2 * lag];
  return padded;
}

/** Without its running mean, and with an RMS of 1. */
function fluctuationOf(envelope: Float32Array): Float32Array {
  const reach = Math.round((TREND_SECONDS * FRAME_RATE_HZ) / 2);
  const sums = new Float64Array(envelope.length + 1);
  for (let n = 0; n < envelope.length; n++) sums[n + 1] = sums[n] + envelope[n];
  const changes = envelope.map((value, n) => {
    const [from, to] = [Math.max(0, n - reach), Math.min(envelope.length, n + reach + 1)];
    return value - (sums[to] - sums[from]) / (to - from);
  });
  const level = rms(changes) || 1;
  return changes.map((value) => clamp(value / level, -MOST_CHANGE, MOST_CHANGE));
}

function envelopesOf(signal: Float32Array, rateHz: number): Float32Array[] {
  const samples = resample(signal, rateHz, ENVELOPE_RATE_HZ);
  const frames = Math.max(0, 1 + Math.floor((samples.length - WINDOW_SAMPLES) / HOP_SAMPLES));
  const bands = EDGE_BINS.slice(1)
    .filter((bin) => (bin * ENVELOPE_RATE_HZ) / WINDOW_SAMPLES < rateHz / 2)
    .map(() => new Float32Array(frames));
  const [fft, taper] = [transformOf(WINDOW_SAMPLES), taperOf(WINDOW_SAMPLES)];
  const block = new Float64Array(WINDOW_SAMPLES);
  const spectrum = new Float64Array(2 * WINDOW_SAMPLES);
  for (let frame = 0; frame < frames; frame++) {
    for (let n = 0; n < WINDOW_SAMPLES; n++) block[n] = taper[n] * samples[frame * HOP_SAMPLES + n];
    fft.realTransform(spectrum, block);
    for (let band = 0; band < bands.length; band++) {
      const power = energy(spectrum, 2 * EDGE_BINS[band], 2 * EDGE_BINS[band + 1]);
      // Compressed, so that no one loud moment decides.
      bands[band][frame] = Math.sqrt(Math.sqrt(power));
    }
  }
  return bands.map(fluctuationOf);
}

/**
 * The lag at which the envelopes agree best, and whether they agree by more than chance. The further
 * a lag is from the `likely` ones, the more chances there were, and the better it must agree.
 */
function envelopeLag(
  clean: Float32Array,
  degraded: Float32Array,
  rateHz: number,
  likely: readonly number[],
): { lag: number; isSure: boolean } {
  const [x, y] = [clean, degraded].map((samples) => envelopesOf(samples, rateHz));
  const [xFrames, yFrames] = [x[0].length, y[0].length];
  const size = powerOfTwoFrom(xFrames + yFrames);
  const sums = crossCorrelation(
    x.map((band, index) => [band, y[index]]),
    size,
  );
  const lagAt = (at: number): number => ((at < yFrames ? at : at - size) * rateHz) / FRAME_RATE_HZ;
  // What chance gives where the signals overlap fully, judged from all lags.
  const variance = energy(sums) / Math.max(xFrames, yFrames);
  const evidence = sums.map((sum, at) => {
    const distance = Math.min(...likely.map((lag) => Math.abs(lagAt(at) - lag)));
    const steps = distance / (ENVELOPE_SLACK_SECONDS * rateHz);
    const prior = steps <= 1 ? LIKELY_EVIDENCE : -Math.log(1 + steps);
    return prior + (Math.max(0, sum) ** 2 / (2 * variance) || 0);
  });
  const best = indexOfLargest(evidence);
  const [before, after] = [sums.at(best - 1)!, sums[(best + 1) % size]];
  const between = clamp((after - before) / (2 * (2 * sums[best] - before - after)) || 0, -1, 1);
  const frameOf = (lag: number): number => Math.round((lag * FRAME_RATE_HZ) / rateHz);
  // Near a strong peak, chance moves neighbouring lags together, so a smaller lead is enough.
  const spread = LEAST_LEAD * Math.sqrt(variance);
  const leastLead = Math.min(spread, (2 * spread ** 2) / Math.abs(sums[best]));
  const asGood = likely.find((lag) => sums.at(frameOf(lag))! > sums[best] - leastLead);
  return {
    lag: asGood ?? Math.round(lagAt(best) + (between * rateHz) / FRAME_RATE_HZ),
    isSure: evidence.at(asGood === undefined ? best : frameOf(asGood))! > LEAST_EVIDENCE,
  };
}

/** |Σ x[n]·y[n + lag]| */
function agreementAt(clean: Float32Array, degraded: Float32Array, lag: number): number {
  const end = Math.min(clean.length, degraded.length - lag);
  let sum = 0;
  for (let n = Math.max(0, -lag); n < end; n++) sum += clean[n] * degraded[n + lag];
  return Math.abs(sum);
}

/** The lag near `guess` at which the waveforms agree, in either polarity, if there is one. */
function waveformLag(
  clean: Float32Array,
  degraded: Float32Array,
  rateHz: number,
  guess: number,
): number | undefined {
  const [first, end] = [Math.max(0, -guess), Math.min(clean.length, degraded.length - guess)];
  const size = powerOfTwoFrom(EXCERPT_SECONDS * rateHz);
  const length = Math.min(size, end - first);
  const surround = Math.round(SURROUND_SECONDS * rateHz);
  if (length < 8 * surround) return undefined;
  const step = size / 4;
  const energies = Float64Array.from(
    { length: 1 + Math.floor((end - first - length) / step) },
    (_, at) => energy(clean, first + at * step, first + at * step + length),
  );
  const start = first + step * indexOfLargest(energies);
  // Without a taper, the excerpts' own ends would agree.
  const taper = taperOf(length);
  const pair = [clean.subarray(start), degraded.subarray(start + guess)].map((samples) =>
    samples.subarray(0, length).map((sample, n) => taper[n] * sample),
  );
  const sums = crossCorrelation([pair], size, { whiten: true });
  const reach = Math.floor(length / 4);
  const near = new Float64Array(2 * reach + 1).map((_, n) => Math.abs(sums.at(n - reach)!));
  const best = indexOfLargest(near);
  const from = clamp(best - surround, 0, near.length - 2 * surround);
  const usual = median([...near.subarray(from, from + 2 * surround)]);
  return near[best] > LEAST_PROMINENCE * usual ? guess + best - reach : undefined;
}

/**
 * The samples by which `degraded` is later than `clean`, or negative if it is earlier. Their lengths
 * may differ. Undefined where they are too unlike to tell.
 */
export function findLag(
  clean: Float32Array,
  degraded: Float32Array,
  rateHz: number,
): number | undefined {
  checkRate(rateHz);
  // Most pairs start together, or end together after a lead-in.
  const likely = [0, degraded.length - clean.length];
  const likelyNear = (lag: number, seconds = ENVELOPE_SLACK_SECONDS): number | undefined =>
    likely.find((own) => Math.abs(own - lag) <= seconds * rateHz);
  const { lag, isSure } = envelopeLag(clean, degraded, rateHz, likely);
  const rough = likelyNear(lag, ENVELOPE_ERROR_SECONDS) ?? lag;
  for (const guess of new Set([rough, ...likely])) {
    const exact = waveformLag(clean, degraded, rateHz, guess);
    if (exact === undefined) continue;
    // Whitening finds where a filter's response starts, which is earlier than most of its sound.
    const usual = likelyNear(exact) ?? exact;
    return agreementAt(clean, degraded, exact) > agreementAt(clean, degraded, usual)
      ? exact
      : usual;
  }
  return isSure ? rough : undefined;
}
