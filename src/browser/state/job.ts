import { batch } from '@preact/signals-core';
import { wordsOf } from '../../chain/settings/words.ts';
import { tracked } from './tracked.ts';

/** Progress that is drawn more often than this only slows the work. */
const REPORT_MS = 100;

export interface Progress {
  readonly label: string;
  /** From 0 to 1, where it is known. */
  readonly fraction?: number | undefined;
}

export interface JobContext {
  /** Aborted once the run is cancelled, overtaken or over. */
  readonly signal: AbortSignal;
  /** Has no effect after that. */
  readonly report: (label: string, fraction?: number) => void;
}

/** Take labels, file names and downloads from `inputs`, so that they always belong to `value`. */
export interface JobResult<Inputs, Value> {
  readonly inputs: Inputs;
  readonly value: Value;
}

/**
 * The one way in which the app runs work. A new run overtakes the one in hand, and a run that was
 * overtaken or cancelled leaves no result and no problem.
 */
export class Job<Inputs = void, Value = void> {
  /** It stays while the next is worked out, so that the page does not jump. A failure clears it. */
  @tracked result: JobResult<Inputs, Value> | undefined;
  @tracked problem: string | undefined;
  /** Present while a run goes on. */
  @tracked progress: Progress | undefined;
  private control: AbortController | undefined;
  private followed: readonly unknown[] | undefined;

  constructor(
    private readonly label: string,
    private readonly work: (inputs: Inputs, context: JobContext) => Promise<Value>,
  ) {}

  get isBusy(): boolean {
    return this.progress !== undefined;
  }

  /** Gives this run's result, if it got one. It never rejects. */
  async run(inputs: Inputs): Promise<JobResult<Inputs, Value> | undefined> {
    this.control?.abort();
    const { signal } = (this.control = new AbortController());
    this.problem = undefined;
    this.progress = { label: this.label };
    let reportTime = -Infinity;
    const report = (label: string, fraction?: number): void => {
      const time = performance.now();
      const isSoon = fraction !== undefined && time - reportTime < REPORT_MS;
      if (signal.aborted || isSoon) return;
      reportTime = time;
      this.progress = { label, fraction };
    };

    const [outcome] = await Promise.allSettled([
      (async () => this.work(inputs, { signal, report }))(),
    ]);
    if (signal.aborted) return undefined;
    return batch(() => {
      this.cancel();
      this.problem = outcome.status === 'rejected' ? wordsOf(outcome.reason) : undefined;
      return (this.result =
        outcome.status === 'fulfilled' ? { inputs, value: outcome.value } : undefined);
    });
  }

  /** Whether these inputs are news: some field, or some item of a list, is not the same as at the last call. */
  isNew(inputs: Inputs & object): boolean {
    const last = this.followed;
    const parts = (this.followed = Object.values(inputs).flat());
    return parts.length !== last?.length || parts.some((part, index) => part !== last[index]);
  }

  /** The last result stays. */
  cancel(): void {
    this.control?.abort();
    this.progress = undefined;
  }

  clear(): void {
    this.cancel();
    this.result = this.problem = undefined;
  }
}
