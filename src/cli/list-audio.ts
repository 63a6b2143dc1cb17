// Finding the user's audio files.
import { readdirSync, realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError } from '../base/errors.ts';
import { filesFor, type FolderUse } from '../formats/audio/folder-use.ts';
import { outputKindOf } from '../formats/audio/mark.ts';
import { hasAudioExtension, recognise } from '../formats/audio/recognise.ts';
import { onFile } from './file-faults.ts';
import { isFolder, withSource } from './input.ts';
import { sayNotice } from './messages.ts';
import { isPattern, pathsMatching } from './wildcards.ts';

export interface AudioFile {
  readonly path: string;
  /** Its path within the folder that was given, with forward slashes, or else its own name. */
  readonly name: string;
}

/** Whether `path` stands for any number of files: it is a folder, or has wildcards. */
export async function isSeveral(path: string): Promise<boolean> {
  return isPattern(path) || isFolder(path);
}

/** A file that is named like audio is listed whatever it holds, so that a broken one is reported. */
async function isMeantAsAudio(path: string): Promise<boolean> {
  return hasAudioExtension(path) || Boolean(await withSource(path, recognise).catch(() => false));
}

async function* filesIn(
  folder: string,
  visited: Set<string>,
  prefix = '',
): AsyncGenerator<AudioFile> {
  const realPath = realpathSync(folder);
  if (visited.has(realPath)) return;
  visited.add(realPath);
  const names = await onFile('read', folder, () => readdirSync(folder));
  // Hidden names include the “._” files that macOS leaves beside each recording.
  for (const name of names.filter((entry) => !entry.startsWith('.')).sort()) {
    const path = join(folder, name);
    if (await isFolder(path).catch(() => false)) yield* filesIn(path, visited, `${prefix}${name}/`);
    else yield { path, name: prefix + name };
  }
}

async function audioIn(
  folder: string,
  use: FolderUse,
  skippedFolder?: string,
): Promise<AudioFile[]> {
  const visited = new Set<string>();
  if (skippedFolder && (await isFolder(skippedFolder).catch(() => false)))
    visited.add(realpathSync(skippedFolder));
  visited.delete(realpathSync(folder));
  const found = [];
  for await (const file of filesIn(folder, visited)) {
    if (!(await isMeantAsAudio(file.path))) continue;
    // A file that cannot be read is reported when it is decoded.
    found.push({ ...file, kind: await withSource(file.path, outputKindOf).catch(() => undefined) });
  }
  if (found.length === 0) {
    throw new InputError(
      `${folder} holds no audio. Choose a folder of WAV, AIFF, FLAC, MP3, Ogg or Opus files.`,
    );
  }
  const { taken, notice } = filesFor(use, found, folder);
  if (notice) sayNotice(notice);
  return taken.map(({ path, name }) => ({ path, name }));
}

/**
 * The files that were named, and the audio in the folders and their subfolders, in order of name.
 * `skippedFolder` keeps earlier results out where the output folder lies inside the input. `use`
 * says which of Basilar's other outputs a folder gives.
 */
export async function listAudio(
  paths: string | readonly string[],
  skippedFolder?: string,
  use: FolderUse = 'anything',
): Promise<AudioFile[]> {
  const lists: AudioFile[][] = [];
  for (const given of [paths].flat()) {
    const matches = await pathsMatching(given);
    if (matches.length === 0) throw new InputError(`No file matches ${given}. Check the path.`);
    for (const path of matches) {
      lists.push(
        (await isFolder(path))
          ? await audioIn(path, use, skippedFolder)
          : [{ path, name: basename(path) }],
      );
    }
  }
  return lists.flat();
}
