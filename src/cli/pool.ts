import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { Option } from 'commander';
import type { Tinypool } from 'tinypool';
import { InputError } from '../base/errors.ts';
import { openedFiles } from '../base/own-files.ts';
import { integerIn } from './options.ts';
import { answer, type Call, type Reply, type ThreadData } from './worker.ts';

const MOST_JOBS = 256;
/** Tasks in hand for each thread: one running and one waiting, so that no thread idles. */
const TASKS_A_THREAD = 2;

type Functions<Api> = { [Name in keyof Api]: (task: never, shared: never) => unknown };

/** Gives `jobs`. */
export function jobsOption(): Option {
  return new Option('-j, --jobs <count>', 'how many cores to use')
    .default(availableParallelism(), 'all')
    .argParser(integerIn(1, MOST_JOBS));
}

/**
 * Runs the functions of one file in workers/ on several threads, or on this one if `jobs` is 1.
 * Each is called with its task and with `shared`, which is copied to a thread only once.
 */
export class WorkerPool<Api extends Functions<Api>> {
  private threads: Promise<Tinypool> | undefined;

  /** `Api` is `typeof import('../workers/<module>.ts')`. */
  constructor(
    private readonly module: string,
    readonly jobs: number,
    private readonly shared?: unknown,
  ) {}

  async run<Name extends keyof Api & string>(
    name: Name,
    task: Parameters<Api[Name]>[0],
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    const reply = await this.send({ module: this.module, name, task });
    if ('refusal' in reply) throw new InputError(reply.refusal);
    return reply.result as Awaited<ReturnType<Api[Name]>>;
  }

  /**
   * Calls `job` for each item, with just enough of them under way to keep the threads busy, and
   * gives the results in order. After a failure, no further item starts.
   */
  async map<Item, Result>(
    items: readonly Item[],
    job: (item: Item, index: number) => Promise<Result>,
  ): Promise<Result[]> {
    const results: Result[] = [];
    const failures: unknown[] = [];
    let next = 0;
    const work = async (): Promise<void> => {
      while (next < items.length && failures.length === 0) {
        const index = next++;
        results[index] = await job(items[index], index);
      }
    };
    const lanes = this.jobs === 1 ? 1 : TASKS_A_THREAD * this.jobs;
    await Promise.all(
      Array.from({ length: lanes }, () => work().catch((error) => failures.push(error))),
    );
    if (failures.length > 0) throw failures[0];
    return results;
  }

  /** Ends the threads. Call it in a `finally`. */
  async close(): Promise<void> {
    await (await this.threads)?.destroy();
  }

  private async send(call: Call): Promise<Reply> {
    if (this.jobs === 1) {
      // Lets signals and the progress bar in between tasks.
      await setImmediate();
      return answer(call, this.shared);
    }
    this.threads ??= import('tinypool').then(
      ({ Tinypool }) =>
        new Tinypool({
          filename: new URL(/* @vite-ignore */ 'cli-worker.js', import.meta.url).href,
          minThreads: this.jobs,
          maxThreads: this.jobs,
          workerData: { shared: this.shared, files: openedFiles() } satisfies ThreadData,
        }),
    );
    return (await this.threads).run(call) as Promise<Reply>;
  }
}
