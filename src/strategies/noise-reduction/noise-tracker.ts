import { Variance } from '../../dsp/levels.ts';
import { Pooling, type Response } from '../../dsp/pooling.ts';
import type { Frame } from '../../implant/frame.ts';
import { PROCESSOR_RATE_HZ } from '../../implant/bands.ts';
import { MuteDetector, type Presence } from '../../implant/mute-detector.ts';
import type { ChainHeap } from '../../kernels/chain.ts';
import { ANALYSES } from '../../nmf/analysis.ts';
import { FINE_BINS, POWER_SCALE } from './fine-bands.ts';

/** Fitted by scripts/fit/noise-reduction.ts. Rates are per update, of which there are 125 a second. */
export const TRACKER_FIT = {
  /** How far the estimate moves towards a bin that surely holds noise alone. */
  learningRate: 0.02,
  /** The ratio to the noise at which a bin is as likely to hold speech as not. */
  binSpeechRatio: 8.5,
  /** The same for a whole frame, by its mean ratio; and how sharply that decides. */
  frameSpeechRatio: 1.17,
  frameSteepness: 1.2,
  /** The rise under speech, which offsets learning from quiet moments only. */
  creep: 0.0038,
  /** At the start, update n learns at no less than this over n. */
  earlyRate: 5.4,
  /** The smoothing of a group's power. */
  groupRate: 0.18,
  /** Noise is at least this many times the least recent power. */
  leastOverMinimum: 1.97,
};

/** Chosen: a frame is judged from 125 Hz to 4.1 kHz, where speech is strong. */
const FIRST_JUDGED_BIN = 4;
const JUDGED_BINS = 128;
/** Chosen: the first sound may be speech, so the estimate fades in over 0.64 s. */
const FADE_IN_UPDATES = 80;

/** Chosen: the bounds act on groups of 250 Hz, whose power is steadier than one bin's. */
const GROUP_BINS = 8;
const GROUPS = FINE_BINS / GROUP_BINS;
/** Chosen: "recent" is the current span and the six before it, 1.5 to 1.8 s. */
const SPAN_UPDATES = 32;
const SPANS = 7;
/** Chosen: and no bin's noise is more than this many times its whole group's present power. */
const MOST_OVER_PRESENT = 4;
/** Chosen: after a mute, the noise has gone if the judged groups hold less than this share of it. */
const LEAST_FOUND = 0.6;
const JUDGED_GROUPS = JUDGED_BINS / GROUP_BINS;
/** The window is not full of sound until this many updates have passed. */
const FILLING_UPDATES = 4;
const WINDOW_SAMPLES = FILLING_UPDATES * ANALYSES.causal.hopSamples;
/** The groups, and then what is left of the first without the lowest bins. */
const GROUP_RESPONSES = [
  ...Array.from({ length: GROUPS }, (_, group) => runOf(group * GROUP_BINS, GROUP_BINS)),
  runOf(FIRST_JUDGED_BIN, GROUP_BINS - FIRST_JUDGED_BIN),
];

function runOf(first: number, length: number): Response {
  return { first, weights: new Float32Array(length).fill(1) };
}

/**
 * Follows the noise's spectrum, blindly. Each bin learns as far as speech seems absent from it and
 * from the whole frame. Noise that jumps would look like speech for good, so the estimate is also
 * held above the recent minimum, and not far above the present power.
 *
 * The estimate waits through a mute. If the sound that returns lacks that noise, it starts afresh.
 */
export class NoiseTracker {
  /** The noise's power in each fine bin, once it has faded in. It lies in the heap. */
  readonly estimate: Float32Array;
  /** From 0 to 1: how much the last frame looked like noise alone. */
  speechAbsence = 0;
  private readonly noise: Float32Array;
  private readonly grouping: Pooling;
  private readonly groupPowers: Float32Array;
  private readonly groupNoise: Float32Array;
  private readonly smoothed = new Float64Array(GROUPS);
  /** `[span][group]`, the spans as a ring. */
  private readonly minima = new Float64Array(SPANS * GROUPS).fill(Infinity);
  /** Each group's least over all the spans. */
  private readonly least = new Float64Array(GROUPS).fill(Infinity);
  private readonly bounds: Float32Array;
  /** The scalars of the kernel that is called next, and its result. */
  private readonly terms: Float32Array;
  private readonly mutes = new MuteDetector(PROCESSOR_RATE_HZ / ANALYSES.causal.hopSamples);
  /** Of the samples under the window, which leaks a DC offset into every bin. There a mute would pass for a sound. */
  private readonly variance = new Variance();
  private updates = 0;
  private mutedUpdates = 0;
  private updatesSinceMute = 0;
  /** How many updates the minima have seen. */
  private boundUpdates = 0;

  constructor(private readonly heap: ChainHeap) {
    this.estimate = heap.floats(FINE_BINS);
    this.noise = heap.floats(FINE_BINS);
    this.grouping = new Pooling(heap, GROUP_RESPONSES);
    this.groupPowers = heap.floats(GROUP_RESPONSES.length);
    this.groupNoise = heap.floats(GROUP_RESPONSES.length);
    this.bounds = heap.floats(2 * GROUPS);
    this.terms = heap.floats(4);
  }

