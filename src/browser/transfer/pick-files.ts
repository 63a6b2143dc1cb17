import { hasEnding } from '../../base/own-files.ts';
import { FILE_ENDINGS } from '../../chain/settings/files.ts';

// Only Chromium has these, and only on a secure page.
declare global {
  interface Window {
    showOpenFilePicker?(options: object): Promise<FileSystemFileHandle[]>;
  }
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemFileHandle | null>;
  }
  interface FileSystemFileHandle {
    requestPermission(): Promise<PermissionState>;
  }
}

export interface PickedFile {
  readonly file: File;
  /** Its name, after the folders that it was picked in. */
  readonly path: string;
  /** A `File` may go stale when it is edited, and this reads it again. */
  readonly handle?: FileSystemFileHandle | undefined;
}

export interface PickOptions {
  readonly accept?: string | undefined;
  readonly multiple?: boolean;
  readonly folder?: boolean;
}

/** In order of path, without the hidden files that systems leave in folders. */
function tidied(files: readonly PickedFile[]): PickedFile[] {
  const order = new Intl.Collator('en', { numeric: true });
  return files
    .filter(({ path }) => !path.includes('/.'))
    .sort((a, b) => order.compare(a.path, b.path));
}

/** Opens the file chooser. Cancelling it gives no files. */
export function pickFiles({
  accept = '',
  multiple = false,
  folder = false,
}: PickOptions = {}): Promise<PickedFile[]> {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    accept,
    multiple,
    webkitdirectory: folder,
  });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () =>
      resolve(
        tidied(
          [...input.files!].map((file) => ({ file, path: file.webkitRelativePath || file.name })),
        ),
      );
    input.click();
  });
}

async function fileAt(handle: FileSystemFileHandle): Promise<PickedFile> {
  return { file: await handle.getFile(), path: handle.name, handle };
}

/** Opens the chooser for one file, which has a handle where the browser gives one. */
export async function pickWithHandle(endings: readonly string[]): Promise<PickedFile | undefined> {
  if (!window.showOpenFilePicker) return (await pickFiles({ accept: endings.join() })).at(0);
  try {
    const types = [{ accept: { 'application/x-basilar': endings } }];
    return await fileAt((await window.showOpenFilePicker({ types }))[0]);
  } catch (error) {
    if ((error as DOMException).name === 'AbortError') return undefined;
    throw error;
  }
}

/** Nothing, if the file has gone or may not be read. On a later visit the browser asks first, so call it in a click. */
export async function readAgain(handle?: FileSystemFileHandle): Promise<PickedFile | undefined> {
  return handle
    ?.requestPermission()
    .then(() => fileAt(handle))
    .catch(() => undefined);
}

async function filesUnder(entry: FileSystemEntry): Promise<PickedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: PickedFile[] = [];
  // A reader gives at most 100 entries a call, and none once it has given all.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return files;
    for (const found of await Promise.all(batch.map(filesUnder))) files.push(...found);
  }
}

/** The files of a drop, with those inside its folders. Call it before the event handler awaits. */
export async function droppedFiles({ dataTransfer }: DragEvent): Promise<PickedFile[]> {
  const items = [...(dataTransfer?.items ?? [])].filter((item) => item.kind === 'file');
  const found = items.map(async (item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile()!;
    if (entry?.isDirectory) return filesUnder(entry);
    const isEditable = isSecureContext && hasEnding(file.name, FILE_ENDINGS);
    const handle = isEditable && (await item.getAsFileSystemHandle?.().catch(() => null));
    return [{ file, path: file.name, handle: handle || undefined }];
  });
  return tidied((await Promise.all(found)).flat());
}
