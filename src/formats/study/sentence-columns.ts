// Which column of a sentence table holds what.
import { InputError } from '../../base/errors.ts';
import { markKeywords } from '../../study/tasks/sentences/scoring.ts';
import { keyOf, type Grid } from '../csv.ts';

const COLUMNS = ['file', 'list', 'text', 'keywords', 'gain'] as const;
export type Column = (typeof COLUMNS)[number];

/** Headings, without case, spaces or punctuation. */
export const HEADINGS: Readonly<Record<Column, RegExp>> = {
  file: /^(((audio|sound|wav|wave)?file(name|path)?|path|audio|wav)s?)$/,
  list: /^(sentence)?list(number|num|no|nr|id|name)?$/,
  text: /^(full|sentence|target)?(text|sentence|transcript|transcription)s?$/,
  keywords:
    /^((keyword|targetword|scoredword|scoringword|kw)s?|targets|(keyword|targetword|target|kw)(no|nr)?\d{1,2})$/,
  gain: /^((gain|level)(correction|adjustment|offset)|gain|correction(?=(in)?db))((in)?db)?$/,
};
/** Long enough that a heading one slip away from them can mean nothing else. */
const LONG_HEADINGS = ['keywords', 'keyword', 'sentence', 'transcript', 'filename'];
/** A column that is not used, but might have been meant, is worse to pass over than to ask about. */
const HINTS = {
  keywords: /keyword|targetword|^target$/,
  gain: /gain|correction.*db|adjust.*db|^level(in)?db$/,
  list: /^list(?!en)/,
};
const COUNT = /^(n|no|num|number)(of)?(key|target)|(count|total|right|correct|scored?)$/;
/** For asking whether a cell could be keywords of a text at all. */
export const LENIENT = { numerals: true, plurals: true };
const IDENTIFIER = /^(\S*\d\S*)?$/;

/** Whether one letter was left out, added, changed, or swapped with the next. */
function isSlipOf(key: string, word: string): boolean {
  const at = word.split('').findIndex((letter, place) => letter !== key[place]);
  if (at < 0) return key.length === word.length + 1 && !/\d$/.test(key);
  const [given, meant] = [key.slice(at), word.slice(at)];
  return (
    [meant.slice(1), meant[1] + meant[0] + meant.slice(2)].includes(given) ||
    [meant, meant.slice(1)].includes(given.slice(1))
  );
}

export function columnOf(heading: string): Column | undefined {
  const key = keyOf(heading);
  const named = (text: string): Column | undefined =>
    COLUMNS.find((column) => HEADINGS[column].test(text));
  const [, stem, number] = /^(.*?)(\d*)$/.exec(key)!;
  const meant = LONG_HEADINGS.find((word) => isSlipOf(stem, word));
  return named(key) ?? (meant === undefined ? undefined : named(meant + number));
}

/** The places of each column. Only keywords can have several. */
export type Layout = Readonly<Record<Column, readonly number[]>>;

export function layoutOf({ name, headings, rows }: Grid): Layout {
  const cellsAt = (place: number): string[] => rows.map(({ cells }) => cells[place] ?? '');
  const holdsOnly = (place: number, pattern: RegExp): boolean =>
    cellsAt(place).every((cell) => pattern.test(cell));
  const quoted = (places: readonly number[]): string =>
    places.map((place) => `“${headings[place]}”`).join(' and ');
  const numberAt = (place: number): number =>
    Number(/\d+$/.exec(keyOf(headings[place]))?.[0] ?? -1);
  const places = [...headings.keys()];
  const unused = places.filter((place) => !columnOf(headings[place]) && !holdsOnly(place, /^$/));

  const placesOf = (column: Column): number[] => {
    const named = places.filter((place) => columnOf(headings[place]) === column);
    if (named.length < 2) return named;
    // “Sentence” often heads the sentence's number, and “Keywords” their count.
    const isWords = column === 'text' || column === 'keywords';
    const isNumbered = (place: number): boolean => column === 'keywords' && numberAt(place) >= 0;
    const rest = named.filter(
      (place) => isNumbered(place) || !holdsOnly(place, isWords ? IDENTIFIER : /^$/),
    );
    if (rest.length === 1 || (rest.length > 1 && rest.every(isNumbered)))
      return rest.sort((a, b) => numberAt(a) - numberAt(b));
    throw new InputError(
      `${name} has two columns for ${column}, ${quoted(named.slice(0, 2))}. Remove or rename one.`,
    );
  };
  const layout = Object.fromEntries(COLUMNS.map((column) => [column, placesOf(column)])) as Record<
    Column,
    number[]
  >;

  const [text] = layout.text;
  if (keyOf(headings[text]) === 'sentence' && holdsOnly(text, IDENTIFIER)) {
    throw new InputError(
      `${name}: ${quoted([text])} seems to contain the numbers of the sentences. Give the heading “text” to the column with the spoken words.`,
    );
  }
  const isCount = (place: number): boolean =>
    holdsOnly(place, /^\d+$/) &&
    rows.every(({ cells }) =>
      markKeywords([cells[place]], cells[text] ?? '', LENIENT).includes(false),
    );
  if (layout.keywords.length === 1 && isCount(layout.keywords[0])) {
    throw new InputError(
      `${name}: ${quoted(layout.keywords)} contains numbers that are not in the sentences. Give the keywords themselves, or remove the column.`,
    );
  }
  for (const [column, hint] of Object.entries(HINTS)) {
    const doubtful = unused.find(
      (place) => hint.test(keyOf(headings[place])) && !COUNT.test(keyOf(headings[place])),
    );
    if (doubtful !== undefined && layout[column as Column].length === 0) {
      throw new InputError(
        `${name}: it is not clear whether ${quoted([doubtful])} contains the ${column}. If it does, rename the column to “${column}”. If not, remove it, or add an empty column “${column}”.`,
      );
    }
  }
  return layout;
}

/** Which columns were used, which were not, and what follows from those that are missing. */
export function describeLayout({ headings }: Grid, layout: Layout): string {
  const quoted = (names: readonly string[]): string =>
    names.map((heading) => `“${heading}”`).join(', ');
  const used = COLUMNS.filter((column) => layout[column].length > 0).map(
    (column) => `${column} from ${quoted(layout[column].map((place) => headings[place]))}`,
  );
  const taken = Object.values(layout).flat();
  const unused = headings.filter((heading, place) => heading !== '' && !taken.includes(place));
  return [
    `Columns used: ${used.join('; ')}.`,
    ...(unused.length > 0 ? [`Not used: ${quoted(unused)}.`] : []),
    ...(layout.keywords.length === 0
      ? ['There is no column of keywords, so every word counts.']
      : []),
  ].join(' ');
}
