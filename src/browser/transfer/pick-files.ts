export interface PickedFile {
  readonly file: File;
  /** Its name, after the folders that it was picked in. */
  readonly path: string;
}

export interface PickOptions {
  readonly accept?: string | undefined;
  readonly multiple?: boolean;
  readonly folder?: boolean;
}

/** In order of path, without the hidden files that systems leave in folders. */
function tidied(files: readonly PickedFile[]): PickedFile[] {
  return files
    .filter(({ path }) => !path.includes('/.'))
    .sort((a, b) => a.path.localeCompare(b.path, 'en', { numeric: true }));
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
    return entry?.isDirectory ? filesUnder(entry) : [{ file, path: file.name }];
  });
  return tidied((await Promise.all(found)).flat());
}
