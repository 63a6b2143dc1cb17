// The tasks that have a closed set.
import { contours, type Contours } from './contours.ts';
import { closedSet, type OwnSet } from './recordings.ts';
import type { ClosedSet } from './set.ts';
import { vowels, type Vowels } from './vowels.ts';

const CLOSED_SET_TASKS = { vowels, contours, 'closed-set': closedSet };

export type ClosedSetFields = Vowels | Contours | OwnSet;

export function closedSetOf(fields: ClosedSetFields): ClosedSet {
  const task: { setOf(fields: ClosedSetFields): ClosedSet } = CLOSED_SET_TASKS[fields.kind];
  return task.setOf(fields);
}
