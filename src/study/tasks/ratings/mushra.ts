// MUSHRA, after ITU-R BS.1534-3. An answer is the ratings in the order shown, with spaces between.
import { z } from 'zod';
import { counted } from '../../../base/phrases.ts';
import { Random } from '../../../base/random.ts';
import { clamp } from '../../../dsp/levels.ts';
import { mean } from '../../../stats/statistics.ts';
import { vocoderConditions } from '../../conditions.ts';
import type { ProtocolOf } from '../../design.ts';
import { parseFields, type Fault } from '../../fields.ts';
import type { Measure } from '../../measure.ts';
import type { Trial, TrialContent } from '../../trial.ts';
import { itemInRounds } from '../rounds.ts';
import type { Task, TrialSound } from '../task.ts';
import {
  byCondition,
  OPINION,
  opinionFaultOf,
  recordedItemOf,
  recordingIds,
  recordingsSchema,
  recordingsText,
  speechOf,
} from './common.ts';
import { midAnchorScreening, referenceScreening } from './screening.ts';

export const mushraSchema = z.strictObject({
  kind: z.literal('mushra'),
  recordings: recordingsSchema,
  /** Off, because at 16 kHz the mid anchor lacks only 7 to 8 kHz, and a good listener may well rate it 100. */
  screenByMidAnchor: z.boolean().default(false),
});
export type Mushra = z.output<typeof mushraSchema>;
type Protocol = ProtocolOf<Mushra>;

/** The sounds that every trial hides among its conditions. They come first wherever sounds are counted. */
export const CONTROLS = [
  { name: 'Hidden reference', role: 'reference', filter: {} },
  { name: '7 kHz anchor', role: 'mid anchor', filter: { lowPassHz: 7000 } },
  { name: '3.5 kHz anchor', role: 'low anchor', filter: { lowPassHz: 3500 } },
] as const;
const [REFERENCE, MID_ANCHOR] = CONTROLS.keys();
/** The Recommendation's limit on the sounds that one trial rates. */
const MOST_SOUNDS = 12;

export const GRADES = ['Bad', 'Poor', 'Fair', 'Good', 'Excellent'];

export function soundNamesOf({ conditions }: Protocol): string[] {
  return [...CONTROLS, ...conditions].map(({ name }) => name);
}

/** Which sound each place of the trial holds. */
export function orderIn(protocol: Protocol, { seed }: TrialContent): number[] {
  return new Random(seed, 'places').shuffled([...soundNamesOf(protocol).keys()]);
}

/** By sound, not by place. */
export function ratingsIn(protocol: Protocol, trial: Trial): number[] {
  const [order, given] = [orderIn(protocol, trial), trial.answer.split(' ')];
  return order.map((_, sound) => Number(given[order.indexOf(sound)]));
}

function faultOf({ conditions, masker: usual }: Protocol): Fault | undefined {
  const most = MOST_SOUNDS - CONTROLS.length;
  if (conditions.length > most)
    return [
      ['conditions'],
      `a MUSHRA trial rates at most ${MOST_SOUNDS} sounds, of which the reference and anchors are ${CONTROLS.length}. Use at most ${most} conditions`,
    ];
  const taken = conditions.findIndex(({ name }) => CONTROLS.some((each) => each.name === name));
  if (taken >= 0)
    return [['conditions', taken, 'name'], 'MUSHRA adds a sound with this name. Use another name'];
  const inputs = conditions.map(({ scene, snrDb, masker = usual }) =>
    JSON.stringify([scene, snrDb, masker]),
  );
  const other = inputs.findIndex((input) => input !== inputs[0]);
  if (other < 0) return undefined;
  return [
    ['conditions'],
    `“${conditions[0].name}” and “${conditions[other].name}” differ in their SNR, masker or scene, so they have no common reference. Make those the same, or use paired preference`,
  ];
}

/** The Recommendation's estimate of the items that a test needs. */
function itemsWantedBy({ conditions }: Protocol): number {
  return Math.max(5, Math.ceil(1.5 * conditions.length));
}

function departuresOf(protocol: Protocol): string[] {
  const { task, practiceTrials } = protocol;
  const items = task.recordings.length;
  return [
    'the reference was sampled at 16 kHz, so the 7 kHz anchor differed little from it',
    !task.screenByMidAnchor && 'that anchor was not used for screening',
    'sounds were matched in RMS level, not in loudness by a panel',
    'the listener could not select a shorter part to loop',
    'the rating scales were horizontal, and their length depended on the screen',
    practiceTrials < items &&
      (practiceTrials === 0
        ? 'there was no training'
        : `training covered only ${practiceTrials} of the items`),
    items < itemsWantedBy(protocol) && `there were fewer than ${itemsWantedBy(protocol)} items`,
  ].filter((text) => text !== false);
}

const RATING = 'rating';

