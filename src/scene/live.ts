// The parts of a live scene, at known levels. The audio thread adds them, so the SNR can move as they play.
import { naming } from '../base/errors.ts';
import { memoise } from '../base/memoise.ts';
import { dbToGain, rms, scaled } from '../dsp/levels.ts';
import { monoOf } from '../dsp/mono.ts';
import { activeRms } from '../dsp/speech-level.ts';
import { PROCESSOR_RATE_HZ } from '../implant/bands.ts';
import { maskerGainsOf, referenceGainOf, type Layout, type LayoutMasker } from './layout.ts';
import { maskerOf, stereoRecordingOf } from './recording.ts';
import { withoutOffset } from './silence.ts';
import { responseOf, type Space } from './space/response.ts';
import { speechGainOf } from './space/speech-gain.ts';
import { atNominalLevel, gainToNominal, speechOf } from './speech.ts';

/** Speech at the nominal level, however it was recorded: that makes the volume safe and the SNR right. */
export interface LiveClip {
  /** What one ear hears. Two ears hear it too, unless there is `stereo`. */
  readonly mono: Float32Array;
  /** What two ears hear. The louder has the nominal level. */
  readonly stereo?: readonly Float32Array[] | undefined;
  readonly rateHz: number;
  readonly notice?: string | undefined;
}

/** A noise whose RMS is 1, and that repeats without a click. */
export interface NoiseLoop {
  readonly samples: Float32Array;
  /** Its two channels, where they differ. Their RMS together is 1. */
  readonly stereo?: readonly Float32Array[] | undefined;
  readonly rateHz: number;
  readonly notice?: string | undefined;
}

function levelledStereo(channels: readonly Float32Array[], rateHz: number): Float32Array[] {
  const centred = channels.map((samples) => withoutOffset(samples, rateHz));
  const gain = gainToNominal(Math.max(...centred.map((samples) => activeRms(samples, rateHz))));
  return centred.map((samples) => scaled(samples, gain));
}

export function liveClipOf(
  channels: readonly Float32Array[],
  rateHz: number,
  name: string,
): LiveClip {
  const { samples, notice } = monoOf(channels, name);
  return {
    mono: naming(name, () => atNominalLevel(speechOf(samples, rateHz))).samples,
    stereo: channels.length === 2 ? levelledStereo(channels, rateHz) : undefined,
    rateHz,
    notice,
  };
}

export function noiseLoopOf(
  channels: readonly Float32Array[],
  rateHz: number,
  name: string,
): NoiseLoop {
  const { masker, notice } = maskerOf(
    stereoRecordingOf({ channels, rateHz }, name, rateHz),
    rateHz,
  );
  const { loop, stereoLoop } = masker;
  const stereoRms = stereoLoop && Math.hypot(...stereoLoop.map(rms)) / Math.SQRT2;
  const stereo = stereoLoop?.map((side) => scaled(side, 1 / stereoRms!));
  return { samples: scaled(loop, 1 / rms(loop)), stereo, rateHz, notice };
}

/** Chosen: a little over the loudest noise that Listen adds without a scene. */
const MOST_NOISE_OVER_SPEECH_DB = 15;

/** A drag moves one source, so the others' gains are kept. */
const louderEarGainOf = memoise(32, async (space: Space, place: LayoutMasker['place']) => {
  if (place === 'stereo') return 1;
  const { whole } = await responseOf(space, place, PROCESSOR_RATE_HZ);
  return Math.max(...whole.map((ear) => speechGainOf([ear], PROCESSOR_RATE_HZ)));
});

/**
 * What each source's response is multiplied by, when each has the talker's level. As in `hear`, the
 * speech keeps that level in the louder ear. Where the noise would be too loud, all are turned down together.
 */
export async function liveGainsOf(
  layout: Layout,
  snrDb: number,
): Promise<{ talker: number; maskers: number[] }> {
  const { talker, maskers, ...space } = layout;
  const places = [talker, ...maskers.map(({ place }) => place)];
  const shares = [1, ...maskerGainsOf(layout).map((gain) => gain / dbToGain(snrDb))];
  const gains = places.map((place, at) => shares[at] * referenceGainOf(space.room, place));
  const [speech, ...noises] = await Promise.all(
    places.map(async (place, at) => gains[at] * (await louderEarGainOf(space, place))),
  );
  const noise = Math.hypot(...noises) / dbToGain(MOST_NOISE_OVER_SPEECH_DB);
  const [first, ...rest] = gains.map((gain) => gain / Math.max(speech, noise));
  return { talker: first, maskers: rest };
}
