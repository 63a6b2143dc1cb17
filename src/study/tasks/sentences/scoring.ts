// Marks a typed answer against the keywords that were played.
import { isPluralOf, markedWordsOf, speltOut, withWord } from './words.ts';

export interface ScoringOptions {
  /** Whether English number words up to ninety-nine equal their numerals. */
  readonly numerals: boolean;
  /** Whether a regular English plural equals its singular. */
  readonly plurals: boolean;
}

/** Chosen: far more than a real sentence needs. It bounds the time that a contrived one takes. */
const MOST_MOVES = 500;
/** The most that a plural adds to its stem. */
const PLURAL_LETTERS = 2;

/** Neighbouring words of the answer, from `start` up to `end`. A numeral counts as its spoken words. */
interface Run {
  readonly start: number;
  readonly end: number;
}

interface Word extends Run {
  readonly text: string;
}

/** The answer as it was typed, and with its numerals spelt out. */
function readingsOf(answer: string, spell: (word: string) => string[]): [Word[], Word[]] {
  const [typed, spelt]: [Word[], Word[]] = [[], []];
  for (const word of markedWordsOf(answer)) {
    const start = spelt.length;
    for (const text of spell(word))
      spelt.push({ text, start: spelt.length, end: spelt.length + 1 });
    typed.push({ text: word, start, end: spelt.length });
  }
  return [typed, spelt];
}

function runsSpelling(form: readonly string[], words: readonly Word[], plurals: boolean): Run[] {
  const keyword = form.reduce(withWord, '');
  const runs: Run[] = [];
  for (const [first, { start }] of words.entries()) {
    let spelt = '';
    for (let last = first; last < words.length; last++) {
      spelt = withWord(spelt, words[last].text);
      if (spelt.length > keyword.length + PLURAL_LETTERS) break;
      const isPlural = plurals && (isPluralOf(spelt, keyword) || isPluralOf(keyword, spelt));
      if (spelt === keyword || isPlural) runs.push({ start, end: words[last].end });
    }
  }
  return runs;
}

function overlap(a: Run, b: Run): boolean {
  return a.start < b.end && b.start < a.end;
}

/** Whether the keywords can be earned in their own order, as by a sentence that is typed exactly. */
function fitInOrder(ways: readonly (readonly Run[])[]): boolean {
  let place = 0;
  for (const runs of ways)
    place = Math.min(...runs.filter(({ start }) => start >= place).map(({ end }) => end));
  return place < Infinity;
}

/** Which keywords get a run of their own. One may move others to their further runs, but never takes their mark. */
function earned(ways: readonly (readonly Run[])[]): boolean[] {
  type Held = ReadonlyMap<number, Run>;
  let moves = 0;
  const place = (
    waiting: readonly number[],
    held: Held,
    settled: readonly Run[],
  ): Held | undefined => {
    if (waiting.length === 0) return held;
    const [keyword, ...rest] = waiting;
    const choices = ways[keyword]
      .filter((run) => !settled.some((other) => overlap(run, other)))
      .map((run) => ({
        run,
        moved: [...held.keys()].filter((other) => overlap(run, held.get(other)!)),
      }))
      .sort((a, b) => a.moved.length - b.moved.length);
    for (const { run, moved } of choices) {
      if (moved.length > 0 && ++moves > MOST_MOVES) break;
      const kept = new Map([...held].filter(([other]) => !moved.includes(other)));
      const found = place([...moved, ...rest], kept.set(keyword, run), [...settled, run]);
      if (found) return found;
    }
    return undefined;
  };

  // Short runs choose first, since a phrase would cost the marks of several words.
  const shortest = ways.map((runs) => Math.min(...runs.map(({ start, end }) => end - start)));
  let held: Held = new Map();
  for (const keyword of [...ways.keys()].sort((a, b) => shortest[a] - shortest[b] || a - b)) {
    moves = 0;
    held = place([keyword], held, []) ?? held;
  }
  return ways.map((_, keyword) => held.has(keyword));
}

/**
 * Whether the answer holds each keyword, in any order. A keyword such as `a/the` has alternatives.
 * One word earns at most one keyword.
 */
export function markKeywords(
  keywords: readonly string[],
  answer: string,
  { numerals, plurals }: ScoringOptions,
): boolean[] {
  const spell = (word: string): string[] => (numerals ? speltOut(word) : [word]);
  const [typed, spelt] = readingsOf(answer, spell);
  const ways = keywords.map((keyword) => {
    const runs = keyword
      .split('/')
      .map(markedWordsOf)
      .flatMap((form) => [
        ...runsSpelling(form, typed, plurals),
        ...runsSpelling(form.flatMap(spell), spelt, plurals),
      ]);
    return [...new Map(runs.map((run) => [`${run.start} ${run.end}`, run])).values()];
  });
  return fitInOrder(ways) ? ways.map(() => true) : earned(ways);
}
