// Each task's answer view.
import { literal, type StaticValue } from 'lit/static-html.js';
import type { Protocol } from '../../../src/study/protocol.ts';
import type { TaskKind } from '../../../src/study/tasks/table.ts';
import './digit-keypad.ts';
import './direction-ring.ts';
import './interval-buttons.ts';
import './label-grid.ts';
import './preferred-sound.ts';
import './rating-scales.ts';
import './sentence-field.ts';
import './tester-marks.ts';
import './tuning-control.ts';

const TAGS: Readonly<Record<TaskKind, StaticValue>> = {
  digits: literal`digit-keypad`,
  sentences: literal`sentence-field`,
  vowels: literal`label-grid`,
  contours: literal`label-grid`,
  'closed-set': literal`label-grid`,
  ripple: literal`interval-buttons`,
  pitch: literal`interval-buttons`,
  modulation: literal`interval-buttons`,
  localisation: literal`direction-ring`,
  mushra: literal`rating-scales`,
  preference: literal`preferred-sound`,
  tuning: literal`tuning-control`,
};
const TESTER = literal`tester-marks`;

/** The tag of an `AnswerView`. */
export function answerTagOf({ task, answers }: Protocol): StaticValue {
  return answers === 'tester' ? TESTER : TAGS[task.kind];
}
