import { expose } from 'comlink';
import type { OwnFile } from '../../base/own-files.ts';
import { audition, type AuditionRequest, type Take } from '../../experiments/audition.ts';
import { planSweep, type SweepDesign } from '../../experiments/sweep/plan.ts';
import { SweepRunner, type TaskResult } from '../../experiments/sweep/runner.ts';
import { reopenOwnFiles } from '../../formats/reopen-own-files.ts';
import type { Recording } from '../../scene/recording.ts';
import { resourcesFor } from '../dictionaries/store.ts';
import { bundledMaskerNamed } from '../sound/bundled-audio.ts';

let runner: SweepRunner;

const api = {
  async audition(request: AuditionRequest, ownFiles: readonly OwnFile[]): Promise<Take[]> {
    await reopenOwnFiles(ownFiles);
    return audition(request, resourcesFor, bundledMaskerNamed);
  },

  /** `fetch` asks the page for a recording, so that a worker holds only those it is using. */
  async startSweep(
    design: SweepDesign,
    ownFiles: readonly OwnFile[],
    fetch: (kind: 'speech' | 'noises', name: string) => Promise<Recording>,
  ): Promise<void> {
    await reopenOwnFiles(ownFiles);
    runner = new SweepRunner(planSweep(design), {
      speech: (name) => fetch('speech', name),
      noise: (name) => fetch('noises', name),
      maskerNamed: bundledMaskerNamed,
      resourcesFor,
    });
  },

  runTask(place: number): Promise<TaskResult> {
    return runner.run(place);
  },
};

export type TuneWorker = typeof api;
expose(api);
