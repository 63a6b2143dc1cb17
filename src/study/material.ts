// What is spoken in a study: digit triplets or sentences, and how they are shared among tracks.
import { z } from 'zod';
import { groupBy } from '../base/group-by.ts';
import { Random } from '../base/random.ts';
import { wordsOf } from './words.ts';

export const MOST_SENTENCES = 5000;
export const MOST_TEXT_LENGTH = 500;
const MOST_ITEM_GAIN_DB = 20;
/** The sentences of a list with this name are kept for practice. */
const PRACTICE_LIST = 'practice';

export const audioRefSchema = z.strictObject({
  source: z.enum(['bundled', 'own']),
  name: z.string().min(1).max(MOST_TEXT_LENGTH),
});
/** A bundled recording by its id, or one of the user's by its file name. */
export type AudioRef = z.output<typeof audioRefSchema>;

export const gainSchema = z.number().min(-MOST_ITEM_GAIN_DB).max(MOST_ITEM_GAIN_DB);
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

export const materialSchema = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('digits'),
    language: z.string().max(8).default('en'),
    /** For the digits 0 to 9. */
    gainsDb: z.array(gainSchema).length(10, 'give ten gains, for the digits 0 to 9').optional(),
  }),
  z.strictObject({
    kind: z.literal('sentences'),
    sentences: z.array(sentenceSchema).min(1, 'add a table of sentences').max(MOST_SENTENCES),
    numerals: z.boolean().default(true),
    plurals: z.boolean().default(false),
    /** The share of the keywords that makes a trial right. */
    passPercent: z.number().positive().max(100).default(100),
  }),
]);
export type Material = z.output<typeof materialSchema>;

export interface Item {
  readonly text: string;
  readonly keywords: readonly string[];
  readonly list: string;
  /** The recordings that are joined to make it. */
  readonly speech: readonly (AudioRef & { readonly gainDb: number })[];
}

/** An item's id is its three digits, or its sentence's place in the table from 1. */
export function itemOf(material: Material, id: string): Item | undefined {
  if (material.kind === 'digits') {
    if (!/^\d{3}$/.test(id)) return undefined;
    const digits = id.split('');
    const speech = digits.map((digit) => ({
      source: 'bundled' as const,
      name: `digit-${material.language}-${digit}`,
      gainDb: material.gainsDb?.[Number(digit)] ?? 0,
    }));
    return { text: digits.join(' '), keywords: digits, list: '', speech };
  }
  const sentence: Sentence | undefined = material.sentences[Number(id) - 1];
  if (!sentence) return undefined;
  const { file, gainDb, ...words } = sentence;
  return { ...words, speech: [{ source: 'own', name: file, gainDb }] };
}

/**
 * The triplet at `index` in a seeded series. No digit comes twice in a triplet, and each ten
 * triplets hold every digit once in every place: the digits are not equally easy.
 */
export function tripletAt(seed: number, index: number): string {
  const random = new Random(seed, 'triplets', Math.floor(index / 10));
  const all = [...Array(10).keys()];
  const digits = random.shuffled(all);
  const offsets = random.shuffled(all).slice(0, 3);
  const start = random.shuffled(all)[index % 10];
  return offsets.map((offset) => digits[(start + offset) % 10]).join('');
}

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
