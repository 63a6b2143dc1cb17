import { WorkerPool } from '../state/worker-pool.ts';
import type { DictionariesWorker } from './dictionaries.worker.ts';

/** Each kind of job has a worker to itself, so that a long training holds up nothing else. */
export function createDictionariesWorker(): WorkerPool<DictionariesWorker> {
  return new WorkerPool(
    () => new Worker(new URL('./dictionaries.worker.ts', import.meta.url), { type: 'module' }),
    1,
  );
}
