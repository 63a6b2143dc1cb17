import { naming } from '../base/errors.ts';
import { monoOf, type Mono } from '../dsp/mono.ts';
import { resample } from '../dsp/resampler.ts';
import { Masker } from './masker.ts';
import { withoutOffset } from './silence.ts';

/** Mono sound with a name. Its rate is the one that was asked for. */
export interface Recording extends Mono {
  readonly name: string;
  /** A noise's two channels, where it has two that differ. */
  readonly stereo?: readonly Float32Array[] | undefined;
}

export function recordingOf(
  audio: { readonly channels: readonly Float32Array[]; readonly rateHz: number },
  name: string,
  rateHz: number,
): Recording {
  const { samples, notice } = monoOf(audio.channels, name);
  // Resampling would turn an offset into a click at each end.
  const converted =
    audio.rateHz === rateHz
      ? samples
      : resample(withoutOffset(samples, audio.rateHz), audio.rateHz, rateHz);
  return { name, samples: converted, notice };
}

/** `recordingOf`, keeping the channels of a stereo sound beside their mean. */
export function stereoRecordingOf(
  ...[audio, name, rateHz]: Parameters<typeof recordingOf>
): Recording {
  const { channels } = audio;
  const isStereo =
    channels.length === 2 && channels[0].some((sample, n) => sample !== channels[1][n]);
  const sideOf = (side: Float32Array): Float32Array =>
    recordingOf({ channels: [side], rateHz: audio.rateHz }, name, rateHz).samples;
  return { ...recordingOf(audio, name, rateHz), ...(isStereo && { stereo: channels.map(sideOf) }) };
}

/** A recording as a masker, with all that the user should be told of it. */
export function maskerOf(
  { name, samples, stereo, notice }: Recording,
  rateHz: number,
): { masker: Masker; notice: string | undefined } {
  const masker = naming(name, () => new Masker(samples, rateHz, stereo));
  const cut =
    masker.skippedSeconds > 0 &&
    `${name}: ${masker.skippedSeconds.toFixed(1)} s of silence were removed, because silence does not mask.`;
  return { masker, notice: [notice, cut].filter(Boolean).join('\n') || undefined };
}

const kept = new WeakMap<Float32Array, Masker>();

/** For samples that never change. Preparing a long noise takes longer than the rest of a trial. */
export function keptMaskerOf(recording: Recording, rateHz: number): Masker {
  const key = recording.stereo?.[0] ?? recording.samples;
  if (!kept.has(key)) kept.set(key, maskerOf(recording, rateHz).masker);
  return kept.get(key)!;
}
