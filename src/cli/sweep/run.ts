// Runs a sweep or one shard of it, going on from any logs in its folder; and merges shards.
import { existsSync, rmSync } from 'node:fs';
import { version } from '../../../package.json';
import { InputError } from '../../base/errors.ts';
import { counted } from '../../base/phrases.ts';
import { planSweep, shardIndexOf } from '../../experiments/sweep/plan.ts';
import { noticesOf } from '../../experiments/sweep/rows.ts';
import type { TaskResult } from '../../experiments/sweep/runner.ts';
import { isBuiltIn } from '../../strategies/table.ts';
import { printJson, say, sayNotice } from '../messages.ts';
import { Outputs } from '../output.ts';
import { WorkerPool } from '../pool.ts';
import { withProgress } from '../progress.ts';
import { SettingFiles } from '../setting-files.ts';
import {
  appendToLog,
  fingerprintOf,
  logPathOf,
  logPathsIn,
  readLog,
  removeForeignLogs,
  startLog,
  type Log,
  type Shard,
} from './logs.ts';
import { jobOf, variationOf, type RequestOptions } from './request.ts';
import { reportFailures, resultPathsIn, writeResults, type ResultOptions } from './results.ts';

export interface SweepOptions extends RequestOptions, ResultOptions {
  readonly output: string;
  readonly shard?: Shard;
  readonly merge?: readonly string[];
  readonly jobs: number;
  readonly force?: boolean;
}

function resultsIn(logs: readonly Log[]): (TaskResult | undefined)[] {
  const results = [];
  for (const [place, result] of logs.flatMap(({ tasks }) => tasks)) results[place] = result;
  return results;
}

/** A shard reads its own log only, since the others may be half written. `force` passes over foreign ones. */
async function earlierLogs(
  { output, shard, force }: SweepOptions,
  fingerprint: string,
): Promise<Log[]> {
  if (!existsSync(output)) return [];
  const paths = (await logPathsIn(output)).filter(
    (path) => !shard || path === logPathOf(output, shard),
  );
  const logs = [];
  for (const path of paths) {
    const log = await readLog(path).catch(() => undefined);
    if (log?.fingerprint === fingerprint) logs.push(log);
    else if (force) continue;
    else if (log && log.appVersion !== version) {
      throw new InputError(
        `${path} was started by Basilar ${log.appVersion}, whose scores cannot be combined with those of ${version}. Finish it with that version, add --force to start again, or choose another folder.`,
      );
    } else {
      throw new InputError(
        `${path} is damaged, or from a sweep with other files or settings. Repeat that sweep’s command, add --force to start again, or choose another folder.`,
      );
    }
  }
  return logs;
}

export async function runSweep(options: SweepOptions): Promise<void> {
  const { output, shard } = options;
  const { job, soundPaths, otherPaths } = await jobOf(options, output);
  const plan = planSweep(job.design);
  const outputs = new Outputs({ force: options.force, inputs: [...soundPaths, ...otherPaths] });
  if (!shard) await outputs.check(...resultPathsIn(output));

  const fingerprint = await fingerprintOf(job.design, [...soundPaths, ...otherPaths]);
  const logs = await earlierLogs(options, fingerprint);
  const logPath = logPathOf(output, shard);
  if (!logs.some(({ path }) => path === logPath))
    await startLog(logPath, { fingerprint, appVersion: version, design: job.design });

  const results = resultsIn(logs);
  const own = [...plan.tasks.keys()].filter(
    (place) => !shard || shardIndexOf(plan, place, shard.count) === shard.index,
  );
  // A failure may have been the disk's or the network's, so it is tried again.
  const todo = own.filter((place) => !results[place] || 'error' in results[place]);
  if (todo.length < own.length)
    say(`Resuming after ${own.length - todo.length} of ${counted(own.length, 'task')}.`);

  const sizeOf = (place: number): number => plan.tasks[place].trials.length;
  const jobs = Math.max(1, Math.min(options.jobs, todo.length));
  const pool = new WorkerPool<typeof import('../workers/sweep.ts')>('sweep', jobs, job);
  await withProgress(
    'Sweeping',
    todo.reduce((sum, place) => sum + sizeOf(place), 0),
    (advance) =>
      pool.map(todo, async (place) => {
        const result = await pool.run('runTask', place);
        results[place] = result;
        await appendToLog(logPath, place, result);
        advance(sizeOf(place));
      }),
  ).finally(() => pool.close());

  if (shard) {
    const failures = reportFailures({ plan, results });
    const notices = noticesOf({ results });
    notices.forEach(sayNotice);
    const hasFiles = plan.conditions.some(({ strategy }) => !isBuiltIn(strategy));
    const strategyFlag = hasFiles ? ` --strategy ${options.strategy ?? 'FILE'}` : '';
    if (options.json) printJson({ files: [logPath], failures, notices });
    else
      say(
        `Wrote ${logPath}. When all shards are done, run: basilar sweep --merge ${output} -o ${output}${strategyFlag}`,
      );
    return;
  }
  // A log of nothing but failures would only stand in the way of the next try.
  if (results.every((result) => 'error' in result!)) rmSync(logPath);
  await writeResults({ plan, results, appVersion: version }, output, outputs, options);
  rmSync(logPath);
  if (options.force) await removeForeignLogs(output, fingerprint);
}

export async function mergeShards(
  folders: readonly string[],
  options: SweepOptions,
): Promise<void> {
  // The names and settings of a user's strategy are in its file alone.
  await variationOf(options, new SettingFiles());
  const logs = [];
  for (const folder of folders) {
    const paths = await logPathsIn(folder);
    if (paths.length === 0)
      throw new InputError(`${folder} holds no shard. Give the folder that --shard wrote to.`);
    for (const path of paths) logs.push(await readLog(path));
  }
  const [first] = logs;
  const other = logs.find(({ appVersion }) => appVersion !== first.appVersion);
  if (other) {
    throw new InputError(
      `${other.path} is from Basilar ${other.appVersion} and ${first.path} from ${first.appVersion}, whose scores cannot be combined. Run the older shards again, with --force.`,
    );
  }
  const foreign = logs.find(({ fingerprint }) => fingerprint !== first.fingerprint);
  if (foreign) {
    throw new InputError(
      `${foreign.path} and ${first.path} are from sweeps with different files or settings. Remove one, and run its shard again.`,
    );
  }

  const plan = planSweep(first.design);
  const results = resultsIn(logs);
  const missing = [...plan.tasks.keys()].filter((place) => !results[place]);
  if (missing.length > 0) {
    const count = Number(/-of-(\d+)\.jsonl$/.exec(logs.at(-1)!.path)?.[1] ?? 1);
    const shards = new Set(missing.map((place) => `${shardIndexOf(plan, place, count)}/${count}`));
    throw new InputError(
      `${counted(missing.length, 'task')} of the sweep in ${folders.join(', ')} did not finish. Run --shard ${[...shards].join(', ')}${first.appVersion === version ? '' : ` with Basilar ${first.appVersion}`}, then merge again.`,
    );
  }
  const outputs = new Outputs({ force: options.force, inputs: logs.map(({ path }) => path) });
  const { appVersion, fingerprint } = first;
  await writeResults({ plan, results, appVersion }, options.output, outputs, options);
  if (options.force) await removeForeignLogs(options.output, fingerprint);
}
