import type { AuditionRequest, Take } from '../../experiments/audition.ts';
import { PROCESSOR_RATE_HZ } from '../../implant/bands.ts';
import { conditionFilesOf } from '../../scene/layout.ts';
import type { Sounds } from '../sound/playback.ts';
import { WorkerPool } from '../state/worker-pool.ts';
import type { TuneWorker } from './tune.worker.ts';

export function createTunePool(size?: number): WorkerPool<TuneWorker> {
  return new WorkerPool(
    () => new Worker(new URL('./tune.worker.ts', import.meta.url), { type: 'module' }),
    size,
  );
}

/** A worker of its own, so that a click is answered while a sweep fills the others. */
const auditionPool = createTunePool(1);

export function renderTakes(request: AuditionRequest, signal: AbortSignal): Promise<Take[]> {
  return auditionPool.run(
    (worker) =>
      worker.audition(
        request,
        request.settings.flatMap((each) => conditionFilesOf(each, request.layout)),
      ),
    signal,
  );
}

export function soundsOf(takes: readonly Take[]): Sounds {
  return { sounds: takes.map(({ ears }) => ears), rateHz: PROCESSOR_RATE_HZ };
}
