import { wrap, type Remote } from 'comlink';

/** More workers than this mostly add memory. */
const MOST_WORKERS = 8;

interface Member<Api> {
  readonly worker: Worker;
  readonly api: Remote<Api>;
  /** Aborted if the worker could not load, or has crashed. */
  readonly failure: AbortSignal;
}

function aborted(signal: AbortSignal, until: AbortSignal): Promise<never> {
  return new Promise((_, reject) => {
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener('abort', () => reject(signal.reason), { signal: until });
  });
}

/** Runs tasks, first come first served, on workers that `expose` an API through comlink. Workers start when needed. */
export class WorkerPool<Api> {
  private readonly idle: Member<Api>[] = [];
  private readonly waiting: (() => void)[] = [];
  private running = 0;

  /** `createWorker` is `() => new Worker(new URL('./x.worker.ts', import.meta.url), { type: 'module' })`. */
  constructor(
    private readonly createWorker: () => Worker,
    readonly size: number = Math.min(navigator.hardwareConcurrency, MOST_WORKERS),
  ) {}

  /** Once `signal` is aborted it rejects, and its worker is ended in mid-task. Other tasks go on. */
  async run<Result>(
    task: (api: Remote<Api>) => Promise<Result>,
    signal: AbortSignal,
  ): Promise<Result> {
    if (this.running < this.size) this.running++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      signal.throwIfAborted();
      return await this.runOn(this.idle.pop() ?? this.recruit(), task, signal);
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.running--;
    }
  }

  /** Frees the memory of the workers that have nothing to do. */
  rest(): void {
    for (const { worker } of this.idle.splice(0)) worker.terminate();
  }

  private async runOn<Result>(
    member: Member<Api>,
    task: (api: Remote<Api>) => Promise<Result>,
    signal: AbortSignal,
  ): Promise<Result> {
    const over = new AbortController();
    const ends = [signal, member.failure];
    try {
      return await Promise.race([
        task(member.api),
        ...ends.map((end) => aborted(end, over.signal)),
      ]);
    } finally {
      over.abort();
      if (ends.some((end) => end.aborted)) member.worker.terminate();
      else this.idle.push(member);
    }
  }

  private recruit(): Member<Api> {
    const worker = this.createWorker();
    const failure = new AbortController();
    worker.onerror = () =>
      failure.abort(new Error('A background worker failed. Check the connection, then try again.'));
    return { worker, api: wrap<Api>(worker), failure: failure.signal };
  }
}
