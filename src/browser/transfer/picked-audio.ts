import { byteSourceOf } from '../../formats/audio/byte-source.ts';
import { filesFor, type FolderUse } from '../../formats/audio/folder-use.ts';
import { outputKindOf } from '../../formats/audio/mark.ts';
import { hasAudioExtension, recognise } from '../../formats/audio/recognise.ts';
import type { PickedFile } from './pick-files.ts';

export interface PickedAudio {
  readonly files: readonly PickedFile[];
  /** How many files of the folders are audio by neither name nor content. */
  readonly otherCount: number;
  /** Says which of Basilar's own outputs were passed over. */
  readonly notice: string | undefined;
}

/** A file that was chosen itself always counts. A folder gives the audio that suits `use`, as it does in a command. */
export async function audioAmong(
  picked: readonly PickedFile[],
  use: FolderUse,
): Promise<PickedAudio> {
  const inFolders = picked.filter(({ path }) => path.includes('/'));
  const looks = inFolders.map(async ({ file, path }) => {
    const source = byteSourceOf(file);
    if (!hasAudioExtension(path) && !(await recognise(source).catch(() => false))) return [];
    // A file that cannot be read is reported when it is decoded.
    return [{ name: path, kind: await outputKindOf(source).catch(() => undefined) }];
  });
  const found = (await Promise.all(looks)).flat();
  const { taken, notice } = filesFor(use, found, 'The folder');
  const paths = new Set(taken.map(({ name }) => name));
  const files = picked.filter(({ path }) => !path.includes('/') || paths.has(path));
  return { files, otherCount: inFolders.length - found.length, notice };
}
