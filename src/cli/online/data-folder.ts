// The collector's folder. The file system alone decides who gets a name or a number, so that neither a crash nor a second collector can give one twice.
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { link, mkdir, open, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { COLLECTOR_FOLDER } from '../../formats/study/find-sessions.ts';
import { MOST_PARTICIPANTS } from '../../study/session.ts';

/** Chosen: far longer than another collector could still be writing a draft. */
const STALE_DRAFT_MS = 3600e3;

/** Puts a folder's list of names on the disk. Windows cannot open a folder for that. */
async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return;
  const folder = await open(path, 'r');
  await folder.sync().finally(() => folder.close());
}

async function makeFolder(path: string): Promise<void> {
  if (existsSync(path)) return;
  await makeFolder(dirname(path));
  await mkdir(path, { recursive: true, mode: 0o700 });
  await syncFolder(dirname(path));
}

/** Whether the name was free. */
function claimed(creating: Promise<void>): Promise<boolean> {
  return creating.then(
    () => true,
    (error: NodeJS.ErrnoException) => (error.code === 'EEXIST' ? false : Promise.reject(error)),
  );
}

export class DataFolder {
  /** One empty file for each number that was given. */
  private readonly numbers: string;
  private readonly drafts: string;
  private nextNumber = 0;
  private usedBytes = 0;

  private constructor(
    private readonly path: string,
    private readonly mostBytes: number,
  ) {
    this.numbers = join(path, COLLECTOR_FOLDER, 'numbers');
    this.drafts = join(path, COLLECTOR_FOLDER, 'drafts');
  }

  static async open(path: string, mostBytes: number): Promise<DataFolder> {
    const folder = new DataFolder(resolve(path), mostBytes);
    await folder.prepare();
    return folder;
  }

  /** From 0. Undefined once they are used up. */
  async takeNumber(): Promise<number | undefined> {
    while (this.nextNumber < MOST_PARTICIPANTS) {
      const number = this.nextNumber++;
      const path = join(this.numbers, String(number));
      if (!(await claimed(writeFile(path, '', { flag: 'wx', flush: true })))) continue;
      await syncFolder(this.numbers);
      return number;
    }
    return undefined;
  }

  /** Unless the folder is `full`, the file of that name is on the disk when this resolves. */
  async keep(name: string, text: string): Promise<'kept' | 'exists' | 'full'> {
    const [path, bytes] = [join(this.path, name), Buffer.byteLength(text)];
    let isNew = !existsSync(path);
    if (isNew) {
      if (this.usedBytes + bytes > this.mostBytes) return 'full';
      this.usedBytes += bytes;
      isNew = false;
      try {
        isNew = await this.create(path, text);
      } finally {
        if (!isNew) this.usedBytes -= bytes;
      }
    }
    // A retry takes `exists` as its acknowledgement, and the first try may have died before this line.
    await syncFolder(this.path);
    return isNew ? 'kept' : 'exists';
  }

  /** The file appears whole or not at all. Unlike a rename, a link never replaces another. */
  private async create(path: string, text: string): Promise<boolean> {
    const draft = join(this.drafts, randomUUID());
    try {
      await writeFile(draft, text, { flush: true });
      return await claimed(link(draft, path));
    } finally {
      await rm(draft, { force: true });
    }
  }

  private async prepare(): Promise<void> {
    await makeFolder(this.numbers);
    await makeFolder(this.drafts);
    // A disk that is read-only, or has no hard links, must show now and not at the first participant.
    const trial = join(this.drafts, randomUUID());
    await this.create(trial, '');
    await rm(trial);
    for (const name of readdirSync(this.drafts)) {
      const draft = join(this.drafts, name);
      const stats = statSync(draft, { throwIfNoEntry: false });
      if (stats && Date.now() - stats.mtimeMs > STALE_DRAFT_MS) rmSync(draft, { force: true });
    }
    for (const name of readdirSync(this.numbers))
      if (Number(name) >= this.nextNumber) this.nextNumber = Number(name) + 1;
    for (const entry of readdirSync(this.path, { withFileTypes: true }))
      if (entry.isFile()) this.usedBytes += statSync(join(this.path, entry.name)).size;
  }
}
