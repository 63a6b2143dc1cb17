// The settings table as flags. Later sources win: the preset, the settings file, then the flags.
import { Option, type Command } from 'commander';
import { InputError } from '../base/errors.ts';
import { PRESETS } from '../chain/presets.ts';
import { resourcesNamedIn, type Resources } from '../chain/resources.ts';
import { MOST_FFT_CUTOFF_HZ } from '../chain/settings/bands.ts';
import { chosenFor, withoutSettings } from '../chain/settings/edit.ts';
import { unmetNeedOf } from '../chain/settings/effect.ts';
import { FILE_SETTINGS, namesFile } from '../chain/settings/files.ts';
import { areTwoImplants } from '../chain/settings/links.ts';
import {
  mergeSettings,
  parseSettings,
  resolveEars,
  settingNamed,
  SIDES,
  type ChosenSettings,
  type Side,
} from '../chain/settings/resolve.ts';
import { SETTING_NAMES, SETTINGS } from '../chain/settings/table.ts';
import { describeValues, formatSetting } from '../chain/settings/values.ts';
import { settingsFile } from '../formats/settings-file.ts';
import { frameRateHzOf } from '../implant/bands.ts';
import { SETTING_GROUPS } from '../implant/setting-spec.ts';
import { isOwnName, SettingError, type OwnName, type SettingName } from '../implant/settings.ts';
import { bareNameOf } from '../strategies/own/strategy.ts';
import { strategyNamed } from '../strategies/table.ts';
import { readSaved } from './input.ts';
import { setOption, SettingFiles } from './setting-files.ts';

/** What `addSettingsOptions` adds to a command's options. */
export type SettingsOptions = { readonly [Name in SettingName]?: unknown } & {
  readonly [Ear in Side]?: readonly string[];
} & {
  readonly settings?: string;
  readonly preset?: string;
  readonly set?: readonly string[] | undefined;
};

export interface GivenSettings {
  readonly settings: ChosenSettings;
  /** The user's own dictionaries. Pass it to `render` or `loadResources`. */
  readonly resources: Resources;
  /** The files that were read, which no output may replace. */
  readonly files: readonly string[];
}