  /** `powers` is the fine spectrum of the window which ends with `frame`. It lies in the heap. */
  update(powers: Float32Array, frame: Pick<Frame, 'samples' | 'end'>): Presence {
    this.grouping.process(powers, this.groupPowers);
    this.variance.reset().add(frame.samples, frame.end - WINDOW_SAMPLES, frame.end);
    const presence = this.judgePresence();
    if (presence === 'silent' || presence === 'faint') {
      this.updatesSinceMute = 0;
      // What follows a longer gap may be another recording, with a louder noise.
      if (++this.mutedUpdates === SPAN_UPDATES) this.forgetMinima();
      return presence;
    }
    this.mutedUpdates = 0;
    if (presence === 'new-scene') this.restart();
    const sinceMute = ++this.updatesSinceMute;
    if (sinceMute < FILLING_UPDATES && this.updates >= FILLING_UPDATES) return presence;

    this.smoothGroups();
    if (sinceMute < FADE_IN_UPDATES && sinceMute < this.updates && this.hasNoiseGone()) {
      this.restart();
    }
    if (++this.updates <= FILLING_UPDATES)
      for (let bin = 0; bin < FINE_BINS; bin++) this.noise[bin] = powers[bin];
    this.judgeFrame(powers);
    this.learn(powers);
    this.keepInBounds();
    return presence;
  }

  reset(): void {
    this.restart();
    this.mutes.reset();
    this.mutedUpdates = 0;
  }

  private restart(): void {
    this.forgetMinima();
    this.estimate.fill(0);
    this.updates = this.updatesSinceMute = 0;
  }

  private forgetMinima(): void {
    this.minima.fill(Infinity);
    this.least.fill(Infinity);
    this.boundUpdates = 0;
  }

  private judgePresence(): Presence {
    const { groupPowers, groupNoise, mutes } = this;
    this.grouping.process(this.estimate, groupNoise);
    let power = 0;
    let estimate = 0;
    for (let group = 1; group <= GROUPS; group++) {
      power += groupPowers[group];
      estimate += groupNoise[group];
    }
    // Each bin stands for its negative frequency too.
    mutes.powers[0] = Math.min(2 * POWER_SCALE * power, this.variance.value);
    mutes.powers[1] = 2 * POWER_SCALE * estimate;
    return mutes.judge();
  }

  private smoothGroups(): void {
    const { groupPowers, smoothed } = this;
    const fullWindows = Math.max(1, this.updatesSinceMute - FILLING_UPDATES + 1);
    const rate = Math.max(TRACKER_FIT.groupRate, 1 / fullWindows);
    for (let group = 0; group < GROUPS; group++)
      smoothed[group] = (1 - rate) * smoothed[group] + rate * groupPowers[group];
  }

  /** Whether the sound is too weak to hold the noise that was there before the mute. */
  private hasNoiseGone(): boolean {
    const { groupNoise, smoothed } = this;
    this.grouping.process(this.noise, groupNoise);
    let found = 0;
    for (let group = 0; group < JUDGED_GROUPS; group++)
      found += Math.min(1, smoothed[group] / groupNoise[group]);
    return found < LEAST_FOUND * JUDGED_GROUPS;
  }

  private judgeFrame(powers: Float32Array): void {
    const { noise, terms } = this;
    const { binSpeechRatio, frameSpeechRatio, frameSteepness } = TRACKER_FIT;
    const first = 4 * FIRST_JUDGED_BIN;
    terms[0] = binSpeechRatio;
    // prettier-ignore
    this.heap.kernels.sumRatios(powers.byteOffset + first, noise.byteOffset + first, JUDGED_BINS, terms.byteOffset);
    this.speechAbsence = 1 / (1 + (terms[1] / JUDGED_BINS / frameSpeechRatio) ** frameSteepness);
  }

  private learn(powers: Float32Array): void {
    const { noise, terms } = this;
    const { learningRate, earlyRate, binSpeechRatio, creep } = TRACKER_FIT;
    terms[0] = binSpeechRatio;
    terms[1] = this.speechAbsence;
    terms[2] = Math.min(1, Math.max(learningRate, earlyRate / this.updates));
    terms[3] = creep;
    this.heap.kernels.learnNoise(powers.byteOffset, terms.byteOffset, noise.byteOffset);
  }

  private keepInBounds(): void {
    const { noise, estimate, smoothed, minima, least, bounds, terms } = this;
    const updates = ++this.boundUpdates;
    // A short stretch may be speech throughout, so its minimum is trusted only by degrees.
    const trust = updates < SPAN_UPDATES ? 0 : Math.min(1, updates / FADE_IN_UPDATES) ** 3;
    const span = GROUPS * (Math.floor(updates / SPAN_UPDATES) % SPANS);
    if (updates % SPAN_UPDATES === 0) this.forgetSpan(span);
    for (let group = 0; group < GROUPS; group++) {
      const present = smoothed[group];
      if (updates > FILLING_UPDATES) {
        minima[span + group] = Math.min(minima[span + group], present);
        least[group] = Math.min(least[group], present);
      }
      bounds[2 * group] = trust === 0 ? 0 : trust * TRACKER_FIT.leastOverMinimum * least[group];
      bounds[2 * group + 1] = MOST_OVER_PRESENT * present;
    }
    terms[0] = Math.min(1, this.updates / FADE_IN_UPDATES) ** 3;
    // prettier-ignore
    this.heap.kernels.boundNoise(noise.byteOffset, bounds.byteOffset, terms.byteOffset, estimate.byteOffset);
  }

  private forgetSpan(start: number): void {
    const { minima, least } = this;
    minima.fill(Infinity, start, start + GROUPS);
    least.fill(Infinity);
    for (let at = 0; at < minima.length; at++)
      least[at % GROUPS] = Math.min(least[at % GROUPS], minima[at]);
  }
}
