// Which of the user's files each name in a protocol stands for.
import { InputError } from '../base/errors.ts';
import { someOf } from '../base/phrases.ts';
import { FILE_EXTENSION, versionStemOf } from './processed-audio.ts';

/** A path, and the same without one leading folder, without two, and so on. */
function endingsOf(path: string): string[] {
  const parts = path.normalize().toLowerCase().split(/[/\\]/);
  return parts.map((_, first) => parts.slice(first).join('/'));
}

function indexed(
  paths: readonly string[],
  keysOf: (path: string) => string[],
): Map<string, Set<string>> {
  const index = new Map<string, Set<string>>();
  for (const path of paths) {
    for (const key of keysOf(path).flatMap((each) => [each, each.replace(FILE_EXTENSION, '')])) {
      index.set(key, (index.get(key) ?? new Set<string>()).add(path));
    }
  }
  return index;
}

/**
 * The path that each of a table's file names stands for. Case, the kind of slash and a missing
 * extension do not matter, nor do leading folders that only one side has. A name without a match is left out.
 * A processed version must be in its very folder, and its file never stands in for an original.
 */
export function matchFiles(names: Iterable<string>, paths: readonly string[]): Map<string, string> {
  const all = [...names];
  const versions = matchAmong(all.filter(versionStemOf), paths);
  const taken = new Set(versions.values());
  const originals = matchAmong(
    all.filter((name) => !versionStemOf(name)),
    paths.filter((path) => !taken.has(path)),
  );
  return new Map([...originals, ...versions]);
}

function matchAmong(names: readonly string[], paths: readonly string[]): Map<string, string> {
  const byEnding = indexed(paths, endingsOf);
  const byWhole = indexed(paths, (path) => endingsOf(path).slice(0, 1));
  const matches = new Map<string, string>();
  for (const name of names) {
    const stem = versionStemOf(name);
    const [whole, ...shorter] = endingsOf(stem ?? name);
    const found = [
      ...(byWhole.get(whole) ??
        byEnding.get(whole) ??
        (stem ? [] : shorter).map((ending) => byWhole.get(ending)).find(Boolean) ??
        []),
    ];
    if (found.length > 1) {
      throw new InputError(
        `${name} could be ${found[0]} or ${found[1]}. Give its folder and extension in the table.`,
      );
    }
    if (found.length === 1) matches.set(name, found[0]);
  }
  const claimed = new Map<string, string>();
  for (const [name, path] of matches) {
    if (claimed.has(path)) {
      throw new InputError(
        `${claimed.get(path)} and ${name} would both be ${path}. Give the folder that holds them both.`,
      );
    }
    claimed.set(path, name);
  }
  return matches;
}

export function checkFilesPresent(
  names: Iterable<string>,
  present: { has(name: string): boolean },
): void {
  const missing = [...names].filter((name) => !present.has(name));
  if (missing.length > 0) {
    throw new InputError(
      `Audio is missing: ${someOf(missing)}. ${missing.some(versionStemOf) ? 'Add the whole folder that holds them, or correct the condition’s folder or suffix' : 'Add the files, or correct their names in the table'}.`,
    );
  }
}
