// Every task, by the `kind` that a protocol names.
import { z } from 'zod';
import { contours, contoursSchema } from './closed-set/contours.ts';
import { closedSet, closedSetSchema } from './closed-set/recordings.ts';
import { vowels, vowelsSchema } from './closed-set/vowels.ts';
import { digits, digitsSchema } from './digits.ts';
import { modulation, modulationSchema } from './discrimination/modulation.ts';
import { pitch, pitchSchema } from './discrimination/pitch.ts';
import { ripple, rippleSchema } from './discrimination/ripple.ts';
import { localisation, localisationSchema } from './localisation.ts';
import { mushra, mushraSchema } from './ratings/mushra.ts';
import { preference, preferenceSchema } from './ratings/preference.ts';
import { tuning, tuningSchema } from './ratings/tuning.ts';
import { sentences, sentencesSchema } from './sentences/sentences.ts';
import type { Task } from './task.ts';

export const taskSchema = z.discriminatedUnion('kind', [
  digitsSchema,
  sentencesSchema,
  vowelsSchema,
  contoursSchema,
  closedSetSchema,
  rippleSchema,
  pitchSchema,
  modulationSchema,
  localisationSchema,
  mushraSchema,
  preferenceSchema,
  tuningSchema,
]);

export type TaskFields = z.output<typeof taskSchema>;
export type TaskKind = TaskFields['kind'];
export type FieldsOf<Kind extends TaskKind> = Extract<TaskFields, { kind: Kind }>;

export const TASKS: { readonly [Kind in TaskKind]: Task<FieldsOf<Kind>> } = {
  digits,
  sentences,
  vowels,
  contours,
  'closed-set': closedSet,
  ripple,
  pitch,
  modulation,
  localisation,
  mushra,
  preference,
  tuning,
};

export function taskOf({ task }: { readonly task: TaskFields }): Task<TaskFields> {
  return TASKS[task.kind];
}
