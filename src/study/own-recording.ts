// One of the user's recordings, checked and made ready for trials.
import { InputError, naming } from '../base/errors.ts';
import { checkFinite, peak, rms } from '../dsp/levels.ts';
import { maskerOf, stereoRecordingOf } from '../scene/recording.ts';
import { fingerprintOf } from '../scene/self-masking.ts';
import { withoutOffset } from '../scene/silence.ts';
import { speechOf } from '../scene/speech.ts';
import { STIMULUS_RATE_HZ } from './stimulus.ts';

export const LONGEST_SECONDS = { target: 30, masker: 600 };
/** Chosen: a shorter masker gives every trial much the same excerpt. */
export const SHORTEST_MASKER_SECONDS = 10;
/** Chosen: with less than this between its silences, a file is a few knocks, not a noise. */
const LEAST_LEFT_SECONDS = 1;
/** Chosen: two steps of 16 bits, which is what dither adds to a constant. */
const DITHER_PEAK = 2 ** -14;
/** Chosen: three samples running at the peak of a loud file mean that it was cut off there. */
const CLIPPED_RUN = 3;
const CLIPPED_PEAK = 0.98;
/** Chosen: longer than the resampler rings. */
const CLICK_SECONDS = 0.02;

export type Role = keyof typeof LONGEST_SECONDS;

export interface RecordingFacts {
  /** For a masker, without the silence that is cut out. */
  readonly seconds: number;
  readonly isClipped: boolean;
  /** What version 0.1.0 stored has none. */
  readonly fingerprint?: string;
  /** Of a target's file, before it was converted for trials. */
  readonly original?: { readonly rateHz: number; readonly channelCount: number };
  /** A stereo file's two channels, in whatever form they are kept. */
  readonly stereo?: readonly unknown[] | undefined;
  /** What was done to it that the user should know. */
  readonly notice?: string | undefined;
}

/** One of the user's recordings, ready for trials. */
export interface OwnRecording extends RecordingFacts {
  readonly samples: Float32Array;
  readonly stereo?: readonly Float32Array[] | undefined;
}

function isClipped(samples: Float32Array): boolean {
  const highest = peak(samples);
  if (highest < CLIPPED_PEAK) return false;
  let run = 0;
  return samples.some((sample) => {
    // Sixteen bits reach one step further down than up.
    run = Math.abs(sample) >= highest - 2 ** -15 ? run + 1 : 0;
    return run === CLIPPED_RUN;
  });
}

/** Judged before resampling, which makes a click of each end of a DC offset. */
function hasSound(samples: Float32Array, rateHz: number): boolean {
  const varying = withoutOffset(samples, rateHz);
  return peak(varying) > DITHER_PEAK || rms(varying) > rms(samples) / 2;
}

function checkSound(channels: readonly Float32Array[], rateHz: number, name: string): void {
  for (const channel of channels) checkFinite(channel, name);
  if (channels.some((channel) => hasSound(channel, rateHz))) return;
  const fault = channels.some((channel) => peak(channel) > 0)
    ? 'contains only a DC offset'
    : 'is silent';
  throw new InputError(`${name} ${fault}. Give a recording with sound.`);
}

/** It goes through the steps of a trial, so that what would stop a session is refused now. */
export function toRecording(
  audio: { readonly channels: readonly Float32Array[]; readonly rateHz: number },
  name: string,
  role: Role,
): OwnRecording {
  const { channels, rateHz } = audio;
  checkSound(channels, rateHz, name);
  const recording = stereoRecordingOf(audio, name, STIMULUS_RATE_HZ);
  const { samples, stereo } = recording;
  const facts = {
    samples,
    ...(stereo && { stereo }),
    isClipped: channels.some(isClipped),
    fingerprint: fingerprintOf(samples),
  };
  if (role === 'target') {
    naming(name, () => speechOf(samples, STIMULUS_RATE_HZ));
    const original = { rateHz, channelCount: channels.length };
    const seconds = samples.length / STIMULUS_RATE_HZ;
    return { ...facts, seconds, notice: recording.notice, original };
  }
  const { masker, notice } = maskerOf(recording, STIMULUS_RATE_HZ);
  const seconds = masker.samples.length / STIMULUS_RATE_HZ;
  if (masker.skippedSeconds > 0 && seconds < LEAST_LEFT_SECONDS) {
    throw new InputError(
      `${name} has only ${seconds.toFixed(1)} s of sound after its silence is removed. Give a masker with ${SHORTEST_MASKER_SECONDS} s or more.`,
    );
  }
  return { ...facts, seconds, notice };
}

/** `toRecording`, for samples that were resampled for trials before they were checked. */
export function recheckRecording(samples: Float32Array, name: string, role: Role): OwnRecording {
  const click = CLICK_SECONDS * STIMULUS_RATE_HZ;
  checkSound([samples.subarray(click, -click)], STIMULUS_RATE_HZ, name);
  return toRecording({ channels: [samples], rateHz: STIMULUS_RATE_HZ }, name, role);
}
