// A trial's sound: join the speech, add the masker, run the condition, and set the level.
import { InputError, naming } from '../base/errors.ts';
import { deriveSeed, Random } from '../base/random.ts';
import { resourcesNamedIn } from '../chain/resources.ts';
import { resolveEars, type ChosenSettings } from '../chain/settings/resolve.ts';
import { fadeEnds } from '../dsp/fade.ts';
import { bandLimited } from '../dsp/band-limit.ts';
import { checkFinite, dbToGain, energy, gainToDb, joined, rms, scaled } from '../dsp/levels.ts';
import { limited } from '../dsp/limiter.ts';
import { resample } from '../dsp/resampler.ts';
import { PROCESSOR_RATE_HZ } from '../implant/bands.ts';
import { lambdaAt } from '../implant/schedule.ts';
import type { Settings } from '../implant/settings.ts';
import { carrierPlanOf } from '../implant/vocoder/places.ts';
import type { Dictionary } from '../nmf/dictionary.ts';
import { playsChosenNoise } from '../scene/layout.ts';
import type { Masker } from '../scene/masker.ts';
import { keptMaskerOf } from '../scene/recording.ts';
import { hear, LEAD_IN_SECONDS, type Scene } from '../scene/scene.ts';
import { withoutOffset } from '../scene/silence.ts';
import { atNominalLevel, speechLevelOf, type Speech } from '../scene/speech.ts';
import { earScenesOf } from '../scene/staged.ts';
import { heardSettingsOf } from './conditions.ts';
import type { AudioRef, Part, Recipe } from './recipe.ts';
import { SYNTHESISERS } from './synthesis/table.ts';

/** The rate of a trial's scene. It is the chain's own, so that an unprocessed condition has the others' bandwidth. */
export const STIMULUS_RATE_HZ = PROCESSOR_RATE_HZ;
/** The RMS level of every stimulus. It leaves 25 dB for the peaks of sparse output. */
export const STIMULUS_LEVEL_DB_FS = -26;
/** Chosen: the noise that is heard before the speech, and again after it. */
const NOISE_ALONE_SECONDS = 0.5;
/** The wait before each trial. Far longer than any condition takes to render, so that the wait tells the listener nothing. */
export const PAUSE_MS = 700;
export const FADE_SECONDS = 0.05;
/** Chosen: it takes the click out of a join between two words that were cut from running speech. */
const JOIN_FADE_SECONDS = 0.005;
const DIGIT_GAP_SECONDS = 0.15;
/** Chosen: a digit runs from its first to its last 10 ms within 40 dB of its loudest. */
const DIGIT_FRAME_SECONDS = 0.01;
const DIGIT_RANGE_DB = 40;

/** Gives samples at `STIMULUS_RATE_HZ`, which are only read: mono, or that `channel` of a stereo recording. */
export type AudioSource = (audio: AudioRef, channel?: number) => Promise<Float32Array>;

export interface Stimulus {
  /** One array for both ears, or the left and the right. */
  readonly ears: readonly Float32Array[];
  readonly rateHz: number;
  readonly outputGainDb: number;
  /** In a scene with noise, the SNR at the left ear and at the right, before processing. */
  readonly earSnrsDb?: (number | null)[];
}

function samplesIn(seconds: number, rateHz = STIMULUS_RATE_HZ): number {
  return Math.round(seconds * rateHz);
}

/** Without the silence around it, and at an RMS of 1. */
function trimmedDigit(digit: Float32Array): Float32Array {
  const frame = samplesIn(DIGIT_FRAME_SECONDS);
  const energies = Array.from({ length: Math.floor(digit.length / frame) }, (_, index) =>
    energy(digit, index * frame, (index + 1) * frame),
  );
  const least = Math.max(...energies) / dbToGain(2 * DIGIT_RANGE_DB);
  const isSpoken = (value: number): boolean => value > least;
  const spoken = digit.subarray(
    energies.findIndex(isSpoken) * frame,
    (energies.findLastIndex(isSpoken) + 1) * frame,
  );
  return fadeEnds(scaled(spoken, 1 / rms(spoken)), DIGIT_FRAME_SECONDS / 2, STIMULUS_RATE_HZ);
}

async function samplesOf(part: Part, seed: number, source: AudioSource): Promise<Float32Array> {
  if (part.source === 'synthesised')
    return SYNTHESISERS[part.name](part.values, STIMULUS_RATE_HZ, new Random(seed, 'synthesis'));
  const recording = await source(part);
  checkFinite(recording, part.name);
  const samples = withoutOffset(recording, STIMULUS_RATE_HZ);
  return part.source === 'bundled' ? trimmedDigit(samples) : samples;
}

/** The target for both ears or, where its channels are kept and differ, for the left and the right, with one gain. */
async function targetsOf(recipe: Recipe, source: AudioSource): Promise<Speech[]> {
  const { speech, seed, keepsChannels } = recipe;
  const channels = await Promise.all(
    (keepsChannels ? [0, 1] : [undefined]).map((channel) =>
      Promise.all(speech.map((part) => samplesOf(part, seed, (audio) => source(audio, channel)))),
    ),
  );
  // The bundled digits are trimmed. The user's words bring their own pauses, or run on.
  const gap = new Float32Array(speech[0].source === 'own' ? 0 : samplesIn(DIGIT_GAP_SECONDS));
  if (gap.length === 0 && speech.length > 1)
    for (const part of channels.flat()) fadeEnds(part, JOIN_FADE_SECONDS, STIMULUS_RATE_HZ);
  const inTurn = (all: Float32Array[]): Float32Array =>
    joined(all.flatMap((part) => [gap, part]).slice(1));
  const [left, right = left] = channels.map(inTurn);
  const louder = rms(right) > rms(left) ? right : left;
  const level = naming(speech[0].name, () => speechLevelOf(louder, STIMULUS_RATE_HZ));
  const isStereo = left.some((sample, n) => sample !== right[n]);
  return channels.slice(0, isStereo ? 2 : 1).map((parts) => {
    // The gains come on top of the nominal level, or levelling would undo them.
    const samples = inTurn(parts.map((part, at) => scaled(part, dbToGain(speech[at].gainDb))));
    return atNominalLevel({ samples, rateHz: STIMULUS_RATE_HZ, level });
  });
}

