// MATLAB's Level 5 MAT-file: a header, then elements that each have a type, a size and padding.
import { concatBytes } from '@noble/hashes/utils.js';
import { strToU8 } from 'fflate';
import { memoise } from '../../base/memoise.ts';
import type { Settings } from '../../implant/settings.ts';
import type { Stages } from '../../implant/stages.ts';
import { createFilesHeap } from '../../kernels/files.ts';
import {
  BLOCK_LENGTH,
  blocksOf,
  bytesOf,
  descriptionOf,
  MATRIX_NAMES,
  type Matrix,
} from './arrays.ts';

/** How data is stored. */
export const TYPES = {
  int8: 1,
  uint8: 2,
  uint16: 4,
  int32: 5,
  uint32: 6,
  single: 7,
  double: 9,
  matrix: 14,
  compressed: 15,
  utf16: 17,
};
/** What MATLAB makes of it. */
export const CLASSES = {
  struct: 2,
  char: 4,
  sparse: 5,
  double: 6,
  single: 7,
  uint64: 15,
  logical: 0x209,
};
export const HEADER_BYTES = 128;
const FIELD_NAME_BYTES = 32;
/** 116 bytes of text, 8 unused, the version, and the mark of little-endian numbers. */
const HEADER = `${'MATLAB 5.0 MAT-file, written by Basilar'.padEnd(124)}\x00\x01IM`;

/** Bytes whose count is known before they are made. */
interface Part {
  readonly size: number;
  readonly chunks: Iterable<Uint8Array>;
}

function partOf(view: ArrayBufferView): Part {
  return { size: view.byteLength, chunks: [bytesOf(view)] };
}

function joined(parts: readonly Part[]): Part {
  function* chunks(): Generator<Uint8Array> {
    for (const part of parts) yield* part.chunks;
  }
  return { size: parts.reduce((sum, { size }) => sum + size, 0), chunks: chunks() };
}

function element(type: number, content: Part): Part {
  const padding = new Uint8Array(-content.size & 7);
  return joined([partOf(Uint32Array.of(type, content.size)), content, partOf(padding)]);
}

function variable(
  name: string,
  arrayClass: number,
  shape: readonly number[],
  ...data: Part[]
): Part {
  return element(
    TYPES.matrix,
    joined([
      element(TYPES.uint32, partOf(Uint32Array.of(arrayClass, 0))),
      element(TYPES.int32, partOf(Int32Array.from(shape))),
      element(TYPES.int8, partOf(strToU8(name))),
      ...data,
    ]),
  );
}

/** A schedule becomes two columns, SNR and λ. */
function valueVariable(name: string, value: Settings[keyof Settings]): Part {
  if (typeof value === 'boolean') {
    return variable(
      name,
      CLASSES.logical,
      [1, 1],
      element(TYPES.uint8, partOf(Uint8Array.of(+value))),
    );
  }
  if (typeof value === 'string') {
    const units = Uint16Array.from(value.split(''), (unit) => unit.charCodeAt(0));
    return variable(name, CLASSES.char, [1, units.length], element(TYPES.utf16, partOf(units)));
  }
  const items = [value].flat();
  const points = items.filter((item) => typeof item === 'object');
  const [shape, numbers] =
    points.length > 0
      ? [
          [points.length, 2],
          [...points.map(({ snrDb }) => snrDb), ...points.map(({ lambda }) => lambda)],
        ]
      : [[1, items.length], items as number[]];
  return variable(
    name,
    CLASSES.double,
    shape,
    element(TYPES.double, partOf(Float64Array.from(numbers))),
  );
}

function settingsVariable(settings: Settings): Part {
  // A field's name cannot hold the full stop of an own setting.
  const names = Object.keys(settings).map((name) =>
    name.replace('.', '_').padEnd(FIELD_NAME_BYTES, '\0'),
  );
  // Readers expect the names' length in the short form of an element, with its size beside its type.
  const nameLength = partOf(Uint32Array.of((4 << 16) | TYPES.int32, FIELD_NAME_BYTES));
  return variable(
    'settings',
    CLASSES.struct,
    [1, 1],
    nameLength,
    element(TYPES.int8, partOf(strToU8(names.join('')))),
    ...Object.values(settings).map((value) => valueVariable('', value)),
  );
}

/** The extra cache line keeps the rows from competing for one set of the cache. */
const ROW_STEP_BYTES = 4 * BLOCK_LENGTH + 64;

const workspaceOf = memoise(2, (rowCount: number) => {
  const bytes = ROW_STEP_BYTES * (rowCount + 3);
  const heap = createFilesHeap(2 * bytes);
  const [byRow, byColumn] = [heap.ints(bytes / 4), heap.ints(bytes / 4)].map(bytesOf);
  return { kernels: heap.kernels, byRow, byColumn };
});

/** The matrix column by column, as MATLAB keeps it. */
function* columnsOf(rows: Matrix): Generator<Uint8Array> {
  const valueBytes = rows[0].BYTES_PER_ELEMENT;
  const { kernels, byRow, byColumn } = workspaceOf(rows.length);
  for (const [start, end] of blocksOf(rows[0].length)) {
    const count = (end - start) * valueBytes;
    for (const [channel, row] of rows.entries())
      byRow.set(bytesOf(row.subarray(start, end)), channel * ROW_STEP_BYTES);
    kernels.byColumn(
      byRow.byteOffset,
      rows.length,
      ROW_STEP_BYTES,
      count,
      valueBytes,
      byColumn.byteOffset,
    );
    yield byColumn.slice(0, count * rows.length);
  }
}

/** Bytes load as doubles, since MATLAB would round any arithmetic on integers. */
function matrixVariable(name: string, rows: Matrix): Part {
  const [channels, frames] = [rows.length, rows[0].length];
  const isSingle = rows[0] instanceof Float32Array;
  const data = { size: channels * rows[0].byteLength, chunks: columnsOf(rows) };
  return variable(
    name,
    isSingle ? CLASSES.single : CLASSES.double,
    [channels, frames],
    element(isSingle ? TYPES.single : TYPES.uint8, data),
  );
}

export function* matChunks(stages: Stages): Generator<Uint8Array> {
  const head = joined([
    partOf(strToU8(HEADER)),
    ...Object.entries(descriptionOf(stages)).map(([name, value]) => valueVariable(name, value)),
    settingsVariable(stages.settings),
  ]);
  // As one chunk: its hundreds of pieces would each cost a write.
  yield concatBytes(...head.chunks);
  for (const name of MATRIX_NAMES) yield* matrixVariable(name, stages[name]).chunks;
}
