import { proxy } from 'comlink';
import { InputError } from '../../base/errors.ts';
import type { OwnFile } from '../../base/own-files.ts';
import {
  designSweep,
  planSweep,
  type SweepDesign,
  type SweepPlan,
  type SweepRequest,
} from '../../experiments/sweep/plan.ts';
import { failuresOf, noticesOf } from '../../experiments/sweep/rows.ts';
import type { TaskResult } from '../../experiments/sweep/runner.ts';
import { resultOf, type SweepResult } from '../../experiments/sweep/sweep.ts';
import { conditionFilesOf } from '../../scene/layout.ts';
import type { Recording } from '../../scene/recording.ts';
import type { JobContext } from '../state/job.ts';
import { tracked } from '../state/tracked.ts';
import { namesOf, type Material } from './material.ts';
import { createTunePool } from './workers.ts';

/** Chosen: the page summarises on its own thread, which past this would begin to stutter. */
const MOST_RENDERS = 50_000;
/** Chosen: after a summary the page rests this long, and ten times as long as the summary took. */
const LEAST_REST_MS = 300;

interface Scored {
  readonly result: SweepResult;
  readonly renders: number;
  /** Why sentences were left out or changed. */
  readonly problems: readonly string[];
}

/** One sweep in the page's workers: its sound, and what is scored so far. */
export class SweepRun {
  @tracked scored: Scored;
  readonly plan: SweepPlan;
  private readonly design: SweepDesign;
  private readonly ownFiles: readonly OwnFile[];
  private readonly renders: number;
  private readonly results: (TaskResult | undefined)[] = [];

  /** Throws an `InputError` for a sweep that the page cannot run. */
  constructor(
    readonly material: Material,
    request: SweepRequest,
  ) {
    this.design = designSweep(namesOf(material.speech), namesOf(material.noises), request);
    this.plan = planSweep(this.design);
    this.ownFiles = [
      ...new Set(
        this.plan.conditions.flatMap(({ settings, layout }) => conditionFilesOf(settings, layout)),
      ),
    ];
    this.renders = rendersOf(this.plan.tasks);
    if (this.renders > MOST_RENDERS) {
      throw new InputError(
        `This sweep needs ${this.renders} renders, but the page allows at most ${MOST_RENDERS}. Use fewer files or values, or use the command “basilar sweep”.`,
      );
    }
    this.scored = this.summary();
  }

  get isFinished(): boolean {
    return this.scored.renders === this.renders;
  }

  /** How far it got, in words. */
  get outcome(): string {
    return this.isFinished
      ? `Finished: ${this.renders} renders scored.`
      : `Stopped after ${this.scored.renders} of ${this.renders} renders.`;
  }

  /** What is scored stays, even if this is cancelled or fails. */
  async score({ signal, report }: JobContext): Promise<void> {
    const pool = createTunePool();
    signal.addEventListener('abort', () => pool.rest());
    const fetch = async (kind: keyof Material, name: string): Promise<Recording> =>
      this.material[kind].find((recording) => recording.name === name)!;
    const started = new WeakSet<object>();
    let nextSummaryMs = 0;
    const tasks = this.plan.tasks.map(async (_, place) => {
      this.results[place] = await pool.run(async (worker) => {
        if (!started.has(worker)) await worker.startSweep(this.design, this.ownFiles, proxy(fetch));
        started.add(worker);
        return worker.runTask(place);
      }, signal);
      const startMs = performance.now();
      if (startMs < nextSummaryMs) return;
      const { renders } = (this.scored = this.summary());
      report(`Scored ${renders} of ${this.renders} renders.`, renders / this.renders);
      nextSummaryMs = startMs + LEAST_REST_MS + 10 * (performance.now() - startMs);
    });
    await Promise.all(tasks).finally(() => (this.scored = this.summary()));
  }

  private summary(): Scored {
    const { plan, results } = this;
    return {
      result: resultOf({ plan, results }),
      renders: rendersOf(plan.tasks.filter((_, place) => results[place])),
      problems: [...failuresOf({ plan, results }).values(), ...noticesOf({ results })],
    };
  }
}

function rendersOf(tasks: SweepPlan['tasks']): number {
  return tasks.reduce((sum, { trials }) => sum + trials.length, 0);
}
