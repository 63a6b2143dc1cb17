// Each measure from scratch, clean side included, as the reference programs run it.
import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { encodeWav } from '../../src/formats/audio/encode-wav.ts';
import { BUNDLED_RATE_HZ as RATE_HZ } from '../../src/formats/bundled/catalogue.ts';
import {
  createScorer,
  MEASURE_NAMES,
  MEASURES,
  score,
  type MeasureName,
} from '../../src/measures/index.ts';
import { mix } from '../../src/scene/mix.ts';
import { speechAt } from '../streaming.ts';
import type { BenchContext, Figure } from '../suite.ts';
import { medianSeconds } from '../timing.ts';

const UNIT = 'ms/s of audio';
/**
 * Half the CPU time that pystoi (3.0 and 5.1), mir_eval (5.8) and pysepm's WSS (2.1) took on this
 * kind of machine, and an eighth of pysepm's NCM (47). They are not run here.
 */
const TARGETS: Partial<Record<MeasureName, number>> = {
  stoi: 1.5,
  estoi: 2.55,
  sdr: 2.9,
  wss: 1.05,
  ncm: 5.875,
};

export async function run(context: BenchContext): Promise<Figure[]> {
  const { scratchFolder } = context;
  const babble = await loadBundledAudio('noise-babble-12');
  const figures: Figure[] = [];
  for (const [seconds, rounds] of [
    [3, 41],
    [300, 3],
  ]) {
    const clean = await speechAt(16_000, seconds, context);
    const noisy = mix(clean, babble, RATE_HZ, { snrDb: 5 }).samples;
    const scorer = createScorer(clean, RATE_HZ);
    const times = await medianSeconds(
      [
        ...MEASURE_NAMES.map((name) => () => score(clean, noisy, RATE_HZ, [name])),
        () => scorer(noisy),
        () => mix(clean, babble, RATE_HZ, { snrDb: 5 }),
      ],
      rounds,
    );
    const labels = [
      ...MEASURE_NAMES.map((name) => MEASURES[name].label),
      'All eight, clean side prepared',
      'Mixing',
    ];
    for (const [at, label] of labels.entries()) {
      const value = (1000 * times[at]) / seconds;
      figures.push({
        name: `${label}, ${seconds} s`,
        value,
        unit: UNIT,
        atMost: TARGETS[MEASURE_NAMES[at]],
      });
    }
  }

  const [cleanPath, noisyPath] = ['clean.wav', 'noisy.wav'].map((name) =>
    join(scratchFolder, name),
  );
  await writeFile(
    cleanPath,
    encodeWav({ channels: [await speechAt(16_000, 3, context)], rateHz: RATE_HZ }),
  );
  const commands = [
    ['mix', cleanPath, 'babble-12', '--snr', '5', '-o', noisyPath, '--force'],
    ['score', cleanPath, noisyPath],
  ];
  const times = await medianSeconds(
    commands.map(
      (args) => () => promisify(execFile)(process.execPath, [resolve('dist/lib/cli.js'), ...args]),
    ),
  );
  return [
    ...figures,
    ...commands.map(([name], at) => ({
      name: `basilar ${name}, 3 s, start-up included`,
      value: 1000 * times[at],
      unit: 'ms',
    })),
  ];
}
