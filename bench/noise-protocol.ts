// The equivalent SNR gain of a strategy, for the benchmark, the reference tests and the fits.
import { join } from 'node:path';
import type { EarInput, Resources } from '../src/chain/index.ts';
import {
  ACE_CURVE_SNRS_DB,
  equivalentSnrGainDb,
  GAIN_MEASURES,
  type SnrPoint,
} from '../src/experiments/equivalent-snr.ts';
import { sweepSceneOf, sweepSentenceOf } from '../src/experiments/sweep/sentence.ts';
import { PROCESSOR_RATE_HZ } from '../src/implant/bands.ts';
import { createScorer } from '../src/measures/index.ts';
import { Masker, stretchSeedsOf } from '../src/scene/masker.ts';
import type { Recording } from '../src/scene/recording.ts';
import { hear } from '../src/scene/scene.ts';
import type { Speech } from '../src/scene/speech.ts';
import { mean } from '../src/stats/statistics.ts';
import { readFolder, readRecording } from './training-split.ts';

export const PROTOCOL_NOISES = ['babble', 'cafeteria', 'street', 'machine'] as const;
const SNRS_DB = [0, 5];
const SEED = 1;
const OPENING_SECONDS = 4;

export interface Phrase {
  readonly sentence: Speech;
  /** Chooses its stretch of noise. */
  readonly seed: number;
  readonly score: ReturnType<typeof createScorer>;
}

/** Changes a mixture that ends with the phrase into another that does. */
export type Scene = (mixture: Float32Array, sentence: Speech) => Float32Array;

export function readNoise(dataFolder: string, name: string): Promise<Recording> {
  return readRecording(join(dataFolder, 'evaluation', 'noise', `${name}.wav`));
}

function phrasesOf(recordings: readonly Recording[]): Phrase[] {
  const seeds = stretchSeedsOf(
    recordings.map(({ name }) => name),
    SEED,
  );
  return recordings.map(({ name, samples }) => {
    const sentence = sweepSentenceOf(samples);
    return {
      sentence,
      seed: seeds.get(name)!,
      score: createScorer(sentence.samples, PROCESSOR_RATE_HZ),
    };
  });
}

/** Every sixth evaluation phrase: a quick check, whose talkers are easier than most. */
export async function readPhrases(dataFolder: string): Promise<Phrase[]> {
  const folder = join(dataFolder, 'evaluation', 'speech');
  return phrasesOf(await readFolder(folder, (_, index) => index % 6 === 0));
}

/** The first 4 s of each talker. */
export function openingsOf(talkers: readonly Recording[]): Phrase[] {
  return phrasesOf(
    talkers.map(({ name, samples }) => ({
      name,
      samples: samples.subarray(0, OPENING_SECONDS * PROCESSOR_RATE_HZ),
    })),
  );
}

/** Means over the phrases. Each input ends with its phrase, and only that part is scored. */
export async function meanScores(
  phrases: readonly Phrase[],
  inputOf: (sentence: Speech, seed: number, index: number) => Float32Array,
  settings: EarInput,
  resources: Resources = {},
): Promise<Omit<SnrPoint, 'snrDb'>> {
  const scores = await Promise.all(
    phrases.map(async ({ sentence, seed, score }, index) => {
      const scene = { ...sweepSceneOf(sentence), mixture: inputOf(sentence, seed, index) };
      const { samples } = await hear(scene, settings, resources);
      return score(samples.subarray(-sentence.samples.length), GAIN_MEASURES);
    }),
  );
  const [stoi, estoi, ncm] = GAIN_MEASURES.map((name) => mean(scores.map((each) => each[name]!)));
  return { stoi, estoi, ncm };
}

/**
 * Measures ACE's curve in noise once, and gives the function that places other strategies on it.
 * Several noises are dealt to the phrases, evenly along their list.
 */
export async function gainMeterOf(
  phrases: readonly Phrase[],
  noises: readonly Recording[],
): Promise<(settings: EarInput, scene?: Scene, resources?: Resources) => Promise<number>> {
  const maskers = noises.map(({ samples }) => new Masker(samples, PROCESSOR_RATE_HZ));
  const pointsAt = (
    snrsDb: readonly number[],
    settings: EarInput,
    scene: Scene = (mixture) => mixture,
    resources?: Resources,
  ): Promise<SnrPoint[]> =>
    Promise.all(
      snrsDb.map(async (snrDb) => {
        const inputOf = (sentence: Speech, seed: number, index: number): Float32Array => {
          const masker = maskers[Math.floor((index * maskers.length) / phrases.length)];
          return scene(sweepSceneOf(sentence, { masker, snrDb, seed }).mixture, sentence);
        };
        return { snrDb, ...(await meanScores(phrases, inputOf, settings, resources)) };
      }),
    );
  const curve = await pointsAt(ACE_CURVE_SNRS_DB, { strategy: 'ace' });
  return async (...given) =>
    mean((await pointsAt(SNRS_DB, ...given)).map((point) => equivalentSnrGainDb(curve, point)));
}
