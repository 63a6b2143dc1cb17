// Paired preference. An item is “recording/first/second”, by their places from 1, and an answer is 1 or 2.
import { z } from 'zod';
import { mean } from '../../../stats/statistics.ts';
import type { ProtocolOf } from '../../design.ts';
import { MOST_NAME_LENGTH, parseFields } from '../../fields.ts';
import type { Trial } from '../../trial.ts';
import { itemInRounds } from '../rounds.ts';
import type { Task } from '../task.ts';
import {
  byCondition,
  isPlaceAmong,
  numbersIn,
  OPINION,
  opinionFaultOf,
  recordedItemOf,
  recordingIds,
  recordingsSchema,
  recordingsText,
  speechOf,
} from './common.ts';

const USUAL_QUESTION = 'Which sound do you prefer?';

export const preferenceSchema = z.strictObject({
  kind: z.literal('preference'),
  recordings: recordingsSchema,
  pairs: z.enum(['all', 'baseline'], 'use "all" or "baseline"').default('all'),
  question: z
    .string()
    .trim()
    .min(1, 'give a question')
    .max(MOST_NAME_LENGTH)
    .default(USUAL_QUESTION),
});
export type Preference = z.output<typeof preferenceSchema>;
type Protocol = ProtocolOf<Preference>;

/** Each pair of conditions that is compared, once. The baseline comes second. */
export function pairsOf({ conditions, baseline, task }: Protocol): [number, number][] {
  const base = conditions.findIndex(({ name }) => name === baseline);
  const others = [...conditions.keys()].filter((at) => at !== base);
  return [base, ...(task.pairs === 'all' ? others : [])].flatMap((second, done) =>
    others.slice(done).map((first): [number, number] => [first, second]),
  );
}

/** The two conditions, in the order shown. */
export function pairIn(item: string): number[] {
  return numbersIn(item)
    .slice(1)
    .map((place) => place - 1);
}

export function winnerIn({ item, answer }: Trial): number {
  return pairIn(item)[Number(answer) - 1];
}

function idOf(pair: readonly number[]): string {
  return pair.map((condition) => condition + 1).join('/');
}

const PREFERRED = 'percentPreferred';

export const preference: Task<Preference> = {
  ...OPINION,
  label: 'Paired preference',
  usual: { procedure: { kind: 'constant', trials: 24 }, practiceTrials: 2, quietTrials: 0 },
  ready: {
    preference: {
      about: 'Paired preference among ACE and two values of λ, for sentences in babble at 5 dB.',
      protocol: {
        name: 'Preference in babble',
        task: { kind: 'preference' },
        conditions: [
          { name: 'ACE', settings: { strategy: 'ace' }, snrDb: 5 },
          ...[0.08, 0.18].map((lambda) => ({
            name: `λ ${lambda}`,
            settings: { strategy: 'sparse-nmf', lambda },
            snrDb: 5,
          })),
        ],
      },
    },
  },

  roundLengthOf: (protocol) => Math.max(1, 2 * pairsOf(protocol).length),
  trialSecondsOf: () => 15,
  faultOf: (protocol) =>
    protocol.conditions.length < 2
      ? [['conditions'], 'a pair needs two conditions. Add one']
      : opinionFaultOf(protocol),

  // A round has each pair both ways round, and each pair takes the recordings in rounds of its own.
  nextItem(protocol, draw) {
    const { task, procedure } = protocol;
    const sided = pairsOf(protocol).flatMap((pair) => [idOf(pair), idOf(pair.toReversed())]);
    const past = draw.answered.map((trial) => ({ ...trial, item: idOf(pairIn(trial.item)) }));
    const pair = itemInRounds(sided, procedure, { ...draw, answered: past });
    const either = [pair, numbersIn(pair).toReversed().join('/')];
    const answered = draw.answered
      .filter((_, at) => either.includes(past[at].item))
      .map((trial) => ({ ...trial, item: String(numbersIn(trial.item)[0]) }));
    return `${itemInRounds(recordingIds(task), procedure, { ...draw, answered })}/${pair}`;
  },
  itemOf({ task, conditions }, id) {
    const pair = new Set(pairIn(id).filter((condition) => condition in conditions));
    return /^\d+\/\d+\/\d+$/.test(id) && pair.size === 2 ? recordedItemOf(task, id) : undefined;
  },
  soundsOf: ({ task, conditions }, { item }) =>
    pairIn(item).map((condition) => ({
      speech: speechOf(task, item),
      condition,
      label: conditions[condition].name,
    })),
  accepts: (_, __, answer) => isPlaceAmong(2, answer),
  idealAnswer: () => '1',

  measuresOf: () => [
    {
      measure: PREFERRED,
      name: 'Preference',
      unit: '%',
      differenceUnit: 'points',
      range: { min: 0, max: 100 },
      isRelative: true,
      valueIn({ trials }, condition) {
        const own = trials.filter(({ item }) => pairIn(item).includes(condition));
        return 100 * mean(own.map((trial) => Number(winnerIn(trial) === condition)));
      },
    },
  ],
  // Bradley and Terry's listeners: the log odds of a choice are the difference between two worths.
  plant(protocol, given) {
    const traits = parseFields(
      z.strictObject({ worths: byCondition(protocol, z.number(), [0, 1.5]) }),
      given ?? {},
    );
    const chanceOf = ([first, second]: number[]): number =>
      1 / (1 + Math.exp(traits.worths[second] - traits.worths[first]));
    const sided = pairsOf(protocol).flatMap((pair) => [pair, pair.toReversed()]);
    const percents = traits.worths.map(
      (_, condition) => 100 * mean(sided.filter(([first]) => first === condition).map(chanceOf)),
    );
    return {
      traits,
      expected: { [PREFERRED]: percents },
      listener: (random) => (trial) =>
        random.uniform() < chanceOf(pairIn(trial.item)) ? '1' : '2',
    };
  },

  summaryOf: (fields) => `paired preference on ${recordingsText(fields)}`,
  instructionsOf: ({ task }) =>
    `Play two sounds, and switch between them as often as you like. Then choose one, even if they sound the same. ${task.question}`,
  methodsOf: ({ task, baseline }, trials) =>
    [
      `The task was paired preference, on ${recordingsText(task)}.`,
      `${task.pairs === 'all' ? 'Every pair of conditions was presented' : `Each condition was paired with ${baseline},`} equally often in both orders, in randomly ordered rounds.`,
      `The two sounds of a trial were made from the same recording, and were looped synchronously.`,
      ...(trials.some(({ snrDb }) => snrDb !== null)
        ? ['If they had the same masker, the same segment of it was used for both.']
        : []),
      `The listener switched between them freely, and had to hear both before a forced choice (“${task.question}”).`,
    ].join(' '),
};
