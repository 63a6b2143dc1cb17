// The equivalent SNR gain of a strategy on the evaluation set, for the benchmark and the reference tests.
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { readAudio } from '../src/cli/input.ts';
import { mean } from '../src/dsp/statistics.ts';
import {
  ACE_CURVE_SNRS_DB,
  equivalentSnrGainDb,
  GAIN_MEASURES,
  type SnrPoint,
} from '../src/experiments/equivalent-snr.ts';
import { sweepSceneOf, sweepSentenceOf } from '../src/experiments/sweep/sentence.ts';
import { PROCESSOR_RATE_HZ } from '../src/implant/bands.ts';
import type { EarInput, Resources } from '../src/implant/index.ts';
import { createScorer } from '../src/measures/index.ts';
import { Masker, stretchSeedsOf } from '../src/scene/masker.ts';
import type { Recording } from '../src/scene/recording.ts';
import { hear } from '../src/scene/scene.ts';
import type { Speech } from '../src/scene/speech.ts';

export const PROTOCOL_NOISES = ['babble', 'cafeteria', 'street', 'machine'] as const;
const SNRS_DB = [0, 5];
const SEED = 1;

export interface Phrase {
  readonly sentence: Speech;
  /** Chooses its stretch of noise. */
  readonly seed: number;
  readonly score: ReturnType<typeof createScorer>;
}

/** Changes a mixture that ends with the phrase into another that does. */
export type Scene = (mixture: Float32Array, sentence: Speech) => Float32Array;

async function readRecording(path: string): Promise<Recording> {
  return { name: basename(path), samples: (await readAudio(path)).channels[0] };
}

export function readNoise(dataFolder: string, name: string): Promise<Recording> {
  return readRecording(join(dataFolder, 'evaluation', 'noise', `${name}.wav`));
}

/** Every sixth phrase, unless `isWanted` picks others. No constant was tuned on those. */
export async function readPhrases(
  dataFolder: string,
  isWanted = (index: number): boolean => index % 6 === 0,
): Promise<Phrase[]> {
  const folder = join(dataFolder, 'evaluation', 'speech');
  const files = (await readdir(folder)).toSorted().filter((_, index) => isWanted(index));
  const seeds = stretchSeedsOf(files, SEED);
  return Promise.all(
    files.map(async (file) => {
      const sentence = sweepSentenceOf((await readRecording(join(folder, file))).samples);
      return {
        sentence,
        seed: seeds.get(file)!,
        score: createScorer(sentence.samples, PROCESSOR_RATE_HZ),
      };
    }),
  );
}

/** Means over the phrases. Each input ends with its phrase, and only that part is scored. */
export async function meanScores(
  phrases: readonly Phrase[],
  inputOf: (sentence: Speech, seed: number) => Float32Array,
  settings: EarInput,
  resources: Resources = {},
): Promise<Omit<SnrPoint, 'snrDb'>> {
  const scores = await Promise.all(
    phrases.map(async ({ sentence, seed, score }) => {
      const scene = { ...sweepSceneOf(sentence), mixture: inputOf(sentence, seed) };
      const { samples } = await hear(scene, settings, resources);
      return score(samples.subarray(-sentence.samples.length), GAIN_MEASURES);
    }),
  );
  const [stoi, estoi, ncm] = GAIN_MEASURES.map((name) => mean(scores.map((each) => each[name]!)));
  return { stoi, estoi, ncm };
}

/** Measures ACE's curve in a noise once, and gives the function that places other strategies on it. */
export async function gainMeterOf(
  phrases: readonly Phrase[],
  noise: Recording,
): Promise<(settings: EarInput, scene?: Scene, resources?: Resources) => Promise<number>> {
  const masker = new Masker(noise.samples, PROCESSOR_RATE_HZ);
  const pointsAt = (
    snrsDb: readonly number[],
    settings: EarInput,
    scene: Scene = (mixture) => mixture,
    resources?: Resources,
  ): Promise<SnrPoint[]> =>
    Promise.all(
      snrsDb.map(async (snrDb) => {
        const inputOf = (sentence: Speech, seed: number): Float32Array =>
          scene(sweepSceneOf(sentence, { masker, snrDb, seed }).mixture, sentence);
        return { snrDb, ...(await meanScores(phrases, inputOf, settings, resources)) };
      }),
    );
  const curve = await pointsAt(ACE_CURVE_SNRS_DB, { strategy: 'ace' });
  return async (...given) =>
    mean((await pointsAt(SNRS_DB, ...given)).map((point) => equivalentSnrGainDb(curve, point)));
}
