// Triplets of the bundled digits. An item's id is its three digits.
import { z } from 'zod';
import { deriveSeed, Random } from '../../base/random.ts';
import { vocoderConditions } from '../conditions.ts';
import { gainSchema, type AudioRef } from '../recipe.ts';
import { DIGIT_LANGUAGES, type DigitLanguage } from './digit-languages.ts';
import { plantThresholds } from './logistic-listener.ts';
import { answeredText, spokenInstructions, USUAL_SPEECH_TEST } from './spoken.ts';
import type { Task } from './task.ts';

const ALL_DIGITS = [...Array(10).keys()];
const LANGUAGES = Object.keys(DIGIT_LANGUAGES) as DigitLanguage[];

export const digitsSchema = z.strictObject({
  kind: z.literal('digits'),
  language: z.enum(LANGUAGES, `use one of ${LANGUAGES.join(', ')}`).default('en'),
  /** For the digits 0 to 9. */
  gainsDb: z.array(gainSchema).length(10, 'give ten gains, for the digits 0 to 9').optional(),
});
export type Digits = z.output<typeof digitsSchema>;

/**
 * The triplet at `index` in a seeded series. No digit comes twice in a triplet, and each ten
 * triplets hold every digit once in every place: the digits are not equally easy.
 */
export function tripletAt(seed: number, index: number): string {
  const random = new Random(seed, 'triplets', Math.floor(index / 10));
  const digits = random.shuffled(ALL_DIGITS);
  const offsets = random.shuffled(ALL_DIGITS).slice(0, 3);
  const start = random.shuffled(ALL_DIGITS)[index % 10];
  return offsets.map((offset) => digits[(start + offset) % 10]).join('');
}

/** Whether each digit was given in its place. */
export function markDigits(digits: readonly string[], answer: string): boolean[] {
  const given = answer.normalize('NFKC').replaceAll(/\D/g, '');
  return digits.map((digit, place) => given[place] === digit);
}

function recordingOf({ language }: Digits, digit: number): AudioRef {
  return { source: 'bundled', name: `digit-${language}-${digit}` };
}

export const digits: Task<Digits> = {
  label: 'Digit triplets',
  usual: USUAL_SPEECH_TEST,
  ready: {
    'digits-in-quiet': {
      about: 'Digits without noise, through a noise vocoder of 2, 4 and 8 channels.',
      protocol: {
        name: 'Digits in quiet',
        conditions: vocoderConditions(2, 4, 8),
        procedure: { kind: 'constant', trials: 20 },
      },
    },
    'digits-by-channels': {
      about:
        'How many channels are needed to recognise digits in noise, with noise and sine carriers.',
      protocol: {
        name: 'Channels for digits',
        conditions: [
          ['Noise carriers', 'noise'],
          ['Sine carriers', 'sine'],
        ].map(([name, carrier]) => ({
          name,
          settings: { strategy: 'filter-bank', bandSpacing: 'greenwood', carrier },
          snrDb: 0,
        })),
        masker: { source: 'bundled', name: 'noise-speech-shaped' },
        // Chosen. In quiet, so few channels suffice that whole numbers would be too coarse.
        procedure: {
          kind: 'adaptive',
          variable: 'channels',
          scale: 'log',
          down: 2,
          start: 16,
          min: 1,
          max: 32,
          coarseReversals: 2,
          coarseStep: 1.5,
          step: 1.2,
          reversals: 10,
          averageReversals: 8,
          trials: 60,
        },
      },
    },
  },
  isSpoken: true,

  audioOf: (fields) => ALL_DIGITS.map((digit) => recordingOf(fields, digit)),
  trialSecondsOf: () => 7,

  nextItem: ({ seed }, { slot, participant, heard }) =>
    tripletAt(
      deriveSeed(seed, participant, slot.track),
      heard.filter(({ track }) => track === slot.track).length,
    ),
  itemOf: (_, id) =>
    /^\d{3}$/.test(id) ? { text: id.split('').join(' '), keywords: id.split('') } : undefined,
  soundsOf: ({ task }, { item }) => [
    {
      speech: Array.from(item, Number).map((digit) => ({
        ...recordingOf(task, digit),
        gainDb: task.gainsDb?.[digit] ?? 0,
      })),
    },
  ],
  mark: (_, { item }, answer) => markDigits(item.split(''), answer),
  // Percent correct counts whole triplets.
  outcomeOf(_, marks) {
    const isRight = marks.every(Boolean);
    return { isRight, right: Number(isRight), total: 1 };
  },
  idealAnswer: (_, { item }) => item,

  plant: (protocol, traits) => plantThresholds(protocol, traits, ({ item }) => item),

  summaryOf: ({ language }) => `${DIGIT_LANGUAGES[language]} digits`,
  instructionsOf: (protocol) => spokenInstructions(protocol, 'three digits'),
  methodsOf(protocol) {
    const { language, gainsDb } = protocol.task;
    return `The stimuli were triplets of ${DIGIT_LANGUAGES[language]} digits, not normed for intelligibility${gainsDb ? ', with a separate gain for each digit' : ''}. ${answeredText(protocol)}, and a trial was scored as correct if all three digits were correct and in order.`;
  },
};
