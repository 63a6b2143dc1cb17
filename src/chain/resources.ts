import { InputError } from '../base/errors.ts';
import type { SettingName, Settings } from '../implant/settings.ts';
import type { CarrierBank } from '../implant/vocoder/carriers.ts';
import type { Dictionary, DictionaryKind } from '../nmf/dictionary.ts';
import type { StrategyResources } from '../strategies/strategy.ts';
import { strategyNamed } from '../strategies/table.ts';
import { parseSettings, resolveEars, type SettingsInput } from './settings/resolve.ts';
import { SETTINGS } from './settings/table.ts';

/** What a simulator needs beside its settings. All of it can be posted to another thread. */
export interface Resources extends StrategyResources {
  /** The input's active level, which `levelDbSpl` refers to. `render` measures it. */
  readonly inputLevelDbFs?: number | undefined;
  /** The channel, from 0, that one ear hears in place of their mean. `render` sets it where they cancel. */
  readonly inputChannel?: number | undefined;
  /** Turn it off only for sound that is measured, or brought to a safe level afterwards. */
  readonly limiter?: boolean;
  /** Carrier tables made beforehand, so that the audio thread need not make them. */
  readonly carriers?: readonly CarrierBank[];
  /** Whether each block comes with its clean speech, so that a strategy can know the speech and the noise apart. */
  readonly hasParts?: boolean;
  /** What `loadResources` has loaded for strategies. */
  readonly data?: Readonly<Record<string, unknown>>;
}

function namesIn(settings: SettingsInput, setting: `${DictionaryKind}Dictionary`): unknown[] {
  const { left, right, ...shared } = parseSettings(settings);
  return [left, right].map((ear) => ear?.[setting] ?? shared[setting]);
}

/** Only the dictionaries that the settings name, since any other would join the pool that `auto` selects from. */
export function resourcesNamedIn(
  settings: SettingsInput,
  dictionaries: readonly Dictionary[],
): Record<`${DictionaryKind}Dictionaries`, Dictionary[]> {
  const named = (setting: `${DictionaryKind}Dictionary`): Dictionary[] =>
    dictionaries.filter(({ name }) => namesIn(settings, setting).includes(name));
  return {
    speechDictionaries: named('speechDictionary'),
    noiseDictionaries: named('noiseDictionary'),
  };
}

/** `resources` without the noise dictionaries that only the `others` name, so that none of those changes `own`. */
export function resourcesApartFrom(
  others: readonly SettingsInput[],
  own: SettingsInput,
  resources: Resources,
): Resources {
  const isNamed = (settings: SettingsInput, name: string): boolean =>
    namesIn(settings, 'noiseDictionary').includes(name);
  const noiseDictionaries = resources.noiseDictionaries?.filter(
    ({ name }) => isNamed(own, name) || !others.some((other) => isNamed(other, name)),
  );
  return { ...resources, noiseDictionaries };
}

/** Equal for ears that need the same data. */
function dataKeyOf(ear: Settings): string {
  const { settings = {}, loadReads } = strategyNamed(ear.strategy);
  const names = loadReads ?? (Object.keys(settings) as SettingName[]);
  const values = names.filter((name) => !SETTINGS[name].isLive).map((name) => ear[name]);
  return JSON.stringify([ear.strategy, values]);
}

/** What `loadResources` loaded for this ear, if its strategy loads anything. */
export function dataFor(ear: Settings, resources: Resources): unknown {
  if (!strategyNamed(ear.strategy).load) return undefined;
  const data = resources.data?.[dataKeyOf(ear)];
  if (data !== undefined) return data;
  throw new InputError(
    `${ear.strategy} needs its data, loaded for exactly these settings. Pass the result of \`await loadResources(settings)\` after the settings.`,
  );
}

/**
 * Adds to `given` whatever bundled data the settings need. To serve several settings with one
 * result, pass each call's result to the next.
 */
export async function loadResources(
  settings: SettingsInput,
  given: Resources = {},
): Promise<Resources> {
  const data = { ...given.data };
  for (const ear of resolveEars(settings)) {
    const strategy = strategyNamed(ear.strategy);
    if (ear.hearing === 'implant' && strategy.load)
      data[dataKeyOf(ear)] = await strategy.load(ear, resourcesApartFrom([settings], ear, given));
  }
  return { ...given, data };
}
