import { z } from 'zod';
import type { Condition } from '../chain/condition.ts';
import { parseSettings, resolveEars } from '../chain/settings/resolve.ts';
import { SavedFile } from './saved-file.ts';

export interface ConditionList {
  /** The user's own. */
  readonly own: readonly Condition[];
  /** Names, of those and of the conditions that are always on offer. */
  readonly ticked: readonly string[];
}

const settingsSchema = z.unknown().transform(parseSettings).refine(resolveEars);

/** The conditions of the Files page, as the browser keeps them. */
export const conditionsFile = new SavedFile<ConditionList>({
  kind: 'conditions',
  version: 1,
  schema: z.object({
    own: z.array(z.object({ name: z.string(), settings: settingsSchema })),
    ticked: z.array(z.string()),
  }),
});
