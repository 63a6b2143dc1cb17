// The user's sentences, and how they are shared among tracks. An id is a sentence's place in the table, from 1.
import { z } from 'zod';
import { groupBy } from '../../../base/group-by.ts';
import { MOST_TEXT_LENGTH } from '../../fields.ts';
import { gainSchema } from '../../recipe.ts';
import { wordsOf } from './words.ts';

export const MOST_SENTENCES = 5000;
/** The sentences of a list with this name are kept for practice. */
const PRACTICE_LIST = 'practice';

const text = z.string().max(MOST_TEXT_LENGTH);

export const sentenceSchema = z.strictObject({
  /** Empty for a sentence that is read aloud. */
  file: text.default(''),
  list: text.default(''),
  text: text.min(1),
  keywords: z
    .array(text.refine((keyword) => wordsOf(keyword).length > 0, 'give a word'))
    .min(1)
    .max(100),
  gainDb: gainSchema.default(0),
});
export type Sentence = z.output<typeof sentenceSchema>;

export interface SentenceSets {
  /** The ids for each track. There are fewer sets than were asked for if the lists run out. */
  readonly sets: readonly (readonly string[])[];
  /** The rest, for practice and to replace a sentence that was interrupted. */
  readonly reserve: readonly string[];
}

/** Joins whole lists, in the table's order, until each set fills a track. Unlisted sentences go singly. */
export function shareOut(
  sentences: readonly Sentence[],
  setCount: number,
  setSize: number,
): SentenceSets {
  const ids = sentences.map((_, index) => String(index + 1));
  const lists = groupBy(ids, (id) => sentences[Number(id) - 1].list.toLowerCase() || Number(id));
  const practice = lists.get(PRACTICE_LIST) ?? [];
  lists.delete(PRACTICE_LIST);

  const sets: string[][] = [];
  const leftOver: string[] = [];
  let joined: string[] = [];
  for (const list of lists.values()) {
    joined.push(...list);
    if (sets.length === setCount || joined.length < setSize) continue;
    sets.push(joined.slice(0, setSize));
    leftOver.push(...joined.slice(setSize));
    joined = [];
  }
  return { sets, reserve: [...practice, ...joined, ...leftOver] };
}
