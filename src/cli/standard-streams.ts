// `-` in place of a file. Readers seek, and a WAV's header is written last, so both ways pass through a temporary file.
import { createReadStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import type { Command } from 'commander';
import { InputError } from '../base/errors.ts';
import { onFile } from './file-faults.ts';
import { printOnStderr } from './messages.ts';
import { createTemporaryFolder } from './temporary-folders.ts';

export const STANDARD_STREAM = '-';
/** As much as a plain WAV file can hold. */
const MOST_STDIN_BYTES = 4e9;
const STDIN_COPY = 'basilar-stdin-copy';

/** Where the bytes of an input are, on any thread. */
export function fileOf(path: string): string {
  return (path === STANDARD_STREAM && (getEnvironmentData(STDIN_COPY) as string)) || path;
}

async function* stdinChunks(): AsyncGenerator<Buffer> {
  let bytes = 0;
  for await (const chunk of process.stdin) {
    bytes += chunk.length;
    if (bytes > MOST_STDIN_BYTES)
      throw new InputError(
        `stdin (-) holds more than ${MOST_STDIN_BYTES / 1e9} GB. Save it as a file, and name that.`,
      );
    yield chunk;
  }
  if (bytes === 0) throw new InputError('Nothing came from stdin (-). Pipe a file into it.');
}

/** Call it before a command runs. It reads stdin if an argument is `-`, and keeps stdout for `-o -`. */
export async function prepareStandardStreams(command: Command): Promise<void> {
  const { output, json } = command.opts();
  if (output === STANDARD_STREAM) {
    if (json) throw new InputError('-o - and --json both need stdout. Give -o a file.');
    if (process.stdout.isTTY)
      throw new InputError(
        '-o - would write to the terminal. Pipe it to another program, or give -o a file.',
      );
    printOnStderr();
  }
  const { length } = command.args.filter((argument) => argument === STANDARD_STREAM);
  if (length === 0) return;
  if (length > 1) throw new InputError('Only one input can be stdin (-). Name files for the rest.');
  if (process.stdin.isTTY)
    throw new InputError('The input - is stdin, which is a terminal here. Pipe a file into it.');
  await onFile('write', `a copy of stdin in ${tmpdir()}`, () => {
    const copy = join(createTemporaryFolder(tmpdir()), 'stdin');
    setEnvironmentData(STDIN_COPY, copy);
    return writeFile(copy, stdinChunks());
  });
}

export async function sendToStdout(path: string): Promise<void> {
  for await (const chunk of createReadStream(path)) {
    // main.ts reports what goes wrong with stdout.
    if (await new Promise((resolve) => process.stdout.write(chunk, resolve))) return;
  }
}
