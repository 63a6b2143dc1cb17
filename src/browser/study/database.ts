// Where studies and sessions are kept: IndexedDB or, where the browser blocks that, this page's memory.
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { InputError, messageOf } from '../../base/errors.ts';
import type { OwnFile } from '../../base/own-files.ts';
import type { Dictionary } from '../../nmf/dictionary.ts';
import type { Look } from '../../study/session.ts';
import { tracked } from '../state/tracked.ts';
import type { Recordings } from './recordings.ts';

/** Protocols and sessions are kept as the text of their files, and so open as those do. Version 0.1.0 wrote none of the optional fields. */
export interface StudyRow {
  readonly id: string;
  readonly file: string;
  readonly recordings: Recordings;
  readonly dictionaries: readonly Dictionary[];
  /** Its copies of the strategies and weights that the user picked for it. */
  readonly ownFiles?: readonly OwnFile[] | undefined;
  /** Counts the times that it was edited. */
  readonly revision?: number | undefined;
}

export interface SessionRow {
  readonly id: string;
  readonly studyId: string;
  readonly revision: number;
  readonly file: string;
  /** Beside the file, so that any tab can add one while another runs the session. */
  readonly looks?: readonly Look[] | undefined;
  readonly isExported?: boolean;
}

interface Schema extends DBSchema {
  studies: { key: string; value: StudyRow };
  sessions: { key: string; value: SessionRow; indexes: { studyId: string } };
}

interface Table<Row> {
  get(id: string): Promise<Row | undefined>;
  getAll(): Promise<Row[]>;
  put(row: Row): Promise<unknown>;
  delete(id: string): Promise<unknown>;
}

export interface Tables {
  readonly studies: Table<StudyRow>;
  readonly sessions: Table<SessionRow>;
  sessionsOf(studyId: string): Promise<SessionRow[]>;
}

function memoryTable<Row extends { id: string }>(): Table<Row> {
  const rows = new Map<string, Row>();
  return {
    get: async (id) => rows.get(id),
    getAll: async () => [...rows.values()],
    put: async (row) => rows.set(row.id, row),
    delete: async (id) => rows.delete(id),
  };
}

const inMemory: Tables = {
  studies: memoryTable(),
  sessions: memoryTable(),
  sessionsOf: async (id) =>
    (await inMemory.sessions.getAll()).filter(({ studyId }) => studyId === id),
};

export class StudyDatabase {
  /** Counts the changes that any tab has made. What shows stored data reads it again when this moves. */
  @tracked changes = 0;
  @tracked isBlocked = false;
  private wasLost = false;
  private otherTabs: BroadcastChannel | undefined;
  private opening: Promise<IDBPDatabase<Schema> | undefined> | undefined;

  constructor(private readonly name: string) {}

  read<Result>(job: (tables: Tables) => Promise<Result>): Promise<Result> {
    return this.transact('readonly', job);
  }

  /** One transaction, which other tabs cannot split. A job checks before it writes, so a refusal changes nothing. */
  async write<Result>(job: (tables: Tables) => Promise<Result>): Promise<Result> {
    const result = await this.transact('readwrite', job);
    this.announce();
    return result;
  }

  announce(): void {
    this.otherTabs?.postMessage(null);
    this.changes++;
  }

  private async open(): Promise<IDBPDatabase<Schema> | undefined> {
    try {
      // Where storage is blocked, Firefox refuses the channel too.
      this.otherTabs ??= new BroadcastChannel(this.name);
      this.otherTabs.onmessage = () => this.changes++;
      // At a later version, 0.1.0 could no longer finish the studies that it began.
      return await openDB<Schema>(this.name, 1, {
        upgrade(db) {
          db.createObjectStore('studies', { keyPath: 'id' });
          db.createObjectStore('sessions', { keyPath: 'id' }).createIndex('studyId', 'studyId');
        },
        terminated: () => Object.assign(this, { opening: undefined, wasLost: true }),
      });
    } catch (error) {
      // Storage that has worked holds the studies, so it is tried again.
      if (this.wasLost) throw error;
      this.isBlocked = true;
      return undefined;
    }
  }

  /** Resolves once a change is on the disk. */
  private async transact<Result>(
    mode: 'readonly' | 'readwrite',
    job: (tables: Tables) => Promise<Result>,
  ): Promise<Result> {
    try {
      const database = await (this.opening ??= this.open()).catch((error: unknown) => {
        this.opening = undefined;
        throw error;
      });
      if (!database) return await job(inMemory);
      const transaction = database.transaction(['studies', 'sessions'], mode as 'readwrite', {
        durability: 'strict',
      });
      const sessions = transaction.objectStore('sessions');
      const tables: Tables = {
        studies: transaction.objectStore('studies'),
        sessions,
        sessionsOf: (studyId) => sessions.index('studyId').getAll(studyId),
      };
      return (await Promise.all([job(tables), transaction.done]))[0];
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError(
        `The browser’s storage failed (${messageOf(error)}). Free some disk space, and let this site store data.`,
      );
    }
  }
}

export const studyDatabase = new StudyDatabase('basilar-studies');
