// The user's table of a closed set: one row a recording.
import { InputError } from '../../base/errors.ts';
import { groupBy } from '../../base/group-by.ts';
import { listed } from '../../base/phrases.ts';
import { FieldError, firstRepeat, parseFields } from '../../study/fields.ts';
import {
  MOST_RECORDINGS,
  recordingSchema,
  tableFaults,
  type OwnSet,
} from '../../study/tasks/closed-set/recordings.ts';
import { keyOf, readGrid, TableRow, writeCsv, type Grid, type GridRow } from '../csv.ts';
import { checkFileSize } from '../text.ts';
import { HEADINGS as SENTENCE_HEADINGS } from './sentence-columns.ts';

const MOST_BYTES = 2e6;

/** They match a heading without its case, spaces or punctuation. */
const HEADINGS = {
  file: SENTENCE_HEADINGS.file,
  gain: SENTENCE_HEADINGS.gain,
  label: /^labels?$/,
  slot: /^slots?$/,
  talker: /^(talker|speaker)(id|name)?$/,
  /** Neither a feature nor a slot. */
  aside:
    /^(|id|no|nr|index|item|row|token|take|repetition|list(no|nr|id|number)?|text|sentence|notes?|comments?|remarks?)$/,
};
/** It shows that a table without labels is not one of whole sentences. */
const FEATURE = /^(voicing|manner|place|height|backness|consonant|vowel|phoneme)(ofarticulation)?$/;
type Column = keyof typeof HEADINGS;

function columnOf(heading: string): Column | undefined {
  return (Object.keys(HEADINGS) as Column[]).find((column) =>
    HEADINGS[column].test(keyOf(heading)),
  );
}

function cellAt({ cells }: GridRow, place: number | undefined): string {
  return (cells[place ?? -1] ?? '').replaceAll(/\s+/g, ' ');
}

function placeOf({ name, headings }: Grid, column: Column): number | undefined {
  const places = [...headings.keys()].filter((place) => columnOf(headings[place]) === column);
  if (places.length < 2) return places[0];
  throw new InputError(`${name} has two columns for ${column}. Remove or rename one.`);
}

/** The columns that hold something and have no fixed meaning. */
function furtherPlacesOf({ name, headings, rows }: Grid): number[] {
  const places = [...headings.keys()].filter(
    (place) => !columnOf(headings[place]) && rows.some((row) => cellAt(row, place)),
  );
  const names = places.map((place) => headings[place]);
  const twice = firstRepeat(names.map(keyOf));
  if (twice) throw new InputError(`${name} has two columns “${names[twice[0]]}”. Rename one.`);
  const doubtful = names.find((heading) => /gain|\bdb\b/i.test(heading.replaceAll('_', ' ')));
  if (doubtful) {
    throw new InputError(
      `${name}: it is not clear whether “${doubtful}” contains the gain. If it does, rename the column to “gain”. If not, remove it.`,
    );
  }
  return places;
}

/** Reads a column in which case does not matter, as each text was first spelt. */
function caselessReader(
  rows: readonly GridRow[],
  place: number | undefined,
): (row: GridRow) => string {
  const spellings = groupBy(
    rows.map((row) => cellAt(row, place)),
    (text) => text.toLowerCase(),
  );
  return (row) => spellings.get(cellAt(row, place).toLowerCase())![0];
}

/** A column that differs among the recordings of most labels, such as a duration, describes recordings. Elsewhere a difference is a slip. */
function isFeature(byLabel: readonly GridRow[][], read: (row: GridRow) => string): boolean {
  const mixed = byLabel.filter((rows) => new Set(rows.map(read).filter(Boolean)).size > 1);
  return 2 * mixed.length <= byLabel.length;
}

interface ClosedSetTable extends Pick<OwnSet, 'recordings' | 'sentenceSlots'> {
  /** Words for the user on how the further columns were read. */
  readonly columns: string;
}

