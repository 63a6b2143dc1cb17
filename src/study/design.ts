// The fields that every protocol has, whatever its task.
import { z } from 'zod';
import type { StudyCondition } from './conditions.ts';
import { nameSchema } from './fields.ts';
import { onlineSchema } from './online.ts';
import { procedureSchema } from './procedures/procedure.ts';
import { processedAudioSchema } from './processed-audio.ts';
import { audioRefSchema, layoutSchema, settingsSchema, snrSchema } from './recipe.ts';

export const MOST_CONDITIONS = 64;

export const treatmentFields = {
  scene: layoutSchema.optional(),
  snrDb: z.union([snrSchema, z.literal('quiet')], 'give an SNR in dB, or "quiet"').optional(),
  masker: audioRefSchema.optional(),
  audio: processedAudioSchema.optional(),
};

/** Audio that was processed elsewhere is not processed again unless its settings ask for that. */
function withOwnSound(given: unknown): unknown {
  const { audio, settings } = Object(given);
  const isBare = audio && Object.keys(settings ?? {}).length === 0;
  return isBare ? { ...(given as object), settings: { hearing: 'unprocessed' } } : given;
}

const conditionSchema: z.ZodType<StudyCondition> = z.preprocess(
  withOwnSound,
  z.strictObject({
    name: nameSchema,
    settings: settingsSchema,
    ...treatmentFields,
    levels: z.record(nameSchema, nameSchema).optional(),
  }),
);

/** Whom the statistics leave out. */
const excludeSchema = z.strictObject({
  failedHeadphoneCheck: z.boolean().default(false),
  unfinished: z.boolean().default(false),
  /** Over all test trials, or over those of the condition `scoreIn`. */
  scoreBelowPercent: z.number().positive().max(100).optional(),
  scoreIn: nameSchema.optional(),
  medianResponseBelowMs: z.number().positive().optional(),
});

export const designSchema = z.strictObject({
  name: nameSchema,
  conditions: z.array(conditionSchema).min(1, 'add a condition').max(MOST_CONDITIONS),
  /** The condition that the others are compared with. By default the first that is plain ACE, or the first. */
  baseline: nameSchema.optional(),
  masker: audioRefSchema.default({ source: 'bundled', name: 'noise-babble-12' }),
  procedure: procedureSchema,
  /** Whether a condition's trials come together, or those of all conditions take turns. */
  order: z.enum(['blocked', 'interleaved']).default('blocked'),
  repeats: z.int().min(1).max(10).default(1),
  answers: z.enum(['listener', 'tester']).default('listener'),
  headphoneCheck: z.boolean().default(true),
  /** For each condition, with feedback. */
  practiceTrials: z.int().min(0).max(50).default(4),
  practiceSnrDb: snrSchema.default(10),
  /** For each condition, without noise or feedback. */
  quietTrials: z.int().min(0).max(50).default(3),
  exclude: excludeSchema.prefault({}),
  seed: z
    .int()
    .min(0)
    .max(2 ** 32 - 1)
    .default(1),
  online: onlineSchema.optional(),
});

/** A checked protocol whose task has these fields. */
export type ProtocolOf<TaskFields> = z.output<typeof designSchema> & {
  baseline: string;
  task: TaskFields;
};
