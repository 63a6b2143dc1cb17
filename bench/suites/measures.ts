// Each measure from scratch, clean side included, as the reference programs run it.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { encodeWav } from '../../src/formats/audio/encode-wav.ts';
import { BUNDLED_RATE_HZ as RATE_HZ } from '../../src/formats/bundled/catalogue.ts';
import { createScorer, MEASURE_NAMES, MEASURES, score } from '../../src/measures/index.ts';
import { mix } from '../../src/scene/mix.ts';
import { peerFigures, startPeers } from '../peers.ts';
import { speechAt } from '../streaming.ts';
import type { BenchContext, Figure } from '../suite.ts';

/**
 * How many times as fast as its peer each should be. Where the peer is not installed, its time on
 * another machine of this kind stands in, in ms a second of audio.
 */
const GOALS: Readonly<Record<string, { ratio: number; quotedMs: number } | undefined>> = {
  stoi: { ratio: 2.9, quotedMs: 3.0 },
  estoi: { ratio: 4.1, quotedMs: 5.1 },
  sdr: { ratio: 3.8, quotedMs: 5.8 },
  wss: { ratio: 2.9, quotedMs: 2.1 },
  ncm: { ratio: 16, quotedMs: 47 },
};

async function libraryFigures(
  context: BenchContext,
  seconds: number,
  rounds: number,
): Promise<Figure[]> {
  const babble = await loadBundledAudio('noise-babble-12');
  const clean = await speechAt(RATE_HZ, seconds, context);
  const noisy = mix(clean, babble, RATE_HZ, { snrDb: 5 }).samples;
  const paths = ['clean.wav', 'noisy.wav'].map((name) => join(context.scratchFolder, name));
  for (const [at, samples] of [clean, noisy].entries())
    await writeFile(paths[at], encodeWav({ channels: [samples], rateHz: RATE_HZ }));
  const scorer = createScorer(clean, RATE_HZ);
  const jobs = [
    ...MEASURE_NAMES.map(
      (name) => [name, MEASURES[name].label, () => score(clean, noisy, RATE_HZ, [name])] as const,
    ),
    ['all', 'All eight, clean side prepared', () => scorer(noisy)] as const,
    ['mix', 'Mixing', () => mix(clean, babble, RATE_HZ, { snrDb: 5 })] as const,
  ];
  const peers = await startPeers(context, 'measure_peers.py', Object.keys(GOALS), ...paths);
  const figures: Figure[] = [];
  for (const [name, label, job] of jobs) {
    const { seconds: own, peer } = await peers.race(name, job, rounds);
    const goal = GOALS[name];
    const atMost =
      goal && !peer ? Math.round((10 * seconds * goal.quotedMs) / goal.ratio) / 10 : undefined;
    figures.push({ name: `${label}, ${seconds} s`, value: 1000 * own, unit: 'ms', atMost });
    if (peer) figures.push(...peerFigures(peer, own, goal?.ratio));
  }
  peers.close();
  return figures;
}

export async function run(context: BenchContext): Promise<Figure[]> {
  return [...(await libraryFigures(context, 3, 41)), ...(await libraryFigures(context, 300, 3))];
}
