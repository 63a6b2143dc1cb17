// The files of a user's that settings and scenes name: strategies, weights, heads and recordings.
import { InputError } from './errors.ts';

/** Plain data, which can be stored and posted to another thread. */
export interface OwnFile {
  /**
   * What a setting holds: the file's name, `#`, and the start of its SHA-256. So whatever records
   * the settings records the hash, and an edited file is another value.
   */
  readonly id: `${string}#${string}`;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** Strategies and heads each declare a field of their own. */
export interface OpenedFile {
  readonly file: OwnFile;
  /** What it holds, if it is a recording. */
  readonly audio?: { readonly channels: readonly Float32Array[]; readonly rateHz: number };
}

export const STRATEGY_ENDINGS = ['.js', '.mjs'];
export const HEAD_ENDINGS = ['.sofa'];
export const HASH_DIGITS = 16;
const ID = new RegExp(`^(.*?)(?:#([\\da-f]{${HASH_DIGITS}}))?$`, 's');

/** What the user has picked, on this thread. Settings can only refer to it, and never add to it. */
const opened = new Map<string, OpenedFile>();

/** A setting that was written by hand may lack the hash. */
export function partsOfId(id: string): { name: string; hash: string | undefined } {
  const [, name, hash] = ID.exec(id)!;
  return { name, hash };
}

export function hasEnding(id: string, endings: readonly string[] = []): boolean {
  return endings.some((ending) => partsOfId(id).name.toLowerCase().endsWith(ending));
}

/** For methods text. */
export function fileInWords(id: string): string {
  const { name, hash } = partsOfId(id);
  return `the file “${name}”${hash ? ` (its SHA-256 starts with ${hash})` : ''}`;
}

/** Where an export keeps its copy of a file. */
export function copyPathOf({ id }: { readonly id: string }): string {
  const { name, hash } = partsOfId(id);
  return `own-files/${hash!}/${name}`;
}

export function keepOpened(entry: OpenedFile): void {
  opened.set(entry.file.id, entry);
}

export function openedFile(id: string): OpenedFile | undefined {
  return opened.get(id);
}

/** What another thread must open to run the same settings. */
export function openedFiles(): OwnFile[] {
  return Array.from(opened.values(), ({ file }) => file);
}

export function notPickedError(id: string): InputError {
  const { name } = partsOfId(id);
  const isEdited = [...opened.keys()].some((other) => partsOfId(other).name === name);
  return new InputError(
    isEdited
      ? `The settings name ${fileInWords(id)}, and the ${name} that you picked is a different version of it. Pick the version that the settings name.`
      : `The settings name ${fileInWords(id)}. Basilar uses such a file only when you pick it yourself: on the page, with ${hasEnding(id, STRATEGY_ENDINGS) ? `a flag such as --strategy ${name}` : 'its flag'}, or in a program with openOwnFile.`,
  );
}

export function pickedFile(id: string): OpenedFile {
  const entry = opened.get(id);
  if (!entry) throw notPickedError(id);
  return entry;
}

/** For a strategy's `load`. */
export function bytesOfFile(id: string): Uint8Array<ArrayBuffer> {
  return pickedFile(id).file.bytes;
}
