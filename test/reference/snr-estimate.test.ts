// The blind SNR estimate, on the second phrase of each talker.
import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { activeRms, mix } from '../../src/index.ts';
import { referencePath } from '../support/reference-data.ts';
import { join, readSamples } from '../support/signals.ts';
import { meanErrorDb, snrTrack } from '../support/snr-track.ts';

const NOISES = ['babble', 'cafeteria', 'street', 'machine'];
const SETTLED = 40;

const names = readdirSync(referencePath('evaluation/speech')).filter((name) =>
  name.endsWith('_2.wav'),
);
const phrases = await Promise.all(
  names.map((name) => readSamples(referencePath('evaluation/speech', name))),
);
const talk = join(
  ...phrases.map((phrase) => {
    const gain = 0.02 / activeRms(phrase, 16_000);
    return phrase.map((sample) => gain * sample);
  }),
);

async function mixturesIn(name: string) {
  const noise = await readSamples(referencePath(`evaluation/noise/${name}.wav`));
  return (snrDb: number) => mix(talk, noise, 16_000, { snrDb }).samples;
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

describe.each(NOISES)('in %s', async (name) => {
  const at = await mixturesIn(name);
  const errorsDb = [0, 5, 10].map((snrDb) =>
    meanErrorDb(snrTrack(at(snrDb)).slice(SETTLED), snrDb),
  );
  const levels = [at(0), at(10)];
  const stepSamples = 8 * 16_000;
  const track = snrTrack(talk.map((_, n) => levels[Math.floor(n / stepSamples) % 2][n]));
  // Both targets are missed in the cafeteria, as docs/validation/sparsity.md says.
  const target = name === 'cafeteria' ? test.fails : test;

  target('the mean absolute error is at most 2 dB at each of 0, 5 and 10 dB', () => {
    console.log(name, [...errorsDb, mean(errorsDb)].map((error) => error.toFixed(1)).join(' '));
    expect(Math.max(...errorsDb)).toBeLessThanOrEqual(2);
  });

  target('the mean absolute error is at most 2 dB, 4 s after a step of 10 dB', () => {
    const errorDb = mean(
      track.flatMap((estimate, tenth) =>
        tenth > 80 && tenth % 80 === 39
          ? meanErrorDb([estimate], 10 * (Math.floor(tenth / 80) % 2))
          : [],
      ),
    );
    console.log(name, 'after a step', errorDb.toFixed(1));
    expect(errorDb).toBeLessThanOrEqual(2);
  });

  test('it is at most 2 dB over the three SNRs, and under 2.3 dB at each', () => {
    expect(mean(errorsDb)).toBeLessThanOrEqual(2);
    expect(Math.max(...errorsDb)).toBeLessThan(2.3);
  });

  test('from 4 s after a step, it reads as if the new SNR had always been there', () => {
    const steady = levels.map((level) => snrTrack(level));
    const gapsDb = track.map(({ snrDb }, tenth) =>
      tenth % 80 < 39 ? 0 : Math.abs(snrDb - steady[Math.floor(tenth / 80) % 2][tenth].snrDb),
    );
    expect(Math.max(...gapsDb)).toBeLessThan(0.1);
  });
});

test.each(['babble4', 'dishes'])(
  '%s fluctuates like speech, so at 0 dB it reads high',
  async (name) => {
    const track = snrTrack((await mixturesIn(name))(0)).slice(SETTLED);
    const meanDb = track.reduce((sum, { snrDb }) => sum + snrDb, 0) / track.length;
    console.log(name, meanDb.toFixed(1));
    expect(meanDb).toBeGreaterThan(0);
    expect(meanDb).toBeLessThan(7);
  },
);
