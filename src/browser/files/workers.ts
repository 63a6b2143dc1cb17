import { WorkerPool } from '../state/worker-pool.ts';
import type { FilesWorker } from './files.worker.ts';

export function createFilesPool(size?: number): WorkerPool<FilesWorker> {
  return new WorkerPool(
    () => new Worker(new URL('./files.worker.ts', import.meta.url), { type: 'module' }),
    size,
  );
}
