// Melodic contour identification, after Galvin, Fu and Nogaki (2007).
import { z } from 'zod';
import { counted, listed, plain } from '../../../base/phrases.ts';
import { vocoderConditions } from '../../conditions.ts';
import { variedBy } from '../../procedures/procedure.ts';
import { NON_SPEECH_SNR, type Variable } from '../../procedures/variable.ts';
import { NOTE } from '../../synthesis/melody.ts';
import { identification } from './identification.ts';
import type { ClosedSet } from './set.ts';

/** Each note's steps above the root. In a grid of three, a row shares its first half and a column its second. */
const SHAPES = {
  rising: [0, 1, 2, 3, 4],
  'rising-flat': [0, 1, 2, 2, 2],
  'rising-falling': [0, 1, 2, 1, 0],
  'flat-rising': [0, 0, 0, 1, 2],
  flat: [0, 0, 0, 0, 0],
  'flat-falling': [2, 2, 2, 1, 0],
  'falling-rising': [2, 1, 0, 1, 2],
  'falling-flat': [2, 1, 0, 0, 0],
  falling: [4, 3, 2, 1, 0],
};
const LABELS = Object.keys(SHAPES);
const STEPS = Object.values(SHAPES);
const MOST_STEPS = Math.max(...STEPS.flat());
/** Its third harmonic is just within the stimuli's band. */
const HIGHEST_NOTE_HZ = 2600;
const SPACING = 'spacing';

const SET: ClosedSet = {
  slots: [
    {
      name: '',
      labels: LABELS,
      shapes: STEPS,
      features: [
        { name: 'first half', classes: LABELS.map((label) => label.split('-')[0]) },
        { name: 'second half', classes: LABELS.map((label) => label.split('-').at(-1)!) },
      ],
    },
  ],
  tokens: LABELS.map((_, label) => ({ slot: 0, choices: [label], talker: '' })),
};

export const contoursSchema = z.strictObject({
  kind: z.literal('contours'),
  /** The lowest note of every contour. */
  rootHz: z.number().min(55).max(1760).default(220),
  /** Between two notes, unless the procedure varies it. */
  spacingSemitones: z.number().default(2),
});
export type Contours = z.output<typeof contoursSchema>;

function spacingOf({ rootHz }: Contours): Variable {
  const widest = (12 * Math.log2(HIGHEST_NOTE_HZ / rootHz)) / MOST_STEPS;
  return {
    label: 'note spacing',
    unit: 'semitones',
    min: 0.01,
    max: Math.floor(10 * widest) / 10,
    harder: 'lower',
  };
}

export const contours = identification<Contours>({
  label: 'Melodic contours',
  ready: {
    'melodic-contours': {
      about: 'Nine contours of five notes, through a noise vocoder of 4, 8 and 16 channels.',
      protocol: {
        name: 'Melodic contour identification',
        task: { kind: 'contours' },
        conditions: vocoderConditions(4, 8, 16),
        procedure: { kind: 'constant', trials: 36 },
        practiceTrials: 9,
      },
    },
  },
  setOf: () => SET,
  variablesOf: (fields) => ({ [SPACING]: spacingOf(fields), snr: NON_SPEECH_SNR }),
  partOf({ task: { rootHz, spacingSemitones }, procedure }, token, { value }) {
    const spacing = variedBy(procedure) === SPACING ? value! : spacingSemitones;
    const notes = STEPS[token].map((steps, at) => [`note${at + 1}`, steps * spacing]);
    const values = { rootHz, ...Object.fromEntries(notes) };
    return { source: 'synthesised', name: 'melody', values, gainDb: 0 };
  },
  audioOf: () => [],
  faultOf({ task }) {
    const { min, max } = spacingOf(task);
    if (task.spacingSemitones >= min && task.spacingSemitones <= max) return undefined;
    const problem = `use ${min} to ${max} semitones. A lower root note allows a wider spacing`;
    return [['task', 'spacingSemitones'], problem];
  },
  summaryOf: () => 'melodic contours',
  instructionsOf: () =>
    'You will hear five notes, which may sound distorted. Choose the shape that shows how their pitch moves. Guess if you are not sure.',
  stimuliText({ task: { rootHz, spacingSemitones }, procedure }) {
    const { seconds, gapSeconds, harmonicsDb } = NOTE;
    const spacing =
      variedBy(procedure) === SPACING ? 'varied' : counted(spacingSemitones, 'semitone');
    return `The stimuli were nine melodic contours of five notes, after Galvin, Fu and Nogaki (2007). The lowest note of each was at ${plain(rootHz)} Hz, and the note spacing was ${spacing}. The notes lasted ${1000 * seconds} ms, with gaps of ${1000 * gapSeconds} ms, and consisted of the first ${harmonicsDb.length} harmonics at levels of ${listed(harmonicsDb.map((db) => plain(db)))} dB.`;
  },
});
