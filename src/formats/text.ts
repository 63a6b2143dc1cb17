import { InputError } from '../base/errors.ts';

const MEGABYTE = 1e6;

/** Refuses a file by its size, which callers can do before they read it. */
export function checkFileSize(bytes: number, mostBytes: number, name: string, noun: string): void {
  if (bytes <= mostBytes) return;
  throw new InputError(
    `${name} is ${Math.ceil(bytes / MEGABYTE)} MB, and a ${noun} can be at most ${mostBytes / MEGABYTE} MB. Check that it is the right file.`,
  );
}

/** A text file's content, without a byte-order mark. `noun` is for a file that a program wrote, such as “settings file”. */
export function textOf(content: Uint8Array | string, name: string, noun?: string): string {
  if (typeof content === 'string') return content.replace(/^\uFEFF/, '');
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(content);
  } catch {
    throw new InputError(
      noun
        ? `${name} is not a ${noun}: it is not UTF-8 text. Choose one that Basilar saved.`
        : `${name} is not UTF-8 text. Check that it is the right file, and save it as UTF-8 (in a spreadsheet, “CSV UTF-8”).`,
    );
  }
}
