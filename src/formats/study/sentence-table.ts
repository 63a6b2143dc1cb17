import { InputError } from '../../base/errors.ts';
import { FieldError, parseFields } from '../../study/fields.ts';
import { markKeywords } from '../../study/tasks/sentences/scoring.ts';
import { MOST_SENTENCES, sentenceSchema, type Sentence } from '../../study/tasks/sentences/sets.ts';
import { wordsOf } from '../../study/tasks/sentences/words.ts';
import { readGrid, TableRow, writeCsv, type Grid, type GridRow } from '../csv.ts';
import { checkFileSize } from '../text.ts';
import {
  columnOf,
  describeLayout,
  layoutOf,
  LENIENT,
  type Column,
  type Layout,
} from './sentence-columns.ts';

const MOST_BYTES = 10e6;
const NOTE_HEADING = /note|comment|remark/i;
const STOP = /\p{Sentence_Terminal}["'”’»]?$/u;
/** The comma of 1,000 is none. */
const SEPARATOR = /[;|]|(?<!\d),|,(?!\d{3}(?!\d))/;

/** Separators let a keyword be a phrase, as does a column for each; otherwise spaces divide. No keywords means every word. */
function keywordsOf(cells: readonly string[], text: string): string[] {
  const given = cells.map((cell) => cell.replaceAll(/\s*\/\s*/g, '/')).join(';');
  const parts = /^;*$/.test(given)
    ? text.split(' ')
    : given.split(SEPARATOR.test(given) ? SEPARATOR : /\s+/);
  return parts
    .map((part) => part.replaceAll(/^[\s\p{P}]+|[\s\p{P}]+$/gu, ''))
    .filter((part) => wordsOf(part).length > 0);
}

/** Whether the text holds each of a cell's keywords. */
function marksOf(cell: string, text: string): boolean[] {
  return markKeywords(keywordsOf([cell], ''), text, LENIENT);
}

/**
 * A comma without quotes moves the rest of its cell into the next. That leaves no cell past the
 * header where the row's last cells were left out, so other signs must show it.
 */
function checkUncut(grid: Grid, layout: Layout): void {
  const { delimiter, headings, rows } = grid;
  if (delimiter !== ',' && delimiter !== ';') return;
  const leastLength = Math.min(...rows.map(({ cells }) => cells.length));
  const shortest = rows.filter(({ cells }) => cells.length === leastLength);
  const [text] = layout.text;
  // One who types a space after every separator does so in the header too, or in every row.
  const isHabit =
    grid.isHeaderSpaced || (rows.length > 1 && rows.every(({ isSpaced }) => isSpaced[1]));
  const stopCount = rows.filter(({ cells }) => STOP.test(cells[text] ?? '')).length;

  for (const place of [text, ...layout.keywords.slice(-1)]) {
    const next = place + 1;
    // The rest of a cell is no number, which reading the gain will say.
    if (next >= headings.length || layout.gain.includes(next)) continue;
    const isNote = NOTE_HEADING.test(headings[next]);
    // Each row has its own file, and a wrong name shows when it is looked for.
    const isFile = layout.file.includes(next);
    const usual = new Set(shortest.map(({ cells }) => cells[next]));

    const cut = rows.find(({ cells, isSpaced }) => {
      const [cell, rest] = [cells[place], cells[next]];
      if (!rest) return false;
      const isOdd =
        cells.length > Math.max(headings.length, leastLength) ||
        (isSpaced[next] && !isSpaced[place] && !isHabit);
      const isLonger = cells.length > leastLength && !usual.has(rest);
      if (layout.keywords.includes(next)) {
        if (!isOdd && !isLonger && !isSpaced[next]) return false;
        const marks = marksOf(rest, cells[text]);
        return marks.includes(false) && (isOdd || !marks.includes(true));
      }
      if (isOdd || wordsOf(rest).length === 0) return isOdd;
      // A note that holds nothing but words of the sentence is more likely the rest of its keywords.
      if (place !== text) return isNote && !marksOf(rest, cells[text]).includes(false);
      // A text that holds the separator had quotes.
      if (STOP.test(cell) || cell.includes(delimiter) || !/\p{L}/u.test(rest)) return false;
      const hasLostStop = STOP.test(rest) && 2 * stopCount >= rows.length;
      return hasLostStop || (isNote && isSpaced[next]) || (isLonger && !isFile);
    });
    if (!cut) continue;
    throw new InputError(
      `${cut.place}: “${cut.cells[next]}” is in the column “${headings[next]}”, but looks like the rest of “${cut.cells[place]}”. Put quotes around a cell that contains “${delimiter}”. If the row is correct, give every row all its separators, with no space after them.`,
    );
  }
}

function sentenceOf({ place, cells }: GridRow, layout: Layout, hasLists: boolean): Sentence {
  const cellsOf = (column: Column): string[] => layout[column].map((at) => cells[at] ?? '');
  const [[file = ''], [list = ''], [gain = '']] = (['file', 'list', 'gain'] as const).map(cellsOf);
  const text = cellsOf('text')[0].replaceAll(/\s+/g, ' ');
  if (text === '') throw new InputError(`${place} has no text. Fill it in, or remove the row.`);
  // A list named only on its first row, or a cell left out, would silently form other lists.
  if (list === '' && hasLists)
    throw new InputError(`${place} has no list, but other rows do. Give every row its list.`);
  const barred = cellsOf('keywords').find(
    (cell) => cell.includes('|') && marksOf(cell, text).includes(false),
  );
  if (barred) {
    throw new InputError(
      `${place}: “|” separates keywords, but not every part of “${barred}” is in the text. Write alternatives with a slash, as in grey/gray.`,
    );
  }
  try {
    const keywords = keywordsOf(cellsOf('keywords'), text);
    const gainDb = new TableRow(place, { gain }).number('gain');
    return parseFields(sentenceSchema, { file, list, text, keywords, gainDb });
  } catch (error) {
    throw error instanceof FieldError ? new InputError(`${place}, ${error.message}`) : error;
  }
}

function checkSize(bytes: number, name: string): void {
  checkFileSize(bytes, MOST_BYTES, name, 'sentence table');
}

/** The sentences, with words for the user on how the table was read. */
export const describedSentenceTable = {
  checkSize,
  read(content: Uint8Array | string, name: string): { sentences: Sentence[]; columns: string } {
    const grid = readGrid(content, name, ['text'], columnOf);
    const { rows } = grid;
    if (rows.length === 0 || rows.length > MOST_SENTENCES) {
      throw new InputError(
        `${name} has ${rows.length} sentences below its header. Give 1 to ${MOST_SENTENCES}.`,
      );
    }
    const layout = layoutOf(grid);
    checkUncut(grid, layout);
    const hasLists = rows.some(({ cells }) => layout.list.some((at) => cells[at]));
    const sentences = rows.map((row) => sentenceOf(row, layout, hasLists));
    return { sentences, columns: describeLayout(grid, layout) };
  },
};

export const sentenceTable = {
  checkSize,
  read: (content: Uint8Array | string, name: string): Sentence[] =>
    describedSentenceTable.read(content, name).sentences,
};

/** A table to fill in. */
export function exampleSentenceTable(): string {
  return writeCsv(
    ['file', 'list', 'text', 'keywords', 'gain'],
    [
      {
        file: 's01.wav',
        list: 1,
        text: 'The kettle is on the stove.',
        keywords: 'kettle on stove',
        gain: 0,
      },
      {
        file: 's02.wav',
        list: 1,
        text: 'She paints a grey door.',
        keywords: 'paints grey/gray door',
        gain: -1.5,
      },
      {
        file: 'p01.wav',
        list: 'practice',
        text: 'Two boats left early.',
        keywords: 'two boats early',
        gain: 0,
      },
    ],
  );
}
