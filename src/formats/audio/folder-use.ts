// Which of Basilar's own outputs count when a folder is searched.
import { InputError } from '../../base/errors.ts';
import { groupBy } from '../../base/group-by.ts';
import { someOf } from '../../base/phrases.ts';
import { OUTPUT_KINDS, type OutputKind } from './mark.ts';

/** The outputs that each use takes along with recordings. */
const TAKEN = {
  cleanSpeech: [],
  recordings: [],
  toEnhance: ['mixture'],
  toSimulate: ['mixture', 'enhanced'],
  anything: OUTPUT_KINDS,
} as const satisfies Record<string, readonly OutputKind[]>;

export type FolderUse = keyof typeof TAKEN;

interface Found {
  /** With forward slashes. */
  readonly name: string;
  readonly kind: OutputKind | undefined;
}

/** Several files of one subfolder are named by that subfolder. */
function placesOf(files: readonly Found[]): string {
  const places = [...groupBy(files, ({ name }) => name.replace(/[^/]*$/, ''))].flatMap(
    ([folder, own]) =>
      folder && own.length > 1 ? `${own.length} in ${folder}` : own.map(({ name }) => name),
  );
  return someOf(places);
}

/**
 * The files of `folder` that suit `use`. A folder of nothing but outputs was chosen for them, so it
 * gives the least processed ones. They are never clean speech.
 */
export function filesFor<File extends Found>(
  use: FolderUse,
  files: readonly File[],
  folder: string,
): { taken: File[]; notice: string | undefined } {
  const kinds: (OutputKind | undefined)[] = [undefined, ...TAKEN[use]];
  const notices = [];
  if (files.length > 0 && !files.some(({ kind }) => kinds.includes(kind))) {
    const fact = `${folder} contains only sound that Basilar made`;
    if (use === 'cleanSpeech') {
      throw new InputError(
        `${fact}, which is not clean speech. Choose the original recordings, or give these files one by one.`,
      );
    }
    kinds.push(OUTPUT_KINDS.find((least) => files.some(({ kind }) => kind === least)));
    notices.push(`${fact}, so those files are used.`);
  }
  const passed = files.filter(({ kind }) => !kinds.includes(kind));
  if (passed.length > 0) {
    notices.push(
      `${folder}: skipped the files that Basilar itself made (${placesOf(passed)}). To use such a file, give it by name.`,
    );
  }
  return {
    taken: files.filter(({ kind }) => kinds.includes(kind)),
    notice: notices.join('\n') || undefined,
  };
}
