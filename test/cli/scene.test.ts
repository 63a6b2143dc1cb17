// Recordings as people really have them, through each command that reads sound.
import { expect, test } from 'vitest';
import { dictionaryFile, trainDictionary } from '../../src/index.ts';
import { workspace } from '../support/cli.ts';
import { largestGap, readSamples, speech } from '../support/signals.ts';

const voice = await speech('librivox-0880');
const rain = await readSamples('assets/audio/noise-rain.flac');

test.each(['process IN', 'mix IN white --snr 5', 'enhance IN'])(
  '%s uses one of two channels that cancel, and says so',
  async (command) => {
    const w = workspace();
    w.writeWav('mono.wav', voice);
    w.writeWav('opposite.wav', [voice, voice.map((sample) => -sample)]);
    const [, { code, stderr }] = await Promise.all(
      ['mono', 'opposite'].map((name) =>
        w.run(`${command.replace('IN', `${name}.wav`)} -o out-${name}.wav`),
      ),
    );
    expect([code, stderr]).toEqual([0, expect.stringMatching(/notice: .*only channel 1/)]);
    const [a, b] = await Promise.all(['out-mono.wav', 'out-opposite.wav'].map(w.readAudio));
    expect(largestGap(a.channels[0], b.channels[0])).toBe(0);
  },
);

test('files of one name in two folders get different stretches of noise', async () => {
  const w = workspace();
  for (const folder of ['a', 'b']) w.writeWav(`speech/${folder}/x.wav`, voice);
  await w.run('mix speech babble-12 --snr 0 -o out');
  const [a, b] = await Promise.all(['out/a/x.wav', 'out/b/x.wav'].map(w.readAudio));
  expect(largestGap(a.channels[0], b.channels[0])).toBeGreaterThan(0.1);
});

test('a varied dictionary does not change what auto scores', async () => {
  const w = workspace();
  const room = rain.map(
    (sample, n) => sample + 0.05 * Math.sin(n * 0.7) + 0.05 * Math.sin(n * 0.2),
  );
  w.writeWav('s.wav', voice);
  w.writeWav('room.wav', room);
  w.write('room.json', dictionaryFile.write(trainDictionary([room], 16_000, { kind: 'noise' })));
  const scoresOf = async (out, values) => {
    await w.run(
      `sweep --speech s.wav --noise room.wav --snr 0 --strategy dictionary-nmf --tracker off --vary noise-dictionary=${values} -o ${out}`,
    );
    const rows = w.readText(`${out}/rows.csv`).split('\n');
    return rows.filter((row) => row.includes('dictionary-nmf'));
  };
  const [[alone], [beside, named]] = await Promise.all([
    scoresOf('alone', 'auto'),
    scoresOf('both', 'auto,room.json'),
  ]);
  expect(beside).toBe(alone);
  expect(named.slice(-30)).not.toBe(alone.slice(-30));
});
