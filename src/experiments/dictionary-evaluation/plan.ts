// What the conic-affinity paper's experiment trains, and what it then tests.
import { InputError, naming } from '../../base/errors.ts';
import { ANALYSES, DICTIONARY_RATE_HZ } from '../../nmf/analysis.ts';
import { loadBundledDictionaries } from '../../nmf/bundled.ts';
import { checkAnalysis, checkKind, type Dictionary } from '../../nmf/dictionary.ts';
import type { SeparationOptions } from '../../nmf/separator.ts';
import { trainDictionary, type TrainingOptions } from '../../nmf/train.ts';
import { Masker, stretchSeedsOf } from '../../scene/masker.ts';
import { checkSnr } from '../../scene/scene.ts';
import { sentenceOf, type Speech } from '../../scene/speech.ts';

const PAPER_SNRS_DB: readonly number[] = [0, 5];
export const EVALUATION_ATOMS = 64;
/** With fewer, no choice is left once a noise's own dictionary is set aside. */
const LEAST_NOISES = 3;
/** The work grows with the square of this. The conic-affinity paper has 15. */
const MOST_NOISES = 100;

/** Mono sounds by name, at 16 kHz. */
export type Sounds = Readonly<Record<string, Float32Array>>;

export interface EvaluationOptions
  extends SeparationOptions, Pick<TrainingOptions, 'atoms' | 'iterations' | 'analysis' | 'seed'> {
  /** The conic-affinity paper's 0 and 5 dB unless given. */
  readonly snrsDb?: readonly number[] | undefined;
  /** The bundled generic one unless given. `per-talker` tests each talker's last sentence and trains on the others. */
  readonly speechDictionary?: Dictionary | 'per-talker' | undefined;
}

/** One sentence in one noise. It is enhanced at every SNR with every noise dictionary. */
export interface Trial {
  readonly sentence: string;
  readonly target: Speech;
  readonly speech: Dictionary;
  /** The noise's place in the plan. */
  readonly noise: number;
  readonly seed: number;
}

/** What all trials share. It can be posted to a worker. */
export interface Setup extends SeparationOptions {
  readonly snrsDb: readonly number[];
  /** Trained on the first half of each noise. */
  readonly dictionaries: readonly Dictionary[];
  /** The second halves, which are mixed with the speech. */
  readonly maskers: readonly Float32Array[];
}

export interface EvaluationPlan {
  readonly setup: Setup;
  readonly trials: readonly Trial[];
  readonly options: EvaluationOptions;
}

/** A sentence's folder, or else its name up to the first underscore or hyphen. */
function talkerOf(sentence: string): string {
  return /^(.+)\/[^/]*$/.exec(sentence)?.[1] ?? sentence.split(/[_-]/)[0];
}

type Tested = Pick<Trial, 'sentence' | 'speech'>;

function heldOutByTalker(speech: Sounds, training: TrainingOptions): Tested[] {
  const sentences = Object.keys(speech).sort();
  return [...new Set(sentences.map(talkerOf))].map((name) => {
    const own = sentences.filter((sentence) => talkerOf(sentence) === name);
    const sentence = own.pop()!;
    if (own.length === 0) {
      throw new InputError(
        `${sentence} is its talker's only sentence, so none is left to train on. Give each talker a folder, or names such as anna_1 and anna_2.`,
      );
    }
    const recordings = own.map((other) => speech[other]);
    const train = (): Dictionary =>
      trainDictionary(recordings, DICTIONARY_RATE_HZ, { ...training, name, kind: 'speech' });
    return { sentence, speech: naming(`The talker ${name}`, train) };
  });
}

async function testedSentences(speech: Sounds, options: EvaluationOptions): Promise<Tested[]> {
  const { speechDictionary, analysis = ANALYSES.causal } = options;
  if (speechDictionary === 'per-talker') return heldOutByTalker(speech, options);
  const shared = speechDictionary ?? (await loadBundledDictionaries(analysis)).speech;
  checkKind(shared, 'speech');
  checkAnalysis(shared, analysis, 'this evaluation');
  return Object.keys(speech)
    .sort()
    .map((sentence) => ({ sentence, speech: shared }));
}

export async function planEvaluation(
  speech: Sounds,
  noises: Sounds,
  given: EvaluationOptions,
): Promise<EvaluationPlan> {
  const options = { ...given, atoms: given.atoms ?? EVALUATION_ATOMS };
  const { snrsDb = PAPER_SNRS_DB, beta, resynthesis, seed = 1 } = options;
  const names = Object.keys(noises).sort();
  if (names.length < LEAST_NOISES || names.length > MOST_NOISES) {
    throw new InputError(
      `An evaluation takes ${LEAST_NOISES} to ${MOST_NOISES} noises, and was given ${names.length}. Change the noises.`,
    );
  }
  if (Object.keys(speech).length === 0 || snrsDb.length === 0) {
    throw new InputError('An evaluation needs speech and an SNR. Give at least one of each.');
  }
  snrsDb.forEach(checkSnr);

  const tested = await testedSentences(speech, options);
  const sounding = names.map(
    (name) => naming(name, () => new Masker(noises[name], DICTIONARY_RATE_HZ)).samples,
  );
  const dictionaries = names.map((name, noise) =>
    naming(`The first half of the noise ${name}`, () =>
      trainDictionary(
        [sounding[noise].subarray(0, sounding[noise].length >> 1)],
        DICTIONARY_RATE_HZ,
        {
          ...options,
          name,
          kind: 'noise',
        },
      ),
    ),
  );
  const maskers = sounding.map((samples) => samples.slice(samples.length >> 1));
  const seeds = stretchSeedsOf(Object.keys(speech), seed);
  const targets = tested.map((test) => ({
    ...test,
    target: naming(test.sentence, () => sentenceOf(speech[test.sentence], DICTIONARY_RATE_HZ)),
    seed: seeds.get(test.sentence)!,
  }));
  const trials = names.flatMap((_, noise) => targets.map((target) => ({ ...target, noise })));
  return { setup: { snrsDb, dictionaries, maskers, beta, resynthesis }, trials, options };
}
