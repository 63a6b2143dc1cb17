import { messageOf } from '../../dsp/errors.ts';
import { dictionaryFile } from '../../formats/dictionary-file.ts';
import { ANALYSES } from '../../nmf/analysis.ts';
import { loadBundledDictionaries } from '../../nmf/bundled.ts';
import { checkAnalysis, type Dictionary, type DictionaryKind } from '../../nmf/dictionary.ts';
import { appSettings } from '../app-settings.ts';
import { Observable } from '../observable.ts';
import { readSaved } from '../read-saved.ts';
import {
  deleteStoredDictionary,
  listStoredDictionaries,
  loadStoredDictionary,
  storeChanges,
  storeDictionary,
} from './store.ts';

/** The dictionaries that the page works with: the user's own, then the bundled ones. */
class Shelf extends Observable {
  own: readonly Dictionary[] = [];
  bundled: readonly Dictionary[] = [];
  /** Imported files that do not say whether they describe speech or noise, and wait for the user to. */
  unsorted: readonly Dictionary[] = [];
  readonly problems = new Set<string>();
  private shownName: string | undefined;
  private refreshing = Promise.resolve();

  constructor() {
    super();
    storeChanges.subscribe(() => this.refresh());
    this.refresh();
  }

  /** The one whose atoms show. */
  get shown(): Dictionary | undefined {
    return this.named(this.shownName) ?? this.bundled.at(0);
  }

  named(name: string | undefined): Dictionary | undefined {
    return [...this.own, ...this.bundled].find((dictionary) => dictionary.name === name);
  }

  ofKind(kind: DictionaryKind): Dictionary[] {
    return [...this.own, ...this.bundled].filter((dictionary) => dictionary.kind === kind);
  }

  show(name: string): void {
    this.shownName = name;
    this.changed();
  }

  /** Stores and shows it, and returns the name that it got. */
  async add(dictionary: Dictionary, kind: DictionaryKind): Promise<string> {
    const name = await storeDictionary({ ...dictionary, kind });
    await this.refreshing;
    this.show(name);
    // Without this, a browser short of space may clear the store. It may also say no.
    void navigator.storage?.persist();
    return name;
  }

  async import(files: readonly File[]): Promise<void> {
    this.problems.clear();
    for (const file of files) await this.attempt(() => this.importOne(file));
  }

  /** Finishes an import, or drops it if no kind is given. */
  sort(dictionary: Dictionary, kind?: DictionaryKind): Promise<void> {
    this.unsorted = this.unsorted.filter((other) => other !== dictionary);
    return this.attempt(async () => kind && this.add(dictionary, kind));
  }

  delete({ name, kind }: Dictionary): Promise<void> {
    this.problems.clear();
    return this.attempt(async () => {
      await deleteStoredDictionary(name);
      const { [`${kind!}Dictionary` as const]: inUse, ...others } = appSettings.value;
      if (inUse === name) appSettings.set(others);
    });
  }

  private async importOne(file: File): Promise<void> {
    const dictionary = await readSaved(file, dictionaryFile);
    checkAnalysis({ ...dictionary, name: file.name }, ANALYSES.causal, 'the app');
    if (dictionary.kind) await this.add(dictionary, dictionary.kind);
    else this.unsorted = [...this.unsorted, dictionary];
  }

  /** One at a time, so that an earlier listing never replaces a later one. */
  private refresh(): void {
    this.refreshing = this.refreshing.then(() => this.attempt(() => this.load()));
  }

  private async load(): Promise<void> {
    const { speech, noises } = await loadBundledDictionaries();
    const own: Dictionary[] = [];
    this.bundled = [speech, ...noises];
    for (const { name } of await listStoredDictionaries()) {
      await loadStoredDictionary(name).then(
        (dictionary) => own.push(dictionary),
        (error) => this.problems.add(messageOf(error)),
      );
    }
    this.own = own;
  }

  private async attempt(job: () => Promise<unknown>): Promise<void> {
    await job().catch((error) => this.problems.add(messageOf(error)));
    this.changed();
  }
}

export const shelf = new Shelf();

/** Makes Listen run dictionary-nmf with this dictionary. */
export function useInListen({ name, kind }: Dictionary): void {
  appSettings.set({
    ...appSettings.value,
    strategy: 'dictionary-nmf',
    [`${kind}Dictionary`]: name,
  });
}