export const mushra: Task<Mushra> = {
  ...OPINION,
  label: 'MUSHRA ratings',
  usual: { procedure: { kind: 'constant', trials: 1 }, practiceTrials: 2, quietTrials: 0 },
  ready: {
    mushra: {
      about:
        'MUSHRA ratings of sentences in quiet, through a noise vocoder of 4, 8 and 16 channels.',
      protocol: {
        name: 'Quality by channels',
        task: { kind: 'mushra' },
        conditions: vocoderConditions(4, 8, 16),
      },
    },
  },

  roundLengthOf: ({ task }) => task.recordings.length,
  trialSecondsOf: (protocol) => 12 * soundNamesOf(protocol).length,
  faultOf: (protocol) => opinionFaultOf(protocol) ?? faultOf(protocol),
  warningsOf: (protocol) =>
    [
      protocol.task.recordings.length < itemsWantedBy(protocol) &&
        `ITU-R BS.1534 recommends ${itemsWantedBy(protocol)} recordings for ${counted(protocol.conditions.length, 'condition')}.`,
      protocol.task.screenByMidAnchor &&
        'Trials are sampled at 16 kHz, so the 7 kHz anchor is nearly identical to the reference. Screening with this anchor can exclude good listeners.',
    ].filter((text) => text !== false),

  nextItem: ({ task, procedure }, draw) => itemInRounds(recordingIds(task), procedure, draw),
  itemOf: ({ task }, id) => (/^\d+$/.test(id) ? recordedItemOf(task, id) : undefined),
  soundsOf(protocol, trial) {
    const speech = speechOf(protocol.task, trial.item);
    const [{ scene, masker = protocol.masker }] = protocol.conditions;
    // What the processors are given, with its noise and its scene.
    const reference = {
      speech,
      masker,
      settings: { hearing: 'unprocessed' },
      ...(scene && { scene }),
    } as const;
    const sounds: TrialSound[] = [
      ...CONTROLS.map(({ name, filter }) => ({ ...reference, ...filter, label: name })),
      ...protocol.conditions.map(({ name }, condition) => ({ speech, condition, label: name })),
    ];
    return [
      { ...reference, label: 'Open reference' },
      ...orderIn(protocol, trial).map((sound) => sounds[sound]),
    ];
  },
  accepts(protocol, _, answer) {
    const ratings = answer.split(' ');
    const isRating = (text: string): boolean => /^(100|\d\d?)$/.test(text);
    return ratings.length === soundNamesOf(protocol).length && ratings.every(isRating);
  },
  idealAnswer: (protocol, trial) =>
    orderIn(protocol, trial)
      .map((sound) => (sound === REFERENCE ? 100 : 50))
      .join(' '),

  measuresOf: (protocol): Measure[] => [
    {
      measure: RATING,
      name: 'Rating',
      unit: 'points',
      differenceUnit: 'points',
      better: 'higher',
      range: { min: 0, max: 100 },
      valueIn: ({ trials }, condition) =>
        mean(trials.map((trial) => ratingsIn(protocol, trial)[CONTROLS.length + condition])),
    },
  ],
  screeningsOf(protocol, listeners) {
    const ratingsOf = (sound: number): { item: string; rating: number }[][] =>
      listeners.map((trials) =>
        trials.map((trial) => ({
          item: [trial.item, trial.snrDb, trial.value].join(),
          rating: ratingsIn(protocol, trial)[sound],
        })),
      );
    return [
      referenceScreening(ratingsOf(REFERENCE)),
      ...(protocol.task.screenByMidAnchor ? [midAnchorScreening(ratingsOf(MID_ANCHOR))] : []),
    ];
  },
  plant(protocol, given) {
    const rating = z.number().min(0).max(100);
    const traits = parseFields(
      z.strictObject({
        ratings: byCondition(protocol, rating, [20, 50]),
        lowAnchor: rating.default(65),
        midAnchor: rating.default(95),
        sd: z.number().min(0).default(8),
        /** The chance that a listener rates at random. */
        careless: z.number().min(0).max(1).default(0),
      }),
      given ?? {},
    );
    const truths = [100, traits.midAnchor, traits.lowAnchor, ...traits.ratings];
    return {
      traits,
      expected: { [RATING]: traits.ratings },
      listener(random) {
        const isCareless = random.uniform() < traits.careless;
        const rate = (sound: number): number => {
          if (isCareless) return random.integer(101);
          const error = sound === REFERENCE ? 0 : traits.sd * random.gaussian();
          return clamp(Math.round(truths[sound] + error), 0, 100);
        };
        return (trial) => orderIn(protocol, trial).map(rate).join(' ');
      },
    };
  },

  summaryOf: (fields) => `MUSHRA on ${recordingsText(fields)}`,
  instructionsOf: () =>
    'Play the reference and the sounds with letters as often as you like. Rate the quality of each sound, compared with the reference. You can rate only the sound that is playing. One of them is the reference itself, so give at least one of them 100.',
  methodsOf: (protocol, trials) =>
    [
      `The task was MUSHRA, after ITU-R BS.1534-3, on ${recordingsText(protocol.task)}.`,
      `Each trial presented an open reference and, in a new random order, every condition, the hidden reference, and anchors that were low-pass filtered at 3.5 and 7 kHz.`,
      trials.some(({ snrDb }) => snrDb !== null)
        ? 'The reference was the unprocessed mixture, and all sounds of a trial had the same segment of the masker.'
        : 'The reference was the unprocessed sound.',
      `The sounds were looped synchronously, with a 5 ms fade-out and a 5 ms fade-in at each switch. The listener rated the quality of each from 0 to 100 (${GRADES.join(', ').toLowerCase()}), while hearing it.`,
      `The test departed from the Recommendation as follows: ${departuresOf(protocol).join('; ')}.`,
    ].join(' '),
};
