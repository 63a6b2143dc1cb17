// What the tasks of opinion share: recordings to switch among, and answers that are neither right nor wrong.
import { z } from 'zod';
import { counted } from '../../../base/phrases.ts';
import type { ProtocolOf } from '../../design.ts';
import { firstRepeat, type Fault } from '../../fields.ts';
import { audioRefSchema, type AudioRef, type Part } from '../../recipe.ts';
import type { Item, Task } from '../task.ts';

export const MOST_RECORDINGS = 200;

/** Chosen: four by each bundled talker. With eight, one slip is under the 15 % that MUSHRA's screening allows. */
export const USUAL_RECORDINGS = [
  'allison-conf-waitforleader',
  'allison-check-number-dial-again',
  'allison-vm-nobodyavail',
  'allison-pls-hold-while-try',
  'librivox-0880',
  'librivox-0890',
  'librivox-0920',
  'librivox-0930',
].map((name): AudioRef => ({ source: 'bundled', name: `sentence-${name}` }));

export const recordingsSchema = z
  .array(
    z.preprocess(
      (given) => (typeof given === 'string' ? { source: 'own', name: given } : given),
      audioRefSchema,
    ),
  )
  .min(1, 'add a recording')
  .max(MOST_RECORDINGS)
  .refine((all) => !firstRepeat(all.map(({ name }) => name)), 'name each recording once')
  .default(USUAL_RECORDINGS);

export interface Recorded {
  readonly recordings: AudioRef[];
}

export const OPINION = {
  isSelfPaced: true,
  comparesConditions: true,
  procedureKinds: ['constant', 'fixed'],
  audioOf: ({ recordings }) => recordings,
  mark: () => [],
} satisfies Partial<Task<Recorded>>;

/** The numbers in an item's id, which starts with its recording's place, from 1. */
export function numbersIn(item: string): number[] {
  return item.split('/').map(Number);
}

export function recordingIds({ recordings }: Recorded): string[] {
  return recordings.map((_, at) => String(at + 1));
}

function recordingIn({ recordings }: Recorded, item: string): AudioRef {
  return recordings[numbersIn(item)[0] - 1];
}

export function recordedItemOf(fields: Recorded, id: string): Item | undefined {
  const recording = recordingIn(fields, id) as AudioRef | undefined;
  return recording && { text: recording.name, keywords: [] };
}

export function speechOf(fields: Recorded, item: string): Part[] {
  return [{ ...recordingIn(fields, item), gainDb: 0 }];
}

export function recordingsText({ recordings }: Recorded): string {
  const isBundled = recordings.every(({ source }) => source === 'bundled');
  return counted(recordings.length, isBundled ? 'bundled sentence' : 'recording');
}

/** Whether it is the place, from 1, of one of `count` sounds. */
export function isPlaceAmong(count: number, answer: string): boolean {
  return /^[1-9]\d*$/.test(answer) && Number(answer) <= count;
}

export function opinionFaultOf({ quietTrials }: ProtocolOf<unknown>): Fault | undefined {
  const problem =
    'this task has no correct responses, so trials in quiet would check nothing. Use 0';
  return quietTrials > 0 ? [['quietTrials'], problem] : undefined;
}

/** A schema for a simulated listener's truth in each condition, which by default runs evenly from `first` to `last`. */
export function byCondition(
  { conditions: { length } }: ProtocolOf<unknown>,
  each: z.ZodNumber,
  [first, last]: readonly [number, number],
): z.ZodDefault<z.ZodArray<z.ZodNumber>> {
  const step = (last - first) / Math.max(1, length - 1);
  return z
    .array(each)
    .length(length, 'give one for each condition')
    .default(Array.from({ length }, (_, at) => first + step * at));
}
