// The logs in a sweep's folder, from which it resumes and its shards merge.
import { createHash } from 'node:crypto';
import { appendFileSync, createReadStream, mkdirSync, readdirSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { version } from '../../../package.json';
import type { SweepDesign } from '../../experiments/sweep/plan.ts';
import type { TaskResult } from '../../experiments/sweep/runner.ts';
import { headerLine, readSweepLog, taskLine, type LogHeader } from '../../formats/sweep-log.ts';
import { onFile } from '../file-faults.ts';
import { sayNotice } from '../messages.ts';

export interface Shard {
  /** From 1. */
  readonly index: number;
  readonly count: number;
}

export type Log = ReturnType<typeof readSweepLog> & { readonly path: string };

const LOG_NAME = /^(progress|shard-\d+-of-\d+)\.jsonl$/;

export function logPathOf(folder: string, shard: Shard | undefined): string {
  return join(folder, shard ? `shard-${shard.index}-of-${shard.count}.jsonl` : 'progress.jsonl');
}

export async function logPathsIn(folder: string): Promise<string[]> {
  const names = await onFile('read', folder, () => readdirSync(folder));
  return names
    .filter((name) => LOG_NAME.test(name))
    .sort()
    .map((name) => join(folder, name));
}

export async function readLog(path: string): Promise<Log> {
  return { path, ...readSweepLog(await onFile('read', path, () => readFile(path, 'utf8')), path) };
}

/** Another sweep's logs would pass for those of the results beside them. */
export async function removeForeignLogs(folder: string, fingerprint: string): Promise<void> {
  for (const path of await logPathsIn(folder)) {
    const log = await readLog(path).catch(() => undefined);
    if (log?.fingerprint === fingerprint) continue;
    await onFile('write', path, () => rm(path));
    sayNotice(`${path} was from another sweep, and has been removed.`);
  }
}

async function hashOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest('hex');
}

/** It rests on the files' contents, not their places, which differ between a cluster's nodes. */
export async function fingerprintOf(
  design: SweepDesign,
  paths: readonly string[],
): Promise<string> {
  const contents = [];
  // A bundled noise has no file, and a sentence that cannot be read is reported by its task.
  for (const path of paths) contents.push(await hashOf(path).catch(() => null));
  return createHash('sha256')
    .update(JSON.stringify([version, design, contents]))
    .digest('hex');
}

export function startLog(path: string, header: LogHeader): Promise<void> {
  return onFile('write', path, () => {
    mkdirSync(dirname(path), { recursive: true });
    return writeFile(path, headerLine(header));
  });
}

export function appendToLog(path: string, place: number, result: TaskResult): Promise<void> {
  return onFile('write', path, () => appendFileSync(path, taskLine(place, result)));
}
