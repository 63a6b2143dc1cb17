// The entry of every worker thread. Each file in workers/ exports the functions that a pool can run.
import { workerData } from 'node:worker_threads';
import { InputError } from '../base/errors.ts';
import type { OwnFile } from '../base/own-files.ts';
import { reopenOwnFiles } from '../formats/reopen-own-files.ts';
import { logOnStderr } from './messages.ts';

type Module = Record<string, (task: unknown, shared: unknown) => unknown>;

const modules = import.meta.glob<Module>('./workers/*.ts');

export interface Call {
  readonly module: string;
  readonly name: string;
  readonly task: unknown;
}

/** An error loses its class between threads, so an `InputError` travels as its message. */
export type Reply = { readonly result: unknown } | { readonly refusal: string };

export async function answer({ module, name, task }: Call, shared: unknown): Promise<Reply> {
  try {
    const functions = await modules[`./workers/${module}.ts`]();
    return { result: await functions[name](task, shared) };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  }
}

export interface ThreadData {
  readonly shared: unknown;
  /** The user's files that the main thread has opened. */
  readonly files: readonly OwnFile[];
}

export default async function answerInThread(call: Call): Promise<Reply> {
  // Tinypool puts its own data first.
  const { shared, files } = (workerData as [unknown, ThreadData])[1];
  logOnStderr();
  await reopenOwnFiles(files);
  return answer(call, shared);
}
