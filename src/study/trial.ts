// One trial as plain data: as it is planned, as it is played, and with its answer.
import { z } from 'zod';
import { MOST_TEXT_LENGTH } from './fields.ts';

export const timeSchema = z.iso.datetime();
export const versionSchema = z.string().max(80);

const plannedSchema = z.strictObject({
  phase: z.enum(['practice', 'quiet', 'test']),
  /** From 1. Practice and the trials in quiet have 0. */
  track: z.int().min(0),
  trial: z.int().min(1),
  attempt: z.int().min(1),
  /** The place in the protocol's conditions, from 0. Null in a trial that compares several. */
  condition: z.int().min(0).nullable(),
  /** The task's own id for what is presented. */
  item: z.string(),
  /** Null in quiet. */
  snrDb: z.number().nullable(),
  /** The level of the procedure's variable, where that is not the SNR. */
  value: z.number().optional(),
  /** Draws the masker's excerpt and the carriers. */
  seed: z.int(),
});
export const playedSchema = plannedSchema.extend({
  playedAt: timeSchema,
  /** The version of Basilar that played and marked it. A session can be resumed under another. */
  appVersion: versionSchema,
  /** What brought its first sound to the common level. A live trial has none. */
  outputGainDb: z.number().nullable(),
  /** In a scene with noise, the SNR at the left ear and at the right. */
  earSnrsDb: z.array(z.number().nullable()).length(2).optional(),
});
export const trialSchema = playedSchema.extend({
  /** As it was typed, or in the task's own notation. Empty where a tester marked. */
  answer: z.string().max(MOST_TEXT_LENGTH),
  /** One for each of the item's keywords. */
  marks: z.array(z.boolean()),
  /** From the end of the sound. */
  responseMs: z.number().min(0),
});

export type PlannedTrial = z.output<typeof plannedSchema>;
export type Trial = z.output<typeof trialSchema>;
/** With the protocol, it decides what is heard. */
export type TrialContent = Pick<PlannedTrial, 'item' | 'condition' | 'snrDb' | 'value' | 'seed'>;
/** A trial before it has an item. `set` is its track's share of the items, for a task that shares them out. */
export type Slot = Omit<PlannedTrial, 'item' | 'seed'> & { readonly set?: number };

/** What the listener gave, or how the tester marked each keyword. */
export type Answer = string | readonly boolean[];
