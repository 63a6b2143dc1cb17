import { InputError } from '../dsp/errors.ts';
import { checkFinite, dbToGain, gainToDb, peak, rms, scaled } from '../dsp/levels.ts';
import { Random } from '../dsp/random.ts';
import { activeRms } from '../dsp/speech-level.ts';

/** Chosen: the noise that runs through the chain before speech, so that its level trackers have settled. */
export const LEAD_IN_SECONDS = 2;
/** Past these, single precision loses the weaker part. */
export const MOST_SNR_DB = 100;
export const MOST_LEAD_IN_SECONDS = 600;
export const MOST_NOISE_SECONDS = 3600;
/** Chosen: a mixture that would clip is scaled to this peak, which survives rounding to 16 bits. */
const SAFE_PEAK = 0.99;
/** Chosen: a noise that has to repeat fades into itself over this long. */
const LOOP_FADE_SECONDS = 0.02;

const SPEECH_LEVELS = { active: activeRms, rms };
export type SpeechLevel = keyof typeof SPEECH_LEVELS;

export interface MixOptions {
  readonly snrDb: number;
  /** Noise alone before the speech. The default is none. */
  readonly leadInSeconds?: number;
  /** Noise alone after the speech. The default is none. */
  readonly tailSeconds?: number;
  /** Chooses where in the noise the mixture starts. */
  readonly seed?: number;
  /** What the SNR takes as the speech's level: its active level (the default), its RMS with pauses, or a given RMS. */
  readonly level?: SpeechLevel | number;
}

export interface Mixture {
  readonly samples: Float32Array;
  /** Where the speech starts. */
  readonly leadInSamples: number;
  /** What both parts were scaled by so as not to clip, or 1. */
  readonly gain: number;
  /** The levels of the two parts in the mixture, in dB below a full-scale square wave. */
  readonly speechLevelDb: number;
  readonly noiseLevelDb: number;
}

/** The noise with its end faded into its start, so that it repeats without a click. */
export function looped(noise: Float32Array, rateHz: number): Float32Array {
  const fade = Math.min(Math.round(LOOP_FADE_SECONDS * rateHz), noise.length >> 1);
  const loop = noise.slice(0, noise.length - fade);
  for (let n = 0; n < fade; n++) {
    const angle = (Math.PI * (n + 0.5)) / (2 * fade);
    loop[n] = Math.sin(angle) * noise[n] + Math.cos(angle) * noise[loop.length + n];
  }
  return loop;
}

function stretchOf(
  noise: Float32Array,
  length: number,
  rateHz: number,
  seed: number,
): Float32Array {
  const random = new Random(seed, 'masker');
  if (noise.length >= length) {
    const start = random.integer(noise.length - length + 1);
    return noise.slice(start, start + length);
  }
  const loop = looped(noise, rateHz);
  const start = random.integer(loop.length);
  return new Float32Array(length).map((_, n) => loop[(start + n) % loop.length]);
}

function samplesIn(seconds: number, rateHz: number, what: string): number {
  if (seconds >= 0 && seconds <= MOST_LEAD_IN_SECONDS) return Math.round(seconds * rateHz);
  throw new InputError(
    `A ${what} of ${seconds} s is not allowed. Use 0 to ${MOST_LEAD_IN_SECONDS}.`,
  );
}

export function checkSnr(snrDb: number): void {
  if (Math.abs(snrDb) <= MOST_SNR_DB) return;
  throw new InputError(
    `An SNR of ${snrDb} dB is not allowed. Use −${MOST_SNR_DB} to ${MOST_SNR_DB}.`,
  );
}

/** The speech's level as an SNR takes it. Silence is refused. */
export function speechRmsOf(
  speech: Float32Array,
  rateHz: number,
  level: SpeechLevel | number,
): number {
  checkFinite(speech, 'The speech');
  const speechRms = typeof level === 'number' ? level : SPEECH_LEVELS[level](speech, rateHz);
  if (speechRms > 0) return speechRms;
  throw new InputError('The speech is silent. Give a recording with sound.');
}

/**
 * Adds a stretch of `noise` to `speech`, both at `rateHz`. The SNR is the speech's level over the
 * RMS of the noise under it. The speech keeps its level unless the sum would clip.
 */
export function mix(
  speech: Float32Array,
  noise: Float32Array,
  rateHz: number,
  { snrDb, leadInSeconds = 0, tailSeconds = 0, seed = 1, level = 'active' }: MixOptions,
): Mixture {
  checkSnr(snrDb);
  const leadInSamples = samplesIn(leadInSeconds, rateHz, 'lead-in');
  const speechEnd = leadInSamples + speech.length;
  const speechRms = speechRmsOf(speech, rateHz, level);
  if (noise.length === 0) throw new InputError('The noise is empty. Give a recording with sound.');

  const masker = stretchOf(noise, speechEnd + samplesIn(tailSeconds, rateHz, 'tail'), rateHz, seed);
  checkFinite(masker, 'The stretch of noise');
  const maskerRms = rms(masker.subarray(leadInSamples, speechEnd));
  if (maskerRms === 0) {
    throw new InputError('The noise is silent under the speech. Give one that sounds throughout.');
  }
  const noiseRms = speechRms / dbToGain(snrDb);
  const sum = scaled(masker, noiseRms / maskerRms);
  for (let n = 0; n < speech.length; n++) sum[leadInSamples + n] += speech[n];

  const highest = peak(sum);
  const gain = highest > SAFE_PEAK ? SAFE_PEAK / highest : 1;
  return {
    samples: gain === 1 ? sum : scaled(sum, gain),
    leadInSamples,
    gain,
    speechLevelDb: gainToDb(gain * speechRms),
    noiseLevelDb: gainToDb(gain * noiseRms),
  };
}
