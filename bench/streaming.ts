// What the suites that time the audio path share.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { bytesAllocatedPerCall } from '../src/cli/allocation.ts';
import { loadBundledAudio } from '../src/cli/bundled-audio.ts';
import type { EarInput, SettingsInput, StrategyName } from '../src/index.ts';
import { quantile } from '../src/stats/statistics.ts';
import type { BenchContext, Figure } from './suite.ts';
import { cpuSecondsOf, medianSeconds } from './timing.ts';

export { bytesAllocatedPerCall };

const QUANTUM_SAMPLES = 128;

type Library = typeof import('../src/index.ts');

async function libraryIn(folder: string): Promise<Library> {
  return (await import(pathToFileURL(join(folder, 'dist/lib/index.js')).href)) as Library;
}

/** The library as users get it. */
export const library = await libraryIn(fileURLToPath(new URL('..', import.meta.url)));

/** Sentences end to end: the reference data's, or else the bundled ones. */
export async function speechAt(
  rateHz: number,
  seconds: number,
  { dataFolder }: BenchContext,
): Promise<Float32Array> {
  const folder = dataFolder ? join(dataFolder, 'evaluation', 'speech') : 'assets/audio';
  const names = (await readdir(folder)).filter(
    (name) => dataFolder ?? name.startsWith('sentence-'),
  );
  const samples = new Float32Array(16_000 * seconds);
  for (let at = 0, turn = 0; at < samples.length; turn++) {
    const name = names[turn % names.length];
    const [sentence] = (await library.decodeAudio(await readFile(join(folder, name)), name))
      .channels;
    samples.set(sentence.subarray(0, samples.length - at), at);
    at += sentence.length;
  }
  return library.resample(samples, 16_000, rateHz);
}

/** Speech in a noise that changes every 10 s, so that selection and crossfades are timed too. */
export async function noisySpeech(
  rateHz: number,
  seconds: number,
  context: BenchContext,
): Promise<Float32Array> {
  const speech = await speechAt(16_000, seconds, context);
  const ids = ['noise-babble', 'noise-traffic', 'noise-waterfall'] as const;
  const noises = await Promise.all(ids.map((id) => loadBundledAudio(id)));
  const mixture = speech.map(
    (sample, n) => sample + noises[Math.floor(n / 160_000) % ids.length][n % 160_000],
  );
  return library.resample(mixture, 16_000, rateHz);
}

/** Each quantum as a worklet gets it: an array of channels. */
export function quantaOf(samples: Float32Array): Float32Array[][] {
  return Array.from({ length: Math.floor(samples.length / QUANTUM_SAMPLES) }, (_, index) => [
    samples.subarray(QUANTUM_SAMPLES * index, QUANTUM_SAMPLES * (index + 1)),
  ]);
}

/** A job that streams the samples through one or two ears, a quantum at a time. */
export async function streamer(
  rateHz: number,
  settings: SettingsInput,
  samples: Float32Array,
  build = library,
): Promise<() => void> {
  const ears = new build.Ears(rateHz, settings, await build.loadResources(settings));
  const quanta = quantaOf(samples);
  const outputs = ears.settings.map(() => new Float32Array(QUANTUM_SAMPLES));
  return () => quanta.forEach((quantum) => ears.process(quantum, outputs));
}

/** A strategy's speed in CPU time, beside that of the build that `--against` names. */
export async function speedFigures(
  strategy: StrategyName,
  rateHz: number,
  samples: Float32Array,
  atLeast: number,
  { otherBuildFolder }: BenchContext,
): Promise<Figure[]> {
  const builds = otherBuildFolder ? [library, await libraryIn(otherBuildFolder)] : [library];
  const jobs = await Promise.all(
    builds.map((build) => streamer(rateHz, { strategy }, samples, build)),
  );
  const [ours, ...others] = (await medianSeconds(jobs, 11, cpuSecondsOf)).map(
    (seconds) => samples.length / rateHz / seconds,
  );
  return [
    { name: `${strategy} at ${rateHz / 1000} kHz`, value: ours, unit: '× real time', atLeast },
    ...others.flatMap((theirs) => [
      { name: '  the other build', value: theirs, unit: '× real time' },
      { name: '  ratio', value: ours / theirs, unit: '×' },
    ]),
  ];
}

/** The 99.9th percentile of `count` warm calls, as a percentage of a quantum at 48 kHz. */
export function slowQuantumPercent(step: (index: number) => void, count: number): number {
  const milliseconds = Array.from({ length: 2 * count }, (_, index) => {
    const start = performance.now();
    step(index);
    return performance.now() - start;
  });
  return (100 * quantile(milliseconds.slice(count), 0.999)) / (QUANTUM_SAMPLES / 48);
}

/** What the audio thread would pay for one ear: its slowest quanta, its garbage, and its start. */
export async function audioPathFigures(
  rateHz: number,
  settings: EarInput,
  samples: Float32Array,
): Promise<Figure[]> {
  const resources = await library.loadResources(settings);
  const build = (): InstanceType<typeof library.Simulator> =>
    new library.Simulator(rateHz, settings, resources);
  const [buildSeconds] = await medianSeconds([() => build().release()]);
  const [simulator, quanta, output] = [
    build(),
    quantaOf(samples),
    new Float32Array(QUANTUM_SAMPLES),
  ];
  const step = (index: number): void => simulator.process(quanta[index % quanta.length][0], output);
  return [
    {
      name: '  99.9th-percentile quantum',
      value: slowQuantumPercent(step, quanta.length),
      unit: '% of its time',
      atMost: 25,
    },
    { name: '  allocated', value: bytesAllocatedPerCall(step), unit: 'bytes a quantum', atMost: 0 },
    { name: '  building its simulator', value: 1000 * buildSeconds, unit: 'ms' },
  ];
}