async function maskerFrom(source: AudioSource, audio: AudioRef, isStereo = false): Promise<Masker> {
  const samples = await source(audio);
  const stereo = isStereo ? await Promise.all([source(audio, 0), source(audio, 1)]) : undefined;
  return keptMaskerOf({ name: audio.name, samples, stereo }, STIMULUS_RATE_HZ);
}

export function marginSecondsOf({ marginSeconds = NOISE_ALONE_SECONDS }: Recipe): number {
  return marginSeconds;
}

/** What goes into the chain, for one ear or for two: the whole lead-in, the speech in its maskers, and the tail. */
export async function trialScenesOf(recipe: Recipe, source: AudioSource): Promise<Scene[]> {
  const { snrDb, seed, scene: layout } = recipe;
  const targets = await targetsOf(recipe, source);
  const margins = { leadInSeconds: LEAD_IN_SECONDS, tailSeconds: marginSecondsOf(recipe) };
  const staging = layout && {
    layout,
    maskerNamed: (sound: string) =>
      maskerFrom(source, { source: 'bundled', name: `noise-${sound}` }),
  };
  const isStereoMasker = layout && playsChosenNoise(layout, 'stereo');
  const noise =
    snrDb === null
      ? undefined
      : { masker: await maskerFrom(source, recipe.masker, isStereoMasker), snrDb, seed };
  const scenes = targets.map((target) => earScenesOf(target, noise, margins, staging));
  return (await Promise.all(scenes)).flat();
}

/** Each ear as the trial runs it: with fresh carriers, and with `auto` read off the schedule at the trial's SNR. */
export function earsOf(recipe: Recipe): Settings[] {
  const { snrDb, seed } = recipe;
  return resolveEars(heardSettingsOf(recipe)).map((ear) => ({
    ...ear,
    lambda: ear.lambda === 'auto' ? lambdaAt(ear.schedule, snrDb ?? Infinity) : ear.lambda,
    seed: deriveSeed(seed, 'carrier', ear.seed),
  }));
}

/** Fades the ends, brings the louder ear to the common level, and caps the peaks. The level leaves out a margin at each end. */
export function presented(
  ears: readonly Float32Array[],
  rateHz: number = STIMULUS_RATE_HZ,
  marginSeconds = 0,
): Stimulus {
  const faded = ears.map((ear) => fadeEnds(ear.slice(), FADE_SECONDS, rateHz));
  const margin = samplesIn(marginSeconds, rateHz);
  const levels = faded.map((ear) => rms(ear.subarray(margin, ear.length - margin)));
  const outputGainDb = STIMULUS_LEVEL_DB_FS - gainToDb(Math.max(...levels));
  if (!Number.isFinite(outputGainDb)) {
    throw new InputError('A condition gave no sound. Check its settings on the Listen page.');
  }
  const levelled = faded.map((ear) => limited(scaled(ear, dbToGain(outputGainDb)), rateHz));
  return { ears: levelled, rateHz, outputGainDb };
}

/** The rate of a condition's stimuli: the scene's, or a higher one where that could not hold the carriers. */
export function stimulusRateHzOf(settings: ChosenSettings): number {
  const implants = resolveEars(settings).filter(({ hearing }) => hearing === 'implant');
  return Math.max(STIMULUS_RATE_HZ, ...implants.map((ear) => carrierPlanOf(ear).rateHz));
}

/** The same recipe always gives the same samples, in the page and in Node. */
export async function renderStimulus(
  recipe: Recipe,
  source: AudioSource,
  dictionaries: readonly Dictionary[] = [],
): Promise<Stimulus> {
  const scenes = await trialScenesOf(recipe, source);
  const [left, right] = earsOf(recipe);
  const settings: ChosenSettings = right ? { left, right } : left;
  const rateHz = stimulusRateHzOf(settings);
  const raised = scenes.map((scene) => ({
    ...scene,
    mixture: resample(scene.mixture, scene.rateHz, rateHz),
    direct: resample(scene.direct, scene.rateHz, rateHz),
    rateHz,
  }));
  const { ears } = await hear(raised, settings, resourcesNamedIn(settings, dictionaries));
  const marginSeconds = marginSecondsOf(recipe);
  const start = samplesIn(LEAD_IN_SECONDS - marginSeconds, rateHz);
  const { lowPassHz, attenuationDb = 0 } = recipe;
  const heard = ears.map((ear) =>
    (lowPassHz ? bandLimited(ear, lowPassHz, rateHz) : ear).subarray(start),
  );
  const hasEarSnrs = recipe.scene && recipe.snrDb !== null;
  const levelled = presented(heard, rateHz, recipe.isLevelOfTarget ? marginSeconds : 0);
  return {
    ...levelled,
    ears: levelled.ears.map((ear) => scaled(ear, dbToGain(-attenuationDb))),
    ...(hasEarSnrs && { earSnrsDb: scenes.map(({ snrDb }) => snrDb) }),
  };
}
