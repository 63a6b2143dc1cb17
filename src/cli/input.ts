// Finding and reading the user's files.
import { closeSync, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { InputError } from '../dsp/errors.ts';
import { clamp } from '../dsp/levels.ts';
import type { Audio } from '../formats/audio/audio.ts';
import type { ByteSource } from '../formats/audio/byte-source.ts';
import { decodeAudio, type DecodeOptions } from '../formats/audio/decode.ts';
import { hasAudioExtension, recognise } from '../formats/audio/recognise.ts';
import { recordingOf } from '../scene/recording.ts';
import { onFile } from './file-faults.ts';
import { sayNotice } from './messages.ts';

export interface AudioFile {
  readonly path: string;
  /** Its path within the folder that was given, with forward slashes, or else its own name. */
  readonly name: string;
}

export function isFolder(path: string): Promise<boolean> {
  return onFile('read', path, () => statSync(path).isDirectory());
}

function sizeOf(path: string): Promise<number> {
  return onFile('read', path, () => {
    const stats = statSync(path);
    if (stats.isFile()) return stats.size;
    throw new InputError(
      `${path} is ${stats.isDirectory() ? 'a folder' : 'a pipe or a device'}, not a file. Name a file.`,
    );
  });
}

/** Lends `job` a file to read in pieces. Reads are synchronous, which is quicker for small ones. */
export async function withSource<Result>(
  path: string,
  job: (source: ByteSource) => Promise<Result>,
): Promise<Result> {
  const size = await sizeOf(path);
  const file = await onFile('read', path, () => openSync(path, 'r'));
  const read = (start: number, length: number): Promise<Uint8Array> =>
    onFile('read', path, () => {
      const bytes = new Uint8Array(clamp(size - start, 0, length));
      return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, Math.min(start, size)));
    });
  try {
    return await job({ size, read });
  } finally {
    closeSync(file);
  }
}

export function readAudio(path: string, options?: DecodeOptions): Promise<Audio> {
  return withSource(path, (source) => decodeAudio(source, path, options));
}

/** As mono, at its own rate unless another is given. Channels that cancel get a notice. */
export async function readMono(
  path: string,
  options: DecodeOptions & { readonly rateHz?: number } = {},
): Promise<{ samples: Float32Array; rateHz: number }> {
  const audio = await readAudio(path, options);
  const { rateHz = audio.rateHz } = options;
  const { samples, notice } = recordingOf(audio, path, rateHz);
  if (notice) sayNotice(notice);
  return { samples, rateHz };
}

/** Reads a settings file, a dictionary and so on, refusing a huge one before it is read. */
export async function readSaved<Content>(
  path: string,
  kind: {
    checkSize(bytes: number, name: string): void;
    read(content: Uint8Array, name: string): Content;
  },
): Promise<Content> {
  kind.checkSize(await sizeOf(path), path);
  return kind.read(await onFile('read', path, () => readFile(path)), path);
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

/**
 * The files that were named, and the audio in the folders and their subfolders, in order of name.
 * `skippedFolder` keeps earlier results out where the output folder lies inside the input.
 */
export async function listAudio(
  paths: string | readonly string[],
  skippedFolder?: string,
): Promise<AudioFile[]> {
  const files: AudioFile[] = [];
  for (const path of [paths].flat()) {
    if (!(await isFolder(path))) {
      files.push({ path, name: basename(path) });
      continue;
    }
    const visited = new Set<string>();
    if (skippedFolder && (await isFolder(skippedFolder).catch(() => false)))
      visited.add(realpathSync(skippedFolder));
    visited.delete(realpathSync(path));
    const before = files.length;
    for await (const file of filesIn(path, visited)) {
      if (await isMeantAsAudio(file.path)) files.push(file);
    }
    if (files.length === before) {
      throw new InputError(
        `${path} holds no audio. Choose a folder of WAV, AIFF, FLAC, MP3, Ogg or Opus files.`,
      );
    }
  }
  return files;
}
