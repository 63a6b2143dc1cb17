// A scene as a sound file holds it: at the speech's own level, and never clipped.
import { gainToDb, peak, scaled } from '../dsp/levels.ts';
import { parseLayout, type LayoutInput } from './layout.ts';
import { Masker } from './masker.ts';
import { maskerOf, stereoRecordingOf } from './recording.ts';
import { sceneOf, type Scene, type SceneMargins } from './scene.ts';
import { checkSelfMasking, fingerprintOf } from './self-masking.ts';
import { speechOf, type SpeechLevel } from './speech.ts';
import { earScenesOf, maskersAmong, type Staging } from './staged.ts';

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
  /** The speech without a room's reflections, in step with it: the reference for measures. */
  readonly direct: Float32Array;
  /** Where the speech starts. */
  readonly leadInSamples: number;
  /** What both parts were scaled by so as not to clip, or 1. */
  readonly gain: number;
  /** The levels of the two parts in the mixture, in dB below a full-scale square wave. */
  readonly speechLevelDb: number;
  readonly noiseLevelDb: number;
  /** Their difference, which is infinite without a noise. */
  readonly snrDb: number;
}

/** One gain serves all the ears, so that the difference between them is kept. */
function mixturesOf(ears: readonly Scene[]): Mixture[] {
  const gain = Math.min(1, ...ears.map(({ mixture }) => SAFE_PEAK / peak(mixture)));
  const fitted = (samples: Float32Array): Float32Array =>
    gain === 1 ? samples : scaled(samples, gain);
  return ears.map((scene) => {
    const speechLevelDb = scene.speechLevelDbFs + gainToDb(gain);
    const snrDb = scene.snrDb ?? Infinity;
    const speech = fitted(scene.speech);
    return {
      samples: fitted(scene.mixture),
      speech,
      noise: fitted(scene.noise),
      direct: scene.direct === scene.speech ? speech : fitted(scene.direct),
      leadInSamples: scene.spoken.start,
      gain,
      speechLevelDb,
      noiseLevelDb: speechLevelDb - snrDb,
      snrDb,
    };
  });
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
  return mixturesOf([sceneOf(target, { masker, snrDb, seed }, margins)])[0];
}

/** `mix` for the left and the right ear or, without `staging`, for one. */
export async function mixForEars(
  speech: Float32Array,
  masker: Masker,
  rateHz: number,
  { snrDb, seed = 1, level, ...margins }: MixOptions,
  staging: Staging | undefined,
): Promise<Mixture[]> {
  const target = speechOf(speech, rateHz, level);
  if (staging && fingerprintOf(speech) === masker.fingerprint)
    checkSelfMasking('the speech', [staging.layout]);
  return mixturesOf(await earScenesOf(target, { masker, snrDb, seed }, margins, staging));
}

export interface SceneMixOptions extends MixOptions {
  readonly scene: LayoutInput;
  /** The maskers that the scene names beside `noise`, as mono at the same rate. */
  readonly sounds?: Readonly<Record<string, Float32Array>>;
}

/**
 * `mix` with a head and a room: it gives the left ear's mixture and the right's. `noise` is mono, or
 * one array a channel. The SNR is that of the sources, so each ear has its own.
 */
export async function mixScene(
  speech: Float32Array,
  noise: Float32Array | readonly Float32Array[],
  rateHz: number,
  { scene, sounds = {}, ...options }: SceneMixOptions,
): Promise<Mixture[]> {
  const recording = stereoRecordingOf({ channels: [noise].flat(), rateHz }, 'noise', rateHz);
  const staging = { layout: parseLayout(scene), maskerNamed: maskersAmong(sounds, rateHz) };
  return mixForEars(speech, maskerOf(recording, rateHz).masker, rateHz, options, staging);
}
