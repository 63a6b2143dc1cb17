// Active speech level, by method B of ITU-T P.56. The first three constants are the standard's.
import { dbToGain } from './levels.ts';

const SMOOTHING_SECONDS = 0.03;
const HANGOVER_SECONDS = 0.2;
const MARGIN_DB = 15.9;
/** Chosen: a third of the smoothing time. The level then stays within 0.05 dB of the standard's. */
const STEP_SECONDS = 0.01;
/** Chosen: slow enough to leave all audible sound in the level. */
const OFFSET_SECONDS = 1;
/** Chosen: speech settles in three or four. */
const MOST_PASSES = 12;
const FIRST_STEPS = 1024;
const SMOOTHING = 1 - Math.exp(-STEP_SECONDS / SMOOTHING_SECONDS);

function countActive(envelope: Float32Array, threshold: number): number {
  const hangoverSteps = Math.round(HANGOVER_SECONDS / STEP_SECONDS);
  let count = 0;
  for (let step = 0, activeUntil = -1; step < envelope.length; step++) {
    if (envelope[step] >= threshold) activeUntil = step + hangoverSteps;
    if (step <= activeUntil) count++;
  }
  return count;
}

/**
 * The RMS of speech over the time that it is active, which is while its envelope is within 15.9 dB
 * of that level, and for 0.2 s after. A DC offset is not sound, and does not count.
 *
 * The standard interpolates between thresholds 6 dB apart; solving for the threshold instead makes
 * the level follow gain exactly. Zeros before and after are not counted, so padding does not move
 * it. The meter keeps 1.4 MB for each hour, and chunks may have any length.
 */
export class ActiveLevelMeter {
  private readonly stepSamples: number;
  /** The samples of the step that is not yet whole. */
  private readonly pending: Float32Array;
  private pendingCount = 0;
  /** One value a step, from the first sample that is not 0. It doubles when it is full. */
  private envelope = new Float32Array(FIRST_STEPS);
  private steps = 0;
  /** The magnitude, smoothed once. The envelope is this, smoothed again. */
  private smoothed = 0;
  private energy = 0;
  private offset: number | undefined;
  private soundingSteps = 0;
  /** The samples up to the last that is not 0. */
  private length = 0;

  constructor(rateHz: number) {
    this.stepSamples = Math.max(1, Math.round(STEP_SECONDS * rateHz));
    this.pending = new Float32Array(this.stepSamples);
  }

  add(samples: Float32Array): void {
    const { pending, stepSamples } = this;
    let at = 0;
    if (this.offset === undefined) {
      while (samples[at] === 0) at++;
      this.offset = samples[at];
    }
    while (at < samples.length) {
      const count = Math.min(stepSamples - this.pendingCount, samples.length - at);
      if (count === stepSamples) this.measureStep(samples, at);
      else {
        pending.set(samples.subarray(at, at + count), this.pendingCount);
        this.pendingCount = (this.pendingCount + count) % stepSamples;
        if (this.pendingCount === 0) this.measureStep(pending, 0);
      }
      at += count;
    }
  }

  /** The level of all that was added, or 0 for silence. Add nothing after it. */
  finish(): number {
    if (this.pendingCount > 0) this.add(new Float32Array(this.stepSamples - this.pendingCount));
    if (this.length === 0) return 0;
    const envelope = this.envelope.subarray(0, Math.ceil(this.length / this.stepSamples));
    let active = this.length;
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      const threshold = Math.sqrt(this.energy / active) / dbToGain(MARGIN_DB);
      const count = Math.min(countActive(envelope, threshold) * this.stepSamples, this.length);
      if (count === active || count === 0) break;
      active = count;
    }
    return Math.sqrt(this.energy / active);
  }

  private measureStep(samples: Float32Array, start: number): void {
    const { stepSamples, offset = 0 } = this;
    // Digital silence holds no offset, so it must not be measured against one.
    let [first, end] = [start, start + stepSamples];
    while (end > first && samples[end - 1] === 0) end--;
    while (first < end && samples[first] === 0) first++;
    let [sum, magnitude, energy] = [0, 0, 0];
    for (let n = first; n < end; n++) {
      const sample = samples[n] - offset;
      sum += sample;
      magnitude += Math.abs(sample);
      energy += sample * sample;
    }
    if (end > first) {
      // The offset is the mean so far, and later a slow running mean.
      const follow = Math.max(1 / ++this.soundingSteps, STEP_SECONDS / OFFSET_SECONDS);
      const shift = (follow * sum) / (end - first);
      this.offset = offset + shift;
      this.energy += Math.max(0, energy - shift * sum * (2 - follow));
      this.length = this.steps * stepSamples + end - start;
    }
    this.extendEnvelope(magnitude / stepSamples);
  }

  private extendEnvelope(magnitude: number): void {
    const { envelope, steps } = this;
    if (steps === envelope.length) (this.envelope = new Float32Array(2 * steps)).set(envelope);
    // Starting from the first step, not from 0, gives a steady sound its plain RMS.
    const follow = steps === 0 ? 1 : SMOOTHING;
    const last = envelope[Math.max(0, steps - 1)];
    this.smoothed += follow * (magnitude - this.smoothed);
    this.envelope[this.steps++] = last + follow * (this.smoothed - last);
  }
}

/** The active level of a whole recording: see `ActiveLevelMeter`. */
export function activeRms(samples: Float32Array, rateHz: number): number {
  const meter = new ActiveLevelMeter(rateHz);
  meter.add(samples);
  return meter.finish();
}
