// Stages from a table: one row a pulse, or one row a frame.
import { InputError, naming } from '../../base/errors.ts';
import {
  checkShape,
  MOST_CURRENT_LEVEL,
  STAGE_NAMES,
  type GivenStages,
} from '../../chain/given-stages.ts';
import { ELECTRODE_COUNT, electrodeOf, MOST_CHANNELS } from '../../implant/bands.ts';
import { mean } from '../../stats/statistics.ts';
import { readCsv, type TableRow, type TableSpec } from '../csv.ts';
import { headingOf } from './text.ts';

const PULSE_COLUMNS = ['electrodes', 'current_levels', 'periods_us'];
/** Chosen: pulses on fewer of the apical electrodes are a stimulus, and not a whole map. */
const LEAST_INFERRED_CHANNELS = 4;
/** Chosen: rounding in a table moves a time by less than this share of a frame. */
const TIME_SLACK = 0.02;

type Row = TableRow<string>;

interface Pulse {
  readonly channel: number;
  readonly level: number;
  readonly periodUs: number;
}

function numberIn(row: Row, column: string): number {
  const value = row.number(column);
  if (value === undefined) throw new InputError(`${row.place}: ${column} is empty. Fill it in.`);
  return value;
}

function rowsIn(content: Uint8Array, name: string, spec: TableSpec<string>): Row[] {
  const rows = readCsv(content, name, spec);
  if (rows.length === 0) throw new InputError(`${name} has only its header. Save it again.`);
  return rows;
}

function pulseIn(row: Row, channels: number): Pulse {
  const refuse = (fault: string): never => {
    throw new InputError(`${row.place}: ${fault}.`);
  };
  const [electrode, level, periodUs] = PULSE_COLUMNS.map((column) => numberIn(row, column));
  const channel = electrodeOf(0, channels) - electrode;
  if (!Number.isInteger(channel) || channel < 0 || channel >= channels) {
    refuse(
      `electrode ${electrode} is unknown. With ${channels} channels, use ${electrodeOf(channels - 1, channels)} to ${electrodeOf(0, channels)}`,
    );
  }
  if (level < 0 || level > MOST_CURRENT_LEVEL)
    refuse(`current level ${level} does not exist. Use 0 to ${MOST_CURRENT_LEVEL}`);
  if (periodUs <= 0) refuse(`periods_us is ${periodUs}. Give the time until the next pulse`);
  return { channel, level, periodUs };
}

/** The most pulses that can be taken at a time with no electrode coming twice. */
function pulsesPerFrame(pulses: readonly Pulse[]): number {
  const fits = (count: number): boolean => {
    const lastFrames: number[] = [];
    return pulses.every(({ channel }, index) => {
      const lastFrame = lastFrames[channel];
      return lastFrame !== (lastFrames[channel] = Math.floor(index / count));
    });
  };
  let count = Math.min(pulses.length, ELECTRODE_COUNT);
  while (!fits(count)) count--;
  return count;
}

/** A sequence does not name its map. One that uses all of the most apical electrodes and no other has so many channels. */
function inferredChannels(pulses: readonly Pulse[], notices: string[]): number {
  const used = new Set(pulses.map(({ channel }) => channel));
  const reach = Math.max(...used) + 1;
  const channels =
    used.size === reach && reach >= LEAST_INFERRED_CHANNELS ? reach : ELECTRODE_COUNT;
  if (reach < ELECTRODE_COUNT) {
    notices.push(
      `No pulse is on an electrode below ${electrodeOf(reach - 1, ELECTRODE_COUNT)}, so the map was assumed to have ${channels} channels. If that is wrong, give --channels.`,
    );
  }
  return channels;
}

/** Frames of `count` pulses each. Where those differ in length, the median stands for all, since a long period may be a pause. */
function framesOf(pulses: readonly Pulse[], count: number): { frameUs: number; isEven: boolean } {
  const lengthsUs = new Float64Array(Math.floor(pulses.length / count));
  for (let index = 0; index < lengthsUs.length * count; index++)
    lengthsUs[Math.floor(index / count)] += pulses[index].periodUs;
  const medianUs = lengthsUs.sort()[(lengthsUs.length - 1) >> 1];
  const isEven = lengthsUs.at(-1)! - lengthsUs[0] <= TIME_SLACK * medianUs;
  return { frameUs: isEven ? mean([...lengthsUs]) : medianUs, isEven };
}

/** In the Nucleus Toolbox's columns. Each pulse stands for its channel's level throughout its frame. */
export function stagesOfPulses(
  content: Uint8Array,
  name: string,
  givenChannels?: number,
): GivenStages {
  const rows = rowsIn(content, name, { required: PULSE_COLUMNS });
  const notices: string[] = [];
  const pulses = rows.map((row) => pulseIn(row, givenChannels ?? ELECTRODE_COUNT));
  const channels = givenChannels ?? inferredChannels(pulses, notices);
  const count = pulsesPerFrame(pulses);
  const { frameUs, isEven } = framesOf(pulses, count);
  const frameRateHz = 1e6 / frameUs;
  if (!isEven) {
    notices.push(
      `The pulses do not form regular frames. They were grouped by their times into ${frameRateHz.toFixed(1)} frames per second.`,
    );
  }
  let timeUs = 0;
  const places = pulses.map(({ periodUs }, index) => {
    const place = isEven ? index / count : timeUs / frameUs + TIME_SLACK / count;
    timeUs += periodUs;
    return Math.floor(place);
  });
  const frames = Math.max(Math.round(timeUs / frameUs), places.at(-1)! + 1);
  naming(name, () => checkShape('currentLevels', [channels, frames]));
  const currentLevels = Array.from({ length: channels }, () => new Float32Array(frames));
  for (const [index, { channel, level }] of pulses.entries()) {
    const row = currentLevels[channel];
    row[places[index]] = Math.max(row[places[index]], level);
  }
  return { frameRateHz, currentLevels, notices };
}

/** As `--export FILE.csv` writes them: `time_s`, and a column for each stage and electrode. */
export function stagesOfFrames(content: Uint8Array, name: string): GivenStages {
  const electrodes = Array.from({ length: MOST_CHANNELS }, (_, at) => at + 1);
  const optional = STAGE_NAMES.flatMap((stage) => electrodes.map((each) => headingOf(stage, each)));
  const rows = rowsIn(content, name, { required: ['time_s'], optional });
  const times = rows.map((row) => numberIn(row, 'time_s'));
  const frameRateHz = (rows.length - 1) / (times.at(-1)! - times[0]);
  if (!times.every((time, frame) => Math.abs((time - times[0]) * frameRateHz - frame) < 0.5))
    throw new InputError(
      `${name}: time_s must increase in equal steps. Give one row for each frame.`,
    );
  const stages = STAGE_NAMES.flatMap((stage) => {
    const held = electrodes.filter((each) => rows[0].cells[headingOf(stage, each)] !== '');
    if (held.length === 0) return [];
    const channels = Math.max(ELECTRODE_COUNT, ...held) - held[0] + 1;
    const values = Array.from({ length: channels }, (_, channel) => {
      const column = headingOf(stage, electrodeOf(channel, channels));
      return Float32Array.from(rows, (row) => numberIn(row, column));
    });
    return [[stage, values]];
  });
  return { frameRateHz, ...Object.fromEntries(stages) };
}
