import { InputError } from '../../base/errors.ts';
import { MOST_SENTENCES, sentenceSchema, type Sentence } from '../../study/material.ts';
import { FieldError, parseFields } from '../../study/protocol.ts';
import { markKeywords } from '../../study/scoring.ts';
import { wordsOf } from '../../study/words.ts';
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
 * A comma without quotes moves the rest of its cell into the next. Where that leaves no cell
 * past the header, the row is longer than its fellows, or the next cell starts with a space.
 */
function checkUncut(grid: Grid, layout: Layout): void {
  const { delimiter, headings, rows } = grid;
  if (delimiter !== ',' && delimiter !== ';') return;
  const usualLength = Math.max(headings.length, Math.min(...rows.map(({ cells }) => cells.length)));
  const [text] = layout.text;
  // One who types a space after every separator does so in the header too, or in every row.
  const isHabit =
    grid.isHeaderSpaced || (rows.length > 1 && rows.every(({ isSpaced }) => isSpaced[1]));

  for (const place of [text, ...layout.keywords.slice(-1)]) {
    const next = place + 1;
    // The rest of a cell is no number, which reading the gain will say.
    if (next >= headings.length || layout.gain.includes(next)) continue;
    const cut = rows.find(({ cells, isSpaced }) => {
      if (!cells[next]) return false;
      const isLong = cells.length > usualLength;
      const isOdd = isLong || (isSpaced[next] && !isSpaced[place] && !isHabit);
      const isNote = place !== text && NOTE_HEADING.test(headings[next]);
      // A note that holds nothing but words of the sentence is more likely the rest of its keywords.
      if (
        isNote &&
        wordsOf(cells[next]).length > 0 &&
        !marksOf(cells[next], cells[text]).includes(false)
      )
        return true;
      if (!layout.keywords.includes(next) || !(isLong || isSpaced[next])) return isOdd;
      const marks = marksOf(cells[next], cells[text]);
      return marks.includes(false) && (isOdd || !marks.includes(true));
    });
    if (!cut) continue;
    throw new InputError(
      `${cut.place}: “${cut.cells[next]}” stands under “${headings[next]}”, but looks like the rest of “${cut.cells[place]}”. Put quotes around a cell that holds “${delimiter}”, or correct the row.`,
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
      `${place}: “|” parts keywords, but the text lacks a part of “${barred}”. Write alternatives with a slash, as in grey/gray.`,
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
