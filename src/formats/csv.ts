import Papa from 'papaparse';
import { InputError } from '../base/errors.ts';
import { checkFileSize, textOf } from './text.ts';

const MOST_TABLE_BYTES = 50e6;
const DELIMITERS = [',', ';', '\t', '|'];
/** How far down the header may be, below titles and notes. */
const MOST_ROWS_TO_HEADER = 50;
const MOST_HEADING_LENGTH = 200;
/** Text that a spreadsheet would run. Leading apostrophes count, so that guarding can be undone. */
const FORMULA = /^'*[=+\-@\t\r]/;

export type Cell = string | number | boolean | null | undefined;

export interface CsvOptions {
  /** Excel shows accents only after a byte-order mark. Set it for tables of people's words. */
  readonly byteOrderMark?: boolean;
}

/** Numbers that are not finite become empty cells. */
function csvLines(rows: readonly (readonly Cell[])[]): string {
  const cells = rows.map((row) =>
    row.map((cell) => (typeof cell === 'number' && !Number.isFinite(cell) ? null : cell)),
  );
  return rows.length === 0
    ? ''
    : `${Papa.unparse(cells, { escapeFormulae: FORMULA, newline: '\n' })}\n`;
}

/** A table with a header. Text that looks like a formula gets an apostrophe; pass numbers as numbers. */
export function writeCsv<Column extends string>(
  columns: readonly Column[],
  rows: readonly { readonly [Name in NoInfer<Column>]?: Cell }[],
  { byteOrderMark }: CsvOptions = {},
): string {
  const lines = csvLines([columns, ...rows.map((row) => columns.map((column) => row[column]))]);
  return byteOrderMark ? Papa.BYTE_ORDER_MARK + lines : lines;
}

export interface TableSpec<Column extends string> {
  readonly required: readonly Column[];
  readonly optional?: readonly Column[];
}

export class TableRow<Column extends string> {
  constructor(
    /** Such as “list.csv, row 4”, counted as a spreadsheet does: the start of a message. */
    readonly place: string,
    /** Trimmed text, empty where the cell or its column is missing. */
    readonly cells: Readonly<Record<Column, string>>,
  ) {}

  /** Undefined for an empty cell. A decimal comma, a typeset minus and full-width digits are understood. */
  number(column: Column): number | undefined {
    const cell = this.cells[column];
    if (cell === '') return undefined;
    const text = cell
      .replace(/^[−–]/, '-')
      .replaceAll(/[＋-９]/g, (wide) => wide.normalize('NFKC'));
    if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text)) {
      throw new InputError(
        `${this.place}: the comma in ${column} “${cell}” could be a decimal comma or a thousands separator. Use a decimal point.`,
      );
    }
    const value = Number(text.replace(',', '.'));
    if (/^[-+.,\de]+$/i.test(text) && Number.isFinite(value)) return value;
    throw new InputError(
      `${this.place}: ${column} “${cell}” is not a number. Write it like -2.5, without a unit.`,
    );
  }
}

/** In a heading, case, spaces and punctuation never matter. */
export function keyOf(heading: string): string {
  return heading.toLowerCase().replaceAll(/[^\p{L}\p{N}]/gu, '');
}

function cleaned(cell = ''): string {
  const text = cell.trim().normalize();
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
}

export interface GridRow {
  /** Such as “list.csv, row 4”. */
  readonly place: string;
  /** Trimmed. A row can be shorter than the header, or longer by empty cells. */
  readonly cells: readonly string[];
  /** Whether each cell began with a space and no quote, as the rest of a text that was cut at a comma does. */
  readonly isSpaced: readonly boolean[];
}

/** A table whose columns are not yet chosen. */
export interface Grid {
  readonly name: string;
  readonly delimiter: string;
  readonly headings: readonly string[];
  readonly isHeaderSpaced: boolean;
  readonly rows: readonly GridRow[];
}

/** The column that a heading stands for, if any. */
type ColumnOf = (heading: string) => string | undefined;

