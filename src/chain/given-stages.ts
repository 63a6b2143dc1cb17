// Stages that come from outside, and what makes them fit to vocode.
import { InputError } from '../base/errors.ts';
import { MOST_RATE_HZ } from '../dsp/rates.ts';
import { electrodeOf, MOST_CHANNELS } from '../implant/bands.ts';
import type { EarInput } from './settings/resolve.ts';

export const STAGE_NAMES = ['envelopes', 'enhanced', 'selected', 'currentLevels'] as const;
export type StageName = (typeof STAGE_NAMES)[number];

/** Channels times frames, over both ears: 700 MB of stages, and 75 minutes at default settings. */
export const MOST_CELLS = 50e6;
export const MOST_CURRENT_LEVEL = 255;
/** Chosen: 120 dB above full scale. Its square is still far from overflowing. */
const MOST_ENVELOPE = 1e6;
/** The least and the most of each number. A frame rate below these is likely to be a period. */
const RANGES = {
  frameRateHz: [10, MOST_RATE_HZ],
  seconds: [0, 1e7],
  inputLevelDbFs: [-400, 200],
} as const;

/** `[channel][frame]`, with the lowest band first. */
export type Rows = readonly ArrayLike<number>[];

/** One stage or more, and the frame rate. A render's `Stages` are such, and hold the rest too. */
export interface GivenStages extends Partial<Record<StageName, Rows>> {
  readonly frameRateHz: number;
  readonly bandEdgesHz?: readonly number[];
  /** Each row's electrode, where the rows may be in another order. */
  readonly electrodes?: readonly number[];
  readonly settings?: EarInput;
  readonly seconds?: number;
  readonly inputLevelDbFs?: number;
  readonly tail?: Rows;
  /** What the reader of a file had to assume. */
  readonly notices?: readonly string[];
}

export function checkShape(name: string, shape: readonly number[]): void {
  const refuse = (remedy: string): never => {
    throw new InputError(`${name} has the shape ${shape.join(' × ') || 'of one number'}${remedy}`);
  };
  const [channels, frames] = shape;
  if (shape.length !== 2)
    refuse(', and must be channel × frame. Give it two dimensions, even for one channel.');
  if (channels * frames === 0)
    refuse(', so it is empty. Give it at least one channel and one frame.');
  if (channels > MOST_CHANNELS) {
    refuse(
      `, and must be channel × frame with at most ${MOST_CHANNELS} channels. ${frames <= MOST_CHANNELS ? 'Transpose it' : 'Use fewer channels'}.`,
    );
  }
  if (channels * frames > MOST_CELLS)
    refuse(`, and a stage holds at most ${MOST_CELLS / 1e6} million values. Cut it into parts.`);
}

