// The user's dictionaries, kept in IndexedDB as the text of their files.
import type { DBSchema } from 'idb';
import { InputError, messageOf } from '../../base/errors.ts';
import { freeName } from '../../chain/condition.ts';
import { loadResources, resourcesNamedIn, type Resources } from '../../chain/resources.ts';
import { unmetNeedOf } from '../../chain/settings/effect.ts';
import { resolveEars, type SettingsInput } from '../../chain/settings/resolve.ts';
import { SETTINGS } from '../../chain/settings/table.ts';
import { NOISE_DICTIONARY_NAMES } from '../../formats/bundled/catalogue.ts';
import type { Settings } from '../../implant/settings.ts';
import type { Dictionary, DictionaryKind } from '../../nmf/dictionary.ts';
import { SharedTable } from '../state/shared-table.ts';
import { tracked } from '../state/tracked.ts';

interface Row {
  readonly name: string;
  readonly kind: DictionaryKind;
  readonly file: string;
}

interface Schema extends DBSchema {
  dictionaries: { key: string; value: Row };
}

/** What the settings mean by these names never depends on the browser's storage. */
const RESERVED_NAMES: readonly string[] = [
  SETTINGS.speechDictionary.default,
  SETTINGS.noiseDictionary.default,
  ...NOISE_DICTIONARY_NAMES,
];

/** The one owner of the user's dictionaries. It follows what other tabs store and delete. */
class DictionaryStore {
  /** Each stays the same object for as long as its content does, so that results can be tied to it. */
  @tracked dictionaries: readonly Dictionary[] = [];
  /** Why some that are stored cannot be read. */
  @tracked problems: readonly string[] = [];
  /** Those that blocked or full storage would not take. They last as long as the page. */
  @tracked unstored: readonly Row[] = [];
  private readonly parsed = new Map<string, Dictionary>();
  private readonly table = new SharedTable<Schema>(
    'basilar-dictionaries',
    'dictionaries',
    'name',
    () => this.reload(),
  );
  private loading = this.load();

  /** `dictionaries`, once every change so far shows in them. */
  async loaded(): Promise<readonly Dictionary[]> {
    await this.loading;
    return this.dictionaries;
  }

  /** Never replaces a dictionary: a name that is taken gets a number. Returns the name that it got. */
  async add(dictionary: Dictionary, kind: DictionaryKind): Promise<string> {
    const { dictionaryFile } = await import('../../formats/dictionary-file.ts');
    const known = [...RESERVED_NAMES, ...(await this.loaded()).map(({ name }) => name)];
    const rowAmong = (stored: readonly string[]): Row => {
      const name = freeName(dictionary.name, [...known, ...stored]);
      return { name, kind, file: dictionaryFile.write({ ...dictionary, name, kind }) };
    };
    let row = rowAmong([]);
    try {
      const { store, done } = (await this.table.database).transaction('dictionaries', 'readwrite');
      await Promise.all([
        store.getAllKeys().then((names) => store.add((row = rowAmong(names)))),
        done,
      ]);
    } catch {
      this.unstored = [...this.unstored, row];
    }
    await this.announce();
    return row.name;
  }

  async delete(name: string): Promise<void> {
    const others = this.unstored.filter((row) => row.name !== name);
    if (others.length < this.unstored.length) this.unstored = others;
    else await (await this.table.database).delete('dictionaries', name);
    await this.announce();
  }

  private announce(): Promise<void> {
    this.table.announce();
    return this.reload();
  }

  /** One at a time, so that an earlier listing never replaces a later one. */
  private reload(): Promise<void> {
    return (this.loading = this.loading.then(() => this.load()));
  }

  private async load(): Promise<void> {
    const stored = await this.table.database
      .then((open) => open.getAll('dictionaries'))
      .catch(() => []);
    const outcomes = await Promise.allSettled(
      [...stored, ...this.unstored].map((row) => this.parse(row)),
    );
    this.dictionaries = outcomes.flatMap((each) => ('value' in each ? each.value : []));
    this.problems = outcomes.flatMap((each) => ('reason' in each ? messageOf(each.reason) : []));
  }

  private async parse({ name, file }: Row): Promise<Dictionary> {
    const { dictionaryFile } = await import('../../formats/dictionary-file.ts');
    if (!this.parsed.has(file))
      this.parsed.set(file, {
        ...dictionaryFile.read(file, `The stored dictionary "${name}"`),
        name,
      });
    return this.parsed.get(file)!;
  }
}

export const dictionaryStore = new DictionaryStore();

export function earsWithDictionaries(settings: SettingsInput): Settings[] {
  return resolveEars(settings).filter(
    (ear) => ear.hearing === 'implant' && !unmetNeedOf('noiseDictionary', [ear]),
  );
}

/** The user's own dictionaries that act under these settings, as the store has them now. */
export function dictionariesOf(settings: SettingsInput): Dictionary[] {
  return earsWithDictionaries(settings).flatMap((ear) =>
    Object.values(resourcesNamedIn(ear, dictionaryStore.dictionaries)).flat(),
  );
}

/** What a simulator needs for the settings: those of `own` that they name, and the bundled ones. */
export async function resourcesAmong(
  own: readonly Dictionary[],
  settings: SettingsInput,
): Promise<Resources> {
  const known = [...RESERVED_NAMES, ...own.map(({ name }) => name)];
  const missing = earsWithDictionaries(settings)
    .flatMap((ear) => [ear.speechDictionary, ear.noiseDictionary])
    .find((name) => !known.includes(name));
  if (missing === undefined) return loadResources(settings, resourcesNamedIn(settings, own));
  throw new InputError(
    `This browser has no dictionary named "${missing}". Import it on the Dictionaries page, or choose another.`,
  );
}

/** `resourcesAmong` the stored dictionaries. Other strategies never wait for the storage. */
export async function resourcesFor(settings: SettingsInput): Promise<Resources> {
  const isNeeded = earsWithDictionaries(settings).length > 0;
  return resourcesAmong(isNeeded ? await dictionaryStore.loaded() : [], settings);
}
