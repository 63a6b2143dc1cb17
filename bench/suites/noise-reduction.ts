// The two noise-reducing strategies: their speed through the built library, and what they gain.
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import type { Recording } from '../../src/scene/recording.ts';
import { mean } from '../../src/stats/statistics.ts';
import {
  gainMeterOf,
  openingsOf,
  PROTOCOL_NOISES,
  readNoise,
  readPhrases,
} from '../noise-protocol.ts';
import {
  bytesAllocatedPerCall,
  library,
  quantaOf,
  slowQuantumPercent,
  speechAt,
  streamer,
} from '../streaming.ts';
import type { BenchContext, Figure } from '../suite.ts';
import { medianSeconds } from '../timing.ts';
import { readNoises, readTalkers } from '../training-split.ts';

const SECONDS = 60;
const RATE_HZ = 48_000;
const CONDITIONS = [
  {
    name: 'dictionary-nmf',
    settings: { strategy: 'dictionary-nmf' },
    leastDb: 4,
    leastBabbleDb: 1.5,
  },
  { name: 'snr-gain', settings: { strategy: 'snr-gain' }, leastDb: 3.2, leastBabbleDb: undefined },
  {
    name: 'dictionary-nmf, tracker off',
    settings: { strategy: 'dictionary-nmf', tracker: false },
    leastDb: undefined,
    leastBabbleDb: undefined,
  },
  {
    name: 'sparse-nmf',
    settings: { strategy: 'sparse-nmf' },
    leastDb: undefined,
    leastBabbleDb: undefined,
  },
] as const;

/** Speech in a noise that changes every 10 s, so that selection and crossfades are timed too. */
async function noisySpeech(context: BenchContext): Promise<Float32Array> {
  const speech = await speechAt(16_000, SECONDS, context);
  const ids = ['noise-babble', 'noise-traffic', 'noise-waterfall'] as const;
  const noises = await Promise.all(ids.map((id) => loadBundledAudio(id)));
  const mixture = speech.map(
    (sample, n) => sample + noises[Math.floor(n / 160_000) % ids.length][n % 160_000],
  );
  return library.resample(mixture, 16_000, RATE_HZ);
}

async function speed(context: BenchContext): Promise<Figure[]> {
  const samples = await noisySpeech(context);
  const quanta = quantaOf(samples);
  const output = new Float32Array(128);
  const figures: Figure[] = [];
  for (const { name, settings } of CONDITIONS.slice(0, 2)) {
    const resources = await library.loadResources(settings);
    const build = (): InstanceType<typeof library.Simulator> =>
      new library.Simulator(RATE_HZ, settings, resources);
    const [streaming, building] = await medianSeconds([
      await streamer(RATE_HZ, settings, samples),
      () => build().release(),
    ]);
    const simulator = build();
    const step = (index: number): void =>
      simulator.process(quanta[index % quanta.length][0], output);
    figures.push(
      { name: `${name} at 48 kHz`, value: SECONDS / streaming, unit: '× real time', atLeast: 100 },
      {
        name: '  99.9th-percentile quantum',
        value: slowQuantumPercent(step, quanta.length),
        unit: '% of its time',
        atMost: 25,
      },
      {
        name: '  allocated',
        value: bytesAllocatedPerCall(step),
        unit: 'bytes a quantum',
        atMost: 0,
      },
      { name: '  building its simulator', value: 1000 * building, unit: 'ms' },
    );
  }
  return figures;
}

/** With `--long`, on the held-out talkers, and in the held-out town sounds too. */
async function gains(dataFolder: string, isLong: boolean): Promise<Figure[]> {
  const phrases = isLong
    ? openingsOf(await readTalkers(dataFolder, 'held-out'))
    : await readPhrases(dataFolder);
  const noises = new Map<string, Recording[]>();
  for (const name of PROTOCOL_NOISES) noises.set(name, [await readNoise(dataFolder, name)]);
  if (isLong) noises.set('town', await readNoises(dataFolder, 'held-out'));

  const table = CONDITIONS.map((): number[] => []);
  for (const recordings of noises.values()) {
    const gainOf = await gainMeterOf(phrases, recordings);
    for (const [row, { settings }] of CONDITIONS.entries()) table[row].push(await gainOf(settings));
  }
  return [
    { name: 'talkers', value: phrases.length, unit: '' },
    ...CONDITIONS.flatMap(({ name, leastDb, leastBabbleDb }, row): Figure[] => [
      {
        name: `${name}: equivalent SNR gain`,
        value: mean(table[row]),
        unit: 'dB',
        atLeast: leastDb,
      },
      ...[...noises.keys()].map((noise, column) => ({
        name: `  in ${noise}`,
        value: table[row][column],
        unit: 'dB',
        atLeast: noise === 'babble' ? leastBabbleDb : undefined,
      })),
    ]),
    {
      name: 'what the dictionaries add to snr-gain',
      value: mean(table[0]) - mean(table[1]),
      unit: 'dB',
      atLeast: 0.3,
    },
  ];
}

export async function run(context: BenchContext): Promise<Figure[]> {
  const { dataFolder, long, notice } = context;
  if (!dataFolder) notice('no --data, so the gains were not measured');
  return [...(await speed(context)), ...(dataFolder ? await gains(dataFolder, long) : [])];
}
