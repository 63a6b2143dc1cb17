// Synthesised vowels, named by English key words.
import { z } from 'zod';
import { VOWEL } from '../../synthesis/vowel.ts';
import { identification } from './identification.ts';
import type { ClosedSet } from './set.ts';

/** F1 to F3 in Hz are the means of Peterson and Barney (1952), Table II. The classes are chosen. */
// prettier-ignore
const VOWELS = [
  { label: 'heed',  height: 'high', backness: 'front',   man: [270, 2290, 3010], woman: [310, 2790, 3310] },
  { label: 'hid',   height: 'high', backness: 'front',   man: [390, 1990, 2550], woman: [430, 2480, 3070] },
  { label: 'head',  height: 'mid',  backness: 'front',   man: [530, 1840, 2480], woman: [610, 2330, 2990] },
  { label: 'had',   height: 'low',  backness: 'front',   man: [660, 1720, 2410], woman: [860, 2050, 2850] },
  { label: 'hod',   height: 'low',  backness: 'back',    man: [730, 1090, 2440], woman: [850, 1220, 2810] },
  { label: 'hawed', height: 'mid',  backness: 'back',    man: [570, 840, 2410],  woman: [590, 920, 2710] },
  { label: 'hood',  height: 'high', backness: 'back',    man: [440, 1020, 2240], woman: [470, 1160, 2680] },
  { label: 'who’d', height: 'high', backness: 'back',    man: [300, 870, 2240],  woman: [370, 950, 2670] },
  { label: 'hud',   height: 'mid',  backness: 'central', man: [640, 1190, 2390], woman: [760, 1400, 2780] },
  { label: 'heard', height: 'mid',  backness: 'central', man: [490, 1350, 1690], woman: [500, 1640, 1960] },
] as const;

/** The F0 is that table's mean over the vowels, so that it is no cue. The upper formants' spacing is chosen. */
const VOICES = { man: { f0Hz: 132, spacingHz: 1000 }, woman: { f0Hz: 223, spacingHz: 1150 } };
type Voice = keyof typeof VOICES;

export const vowelsSchema = z.strictObject({
  kind: z.literal('vowels'),
  voices: z.enum(['both', 'man', 'woman'], 'use both, man or woman').default('both'),
});
export type Vowels = z.output<typeof vowelsSchema>;

function voicesOf({ voices }: Vowels): Voice[] {
  return voices === 'both' ? ['man', 'woman'] : [voices];
}

function setOf(fields: Vowels): ClosedSet {
  const features = (['height', 'backness'] as const).map((name) => ({
    name,
    classes: VOWELS.map((each) => each[name]),
  }));
  return {
    slots: [{ name: '', labels: VOWELS.map(({ label }) => label), features }],
    tokens: voicesOf(fields).flatMap((talker) =>
      VOWELS.map((_, label) => ({ slot: 0, choices: [label], talker })),
    ),
  };
}

export const vowels = identification<Vowels>({
  label: 'Vowels',
  ready: {
    vowels: {
      about: 'Ten synthesised vowels, through a noise vocoder of 4, 8 and 16 channels.',
      protocol: {
        name: 'Vowel identification',
        task: { kind: 'vowels' },
        conditions: [4, 8, 16].map((channels) => ({
          name: `${channels} channels`,
          settings: { strategy: 'filter-bank', channels },
        })),
      },
    },
  },
  setOf,
  partOf({ task }, token) {
    const { talker, choices } = setOf(task).tokens[token];
    const [f1Hz, f2Hz, f3Hz] = VOWELS[choices[0]][talker as Voice];
    const values = { ...VOICES[talker as Voice], f1Hz, f2Hz, f3Hz };
    return { source: 'synthesised', name: 'vowel', values, gainDb: 0 };
  },
  audioOf: () => [],
  summaryOf: () => 'synthesised vowels',
  instructionsOf: () =>
    'You will hear one vowel. The voice may sound distorted. Choose the word that has that vowel in American English. Guess if you are not sure.',
  stimuliText({ task }) {
    const voices = voicesOf(task).map((voice) => `a ${voice}’s voice (${VOICES[voice].f0Hz} Hz)`);
    return `The stimuli were ten isolated, steady American English vowels of ${1000 * VOWEL.seconds} ms, made by cascade formant synthesis from the mean F1 to F3 of Peterson and Barney (1952), in ${voices.join(' and ')}, with an F0 that fell from ${100 * VOWEL.fall} % above that mean to as far below. They were labelled with /hVd/ words, and not normed for intelligibility.`;
  },
});
