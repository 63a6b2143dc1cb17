// Training beside scikit-learn, cone distances beside SciPy, and evaluation and enhancement end to end.
import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { evaluateDictionaries } from '../../src/experiments/index.ts';
import { encodeWav } from '../../src/formats/audio/encode-wav.ts';
import { NOISES, BUNDLED_RATE_HZ as RATE_HZ } from '../../src/formats/bundled/catalogue.ts';
import { affinity, ANALYSES, enhance, type Dictionary } from '../../src/nmf/index.ts';
import { learnAtoms, type LearningOptions } from '../../src/nmf/train.ts';
import { trainingFrames } from '../../src/nmf/training-frames.ts';
import { mix } from '../../src/scene/mix.ts';
import { chooseFiles, startApp, waitForText } from '../../test/support/app.ts';
import { speechAt } from '../streaming.ts';
import type { BenchContext, Figure } from '../suite.ts';
import { medianSeconds, secondsOf } from '../timing.ts';

const ATOMS = 257;
const FRAMES = 3000;
const MOST_ITERATIONS = 200;
const SENTENCE_SAMPLES = 4 * RATE_HZ;

type Spectra = readonly Float32Array[];
const execute = promisify(execFile);

function basilar(...args: string[]): Promise<number> {
  return secondsOf(() => execute(process.execPath, [resolve('dist/lib/cli.js'), ...args]));
}

async function saveWav(folder: string, name: string, samples: Float32Array): Promise<string> {
  const path = join(folder, `${name}.wav`);
  await writeFile(path, encodeWav({ channels: [samples], rateHz: RATE_HZ }));
  return path;
}

