// The streaming chain, on one thread, through the built library.
import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { SettingsInput, StrategyName } from '../../src/index.ts';
import { median } from '../../src/stats/statistics.ts';
import {
  bytesAllocatedPerCall,
  library,
  quantaOf,
  slowQuantumPercent,
  speechAt,
  speedFigures,
  streamer,
} from '../streaming.ts';
import type { BenchContext, Figure } from '../suite.ts';
import { cpuSecondsOf, medianSeconds } from '../timing.ts';

const SECONDS = 60;
const REAL_TIME = '× real time';

const EVERY_OPTION: SettingsInput = {
  lambda: 'auto',
  envelope: 'vector-sum',
  agc: true,
  levelDbSpl: 65,
  deadElectrodes: [10],
  deadBands: 'share',
  carrier: 'low-noise',
  spreadDbPerMm: 2.8,
  shiftMm: 1,
  envelopeCutoffHz: 100,
  electricRange: true,
  left: {},
  right: { seed: 2 },
};

const MOST_BANDS: SettingsInput = { strategy: 'filter-bank', channels: 64 };

/** Strategies against a script that takes a WAV file and prints its `timesRealTime`: one for each, or one number. */
interface Race {
  /** Each strategy's goal, as a multiple of the script's speed. */
  readonly leastRatios: Partial<Record<StrategyName, number>>;
  readonly peer: string;
  readonly flag: string;
  readonly script: string | undefined;
}

async function againstBaseline(context: BenchContext, race: Race): Promise<Figure[]> {
  const { leastRatios, peer, flag, script } = race;
  const strategies = Object.keys(leastRatios) as StrategyName[];
  const samples = await speechAt(16_000, SECONDS, context);
  const file = join(context.scratchFolder, 'speech.wav');
  await writeFile(file, library.encodeWav({ channels: [samples], rateHz: 16_000 }));
  const jobs = await Promise.all(
    strategies.map(async (strategy) => streamer(16_000, { strategy }, samples)),
  );
  if (!script) context.notice(`no ${flag}, so ${peer} was not run`);

  const rounds: { ours: number[]; theirs: number[] }[] = [];
  for (let round = 0; round < 3; round++) {
    const output = script
      ? execFileSync(context.python, [script, file], { encoding: 'utf8' })
      : '{}';
    const { timesRealTime = 0 } = JSON.parse(output) as {
      timesRealTime?: number | Record<string, number>;
    };
    rounds.push({
      theirs: strategies.map((strategy) =>
        typeof timesRealTime === 'number' ? timesRealTime : timesRealTime[strategy],
      ),
      // The scripts count CPU time too.
      ours: (await medianSeconds(jobs, 7, cpuSecondsOf)).map((seconds) => SECONDS / seconds),
    });
  }
  return strategies.flatMap((strategy, index): Figure[] => {
    const ours = {
      name: `${strategy} at 16 kHz`,
      value: median(rounds.map((round) => round.ours[index])),
      unit: REAL_TIME,
    };
    if (!script) return [ours];
    const theirs = median(rounds.map((round) => round.theirs[index]));
    return [
      ours,
      { name: `  ${peer} baseline`, value: theirs, unit: REAL_TIME },
      { name: '  ratio', value: ours.value / theirs, unit: '×', atLeast: leastRatios[strategy] },
    ];
  });
}

async function atDeviceRates(context: BenchContext): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const rateHz of [48_000, 44_100]) {
    const samples = await speechAt(rateHz, SECONDS, context);
    for (const strategy of ['ace', 'sparse-nmf'] as const)
      figures.push(...(await speedFigures(strategy, rateHz, samples, 500, context)));
  }
  return figures;
}

async function withOptions(context: BenchContext): Promise<Figure[]> {
  const cases: [string, number, SettingsInput, number?][] = [
    ['sparse-nmf, sliding,', 48_000, { nmfMode: 'sliding' }],
    ['two ears with every option', 48_000, EVERY_OPTION, 150],
    ['filter-bank', 48_000, { strategy: 'filter-bank' }],
    ['filter-bank, 64 bands,', 48_000, MOST_BANDS],
  ];
  const jobs = await Promise.all(
    cases.map(async ([, rateHz, settings]) =>
      streamer(rateHz, settings, await speechAt(rateHz, SECONDS, context)),
    ),
  );
  const seconds = await medianSeconds(jobs);
  return cases.map(([name, rateHz, , atLeast], index) => ({
    name: `${name} at ${rateHz / 1000} kHz`,
    value: SECONDS / seconds[index],
    unit: REAL_TIME,
    atLeast,
  }));
}

async function perQuantum(context: BenchContext): Promise<Figure[]> {
  const quanta = quantaOf(await speechAt(48_000, SECONDS, context));
  const figures: Figure[] = [];
  for (const [name, settings, atMost] of [
    ['ace', { strategy: 'ace' }, 10],
    ['sparse-nmf', {}, 10],
    ['two ears with every option', EVERY_OPTION, 10],
    ['filter-bank, 64 bands', MOST_BANDS, 25],
    ['the same, Hilbert, shifted 8 mm', { ...MOST_BANDS, envelope: 'hilbert', shiftMm: 8 }, 25],
  ] as const) {
    const ears = new library.Ears(48_000, settings);
    const outputs = ears.settings.map(() => new Float32Array(128));
    const step = (index: number): void => ears.process(quanta[index % quanta.length], outputs);
    figures.push(
      {
        name: `${name}: 99.9th-percentile quantum at 48 kHz`,
        value: slowQuantumPercent(step, quanta.length),
        unit: '% of its time',
        atMost,
      },
      {
        name: `${name}: allocated`,
        value: bytesAllocatedPerCall(step),
        unit: 'bytes a quantum',
        atMost: 0,
      },
    );
  }
  return figures;
}

async function wholeRecordings(context: BenchContext): Promise<Figure[]> {
  const [short, long] = [await speechAt(16_000, 3, context), await speechAt(16_000, 600, context)];
  const seconds = await medianSeconds([
    () => library.render(short, 16_000),
    () => library.render(long, 16_000),
  ]);
  return ['3 s', '10 min'].map((length, index) => ({
    name: `render(): ${length} at 16 kHz`,
    value: 1000 * seconds[index],
    unit: 'ms',
  }));
}

export async function run(context: BenchContext): Promise<Figure[]> {
  return [
    ...(await againstBaseline(context, {
      leastRatios: { ace: 4.5, 'sparse-nmf': 3.5 },
      peer: 'NumPy',
      flag: '--baseline',
      script: context.baselineScript,
    })),
    ...(await againstBaseline(context, {
      leastRatios: { 'filter-bank': 3 },
      peer: 'SciPy',
      flag: '--vocoder-baseline',
      script: context.vocoderBaselineScript,
    })),
    ...(await atDeviceRates(context)),
    ...(await withOptions(context)),
    ...(await perQuantum(context)),
    ...(await wholeRecordings(context)),
  ];
}
