// Races against Python programs that stay running, so that the two sides can take turns.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { median } from '../src/stats/statistics.ts';
import type { BenchContext, Figure } from './suite.ts';
import { cpuSecondsOf } from './timing.ts';

interface PeerTime {
  readonly name: string;
  readonly seconds: number;
}

export interface Peers {
  /** The median CPU time of `ours`, warm, and of the script's job of that name if it has one. */
  race(
    job: string,
    ours: () => unknown,
    rounds: number,
  ): Promise<{ seconds: number; peer?: PeerTime }>;
  close(): void;
}

/** Starts a script of this folder that calls `serve` in peers.py. Each of the `wanted` jobs that it lacks gets a notice. */
export async function startPeers(
  { python, notice }: BenchContext,
  script: string,
  wanted: readonly string[],
  ...files: string[]
): Promise<Peers> {
  const child = spawn(python, ['-B', fileURLToPath(new URL(script, import.meta.url)), ...files], {
    stdio: ['pipe', 'pipe', 'inherit'],
    env: { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' },
  });
  child.on('error', () => notice(`${python} did not start`));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const names = JSON.parse((await lines.next()).value ?? '{}') as Partial<Record<string, string>>;
  const missing = wanted.filter((job) => !names[job]);
  if (missing.length > 0) notice(`${python} has no peer for ${missing.join(', ')}`);
  const peerSeconds = async (job: string): Promise<number> => {
    child.stdin.write(`${job}\n`);
    const { done, value } = await lines.next();
    if (done) throw new Error(`${names[job]} failed.`);
    return Number(value);
  };
  return {
    async race(job, ours, rounds) {
      const name = names[job];
      const times: number[][] = [];
      for (let round = 0; round <= rounds; round++)
        times.push([await cpuSecondsOf(ours), name ? await peerSeconds(job) : 0]);
      const [seconds, theirs] = [0, 1].map((side) =>
        median(times.slice(1).map((pair) => pair[side])),
      );
      return { seconds, ...(name && { peer: { name, seconds: theirs } }) };
    },
    close: () => child.stdin.destroy(),
  };
}

export function peerFigures(peer: PeerTime, ownSeconds: number, leastRatio?: number): Figure[] {
  return [
    { name: `  ${peer.name}`, value: 1000 * peer.seconds, unit: 'ms' },
    { name: '  ratio', value: peer.seconds / ownSeconds, unit: '×', atLeast: leastRatio },
  ];
}