export function flagOf(name: string): string {
  if (isOwnName(name)) return `--set ${bareNameOf(name)}`;
  return `--${name.replaceAll(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

function optionFor(name: SettingName): Option {
  const { form, help, unit, group, default: usual } = SETTINGS[name];
  const placeholders = {
    number: 'number',
    numbers: 'list',
    choice: FILE_SETTINGS.includes(name) ? 'choice|file' : 'choice',
    switch: 'on|off',
    schedule: 'points|file',
    name: 'name|file',
  };
  const values = ['switch', 'name'].includes(form.kind)
    ? ''
    : ` Takes ${describeValues(name)}${unit ? ` (${unit})` : ''}.`;
  return new Option(
    `${flagOf(name)} <${placeholders[form.kind]}>`,
    `${help}${values} Default: ${formatSetting(usual)}.`,
  ).helpGroup(`${group}:`);
}

/** Call it after the command's own options. A setting that it defines itself gets no second flag. */
export function addSettingsOptions(command: Command, { oneEar = false } = {}): Command {
  command
    .option('--settings <file>', 'a settings file, as the app saves it')
    .addOption(new Option('--preset <name>', 'start from a preset').choices(Object.keys(PRESETS)));
  const taken = new Set(command.options.map((option) => option.attributeName()));
  for (const group of SETTING_GROUPS) {
    for (const name of SETTING_NAMES) {
      if (SETTINGS[name].group === group && !taken.has(name)) command.addOption(optionFor(name));
    }
  }
  command.addOption(setOption());
  for (const side of oneEar ? [] : SIDES) {
    const help = `Simulates two ears, and sets the ${side} one. Give a type of hearing (implant, unprocessed, residual, off), a strategy, or setting=value. For several, repeat the flag or separate them with commas.`;
    command.addOption(
      new Option(`--${side} <what>`, help)
        .argParser((text, earlier?: readonly string[]) => [...(earlier ?? []), text])
        .helpGroup('Ear:'),
    );
  }
  return command;
}

/** The setting that a word such as `off` or `ace` is a value of. */
function settingWith(word: string): SettingName | undefined {
  return (['hearing', 'strategy'] as const).find((candidate) => {
    const { form } = SETTINGS[candidate];
    const isChoice = form.kind === 'choice' && form.choices.includes(word.trim().toLowerCase());
    return isChoice || namesFile(candidate, word);
  });
}

/**
 * A comma before a digit belongs to a list, as in dead-electrodes=5,9. PowerShell turns commas
 * into spaces, so a space also parts two items, but only where a new one plainly starts.
 */
function earItemsOf(text: string): string[] {
  return text
    .replaceAll(
      /(?<=[^\s,=])\s+(?=([a-z][\w-]*)(\s*=|[\s,]|$))/gi,
      (space, word: string, after: string) =>
        after.endsWith('=') || settingWith(word) ? ',' : space,
    )
    .split(/,(?=\s*[a-z])/i);
}

function earEntryOf(item: string, side: Side): [SettingName | OwnName, string] {
  const [given, ...value] = item.split('=');
  const key = given.trim();
  if (value.length > 0) return [isOwnName(key) ? key : settingNamed(key), value.join('=')];
  const name = settingWith(item);
  if (name) return [name, item];
  throw new InputError(
    `--${side}: ${JSON.stringify(item)} is not allowed. Use implant, unprocessed, residual, off, a strategy, or setting=value, such as channels=8.`,
  );
}

async function flaggedSettings(
  options: SettingsOptions,
  files: SettingFiles,
): Promise<ChosenSettings> {
  const shared = SETTING_NAMES.map((name): [SettingName, unknown] => [name, options[name]]);
  const given: Record<string, unknown> = await files.read(shared);
  for (const side of SIDES) {
    const items = options[side]?.flatMap(earItemsOf);
    if (items) given[side] = await files.read(items.map((item) => earEntryOf(item, side)));
  }
  const own = (options.set ?? []).map((item) => files.setEntryOf(item));
  return parseSettings({ ...given, ...Object.fromEntries(own) });
}

/** A flag for both ears also overrides what a preset or a file gave to one of them. */
function overridden(base: ChosenSettings, changes: ChosenSettings): ChosenSettings {
  return mergeSettings(withoutSettings(base, Object.keys(chosenFor(changes))), changes);
}

/**
 * Reads and checks what `addSettingsOptions` took in. Leave out of `options` any setting that the
 * command defines itself, as in `const { lambda, ...rest } = options`. With `allowsConflicts`, the
 * caller checks that the settings fit together.
 */
export async function readSettings(
  options: SettingsOptions,
  { files = new SettingFiles(), savedKind = settingsFile, allowsConflicts = false } = {},
): Promise<GivenSettings> {
  const saved = options.settings === undefined ? {} : await readSaved(options.settings, savedKind);
  try {
    const settings = [saved, await flaggedSettings(options, files)].reduce(
      overridden,
      options.preset ? PRESETS[options.preset].settings : {},
    );
    if (!allowsConflicts) resolveEars(settings);
    const paths = options.settings === undefined ? files.paths : [options.settings, ...files.paths];
    return { settings, resources: resourcesNamedIn(settings, files.dictionaries), files: paths };
  } catch (error) {
    if (!(error instanceof SettingError)) throw error;
    throw new InputError(error.message.replace(error.setting, () => flagOf(error.setting)));
  }
}

/** Where a flag will not do what it seems to say. */
export function flagNotices(options: SettingsOptions, settings: ChosenSettings): string[] {
  const ears = resolveEars(settings);
  const idle = SETTING_NAMES.filter((name) => options[name] !== undefined).flatMap((name) => {
    const lacksPair = SETTINGS[name].needsTwoImplants && !areTwoImplants(ears);
    const need = lacksPair ? 'two implants' : unmetNeedOf(name, ears);
    return need ? `${flagOf(name)} has no effect here. It needs ${need}.` : [];
  });
  const rounded = ears
    .filter(({ rate }) => frameRateHzOf(rate) !== rate)
    .map(
      ({ rate }) =>
        `A rate of ${rate} runs at ${frameRateHzOf(rate).toFixed(1)} frames per second, because the hop must be a whole number of samples.`,
    );
  const cutoffHz = Number(options.envelopeCutoffHz);
  const fast = ears.flatMap(({ analysis, strategy }) => {
    if (!(cutoffHz > MOST_FFT_CUTOFF_HZ)) return [];
    if (analysis === 'fft')
      return `The 8 ms window of the FFT also smooths the envelopes, so they will not reach ${cutoffHz} Hz. For that bandwidth, use the filter bank.`;
    const wasAskedFor = settings.analysis ?? strategyNamed(strategy).defaults?.analysis;
    return wasAskedFor
      ? []
      : `The filter bank is used, because the FFT cannot give envelopes up to ${cutoffHz} Hz. To keep the FFT, add --analysis fft.`;
  });
  return [...new Set([...idle, ...rounded, ...fast])];
}
