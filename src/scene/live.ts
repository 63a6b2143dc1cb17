// The parts of a live scene, at known levels. The audio thread adds them, so the SNR can move as they play.
import { naming } from '../base/errors.ts';
import { rms, scaled } from '../dsp/levels.ts';
import { monoOf } from '../dsp/mono.ts';
import { activeRms } from '../dsp/speech-level.ts';
import { maskerOf } from './recording.ts';
import { withoutOffset } from './silence.ts';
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
  const { masker, notice } = maskerOf({ name, ...monoOf(channels, name) }, rateHz);
  return { samples: scaled(masker.loop, 1 / rms(masker.loop)), rateHz, notice };
}
