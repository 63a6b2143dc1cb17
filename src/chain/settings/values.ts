// One setting's value, read from what a user typed or stored, and written back as text.
import type { Schedule } from '../../implant/schedule.ts';
import { SettingError, type SettingName, type Settings } from '../../implant/settings.ts';
import { LAMBDA_RANGE, SETTINGS, type NumberRange } from './table.ts';

const MOST_SCHEDULE_POINTS = 200;
const SNR_RANGE: NumberRange = { min: -60, max: 100, step: 1 };
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const SWITCH_WORDS = new Map([
  ['on', true],
  ['true', true],
  ['off', false],
  ['false', false],
]);

function wordOf(raw: unknown): string {
  return typeof raw === 'string' || typeof raw === 'boolean'
    ? String(raw).trim().toLowerCase()
    : '';
}

function readNumber(raw: unknown, { min, max, whole }: NumberRange): number | undefined {
  const value = DECIMAL.test(wordOf(raw)) ? Number(raw) : raw;
  const fits = typeof value === 'number' && value >= min && value <= max;
  return fits && (!whole || Number.isInteger(value)) ? value : undefined;
}

function itemsOf(raw: unknown): readonly unknown[] {
  if (Array.isArray(raw)) return raw;
  if (typeof raw !== 'string') return [raw];
  return wordOf(raw) === 'none' ? [] : raw.split(/[\s,;]+/).filter((item) => item !== '');
}

/** Whole numbers, where "9-11" stands for 9, 10 and 11. */
function readNumbers(raw: unknown, range: NumberRange): number[] | undefined {
  const values: number[] = [];
  for (const item of itemsOf(raw)) {
    const ends = (typeof item === 'string' ? item.split(/[-–]/) : [item]).map((end) =>
      readNumber(end, range),
    );
    const [first, last = first] = ends;
    if (first === undefined || last === undefined || ends.length > 2 || ends.includes(undefined))
      return undefined;
    const step = last < first ? -1 : 1;
    for (let value = first; value !== last + step; value += step) values.push(value);
  }
  return values;
}

function readSchedule(raw: unknown): Schedule | undefined {
  const points = [];
  for (const item of itemsOf(raw)) {
    const point = item as { snrDb?: unknown; lambda?: unknown } | null | undefined;
    const parts = typeof item === 'string' ? item.split(':') : [point?.snrDb, point?.lambda];
    const snrDb = readNumber(parts[0], SNR_RANGE);
    const lambda = readNumber(parts[1], LAMBDA_RANGE);
    if (snrDb === undefined || lambda === undefined || parts.length > 2) return undefined;
    points.push({ snrDb, lambda });
  }
  const snrCount = new Set(points.map((point) => point.snrDb)).size;
  if (snrCount === 0 || snrCount < points.length || snrCount > MOST_SCHEDULE_POINTS)
    return undefined;
  return points.sort((a, b) => a.snrDb - b.snrDb);
}

function read(name: SettingName, raw: unknown): unknown {
  const { form } = SETTINGS[name];
  switch (form.kind) {
    case 'number':
      return wordOf(raw) === form.word ? form.word : readNumber(raw, form);
    case 'numbers':
      return readNumbers(raw, form);
    case 'choice':
      return form.choices.find((choice) => choice === wordOf(raw));
    case 'switch':
      return SWITCH_WORDS.get(wordOf(raw));
    case 'schedule':
      return readSchedule(raw);
    case 'name':
      return typeof raw === 'string' && raw.trim() !== '' ? raw.trim() : undefined;
  }
}

/** The values that a setting takes, in words. */
export function describeValues(name: SettingName): string {
  const { form } = SETTINGS[name];
  switch (form.kind) {
    case 'number':
      return `a ${form.whole ? 'whole ' : ''}number from ${form.min} to ${form.max}${form.word ? `, or ${form.word}` : ''}`;
    case 'numbers':
      return `whole numbers from ${form.min} to ${form.max}, with commas between`;
    case 'choice':
      return `one of ${form.choices.join(', ')}`;
    case 'switch':
      return 'on or off';
    case 'schedule':
      return `1 to ${MOST_SCHEDULE_POINTS} SNR:λ points with different SNRs and λ up to ${LAMBDA_RANGE.max}, such as 0:0.18,10:0.08`;
    case 'name':
      return 'the name of a dictionary';
  }
}

/** Checks a value, which may also be text from a flag, a URL or a form. */
export function parseSetting<Name extends SettingName>(name: Name, raw: unknown): Settings[Name] {
  const value = read(name, raw);
  if (value !== undefined) return value as Settings[Name];
  const shown = typeof raw === 'number' ? raw : JSON.stringify(raw)?.slice(0, 60);
  throw new SettingError(name, `${shown} is not allowed. Use ${describeValues(name)}.`);
}

/** The text that `parseSetting` reads back as the same value. */
export function formatSetting(value: Settings[SettingName]): string {
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  if (typeof value !== 'object') return String(value);
  const items = value.map((item) =>
    typeof item === 'number' ? item : `${item.snrDb}:${item.lambda}`,
  );
  return items.join(',') || 'none';
}
