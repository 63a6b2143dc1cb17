// Windows shells pass `*.wav` on as it is, and leave it to the program to find the files.
import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Command } from 'commander';

/** A file that really has such a name comes first. */
export function isPattern(path: string): boolean {
  return /[*?]/.test(path) && !existsSync(path);
}

/** In order of name. Only `*` and `?` are wildcards, as on Windows. A plain path gives itself. */
export async function pathsMatching(path: string): Promise<string[]> {
  if (!isPattern(path)) return [path];
  const { convertPathToPattern, glob } = await import('tinyglobby');
  const matches = await glob(convertPathToPattern(path).replaceAll(/\\([*?])/g, '$1'), {
    absolute: isAbsolute(path),
    onlyFiles: false,
    expandDirectories: false,
    caseSensitiveMatch: process.platform !== 'win32',
  });
  return matches.sort();
}

/** As in a Unix shell, what matches nothing stays as it is. */
async function expanded(items: readonly string[]): Promise<string[]> {
  const lists = await Promise.all(items.map(pathsMatching));
  return lists.flatMap((matches, index) => (matches.length > 0 ? matches : items[index]));
}

/** Expands the wildcards in each argument and option that takes several values. */
export async function expandWildcards(command: Command): Promise<void> {
  for (const [index, { variadic }] of command.registeredArguments.entries()) {
    if (variadic) command.processedArgs[index] = await expanded(command.processedArgs[index]);
  }
  for (const option of command.options) {
    const name = option.attributeName();
    if (option.variadic && command.getOptionValueSource(name) === 'cli')
      command.setOptionValueWithSource(name, await expanded(command.getOptionValue(name)), 'cli');
  }
}
