import { openDB, type DBSchema, type IDBPDatabase, type StoreNames } from 'idb';

/** An IndexedDB database of one table, whose tabs tell each other when they have changed it. */
export class SharedTable<Schema extends DBSchema> {
  /** It rejects where storage is blocked. */
  readonly database: Promise<IDBPDatabase<Schema>>;
  private otherTabs: BroadcastChannel | undefined;

  /** `onChange` is called when another tab announces a change. */
  constructor(name: string, table: StoreNames<Schema>, keyPath: string, onChange: () => unknown) {
    this.database = (async () => {
      // Where storage is blocked, Firefox refuses the channel too.
      this.otherTabs = new BroadcastChannel(name);
      this.otherTabs.onmessage = onChange;
      return openDB<Schema>(name, 1, {
        upgrade: (created) => created.createObjectStore(table, { keyPath }),
      });
    })();
  }

  announce(): void {
    this.otherTabs?.postMessage(null);
  }
}
