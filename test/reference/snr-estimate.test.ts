// The blind SNR estimate, on the second phrase of each talker.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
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

test.each(NOISES)(
  'in %s the mean absolute error is at most 2 dB over 0, 5 and 10 dB',
  async (name) => {
    const at = await mixturesIn(name);
    const errorsDb = [0, 5, 10].map((snrDb) =>
      meanErrorDb(snrTrack(at(snrDb)).slice(SETTLED), snrDb),
    );
    console.log(name, errorsDb.map((error) => error.toFixed(1)).join(' '));
    expect(errorsDb.reduce((sum, error) => sum + error) / errorsDb.length).toBeLessThanOrEqual(2);
    expect(Math.max(...errorsDb)).toBeLessThan(2.3);
  },
);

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

test.each(NOISES)('in %s it follows steps of 10 dB within 4 s', async (name) => {
  const at = await mixturesIn(name);
  const levels = [at(0), at(10)];
  const stepSamples = 8 * 16_000;
  const stepped = talk.map((_, n) => levels[Math.floor(n / stepSamples) % 2][n]);
  const track = snrTrack(stepped);
  const steady = levels.map((level) => snrTrack(level));
  // From 4 s after each step until the next, it reads as if the new SNR had always been there.
  const gapsDb = track.map(({ snrDb }, tenth) =>
    tenth % 80 < 39 ? 0 : Math.abs(snrDb - steady[Math.floor(tenth / 80) % 2][tenth].snrDb),
  );
  expect(Math.max(...gapsDb)).toBeLessThan(0.1);
});
