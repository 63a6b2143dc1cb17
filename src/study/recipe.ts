// All that decides one sound of a trial, as plain data.
import { z } from 'zod';
import { InputError } from '../base/errors.ts';
import { parseSettings, resolveEars, type ChosenSettings } from '../chain/settings/resolve.ts';
import { parseLayout } from '../scene/layout.ts';
import { MOST_TEXT_LENGTH, schemaOf } from './fields.ts';
import { SNR } from './procedures/variable.ts';
import { synthesisSchema } from './synthesis/table.ts';

const MOST_ITEM_GAIN_DB = 20;
export const MOST_ROVE_DB = 30;
export const MOST_PARTS = 10;

export const snrSchema = z.number().min(SNR.min).max(SNR.max);
export const gainSchema = z.number().min(-MOST_ITEM_GAIN_DB).max(MOST_ITEM_GAIN_DB);

export const audioRefSchema = z.strictObject({
  source: z.enum(['bundled', 'own']),
  name: z.string().min(1).max(MOST_TEXT_LENGTH),
});
/** A bundled recording by its id, or one of the user's by its file name. */
export type AudioRef = z.output<typeof audioRefSchema>;

export const settingsSchema = schemaOf((raw): ChosenSettings => {
  if (resolveEars(parseSettings(raw)).every(({ hearing }) => hearing === 'off'))
    throw new InputError('Both ears are off. Turn one on.');
  return parseSettings(raw);
});

export const layoutSchema = schemaOf(parseLayout);

const partSchema = z.discriminatedUnion('source', [
  audioRefSchema.extend({ gainDb: gainSchema }),
  synthesisSchema.extend({ gainDb: gainSchema }),
]);
export type Part = z.output<typeof partSchema>;

export const recipeSchema = z.strictObject({
  /** The target, whose parts are joined. It need not be speech. */
  speech: z.array(partSchema).min(1).max(MOST_PARTS),
  /** Whether a stereo target gives one channel to each ear. Otherwise it is made mono. */
  keepsChannels: z.boolean().optional(),
  masker: audioRefSchema,
  /** Null for quiet. */
  snrDb: snrSchema.nullable(),
  settings: settingsSchema,
  scene: layoutSchema.optional(),
  /** The edge of a steep low-pass filter after the processing, as for an anchor. */
  lowPassHz: z.number().min(100).max(7500).optional(),
  /** Whether the level is set over the target alone. With the silence around it, a brief one would be too loud. */
  isLevelOfTarget: z.boolean().optional(),
  /** What is heard before the target and after it, where that is less than usual. It holds the fades. */
  marginSeconds: z.number().min(0.05).max(0.5).optional(),
  /** The level rove. It comes last, so that no AGC, level matching or limiter acts on it. */
  attenuationDb: z.number().min(0).max(MOST_ROVE_DB).optional(),
  seed: z.int(),
});
export type Recipe = z.output<typeof recipeSchema>;
