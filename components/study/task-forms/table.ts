// Each task's part of the protocol form.
import { literal, type StaticValue } from 'lit/static-html.js';
import { contoursSchema } from '../../../src/study/tasks/closed-set/contours.ts';
import { vowelsSchema } from '../../../src/study/tasks/closed-set/vowels.ts';
import { digitsSchema } from '../../../src/study/tasks/digits.ts';
import { modulationSchema } from '../../../src/study/tasks/discrimination/modulation.ts';
import { pitchSchema } from '../../../src/study/tasks/discrimination/pitch.ts';
import { rippleSchema } from '../../../src/study/tasks/discrimination/ripple.ts';
import { localisationSchema } from '../../../src/study/tasks/localisation.ts';
import { mushraSchema } from '../../../src/study/tasks/ratings/mushra.ts';
import { preferenceSchema } from '../../../src/study/tasks/ratings/preference.ts';
import { tuningSchema } from '../../../src/study/tasks/ratings/tuning.ts';
import type { FieldsOf, TaskKind } from '../../../src/study/tasks/table.ts';
import './closed-set-forms.ts';
import './digits-form.ts';
import './discrimination-form.ts';
import './localisation-form.ts';
import './recordings-form.ts';
import './sentences-form.ts';

interface Entry<Kind extends TaskKind> {
  /** The tag of a `TaskForm`. */
  readonly tag: StaticValue;
  readonly help: string;
  /** What the form starts from. */
  readonly first: FieldsOf<Kind>;
}

export const TASK_FORMS: { readonly [Kind in TaskKind]: Entry<Kind> } = {
  digits: {
    tag: literal`digits-form`,
    help: 'The bundled digits have equal levels but are not normed. Use them only to compare conditions.',
    first: digitsSchema.parse({ kind: 'digits' }),
  },
  sentences: {
    tag: literal`sentences-form`,
    help: 'The listener repeats each sentence, and its keywords are marked.',
    first: { kind: 'sentences', sentences: [], numerals: true, plurals: false, passPercent: 100 },
  },
  vowels: {
    tag: literal`vowels-form`,
    help: 'The listener identifies ten synthesised vowels. Each button shows an English word with that vowel. The vowels are not normed.',
    first: vowelsSchema.parse({ kind: 'vowels' }),
  },
  contours: {
    tag: literal`contours-form`,
    help: 'The listener hears five notes, and chooses their contour from nine shapes.',
    first: contoursSchema.parse({ kind: 'contours' }),
  },
  'closed-set': {
    tag: literal`closed-set-form`,
    help: 'The listener picks each recording’s label, or each word of a sentence, from a grid.',
    first: { kind: 'closed-set', recordings: [], sentenceSlots: [], passPercent: 50 },
  },
  ripple: {
    tag: literal`discrimination-form`,
    help: 'The listener chooses which of three rippled noises has its peaks and valleys swapped.',
    first: rippleSchema.parse({ kind: 'ripple' }),
  },
  pitch: {
    tag: literal`discrimination-form`,
    help: 'The listener chooses which of three harmonic complexes has a higher F0.',
    first: pitchSchema.parse({ kind: 'pitch' }),
  },
  modulation: {
    tag: literal`discrimination-form`,
    help: 'The listener chooses which of three noises is modulated.',
    first: modulationSchema.parse({ kind: 'modulation' }),
  },
  localisation: {
    tag: literal`localisation-form`,
    help: 'The listener points to a virtual source. Each condition’s scene gives the room and head.',
    first: localisationSchema.parse({ kind: 'localisation' }),
  },
  mushra: {
    tag: literal`mushra-form`,
    help: 'In each trial, the listener rates every condition, a hidden reference and two anchors.',
    first: mushraSchema.parse({ kind: 'mushra' }),
  },
  preference: {
    tag: literal`preference-form`,
    help: 'The listener chooses between two conditions at a time.',
    first: preferenceSchema.parse({ kind: 'preference' }),
  },
  tuning: {
    tag: literal`recordings-form`,
    help: 'At each SNR, the listener adjusts λ in half of the trials, and compares the result with ACE in the other half.',
    first: tuningSchema.parse({ kind: 'tuning' }),
  },
};