function shown(value: unknown): string {
  return typeof value === 'number'
    ? `${Number(value.toPrecision(6))}`
    : `${JSON.stringify(value)}`.slice(0, 40);
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

/** MATLAB's JSON makes a number of a list of one. */
function listFrom(value: ArrayLike<number> | number): number[] {
  return isList(value) ? Array.from(value) : [value];
}

/** Refuses all but a rectangle of envelopes or current levels, and returns its largest value. */
function checkRows(name: StageName | 'tail', rows: Rows): number {
  const shape = [];
  for (let part: unknown = rows; isList(part); part = part[0]) shape.push(part.length);
  checkShape(name, shape);
  const [most, what] =
    name === 'currentLevels'
      ? [MOST_CURRENT_LEVEL, 'A current level']
      : [MOST_ENVELOPE, 'An envelope'];
  let peak = 0;
  for (const [channel, row] of rows.entries()) {
    if (row?.length !== shape[1]) {
      throw new InputError(
        `${name} has ${shape[1]} frames in its first channel and ${row?.length ?? 'none'} in channel ${channel + 1}. Give it the shape channel × frame.`,
      );
    }
    for (let frame = 0; frame < row.length; frame++) {
      const value = row[frame];
      if (value > peak) peak = value;
      if (typeof value === 'number' && value >= 0 && value <= most) continue;
      throw new InputError(
        `${name} holds ${shown(value)} in channel ${channel + 1}, frame ${frame + 1} (counted from 1). ${what} ${value < 0 ? 'cannot be negative. Set such values to 0' : `must be a number from 0 to ${most}. Correct it`}.`,
      );
    }
  }
  return peak;
}

/** The stage to vocode. Among several, any may be the edited one, so it must be named. */
function stageNamed(given: GivenStages, from?: StageName): StageName {
  const held = stagesHeldBy(given);
  if (from === undefined ? held.length === 1 : held.includes(from)) return from ?? held[0];
  if (held.length === 0)
    throw new InputError(
      `No stage was found. Give the array one of these names: ${STAGE_NAMES.join(', ')}.`,
    );
  throw new InputError(
    `${from === undefined ? 'There are several stages' : `There is no stage ${from}`}. Set from (--from) to one of ${held.join(', ')}.`,
  );
}

export function stagesHeldBy(given: GivenStages): StageName[] {
  return STAGE_NAMES.filter((name) => given[name] !== undefined);
}

function checkNumbers(given: GivenStages): void {
  if (given.frameRateHz === undefined)
    throw new InputError('There is no frameRateHz. Add it: the number of frames per second.');
  for (const [name, [least, most]] of Object.entries(RANGES)) {
    const value = given[name as keyof typeof RANGES];
    if (value === undefined || (typeof value === 'number' && value >= least && value <= most))
      continue;
    throw new InputError(`${name} is ${shown(value)}. Give one number from ${least} to ${most}.`);
  }
}

/** For each channel, the row that holds it. */
function rowOrderOf(electrodes: readonly number[]): number[] {
  const known = electrodes.map((_, channel) => electrodeOf(channel, electrodes.length));
  for (const [row, electrode] of electrodes.entries()) {
    const isKnown = known.includes(electrode);
    if (isKnown && electrodes.indexOf(electrode) === row) continue;
    throw new InputError(
      `In electrodes, electrode ${shown(electrode)} ${isKnown ? 'occurs twice' : 'is unknown'}. With ${known.length} channels, use ${known.at(-1)} to ${known[0]}, each once.`,
    );
  }
  return known.map((electrode) => electrodes.indexOf(electrode));
}

/** The one stage that is vocoded, checked, with its lowest band first. */
export interface Stage {
  readonly name: StageName;
  readonly rows: Rows;
  readonly peak: number;
}

export function stageOf(given: GivenStages, from?: StageName): Stage {
  const name = stageNamed(given, from);
  const rows = given[name]!;
  const peak = checkRows(name, rows);
  checkNumbers(given);
  if (given.tail) checkRows('tail', given.tail);
  const listOf = (field: 'bandEdgesHz' | 'electrodes', length: number): number[] | undefined => {
    const list = given[field] === undefined ? undefined : listFrom(given[field]);
    if (!list || list.length === length) return list;
    throw new InputError(
      `${name} has the shape ${rows.length} × ${rows[0].length} (channel × frame), so ${field} needs ${length} values, not ${list.length}. Correct one of them, or leave ${field} out.`,
    );
  };
  const edges = listOf('bandEdgesHz', rows.length + 1);
  const bad = edges?.findIndex((edge, i) => !(Number.isFinite(edge) && edge > (edges[i - 1] ?? 0)));
  if (edges && bad! >= 0) {
    throw new InputError(
      `In bandEdgesHz, edge ${bad! + 1} is ${shown(edges[bad!])}. Give frequencies above 0 Hz, in increasing order.`,
    );
  }
  const electrodes = listOf('electrodes', rows.length);
  return { name, rows: electrodes ? rowOrderOf(electrodes).map((row) => rows[row]) : rows, peak };
}
