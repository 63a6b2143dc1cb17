// Open-set sentences from the user's recordings, marked by their keywords.
import { z } from 'zod';
import { counted, listed, someOf } from '../../../base/phrases.ts';
import type { ProtocolOf } from '../../design.ts';
import { firstRepeat } from '../../fields.ts';
import { trialsPerTrack } from '../../procedures/procedure.ts';
import type { PlannedTrial } from '../../trial.ts';
import { plantThresholds } from '../logistic-listener.ts';
import { answeredText, spokenInstructions, USUAL_SPEECH_TEST } from '../spoken.ts';
import type { Task } from '../task.ts';
import { markKeywords } from './scoring.ts';
import {
  MOST_SENTENCES,
  sentenceSchema,
  shareOut,
  type Sentence,
  type SentenceSets,
} from './sets.ts';
import { wordsOf } from './words.ts';

export const SENTENCE_TRIAL_SECONDS = 12;
const FEWEST_SPARES = 2;

export const sentencesSchema = z.strictObject({
  kind: z.literal('sentences'),
  sentences: z.array(sentenceSchema).min(1, 'add a table of sentences').max(MOST_SENTENCES),
  numerals: z.boolean().default(true),
  plurals: z.boolean().default(false),
  /** The share of the keywords that makes a trial right. */
  passPercent: z.number().positive().max(100).default(100),
});
export type Sentences = z.output<typeof sentencesSchema>;
type Protocol = ProtocolOf<Sentences>;

function sentenceOf({ task }: Protocol, id: string): Sentence {
  return task.sentences[Number(id) - 1];
}

function setCount({ conditions, repeats }: Protocol): number {
  return conditions.length * repeats;
}

function setsOf(protocol: Protocol): SentenceSets {
  return shareOut(protocol.task.sentences, setCount(protocol), trialsPerTrack(protocol.procedure));
}

function warmUpCount({ conditions, practiceTrials, quietTrials }: Protocol): number {
  return conditions.length * (practiceTrials + quietTrials);
}

function tableFault(protocol: Protocol): string | undefined {
  const { task, procedure } = protocol;
  const { sentences } = task;
  const twice = firstRepeat(sentences.map(({ text }) => wordsOf(text).join(' ')));
  if (twice) {
    return `“${sentences[twice[0]].text}” is in the table twice, and no listener may hear a sentence twice. Remove one.`;
  }
  if (procedure.kind !== 'live') {
    const silent = sentences.find(({ file }) => file === '');
    if (silent) return `“${silent.text}” has no audio file. Name it in the table’s file column.`;
    const shared = firstRepeat(sentences.map(({ file }) => file));
    if (shared)
      return `${sentences[shared[0]].file} is given for two sentences. Correct the table.`;
  }

  const { sets, reserve } = setsOf(protocol);
  if (sets.length < setCount(protocol)) {
    return `there are too few sentences. Each of the ${setCount(protocol)} tracks needs ${trialsPerTrack(procedure)} from its own lists, and these ${sentences.length} sentences are enough for ${counted(sets.length, 'track')}. Add lists, or use fewer conditions, repeats or trials.`;
  }
  if (reserve.length < warmUpCount(protocol)) {
    return `there are too few sentences. Practice and the trials in quiet need ${warmUpCount(protocol)}, and the tracks leave only ${reserve.length}. Add a list named practice, or use fewer such trials.`;
  }
  return undefined;
}

/** As a tester would mark it, since a keyword may be spelt otherwise than its sentence. */
function allRight(protocol: Protocol, { item }: PlannedTrial): boolean[] {
  return sentenceOf(protocol, item).keywords.map(() => true);
}

export const sentences: Task<Sentences> = {
  label: 'Your own sentences',
  usual: USUAL_SPEECH_TEST,
  ready: {},
  isSpoken: true,
  spendsItems: true,

  audioOf: (fields) => fields.sentences.map(({ file }) => ({ source: 'own', name: file })),
  trialSecondsOf: () => SENTENCE_TRIAL_SECONDS,
  faultOf(protocol) {
    const problem = tableFault(protocol);
    return problem === undefined ? undefined : [['task', 'sentences'], problem];
  },
  warningsOf(protocol) {
    const { task } = protocol;
    const warnings = [];
    const unmatched = task.sentences.filter(({ keywords, text }) =>
      markKeywords(keywords, text, task).includes(false),
    );
    if (unmatched.length > 0) {
      warnings.push(
        `Even a perfect answer would miss a keyword of ${someOf(unmatched.map(({ text }) => `“${text}”`))}. Check the spelling.`,
      );
    }
    const spares = setsOf(protocol).reserve.length - warmUpCount(protocol);
    if (spares < FEWEST_SPARES) {
      warnings.push(
        `Spare sentences: ${spares}. Each interrupted trial uses one. If none is left, the track stays unfinished.`,
      );
    }
    return warnings;
  },

  nextItem(protocol, { slot, heard }) {
    const { sets, reserve } = setsOf(protocol);
    const spent = new Set(heard.map(({ item }) => item));
    const own = slot.set === undefined ? [] : sets[slot.set];
    return [...own, ...reserve].find((id) => !spent.has(id));
  },
  itemOf: sentenceOf,
  soundsOf(protocol, { item }) {
    const { file, gainDb } = sentenceOf(protocol, item);
    return [{ speech: [{ source: 'own', name: file, gainDb }] }];
  },
  mark: (protocol, { item }, answer) =>
    markKeywords(sentenceOf(protocol, item).keywords, answer, protocol.task),
  outcomeOf({ task }, marks) {
    const [right, total] = [marks.filter(Boolean).length, marks.length];
    return { isRight: 100 * right >= task.passPercent * total, right, total };
  },
  idealAnswer: allRight,

  plant: (protocol, traits) =>
    plantThresholds(protocol, traits, (trial) => allRight(protocol, trial)),

  summaryOf: (fields) => counted(fields.sentences.length, 'sentence'),
  instructionsOf: (protocol) => spokenInstructions(protocol, 'a sentence'),
  methodsOf(protocol, trials) {
    const { task, answers, procedure, conditions } = protocol;
    const hasScore =
      procedure.kind !== 'adaptive' ||
      (procedure.variable === 'snr' && conditions.some(({ snrDb }) => snrDb !== undefined));
    const { numerals, plurals, passPercent } = task;
    const ignored = [
      'case',
      'punctuation',
      'spacing',
      ...(numerals ? ['the spelling of numbers'] : []),
      ...(plurals ? ['regular plurals'] : []),
    ];
    return (
      `The speech material was ${counted(new Set(trials.map(({ item }) => item)).size, 'sentence')}${task.sentences.some(({ gainDb }) => gainDb !== 0) ? ', with a separate gain for each' : ''}, and no sentence was used in two trials of a session. ` +
      `${answeredText(protocol)}${answers === 'tester' ? '' : ` and scored without regard to ${listed(ignored)}`}. A trial was scored as correct if ${passPercent === 100 ? 'all' : `at least ${passPercent} % of`} its keywords were correct.${hasScore ? ' Percent correct was the percentage of keywords that were correct.' : ''}`
    );
  },
};
