// The two noise-reducing strategies: their speed through the built library, and what they gain.
import { mean } from '../../src/stats/statistics.ts';
import {
  gainMeterOf,
  openingsOf,
  PROTOCOL_NOISES,
  HELD_OUT_NOISES,
  readNamedNoises,
  readPhrases,
} from '../noise-protocol.ts';
import { audioPathFigures, noisySpeech, speedFigures } from '../streaming.ts';
import type { BenchContext, Figure } from '../suite.ts';
import { readTalkers } from '../training-split.ts';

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

async function speed(context: BenchContext): Promise<Figure[]> {
  const samples = await noisySpeech(RATE_HZ, SECONDS, context);
  const figures: Figure[] = [];
  for (const { settings } of CONDITIONS.slice(0, 2)) {
    figures.push(
      ...(await speedFigures(settings.strategy, RATE_HZ, samples, 100, context)),
      ...(await audioPathFigures(RATE_HZ, settings, samples)),
    );
  }
  return figures;
}

/** With `--long`, on the held-out talkers, and in the held-out town sounds too. */
async function gains(dataFolder: string, isLong: boolean): Promise<Figure[]> {
  const phrases = isLong
    ? openingsOf(await readTalkers(dataFolder, 'held-out'))
    : await readPhrases(dataFolder);
  const noises = await readNamedNoises(dataFolder, isLong ? HELD_OUT_NOISES : PROTOCOL_NOISES);

  const table = CONDITIONS.map((): number[] => []);
  for (const recordings of noises.values()) {
    const gainOf = await gainMeterOf(phrases, recordings);
    for (const [row, { settings }] of CONDITIONS.entries())
      table[row].push((await gainOf(settings)).gainDb);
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
