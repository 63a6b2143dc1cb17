import type { CarrierBank } from '../implant/vocoder/carriers.ts';
import type { Dictionary, DictionaryKind } from '../nmf/dictionary.ts';
import type { DictionaryResources } from '../strategies/dictionary-nmf/live-dictionaries.ts';
import { parseSettings, resolveEars, type SettingsInput } from './settings/resolve.ts';

/** What a simulator needs beside its settings. All of it can be posted to another thread. */
export interface Resources extends DictionaryResources {
  /** The input's active level, which `levelDbSpl` refers to. `render` measures it. */
  readonly inputLevelDbFs?: number | undefined;
  /** The channel, from 0, that one ear hears in place of their mean. `render` sets it where they cancel. */
  readonly inputChannel?: number | undefined;
  /** Turn it off only for sound that is measured, or brought to a safe level afterwards. */
  readonly limiter?: boolean;
  /** Carrier tables made beforehand, so that the audio thread need not make them. */
  readonly carriers?: readonly CarrierBank[];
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

/**
 * Adds to `given` whatever bundled data the settings need. To serve several settings with one
 * result, pass each call's result to the next.
 */
export async function loadResources(
  settings: SettingsInput,
  given: Resources = {},
): Promise<Resources> {
  const ears = resolveEars(settings).filter(
    ({ hearing, strategy }) => hearing === 'implant' && strategy === 'dictionary-nmf',
  );
  if (ears.length === 0) return given;
  const { prepareDictionaries } =
    await import('../strategies/dictionary-nmf/prepare-dictionaries.ts');
  const fresh = await Promise.all(
    ears.map((ear) => prepareDictionaries(ear, resourcesApartFrom([settings], ear, given))),
  );
  const all = [...(given.liveDictionaries ?? []), ...fresh];
  return { ...given, liveDictionaries: [...new Map(all.map((each) => [each.key, each])).values()] };
}
