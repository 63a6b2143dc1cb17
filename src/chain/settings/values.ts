// One setting's value, read from what a user typed or stored, and written back as text.
import { hasEnding } from '../../base/own-files.ts';
import type { Schedule } from '../../implant/schedule.ts';
import type { NumberRange, SettingForm } from '../../implant/setting-spec.ts';
import {
  isOwnName,
  SettingError,
  type OwnName,
  type OwnSettings,
  type OwnValue,
  type SettingName,
  type Settings,
} from '../../implant/settings.ts';
import { LAMBDA_RANGE } from '../../strategies/sparse-nmf/settings.ts';
import { SETTINGS } from './table.ts';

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
  // Adding 0 turns −0, which text cannot hold, into 0.
  return fits && (!whole || Number.isInteger(value)) ? value + 0 : undefined;
}

function itemsOf(raw: unknown): readonly unknown[] {
  if (Array.isArray(raw)) return raw;
  if (typeof raw !== 'string') return [raw];
  return wordOf(raw) === 'none' ? [] : raw.split(/[\s,;]+/).filter((item) => item !== '');
}

/** Among whole numbers "9-11" stands for 9, 10 and 11, and among others for its two ends. */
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
    if (range.whole)
      for (let value = first; value !== last + step; value += step) values.push(value);
    else values.push(...(ends as number[]));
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

/** Only the strategy's file knows its form, and that may not be open. */
function readOwn(raw: unknown): OwnValue | undefined {
  if (typeof raw === 'number') return Number.isFinite(raw) ? raw : undefined;
  const word = wordOf(raw);
  return DECIMAL.test(word) ? Number(word) : (SWITCH_WORDS.get(word) ?? (word || undefined));
}

function read(form: SettingForm, raw: unknown): unknown {
  switch (form.kind) {
    case 'number':
      return wordOf(raw) === form.word ? form.word : readNumber(raw, form);
    case 'numbers':
      return readNumbers(raw, form);
    case 'choice':
      if (typeof raw === 'string' && hasEnding(raw.trim(), form.fileEndings)) return raw.trim();
      return form.choices.find((choice) => choice === raw || String(choice) === wordOf(raw));
    case 'switch':
      return SWITCH_WORDS.get(wordOf(raw));
    case 'schedule':
      return readSchedule(raw);
    case 'name':
      return typeof raw === 'string' && raw.trim() !== '' ? raw.trim() : undefined;
  }
}

export function describeForm(form: SettingForm): string {
  switch (form.kind) {
    case 'number':
      return `a ${form.whole ? 'whole ' : ''}number from ${form.min} to ${form.max}${form.word ? `, or ${form.word}` : ''}`;
    case 'numbers':
      return `${form.whole ? 'whole ' : ''}numbers from ${form.min} to ${form.max}, separated by commas`;
    case 'choice':
      return `one of ${form.choices.join(', ')}${form.fileEndings ? `, or a ${form.fileEndings.join(' or ')} file` : ''}`;
    case 'switch':
      return 'on or off';
    case 'schedule':
      return `1 to ${MOST_SCHEDULE_POINTS} SNR:λ points with different SNRs and λ up to ${LAMBDA_RANGE.max}, such as 0:0.18,10:0.08`;
    case 'name':
      return 'the name of a dictionary';
  }
}

/** The values that a setting takes, in words. */
export function describeValues(name: SettingName): string {
  return describeForm(SETTINGS[name].form);
}

/** Checks a value, which may also be text from a flag, a URL or a form. Give the form of an own setting where it is known. */
export function parseSetting<Name extends SettingName | OwnName>(
  name: Name,
  raw: unknown,
  form = isOwnName(name) ? undefined : SETTINGS[name as SettingName].form,
): (Settings & OwnSettings)[Name] {
  const value = form ? read(form, raw) : readOwn(raw);
  if (value !== undefined) return value as (Settings & OwnSettings)[Name];
  const shown = typeof raw === 'number' ? raw : JSON.stringify(raw)?.slice(0, 60);
  const allowed = form ? describeForm(form) : 'a number or a word';
  throw new SettingError(name, `${shown} is not allowed. Use ${allowed}.`);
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
