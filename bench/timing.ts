import { median } from '../src/stats/statistics.ts';

export async function secondsOf(job: () => unknown): Promise<number> {
  const start = performance.now();
  await job();
  return (performance.now() - start) / 1000;
}

/** Each job's median time, warm. The jobs take turns, so that a noisy moment hits them alike. */
export async function medianSeconds(
  jobs: readonly (() => unknown)[],
  rounds = 7,
): Promise<number[]> {
  const times = jobs.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, job] of jobs.entries()) times[index].push(await secondsOf(job));
  }
  return times.map((seconds) => median(seconds.slice(1)));
}