function tableOf(grid: Grid): ClosedSetTable {
  const { name, headings, rows } = grid;
  const [file, gain, label, slot, talker] = (
    ['file', 'gain', 'label', 'slot', 'talker'] as const
  ).map((column) => placeOf(grid, column));
  const further = furtherPlacesOf(grid);
  const hasFeatureHeading = further.some((place) => FEATURE.test(keyOf(headings[place])));
  if (label === undefined && (further.length < 2 || slot !== undefined || hasFeatureHeading)) {
    throw new InputError(
      `${name} has no column named label. Give that heading to the column with the text of the buttons. For whole sentences, give one column for each slot instead.`,
    );
  }
  const [slotOf, talkerOf] = [slot, talker].map((place) => caselessReader(rows, place));
  const readers = further.map((place) => ({ place, read: caselessReader(rows, place) }));
  const byLabel = [...groupBy(rows, (row) => `${slotOf(row)}\n${cellAt(row, label)}`).values()];
  const features =
    label === undefined ? [] : readers.filter(({ read }) => isFeature(byLabel, read));
  const labelPlaces = label === undefined ? further : [label];

  const recordings = rows.map((row) => {
    const empty = [file!, ...labelPlaces].find((place) => cellAt(row, place) === '');
    if (empty !== undefined)
      throw new InputError(
        `${row.place} has no ${headings[empty]}. Fill it in, or remove the row.`,
      );
    const labels = labelPlaces.map((place) => cellAt(row, place));
    const classes = features.map(({ place, read }) => [headings[place], read(row)]);
    try {
      return parseFields(recordingSchema, {
        file: row.cells[file!],
        label: label === undefined ? labels : labels[0],
        slot: slotOf(row),
        talker: talkerOf(row),
        gainDb: new TableRow(row.place, { gain: cellAt(row, gain) }).number('gain'),
        features: Object.fromEntries(classes.filter(([, text]) => text !== '')),
      });
    } catch (error) {
      throw error instanceof FieldError ? new InputError(`${row.place}, ${error.message}`) : error;
    }
  });

  const meant = label === undefined ? further : features.map(({ place }) => place);
  const used = new Set([file, gain, label, slot, talker, ...meant]);
  const unused = [...headings.keys()].filter((place) => headings[place] && !used.has(place));
  const said = (words: string, places: readonly number[]): string[] =>
    places.length > 0
      ? [`${words}: ${listed(places.map((place) => `“${headings[place]}”`))}.`]
      : [];
  const meaning =
    label === undefined
      ? 'There is no column “label”, so each row is a whole sentence. Its slots'
      : 'Features';
  return {
    recordings,
    sentenceSlots: label === undefined ? further.map((place) => headings[place]) : [],
    columns: [...said(meaning, meant), ...said('Not used', unused)].join(' '),
  };
}

export const closedSetTable = {
  checkSize: (bytes: number, name: string): void =>
    checkFileSize(bytes, MOST_BYTES, name, 'table of recordings'),
  read(content: Uint8Array | string, name: string): ClosedSetTable {
    const grid = readGrid(content, name, ['file'], (heading) =>
      keyOf(heading) ? columnOf(heading) : undefined,
    );
    const { length } = grid.rows;
    if (length === 0 || length > MOST_RECORDINGS)
      throw new InputError(
        `${name} has ${length} rows below its header. Give 2 to ${MOST_RECORDINGS}.`,
      );
    const table = tableOf(grid);
    const problem = tableFaults(table).next().value;
    if (problem) throw new InputError(`${name}: ${problem}`);
    return table;
  },
};

/** A table to fill in. */
export function exampleClosedSetTable(): string {
  const consonants = [
    { label: 'apa', voicing: 'voiceless', place: 'front' },
    { label: 'aba', voicing: 'voiced', place: 'front' },
    { label: 'aka', voicing: 'voiceless', place: 'back' },
    { label: 'aga', voicing: 'voiced', place: 'back' },
  ];
  const rows = ['f1', 'm1'].flatMap((talker) =>
    consonants.map((each) => ({ ...each, talker, gain: 0, file: `${each.label}-${talker}.wav` })),
  );
  return writeCsv(['file', 'label', 'talker', 'gain', 'voicing', 'place'], rows);
}
