import { unzipSync, Zip, type UnzipFileFilter, type ZipInputFile } from 'fflate';
import { InputError, messageOf } from '../base/errors.ts';
import { crc32 } from './crc32.ts';

/** Zip's earliest date, in place of the clock's, so that equal contents make equal files. */
const DATE = new Date(1980, 0, 2);

/** Writes an uncompressed zip, of under 4 GB and 65,536 files, without holding its contents. */
export class ZipWriter {
  private readonly ready: Uint8Array[] = [];
  private readonly zip = new Zip((error, chunk) => {
    if (error) throw error;
    this.ready.push(chunk);
  });

  /** The zip's bytes for one more file. They include the given chunks themselves, not copies. */
  *add(name: string, chunks: Iterable<Uint8Array>): Generator<Uint8Array> {
    // fflate's own ZipPassThrough spends ten times as long on the checksum.
    const file: ZipInputFile = { filename: name, mtime: DATE, compression: 0, size: 0, crc: 0 };
    this.zip.add(file);
    for (const chunk of chunks) {
      file.size += chunk.length;
      file.crc = crc32(chunk, file.crc);
      file.ondata!(null, chunk as Uint8Array<ArrayBuffer>, false);
      yield* this.ready.splice(0);
    }
    file.ondata!(null, new Uint8Array(0), true);
    yield* this.ready.splice(0);
  }

  /** The zip's last bytes. */
  end(): Uint8Array[] {
    this.zip.end();
    return this.ready.splice(0);
  }
}

export interface ZipEntry {
  readonly path: string;
  /** As the zip declares it. `read` never gives more. */
  readonly size: number;
  readonly read: () => Uint8Array;
}

/** The files of a zip. None is inflated until it is read. */
export function entriesOfZip(zip: Uint8Array, name: string): ZipEntry[] {
  const unzip = (filter: UnzipFileFilter): Uint8Array[] => {
    try {
      return Object.values(unzipSync(zip, { filter }));
    } catch (error) {
      throw new InputError(
        `${name} is damaged or is not a plain zip (${messageOf(error)}). Unzip it yourself, or save it again.`,
      );
    }
  };
  const entries: ZipEntry[] = [];
  unzip(({ name: path, originalSize: size }) => {
    // By place, since two entries can have one name.
    const place = entries.length;
    const read = (): Uint8Array => {
      let at = 0;
      return unzip(() => at++ === place)[0];
    };
    entries.push({ path, size, read });
    return false;
  });
  return entries.filter(({ path }) => !path.endsWith('/'));
}
