// The user's dictionaries, kept in IndexedDB as the text of their files.
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { InputError } from '../../dsp/errors.ts';
import { NOISE_DICTIONARY_NAMES } from '../../formats/bundled/catalogue.ts';
import { loadResources, type Resources } from '../../implant/resources.ts';
import { resolveEars, type SettingsInput } from '../../implant/settings/resolve.ts';
import { SETTINGS } from '../../implant/settings/table.ts';
import type { Dictionary, DictionaryKind } from '../../nmf/dictionary.ts';
import { Observable } from '../observable.ts';

export interface DictionaryEntry {
  readonly name: string;
  readonly kind: DictionaryKind;
}

interface Schema extends DBSchema {
  dictionaries: { key: string; value: DictionaryEntry & { readonly file: string } };
}

/** What the settings mean by these names never depends on the browser's storage. */
const RESERVED_NAMES: readonly string[] = [
  SETTINGS.speechDictionary.default,
  SETTINGS.noiseDictionary.default,
  ...NOISE_DICTIONARY_NAMES,
];

/** Tells its subscribers when a dictionary has been stored or deleted, in any tab. */
class StoreChanges extends Observable {
  private readonly otherTabs = new BroadcastChannel('basilar-dictionaries');

  constructor() {
    super();
    this.otherTabs.onmessage = () => this.changed();
  }

  announce(): void {
    this.otherTabs.postMessage(null);
    this.changed();
  }
}

export const storeChanges = new StoreChanges();

let opening: Promise<IDBPDatabase<Schema>> | undefined;

function database(): Promise<IDBPDatabase<Schema>> {
  return (opening ??= openDB<Schema>('basilar-dictionaries', 1, {
    upgrade: (created) => created.createObjectStore('dictionaries', { keyPath: 'name' }),
  }));
}

/** In order of name. */
export async function listStoredDictionaries(): Promise<DictionaryEntry[]> {
  const records = await (await database()).getAll('dictionaries');
  return records.map(({ name, kind }) => ({ name, kind }));
}

export async function loadStoredDictionary(name: string): Promise<Dictionary> {
  const record = await (await database()).get('dictionaries', name);
  if (!record) {
    throw new InputError(
      `This browser holds no dictionary named "${name}". Import it on the Dictionaries page, or choose another.`,
    );
  }
  const { dictionaryFile } = await import('../../formats/dictionary-file.ts');
  return { ...dictionaryFile.read(record.file, `The stored dictionary "${name}"`), name };
}

/** Never replaces a dictionary: a name that is taken gets a number. Returns the name that it got. */
export async function storeDictionary(dictionary: Dictionary & DictionaryEntry): Promise<string> {
  const { dictionaryFile } = await import('../../formats/dictionary-file.ts');
  const { store, done } = (await database()).transaction('dictionaries', 'readwrite');
  const taken = new Set([...RESERVED_NAMES, ...(await store.getAllKeys())]);
  let { name } = dictionary;
  for (let copy = 2; taken.has(name); copy++) name = `${dictionary.name} ${copy}`;
  const file = dictionaryFile.write({ ...dictionary, name });
  await Promise.all([store.add({ name, kind: dictionary.kind, file }), done]);
  storeChanges.announce();
  return name;
}

export async function deleteStoredDictionary(name: string): Promise<void> {
  await (await database()).delete('dictionaries', name);
  storeChanges.announce();
}

/** What a simulator needs for the settings: the stored dictionaries that they name, and the bundled ones. */
export async function resourcesFor(settings: SettingsInput): Promise<Resources> {
  const ears = resolveEars(settings).filter(({ strategy }) => strategy === 'dictionary-nmf');
  const named = (setting: `${DictionaryKind}Dictionary`): Promise<Dictionary[]> => {
    const names = [...new Set(ears.map((ear) => ear[setting]))];
    return Promise.all(
      names.filter((name) => !RESERVED_NAMES.includes(name)).map(loadStoredDictionary),
    );
  };
  const given = {
    speechDictionaries: await named('speechDictionary'),
    noiseDictionaries: await named('noiseDictionary'),
  };
  return loadResources(settings, given);
}
