// What the app keeps in a browser, taken out as JSON and put back.
import type { Page } from 'puppeteer-core';
import { sessionFile } from '../../src/formats/study/files.ts';
import { taskOf } from '../../src/study/tasks/table.ts';

export interface StorageDump {
  local: Record<string, string>;
  databases: {
    name: string;
    version: number;
    stores: { name: string; keyPath: string; indexes: string[]; rows: any[] }[];
  }[];
}

/** Maps, Blobs and typed arrays become `{ $: class, items }`. */
export function dumpStorage(page: Page): Promise<StorageDump> {
  return page.evaluate(async () => {
    const resultOf = (request: IDBRequest) =>
      new Promise<any>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const plain = async (value: any): Promise<any> => {
      if (value instanceof Blob)
        return { $: 'Blob', items: (new Uint8Array(await value.arrayBuffer()) as any).toBase64() };
      if (value instanceof Map || ArrayBuffer.isView(value))
        return { $: value.constructor.name, items: await plain([...(value as any)]) };
      if (Array.isArray(value)) return Promise.all(value.map(plain));
      if (value instanceof Object) return Object.fromEntries(await plain(Object.entries(value)));
      return value;
    };
    const databases = (await indexedDB.databases()).map(async ({ name, version }) => {
      const database: IDBDatabase = await resultOf(indexedDB.open(name!));
      const stores = [...database.objectStoreNames].map(async (storeName) => {
        const store = database.transaction(storeName).objectStore(storeName);
        const shape = { name: storeName, keyPath: store.keyPath, indexes: [...store.indexNames] };
        return { ...shape, rows: await plain(await resultOf(store.getAll())) };
      });
      database.close();
      return { name, version, stores: await Promise.all(stores) };
    });
    return {
      local: Object.fromEntries(Object.entries(localStorage)),
      databases: await Promise.all(databases),
    } as StorageDump;
  });
}

/** Call it on a page of the app's origin on which the app has not yet run. */
export function restoreStorage(page: Page, dump: StorageDump) {
  return page.evaluate(async (text) => {
    const { local, databases }: StorageDump = JSON.parse(text, (_, value) => {
      if (value?.$ !== 'Blob') return value?.$ ? new (window as any)[value.$](value.items) : value;
      return new Blob([(Uint8Array as any).fromBase64(value.items)]);
    });
    Object.assign(localStorage, local);
    for (const { name, version, stores } of databases) {
      const request = indexedDB.open(name, version);
      request.onupgradeneeded = () => {
        for (const { name: storeName, keyPath, indexes, rows } of stores) {
          const store = request.result.createObjectStore(storeName, { keyPath });
          for (const index of indexes) store.createIndex(index, index);
          for (const row of rows) store.put(row);
        }
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
      request.result.close();
    }
  }, JSON.stringify(dump));
}

/** The stored sessions, without the looks that are kept beside them. */
export async function storedSessions(page: Page, databaseName = 'basilar-studies') {
  const files: string[] = await page.evaluate(async (name) => {
    const resultOf = (request: IDBRequest) =>
      new Promise<any>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await resultOf(indexedDB.open(name));
    const rows = await resultOf(database.transaction('sessions').objectStore('sessions').getAll());
    database.close();
    return rows.flatMap(({ file }: any) => file || []);
  }, databaseName);
  return files.map((file) => sessionFile.read(file, 'stored'));
}

/** What is said in the trial that is open. */
export async function spokenText(page: Page) {
  const { protocol, playing } = (await storedSessions(page)).find((each) => each.playing)!;
  return taskOf(protocol).itemOf(protocol, playing!.item)!.text;
}
