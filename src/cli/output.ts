// Output files appear whole or not at all: they are written in a hidden folder, then moved into place.
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
  writevSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Option } from 'commander';
import { InputError } from '../base/errors.ts';
import { onFile } from './file-faults.ts';
import { fileOf, sendToStdout, STANDARD_STREAM } from './standard-streams.ts';
import { createTemporaryFolder, discardFolder } from './temporary-folders.ts';

/** Chosen: the system takes a third less time over one such write than over its many pieces. */
const BATCH_BYTES = 2 ** 20;

/** On the same disk as `path`, so that moving is atomic, and without making its folder yet. */
function createDraftFolder(path: string): string {
  let parent = dirname(path);
  while (!existsSync(parent) && parent !== dirname(parent)) parent = dirname(parent);
  return createTemporaryFolder(parent);
}

/** The file that writing to `path` replaces. A link is written through, as other programs do. */
function targetOf(path: string): string {
  if (path === STANDARD_STREAM) return join(tmpdir(), 'stdout');
  return existsSync(path) ? realpathSync.native(path) : resolve(path);
}

/** The same for every name and link of one file. */
function identityOf(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.dev}:${stats.ino}`;
}

export function forceOption(): Option {
  return new Option('-f, --force', 'replace output files that exist');
}

/** Whether an output is one WAV file rather than a folder. */
export function isWavName(path: string): boolean {
  return path === STANDARD_STREAM || /\.wav$/i.test(path);
}

/** Refuses a name such as out.mp3, which would promise another format. */
export function checkWavName(path: string): void {
  if (isWavName(path)) return;
  throw new InputError(
    `${path} does not end in .wav, and the output is a WAV file. End its name in .wav.`,
  );
}

/** Where a file is written first, and the name that it will have. It can be posted to a worker. */
export interface Draft {
  readonly path: string;
  readonly draftPath: string;
}

export type Content =
  string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

function writeBatch(file: number, pieces: readonly Uint8Array[], size: number): void {
  const written = writevSync(file, pieces);
  // A full disk first shows as a short write. Writing the rest gives the error.
  if (written < size) writeFileSync(file, Buffer.concat(pieces).subarray(written));
}

/** Writes are synchronous, which is twice as quick for many pieces. A piece must not change once it is given. */
export function writeDraft({ path, draftPath }: Draft, content: Content): Promise<void> {
  const pieces = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
  return onFile('write', path, async () => {
    const file = openSync(draftPath, 'w');
    const batch: Uint8Array[] = [];
    let size = 0;
    try {
      for await (const piece of pieces) {
        const bytes = typeof piece === 'string' ? Buffer.from(piece) : piece;
        batch.push(bytes);
        if ((size += bytes.length) < BATCH_BYTES) continue;
        writeBatch(file, batch.splice(0), size);
        size = 0;
        // Lets Ctrl-C in.
        await setImmediate();
      }
      writeBatch(file, batch, size);
      await setImmediate();
    } finally {
      closeSync(file);
    }
  });
}

/** A command's output files. No input is ever replaced, and anything else only with `force`. */
export class Outputs {
  private readonly force: boolean;
  private readonly inputs: ReadonlySet<string | undefined>;

  constructor({ force = false, inputs }: { force?: boolean; inputs: readonly string[] }) {
    this.force = force;
    this.inputs = new Set(inputs.map(fileOf).filter(existsSync).map(identityOf));
  }

  /** Refuses paths that may not be written. Call it before long work; writing checks again. */
  async check(...paths: readonly string[]): Promise<void> {
    const seen = new Set<string>();
    for (const path of paths) {
      if (seen.has(resolve(path)))
        throw new InputError(`${path} is given for two outputs. Give each its own name.`);
      seen.add(resolve(path));
      if (path !== STANDARD_STREAM) await onFile('write', path, () => this.checkOne(path));
    }
  }

  write(path: string, content: Content): Promise<void> {
    return this.writeAll({ [path]: content });
  }

  /** Writes several files, by path. Either all appear, or none. */
  writeAll(files: Readonly<Record<string, Content>>): Promise<void> {
    return this.produce(Object.keys(files), async (drafts) => {
      for (const draft of drafts) await writeDraft(draft, files[draft.path]);
    });
  }

  /** Lets `job`, or a worker, write one draft a path. They take their names only if it succeeds. */
  async produce<Result>(
    paths: readonly string[],
    job: (drafts: Draft[]) => Promise<Result>,
  ): Promise<Result> {
    await this.check(...paths);
    const targets = paths.map(targetOf);
    const folders = new Map<string, string>();
    try {
      const drafts: Draft[] = [];
      for (const [index, path] of paths.entries()) {
        const target = targets[index];
        const folder =
          folders.get(dirname(target)) ??
          (await onFile('write', path, () => createDraftFolder(target)));
        folders.set(dirname(target), folder);
        drafts.push({ path, draftPath: join(folder, String(index)) });
      }
      const result = await job(drafts);
      await this.check(...paths);
      for (const [index, { path, draftPath }] of drafts.entries()) {
        await onFile('write', path, async () => {
          if (path === STANDARD_STREAM) return sendToStdout(draftPath);
          mkdirSync(dirname(targets[index]), { recursive: true });
          renameSync(draftPath, targets[index]);
        });
      }
      return result;
    } finally {
      folders.forEach(discardFolder);
    }
  }

  private checkOne(path: string): void {
    const target = targetOf(path);
    const identity = identityOf(target);
    if (identity === undefined) return;
    if (this.inputs.has(identity))
      throw new InputError(`${path} is an input, and is never replaced. Choose another output.`);
    if (!statSync(target).isFile())
      throw new InputError(
        `${path} is a folder or a device, not a file. Name a file as the output.`,
      );
    if (!this.force)
      throw new InputError(
        `${path} exists already. Add --force to replace it, or choose another name.`,
      );
  }
}