/** The first row, under any delimiter, that lacks the fewest required columns and names the most. */
function findHeader(
  text: string,
  required: readonly string[],
  columnOf: ColumnOf,
): { delimiter: string; row: number; missing: string[] } {
  const candidates = DELIMITERS.flatMap((delimiter) =>
    Papa.parse<string[]>(text, { delimiter, preview: MOST_ROWS_TO_HEADER }).data.map(
      (cells, row) => {
        const columns = cells.map((cell) =>
          cell.length > MOST_HEADING_LENGTH ? undefined : columnOf(cell),
        );
        const missing = required.filter((column) => !columns.includes(column));
        return { delimiter, row, missing, named: columns.filter(Boolean).length };
      },
    ),
  );
  return candidates.sort((a, b) => a.missing.length - b.missing.length || b.named - a.named)[0];
}

/**
 * Reads a table as spreadsheets and people save it: with commas, semicolons or tabs, titles above
 * the header, and empty rows.
 */
export function readGrid(
  content: Uint8Array | string,
  name: string,
  required: readonly string[],
  columnOf: ColumnOf,
): Grid {
  checkFileSize(content.length, MOST_TABLE_BYTES, name, 'table');
  // A file edited on two systems mixes its line endings, and the parser takes only one kind.
  const text = textOf(content, name).replaceAll(/\r\n?/g, '\n');
  if (text.trim() === '') throw new InputError(`${name} is empty. Save it again.`);

  const header = findHeader(text, required, columnOf);
  if (header.missing.length > 0) {
    throw new InputError(
      `${name} has no column named ${header.missing.join(' or ')}. Its header must name ${required.join(', ')}.`,
    );
  }

  // People type a space after a comma, which would make the parser take a quoted cell's quotes as text.
  const { delimiter } = header;
  const quotedCell = new RegExp(`(?<=^|[${delimiter}]) *((?:"[^"]*")+)`, 'gm');
  const { data, errors } = Papa.parse<string[]>(text.replaceAll(quotedCell, '$1'), { delimiter });
  const placeOf = (row: number): string => `${name}, row ${row + 1}`;
  if (errors.length > 0) {
    throw new InputError(
      `${placeOf(errors[0].row ?? 0)}: a quotation mark is not closed at the end of its cell. Put the whole cell in quotes, and double those inside it.`,
    );
  }
  const headings = data[header.row].map(cleaned);
  const keys = headings.map(keyOf);
  const width = keys.findLastIndex(Boolean) + 1;
  const rows = data.flatMap((raw, row) => {
    const cells = raw.map(cleaned);
    // Joining two tables repeats the header.
    const isHeader = keys.every((key, i) => key === keyOf(cells[i] ?? ''));
    if (row <= header.row || isHeader || !cells.some(Boolean)) return [];
    if (cells.slice(width).some(Boolean)) {
      throw new InputError(
        `${placeOf(row)} has more cells than the header. Put quotes around text that contains the separator, or give the column a heading.`,
      );
    }
    return { place: placeOf(row), cells, isSpaced: raw.map((cell) => /^ +\S/.test(cell)) };
  });
  const isHeaderSpaced = data[header.row].slice(1).some((cell) => cell.startsWith(' '));
  return { name, delimiter, headings, isHeaderSpaced, rows };
}

/** The named columns of a table. Further ones are ignored. */
export function readCsv<Column extends string>(
  content: Uint8Array | string,
  name: string,
  { required, optional = [] }: TableSpec<Column>,
): TableRow<Column>[] {
  const wanted = [...required, ...optional];
  const columnOf = (heading: string): Column | undefined =>
    wanted.find((column) => keyOf(column) === keyOf(heading));
  const { headings, rows } = readGrid(content, name, required, columnOf);
  const columns = headings.map(columnOf);
  const twice = columns.find((column, i) => column && columns.indexOf(column) < i);
  if (twice) throw new InputError(`${name} has two columns for ${twice}. Remove or rename one.`);
  const empty = Object.fromEntries(wanted.map((column) => [column, '']));
  return rows.map(({ place, cells }) => {
    const named = { ...empty };
    for (const [at, column] of columns.entries()) if (column) named[column] = cells[at] ?? '';
    return new TableRow(place, named as Record<Column, string>);
  });
}