/** Runs a job of bench/nmf_peers.py on one thread, or says why it cannot. */
async function peer<Result>(
  context: BenchContext,
  job: string,
  spectra: Spectra,
): Promise<Result | undefined> {
  const path = join(context.scratchFolder, 'spectra.f32');
  await writeFile(path, spectra);
  const env = { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' };
  try {
    return JSON.parse(
      (await execute(context.python, ['bench/nmf_peers.py', job, path], { env })).stdout,
    );
  } catch {
    context.notice(
      `Skipped the ${job} peer: ${context.python} cannot run it. Give --python one that has it.`,
    );
    return undefined;
  }
}

async function training(context: BenchContext, frames: Spectra): Promise<Figure[]> {
  type Fits = Record<'mu' | 'muRandom' | 'cd', { seconds: number; cost: number }>;
  const fits = await peer<Fits>(context, 'scikit-learn', frames);
  if (!fits) return [];
  const races = [
    { label: '200 multiplicative updates', fit: fits.mu, start: 'peaks', atLeast: 5 },
    {
      label: '200 multiplicative updates from a random start',
      fit: fits.muRandom,
      start: 'frames',
      atLeast: 5,
    },
    { label: '200 sweeps of coordinate descent', fit: fits.cd, start: 'peaks' },
  ] as const;
  const figures: Figure[] = [];
  for (const { label, fit, start, ...target } of races) {
    const options = (iterations: number): LearningOptions => ({
      atoms: ATOMS,
      beta: 2,
      start,
      iterations,
    });
    let iterations = 1;
    while (
      learnAtoms(frames, options(iterations)).cost() > fit.cost &&
      iterations <= MOST_ITERATIONS
    ) {
      iterations = Math.ceil(1.2 * iterations);
    }
    const [seconds] = await medianSeconds([() => learnAtoms(frames, options(iterations))], 3);
    const lead = iterations > MOST_ITERATIONS ? 0 : fit.seconds / seconds;
    figures.push(
      { name: `scikit-learn, 257 atoms on 3,000 frames, ${label}`, value: fit.seconds, unit: 's' },
      {
        name: `  Speed-up to its cost, starting from ${start} (${iterations} iterations)`,
        value: lead,
        unit: '×',
        ...target,
      },
    );
  }
  return figures;
}

async function distances(context: BenchContext, frames: Spectra): Promise<Figure[]> {
  const [from, to] = [1, 2].map((seed) => learnAtoms(frames, { atoms: ATOMS, seed }).atoms);
  // Copies, since results are remembered for each array of atoms.
  const fresh = (atoms: Spectra): Dictionary => ({
    name: '',
    analysis: ANALYSES.causal,
    atoms: [...atoms],
  });
  const [seconds] = await medianSeconds([() => affinity(fresh(from), fresh(to))], 3);
  const scipy = await peer<{ seconds: number }>(context, 'scipy', [...from, ...to]);
  return [
    { name: 'Both affinities of two cones of 257 atoms', value: 1000 * seconds, unit: 'ms' },
    ...(scipy
      ? [
          {
            name: '  Speed-up over SciPy’s distance alone',
            value: scipy.seconds / seconds,
            unit: '×',
          },
        ]
      : []),
  ];
}

async function evaluation(folder: string, speech: Float32Array): Promise<Figure[]> {
  const sentences = [0, 1, 2].map(
    (i) => [`${i}`, speech.subarray(i * SENTENCE_SAMPLES, (i + 1) * SENTENCE_SAMPLES)] as const,
  );
  const noises = await Promise.all(
    NOISES.slice(0, 10).map(async ({ id }) => [id, await loadBundledAudio(id)] as const),
  );
  const [speechPaths, noisePaths] = await Promise.all(
    [sentences, noises].map((sounds) =>
      Promise.all(sounds.map(([name, samples]) => saveWav(folder, name, samples))),
    ),
  );
  const command = await basilar(
    'dictionary',
    'evaluate',
    '--speech',
    ...speechPaths,
    '--noises',
    ...noisePaths,
    '--no-pesq',
    '-o',
    join(folder, 'evaluation'),
  );
  const library = await secondsOf(() =>
    evaluateDictionaries(Object.fromEntries(sentences), Object.fromEntries(noises), RATE_HZ),
  );
  return [
    {
      name: 'Evaluating ten noises, 64 atoms, three 4 s sentences, command',
      value: command,
      unit: 's',
      atMost: 40,
    },
    { name: 'The same, library, one thread', value: library, unit: 's', atMost: 40 },
  ];
}

async function everyday(folder: string, speech: Float32Array): Promise<Figure[]> {
  const noisy = mix(speech, await loadBundledAudio('noise-traffic'), RATE_HZ, { snrDb: 5 }).samples;
  const [cleanPath, noisyPath] = [
    await saveWav(folder, 'clean', speech),
    await saveWav(folder, 'noisy', noisy),
  ];
  const [library] = await medianSeconds([() => enhance(noisy, RATE_HZ)], 3);
  const app = await startApp();
  try {
    const page = await app.open('dictionaries');
    await waitForText(page, 'Selected:');
    const trainInPage = (): Promise<unknown> =>
      chooseFiles(page, 'Choose files', [cleanPath]).then(() => waitForText(page, 'Stored'));
    const inPage = await secondsOf(trainInPage);
    await waitForText(page, 'Selected:');
    return [
      { name: 'Enhancing a minute, library', value: library, unit: 's' },
      {
        name: 'Enhancing a minute, command',
        value: await basilar('enhance', noisyPath, '-o', join(folder, 'enhanced.wav')),
        unit: 's',
      },
      {
        name: 'Training on a minute, command',
        value: await basilar('dictionary', 'train', cleanPath, '-o', join(folder, 'trained.json')),
        unit: 's',
      },
      { name: 'Training on a minute, Dictionaries page', value: inPage, unit: 's' },
    ];
  } finally {
    await app.close();
  }
}

export async function run(context: BenchContext): Promise<Figure[]> {
  const speech = await speechAt(16_000, 60, context);
  const frames = trainingFrames([speech], ANALYSES.causal, ATOMS)
    .filter((_, i) => i % 2 === 0)
    .slice(0, FRAMES);
  return [
    ...(await training(context, frames)),
    ...(await distances(context, frames)),
    ...(await evaluation(context.scratchFolder, speech)),
    ...(await everyday(context.scratchFolder, speech)),
  ];
}
