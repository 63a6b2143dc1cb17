// The column `recipe` of trials.csv, written and read, so that the table alone renders its trials again.
import { z } from 'zod';
import { InputError } from '../../base/errors.ts';
import { parseFields } from '../../study/fields.ts';
import { recipeSchema } from '../../study/recipe.ts';
import type { LabelledRecipe } from '../../study/trial-sounds.ts';
import { readCsv } from '../csv.ts';
import { VERSION_1_RELEASE, withSettingsUpgraded } from './upgrade.ts';

/** Goes with the version of session files. A recipe without one is of version 1. */
const RECIPE_VERSION = 2;
const soundsSchema = z.array(z.strictObject({ label: z.string(), recipe: recipeSchema })).min(1);

export function recipeText(sounds: readonly LabelledRecipe[]): string {
  const content = sounds.length === 1 ? sounds[0].recipe : { sounds };
  return JSON.stringify({ version: RECIPE_VERSION, ...content });
}

/** A trial as it was played, for rendering it again. */
export interface PlayedTrial {
  readonly listener: string;
  readonly session: string;
  readonly index: number;
  readonly sounds: readonly LabelledRecipe[];
  readonly outputGainDb: number | undefined;
  /** Undefined where its column was removed. */
  readonly appVersion: string | undefined;
}

/** The rows of a trials.csv that hold a recipe. */
export function readTrialsTable(content: Uint8Array | string, name: string): PlayedTrial[] {
  const rows = readCsv(content, name, {
    required: ['index', 'recipe'],
    optional: ['listener', 'session', 'output_gain_db', 'app_version'],
  });
  return rows
    .filter(({ cells }) => cells.recipe !== '')
    .map((row) => {
      const { listener, session, recipe } = row.cells;
      const [index = 0, outputGainDb] = [row.number('index'), row.number('output_gain_db')];
      try {
        const { version = 1, ...fields } = JSON.parse(recipe);
        if (version > RECIPE_VERSION) throw new InputError('It is from a newer version.');
        const isOld = version === 1;
        const only = { label: '1', recipe: isOld ? withSettingsUpgraded(fields) : fields };
        return {
          listener,
          session,
          index,
          outputGainDb,
          appVersion: isOld ? VERSION_1_RELEASE : row.cells.app_version || undefined,
          sounds: parseFields(soundsSchema, fields.sounds ?? [only]),
        };
      } catch (error) {
        throw new InputError(
          `${row.place}: the recipe is damaged, or is from a newer version of Basilar. Export the trials again, or update Basilar.`,
          {
            cause: error,
          },
        );
      }
    });
}
