// A scene as a sound file holds it: at the speech's own level, and never clipped.
import { gainToDb, peak, scaled } from '../dsp/levels.ts';
import { Masker } from './masker.ts';
import { sceneOf, type SceneMargins } from './scene.ts';
import { speechOf, type SpeechLevel } from './speech.ts';

/** Chosen: a mixture that would clip is scaled to this peak, which survives rounding to 16 bits. */
const SAFE_PEAK = 0.99;

export interface MixOptions extends SceneMargins {
  readonly snrDb: number;
  /** Chooses where in the noise the mixture starts. */
  readonly seed?: number;
  /** What the SNR takes as the speech's level: its active level (the default), its RMS with pauses, or a given RMS. */
  readonly level?: SpeechLevel | number;
}

export interface Mixture {
  readonly samples: Float32Array;
  /** The two parts, whose sum is `samples`. */
  readonly speech: Float32Array;
  readonly noise: Float32Array;
  /** Where the speech starts. */
  readonly leadInSamples: number;
  /** What both parts were scaled by so as not to clip, or 1. */
  readonly gain: number;
  /** The levels of the two parts in the mixture, in dB below a full-scale square wave. */
  readonly speechLevelDb: number;
  readonly noiseLevelDb: number;
}

/**
 * Adds a stretch of `noise` to `speech`, both at `rateHz`. The SNR is the speech's level over the
 * RMS of the noise under it. Both lose any DC offset. The speech keeps its level unless the sum would clip.
 */
export function mix(
  speech: Float32Array,
  noise: Float32Array | Masker,
  rateHz: number,
  { snrDb, seed = 1, level, ...margins }: MixOptions,
): Mixture {
  const target = speechOf(speech, rateHz, level);
  const masker = noise instanceof Masker ? noise : new Masker(noise, rateHz);
  const scene = sceneOf(target, { masker, snrDb, seed }, margins);
  const gain = Math.min(1, SAFE_PEAK / peak(scene.mixture));
  const fitted = (samples: Float32Array): Float32Array =>
    gain === 1 ? samples : scaled(samples, gain);
  const speechLevelDb = scene.speechLevelDbFs + gainToDb(gain);
  return {
    samples: fitted(scene.mixture),
    speech: fitted(scene.speech),
    noise: fitted(scene.noise),
    leadInSamples: scene.spoken.start,
    gain,
    speechLevelDb,
    noiseLevelDb: speechLevelDb - snrDb,
  };
}
