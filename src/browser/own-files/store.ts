// The strategies, weights, heads and responses that the user has picked, kept in IndexedDB. Nothing else may add one.
import type { DBSchema } from 'idb';
import { hasEnding, openedFile, partsOfId, type OwnFile } from '../../base/own-files.ts';
import { loadResources } from '../../chain/resources.ts';
import { fitted, type Edit } from '../../chain/settings/edit.ts';
import { FILE_ENDINGS, settingsToUse, withHashes } from '../../chain/settings/files.ts';
import type { ChosenSettings } from '../../chain/settings/resolve.ts';
import { reopenOwnFiles } from '../../formats/reopen-own-files.ts';
import { SharedTable } from '../state/shared-table.ts';
import { tracked } from '../state/tracked.ts';
import { pickWithHandle, readAgain, type PickedFile } from '../transfer/pick-files.ts';

/** Chosen: of each name, for the conditions and drafts that still name an earlier one. */
const MOST_VERSIONS = 20;

interface Row extends OwnFile {
  readonly pickedAtMs: number;
  readonly handle: FileSystemFileHandle | undefined;
}

interface Schema extends DBSchema {
  files: { key: string; value: Row };
}

/** Throws if a file that has opened cannot do what it was picked for. */
export type FileCheck = (file: OwnFile) => Promise<unknown>;

const checkForSettings: FileCheck = (file) =>
  loadResources(withHashes(settingsToUse(partsOfId(file.id).name), [file]));

/** Their one owner. It follows what other tabs pick and remove. */
class OwnFileStore {
  /** The newest first. All are open. */
  @tracked private rows: readonly Row[] = [];
  /** Why the last that was picked will not outlast the page. */
  @tracked problem: string | undefined;
  private readonly unstored = new Map<string, Row>();
  private readonly table = new SharedTable<Schema>(
    'basilar-own-files',
    'files',
    'id',
    () => (this.loading = this.loading.then(() => this.load())),
  );
  /** Await it before anything reads settings. */
  loading = this.load();

  /** Those that settings take. */
  get newest(): OwnFile[] {
    return this.allNewest.filter(({ id }) => hasEnding(id, FILE_ENDINGS));
  }

  get newestForScenes(): OwnFile[] {
    return this.allNewest.filter(({ id }) => !hasEnding(id, FILE_ENDINGS));
  }

  /** The newest version of each, in the order of their names. */
  private get allNewest(): OwnFile[] {
    return this.rows
      .filter((row) => this.versionsOf(row.id)[0] === row)
      .sort((a, b) => a.id.localeCompare(b.id));
  }

  /** Those with this file's name, the newest first. */
  versionsOf(id: string): Row[] {
    return this.rows.filter((row) => partsOfId(row.id).name === partsOfId(id).name);
  }

  /** Settings that were read before their files were open: with any missing hash, and only the values that fit. Those that need no change stay the same object. */
  settled(settings: ChosenSettings): Edit {
    const edit = fitted(withHashes(settings, this.newest), []);
    return JSON.stringify(edit.settings) === JSON.stringify(settings)
      ? { ...edit, settings }
      : edit;
  }

  /** Opens the file chooser. Cancelling it gives nothing. */
  async choose(endings: readonly string[], check?: FileCheck): Promise<OwnFile | undefined> {
    const picked = await pickWithHandle(endings);
    return picked && this.add(picked, check);
  }

  /** The file as it is on the disk now. For a version that is not open, and where the browser cannot read it again, it opens the chooser. */
  async reload(id: string): Promise<OwnFile | undefined> {
    const picked = openedFile(id) && (await readAgain(this.versionsOf(id).at(0)?.handle));
    return picked ? this.add(picked) : this.choose([/\.\w+$/.exec(partsOfId(id).name)![0]]);
  }

  /** Runs the file, if it is code. One that cannot be used throws, and is not kept. */
  async add({ file: source, handle }: PickedFile, check = checkForSettings): Promise<OwnFile> {
    const { checkOwnFileSize, openOwnFile } = await import('../../formats/own-file.ts');
    const { name, size } = source;
    checkOwnFileSize(size, name);
    await this.loading;
    const file = await openOwnFile(name, new Uint8Array(await source.arrayBuffer()));
    await check(file);

    const row = { ...file, pickedAtMs: Date.now(), handle };
    this.unstored.set(row.id, row);
    try {
      await (await this.table.database).put('files', row);
      this.unstored.delete(row.id);
      this.problem = undefined;
    } catch {
      this.problem = `This browser could not store ${name}, so pick it again on your next visit.`;
    }
    this.rows = [row, ...this.rows.filter(({ id }) => id !== row.id)];
    await this.delete(this.versionsOf(row.id).slice(MOST_VERSIONS));
    return file;
  }

  /** With its earlier versions. What is running it in an open tab goes on. */
  remove(id: string): Promise<void> {
    return this.delete(this.versionsOf(id));
  }

  private async delete(rows: readonly Row[]): Promise<void> {
    for (const { id } of rows)
      if (!this.unstored.delete(id)) await (await this.table.database).delete('files', id);
    this.rows = this.rows.filter((row) => !rows.some(({ id }) => id === row.id));
    this.table.announce();
  }

  private async load(): Promise<void> {
    const stored = await this.table.database.then((open) => open.getAll('files')).catch(() => []);
    // One that no longer opens counts as not picked.
    await Promise.allSettled(stored.map((row) => reopenOwnFiles([row])));
    this.rows = [...stored.filter(({ id }) => !this.unstored.has(id)), ...this.unstored.values()]
      .filter(({ id }) => openedFile(id))
      .sort((a, b) => b.pickedAtMs - a.pickedAtMs);
  }
}

export const ownFileStore = new OwnFileStore();
