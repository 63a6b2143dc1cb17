import { openedFile, type OwnFile } from '../base/own-files.ts';

/** Opens files that the user picked earlier, or on another thread. It loads nothing until there is one. */
export async function reopenOwnFiles(files: readonly OwnFile[] = []): Promise<void> {
  for (const { id, bytes } of files)
    if (!openedFile(id)) await (await import('./own-file.ts')).openOwnFile(id, bytes);
}
