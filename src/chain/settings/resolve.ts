// From the settings that a user gave to the full settings of each ear.
import { InputError } from '../../base/errors.ts';
import { electrodeOf } from '../../implant/bands.ts';
import {
  isOwnName,
  levelFor,
  SettingError,
  type OwnSettings,
  type SettingName,
  type Settings,
} from '../../implant/settings.ts';
import { rankOf } from '../../strategies/sparse-nmf/settings.ts';
import { strategyNamed } from '../../strategies/table.ts';
import { withAnalysis } from './bands.ts';
import { linksOf } from './links.ts';
import { withOwnSettings } from './own.ts';
import { SETTING_NAMES, SETTINGS } from './table.ts';
import { parseSetting } from './values.ts';

export const SIDES = ['left', 'right'] as const;
export type Side = (typeof SIDES)[number];

/** Settings that were chosen, checked and in their stored form. A side makes it two ears. */
export type ChosenSettings = Partial<Settings> & { readonly [Ear in Side]?: Partial<Settings> };

type Loosely<Value> = Value extends boolean
  ? Value | 'on' | 'off'
  : Value extends readonly number[]
    ? Value | number
    : Value;
type TableInput = { readonly [Name in SettingName]?: Loosely<Settings[Name]> };
export type EarInput = TableInput | (TableInput & OwnSettings);

/** Settings as a program gives them: any of them, with `left` and `right` for what one ear does differently. */
export type SettingsInput = EarInput & { readonly [Ear in Side]?: EarInput };

const DEFAULTS = Object.fromEntries(
  SETTING_NAMES.map((name) => [name, SETTINGS[name].default]),
) as unknown as Settings;

/** The setting that `key` names, in camelCase or as its flag is spelled. */
export function settingNamed(key: string): SettingName {
  const bare = key.replaceAll(/[-_]/g, '').toLowerCase();
  const name = SETTING_NAMES.find((known) => known.toLowerCase() === bare);
  if (name) return name;
  throw new SettingError(
    key,
    `there is no such setting. The settings are ${SETTING_NAMES.join(', ')}.`,
  );
}

function entriesOf(raw: unknown, what: string): [string, unknown][] {
  if (typeof raw !== 'object' || raw === null || Array.isArray(raw)) {
    throw new InputError(`${what} must be an object, such as {"strategy": "ace"}.`);
  }
  return Object.entries(raw).filter(([, value]) => value !== undefined);
}

function parseEntry([key, value]: [string, unknown]): [string, unknown] {
  const name = isOwnName(key) ? key : settingNamed(key);
  return [name, parseSetting(name, value)];
}

/** Checks each name and value of untrusted settings. Conflicts between them show on resolving. */
export function parseSettings(raw: unknown): ChosenSettings {
  return Object.fromEntries(
    entriesOf(raw, 'The settings').map(([key, value]) =>
      SIDES.includes(key as Side)
        ? [key, Object.fromEntries(entriesOf(value, `The ${key} ear’s settings`).map(parseEntry))]
        : parseEntry([key, value]),
    ),
  );
}

/** `base` with `changes` on top, ear by ear. */
export function mergeSettings(base: ChosenSettings, changes: ChosenSettings): ChosenSettings {
  const sides = SIDES.filter((side) => base[side] && changes[side]);
  return {
    ...base,
    ...changes,
    ...Object.fromEntries(sides.map((side) => [side, { ...base[side], ...changes[side] }])),
  };
}

export function hasTwoEars(settings: SettingsInput): boolean {
  return SIDES.some((side) => settings[side] !== undefined);
}

function checkElectrodes({
  channels,
  deadElectrodes,
  thresholdLevels,
  comfortLevels,
}: Settings): void {
  const [first, last] = [electrodeOf(0, channels), electrodeOf(channels - 1, channels)];
  const unused = deadElectrodes.find((electrode) => electrode > first || electrode < last);
  if (unused !== undefined) {
    throw new SettingError(
      'deadElectrodes',
      `${channels} channels use electrodes ${first} to ${last}, so ${unused} is not in use. Remove it.`,
    );
  }
  if (new Set(deadElectrodes).size === channels)
    throw new SettingError('deadElectrodes', 'every electrode is dead. Keep at least one working.');
  for (const [name, { length }] of Object.entries({ thresholdLevels, comfortLevels })) {
    if (length !== 1 && length !== channels)
      throw new SettingError(
        name,
        `${length} values do not fit ${channels} channels. Give 1 or ${channels}.`,
      );
  }
  for (let channel = 0; channel < channels; channel++) {
    const [threshold, comfort] = [
      levelFor(thresholdLevels, channel),
      levelFor(comfortLevels, channel),
    ];
    if (comfort <= threshold) {
      throw new SettingError(
        'comfortLevels',
        `${comfort} on electrode ${electrodeOf(channel, channels)} is not above its T level of ${threshold}. Raise it, or lower thresholdLevels.`,
      );
    }
  }
}

function resolveEar(chosen: Partial<Settings>): Settings {
  const strategy = strategyNamed(chosen.strategy ?? DEFAULTS.strategy);
  const wanted = withAnalysis(
    withOwnSettings({ ...DEFAULTS, ...strategy.defaults, ...chosen }),
    chosen,
  );
  checkElectrodes(wanted);

  const live = wanted.channels - new Set(wanted.deadElectrodes).size;
  const maxima =
    chosen.maxima ?? (strategy.keepsAllChannels ? live : Math.min(wanted.maxima, live));
  if (maxima > live)
    throw new SettingError(
      'maxima',
      `${maxima} is more than the ${live} channels in use. Lower it, or add channels.`,
    );
  if (strategy.keepsAllChannels && maxima < live) {
    throw new SettingError(
      'maxima',
      `${wanted.strategy} stimulates all ${live} channels, not ${maxima}. Leave maxima out, or use the strategy ace.`,
    );
  }

  const rank = rankOf(wanted, chosen.rank !== undefined);
  return { ...wanted, maxima, rank };
}

/** The full settings of the one ear, or of the left and then the right. Defaults shrink to fit; chosen values must. */
export function resolveEars(input: SettingsInput = {}): Settings[] {
  const { left, right, ...shared } = parseSettings(input);
  const ears = (left || right ? [left, right] : [{}]).map((own) =>
    resolveEar({ ...shared, ...own }),
  );
  linksOf(ears);
  return ears;
}

/** The full settings of one ear. */
export function resolveSettings(input: EarInput = {}): Settings {
  if (hasTwoEars(input))
    throw new InputError(
      'These settings describe two ears, but only one ear is allowed here. Leave out left and right.',
    );
  return resolveEars(input)[0];
}

/** Every value that is in force, in the form that the settings were given: for manifests and exports. */
export function completeSettings(input: SettingsInput = {}): ChosenSettings {
  const [left, right] = resolveEars(input);
  return right ? { left, right } : left;
}
