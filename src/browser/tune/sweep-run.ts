import { proxy } from 'comlink';
import { InputError, messageOf } from '../../dsp/errors.ts';
import {
  designSweep,
  planSweep,
  type SweepDesign,
  type SweepRequest,
} from '../../experiments/sweep/plan.ts';
import { failuresOf, noticesOf, rowsOf } from '../../experiments/sweep/rows.ts';
import type { TaskResult } from '../../experiments/sweep/runner.ts';
import { summarise } from '../../experiments/sweep/summary.ts';
import type { SweepResult } from '../../experiments/sweep/sweep.ts';

import type { Recording } from '../../scene/recording.ts';
import { Observable } from '../observable.ts';
import { isCancellation } from '../worker-pool.ts';
import type { Material } from './material.ts';
import { createTunePool } from './workers.ts';

/** Chosen: the page summarises on its own thread, which past this would begin to stutter. */
const MOST_RENDERS = 50_000;
/** Chosen: after a summary the page rests this long, and ten times as long as the summary took. */
const LEAST_REST_MS = 300;

/** One sweep in the page's workers. It starts when made, and tells its subscribers as results come. */
export class SweepRun extends Observable {
  status: 'running' | 'finished' | 'cancelled' = 'running';
  /** What is scored so far. */
  result: SweepResult;
  /** Why the sweep stopped, or sentences were left out or changed. */
  problems: readonly string[] = [];
  /** What a report should say about sentences that it lacks. */
  remarks: readonly string[] = [];
  private readonly pool = createTunePool();
  private readonly results: (TaskResult | undefined)[] = [];
  private readonly renders: number;
  private rendersDone = 0;
  private nextSummaryMs = 0;

  constructor(
    readonly material: Material,
    request: SweepRequest,
  ) {
    super();
    const [files, noises] = [material.speech, material.noises].map((all) =>
      all.map(({ name }) => name),
    );
    const design = designSweep(files, noises, request);
    const plan = planSweep(design);
    this.renders = plan.tasks.reduce((sum, { trials }) => sum + trials.length, 0);
    if (this.renders > MOST_RENDERS) {
      throw new InputError(
        `This sweep needs ${this.renders} renders, and the page takes ${MOST_RENDERS}. Use fewer files or values, or basilar sweep.`,
      );
    }
    this.result = { plan, rows: [], variants: summarise(plan, []) };
    void this.run(design);
  }

  get fraction(): number {
    return this.rendersDone / this.renders;
  }

  /** How far it has got, in words. */
  get description(): string {
    const { status, rendersDone, renders } = this;
    if (status === 'finished') return `Finished: ${renders} renders scored.`;
    return `${status === 'running' ? 'Scored' : 'Stopped after'} ${rendersDone} of ${renders} renders.`;
  }

  cancel(): void {
    this.pool.cancel();
  }

  private async run(design: SweepDesign): Promise<void> {
    const fetch = async (kind: keyof Material, name: string): Promise<Recording> =>
      this.material[kind].find((recording) => recording.name === name)!;
    const started = new WeakSet<object>();
    const tasks = this.result.plan.tasks.map(async ({ trials }, place) => {
      this.results[place] = await this.pool.run(async (worker) => {
        if (!started.has(worker)) await worker.startSweep(design, proxy(fetch));
        started.add(worker);
        return worker.runTask(place);
      });
      this.rendersDone += trials.length;
      if (performance.now() >= this.nextSummaryMs) this.publish();
    });
    const faults = [];
    try {
      await Promise.all(tasks);
      this.status = 'finished';
    } catch (error) {
      this.status = 'cancelled';
      if (!isCancellation(error)) faults.push(messageOf(error));
    }
    this.pool.cancel();
    this.publish(faults);
  }

  private publish(faults: readonly string[] = []): void {
    const startMs = performance.now();
    const state = { plan: this.result.plan, results: this.results };
    const rows = rowsOf(state);
    this.result = { plan: state.plan, rows, variants: summarise(state.plan, rows) };
    this.problems = [...faults, ...failuresOf(state).values(), ...noticesOf(state)];
    this.remarks = [
      ...(this.status === 'finished' ? [] : [`This sweep is not complete. ${this.description}`]),
      ...this.problems,
    ];
    this.nextSummaryMs = startMs + LEAST_REST_MS + 10 * (performance.now() - startMs);
    this.changed();
  }
}
