import { wordsOf } from '../../chain/settings/words.ts';
import { byteSourceOf, type ByteSource } from '../../formats/audio/byte-source.ts';
import { checkLength, openAudio } from '../../formats/audio/decode.ts';
import { encodeWav } from '../../formats/audio/encode-wav.ts';
import { UnsupportedAudioError } from '../../formats/audio/faults.ts';
import { BUNDLED_RATE_HZ, SENTENCES } from '../../formats/bundled/catalogue.ts';
import { readAudioFile } from '../sound/audio-file.ts';
import { loadBundledAudio } from '../sound/bundled-audio.ts';
import type { PickedFile } from '../transfer/pick-files.ts';

export const MOST_MINUTES = 20;
const HEAD_BYTES = 16_384;
const LIMIT = { mostSeconds: 60 * MOST_MINUTES };

/** A recording in the batch. Its sound stays on the disk until a worker reads it. */
export interface Source {
  readonly path: string;
  /** The same for a file that is added twice. */
  readonly identity: string;
  readonly audio: Blob;
  readonly seconds: number;
  readonly rateHz: number;
  /** Why it cannot be used. */
  readonly problem?: string;
}

/** The browser's decoder holds a whole recording, so it gets one at a time. */
let decoding: Promise<unknown> = Promise.resolve();

/** Each read of a file is a slow trip to another process, so a header's many small ones share one. */
async function withHeadRead(file: Blob): Promise<ByteSource> {
  const whole = byteSourceOf(file);
  const head = await whole.read(0, HEAD_BYTES);
  return {
    size: file.size,
    read: async (start, length) =>
      Math.min(start + length, file.size) <= head.length
        ? head.subarray(start, start + length)
        : whole.read(start, length),
  };
}

async function open({ file, path }: PickedFile): Promise<Omit<Source, 'identity'>> {
  try {
    const stream = await openAudio(await withHeadRead(file), path);
    checkLength(path, stream, LIMIT);
    return { path, audio: file, seconds: stream.length / stream.rateHz, rateHz: stream.rateHz };
  } catch (error) {
    if (!(error instanceof UnsupportedAudioError)) throw error;
    // Workers lack the browser's own decoder, so they get its result as WAV.
    const decoded = decoding.then(
      async () => new File([encodeWav(await readAudioFile(file, LIMIT))], file.name),
    );
    decoding = decoded.catch(() => undefined);
    return open({ file: await decoded, path });
  }
}

/** Reading a file that was moved or changed fails without naming it, and Firefox calls that an abort. */
export function problemOf(error: unknown, path: string): string {
  return error instanceof Error && /^(NotFound|NotReadable|Abort)Error$/.test(error.name)
    ? `${path} can no longer be read: it may have been moved or changed. Add it again.`
    : wordsOf(error);
}

export function identityOf({ path, file }: PickedFile): string {
  return `${file.size} ${file.lastModified} ${path}`;
}

/** Reads a file's header. One that cannot be used becomes a source with a `problem`. */
export async function sourceOf(picked: PickedFile): Promise<Source> {
  const { file: audio, path } = picked;
  const source = await open(picked).catch((error: unknown) => ({
    path,
    audio,
    seconds: 0,
    rateHz: 0,
    problem: problemOf(error, path),
  }));
  return { ...source, identity: identityOf(picked) };
}

export function exampleFiles(): Promise<PickedFile[]> {
  return Promise.all(
    SENTENCES.map(async ({ id }) => {
      const wav = encodeWav({ channels: [await loadBundledAudio(id)], rateHz: BUNDLED_RATE_HZ });
      const path = `${id.replace('sentence-', '')}.wav`;
      return { file: new File([wav], path, { lastModified: 0 }), path };
    }),
  );
}
