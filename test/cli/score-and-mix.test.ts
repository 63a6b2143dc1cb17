import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { resample } from '../../src/dsp/resampler.ts';
import { score } from '../../src/measures/index.ts';
import { workspace } from '../support/cli.ts';
import { join, levelDb, speech, whiteNoise } from '../support/signals.ts';

const pair = ['clean_a', 'a_babble0'].map((name) =>
  resolve(`test/fixtures/measure-pairs/${name}.flac`),
);
const sentence = await speech('librivox-0880');

test('score prints every measure, and says that PESQ is missing', async () => {
  const w = workspace({ BASILAR_PYTHON: 'no-such-python' });
  const scores = JSON.parse((await w.run(['score', ...pair, '--json', '--pesq'])).stdout);
  expect(Object.keys(scores).slice(0, 8).join(' ')).toBe(
    'kurtosis snr segSnr sdr stoi estoi ncm wss',
  );
  expect(scores.stoi).toBeCloseTo(0.641271, 5);
  expect(scores).toMatchObject({
    pesq: null,
    notes: { pesq: expect.stringMatching(/not available/) },
  });
  expect((await w.run(['score', ...pair])).stdout).toMatch(/^STOI +0\.641 /m);
});

test('score finds the lag of vocoded sound, either way, and --delay overrides it', async () => {
  const w = workspace();
  w.writeWav('a.wav', sentence);
  await w.run('process a.wav -o heard/same.wav --strategy ace');
  const [heard] = (await w.readAudio('heard/same.wav')).channels;
  w.writeWav('heard/late.wav', join(new Float32Array(1600), heard, new Float32Array(5000)));
  w.writeWav('heard/early.wav', join(heard.subarray(800), new Float32Array(800)));
  const scoresOf = async (rest: string) =>
    JSON.parse((await w.run(`score a.wav ${rest} --json`)).stdout);
  const [early, late, same] = await scoresOf('heard');
  expect(same).toMatchObject({ ...score(sentence, heard, 16_000), lagSeconds: 0 });
  expect(Math.abs(late.lagSeconds - 0.1)).toBeLessThan(0.002);
  expect(Math.abs(early.lagSeconds + 0.05)).toBeLessThan(0.002);
  for (const { stoi } of [early, late]) expect(Math.abs(stoi - same.stoi)).toBeLessThan(0.01);
  expect((await scoresOf('heard/late.wav --delay 0.1')).stoi).toBe(same.stoi);
  expect((await scoresOf('heard/late.wav --delay 0')).stoi).toBeLessThan(0.4);
});

test('score takes what process makes of 8 kHz input', async () => {
  const w = workspace();
  w.writeWav('phone.wav', resample(sentence, 16_000, 8000), 8000);
  await w.run('process phone.wav -o out.wav --hearing unprocessed');
  const scores = JSON.parse((await w.run('score phone.wav out.wav --json')).stdout);
  expect(scores).toMatchObject({ lagSeconds: 0, warnings: [expect.stringMatching(/16000 Hz/)] });
  expect(scores.stoi).toBeGreaterThan(0.99);
});

test('files that share little, or nothing, are refused unless trimming is asked for', async () => {
  const w = workspace();
  w.writeWav('a.wav', sentence);
  w.writeWav('short.wav', sentence.subarray(0, 20_000));
  w.writeWav('other.wav', whiteNoise(70_000));
  for (const name of ['short.wav', 'other.wav']) {
    expect(await w.run(`score a.wav ${name}`)).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(new RegExp(`a.wav.*${name}.*--trim`)),
    });
  }
  expect(JSON.parse((await w.run('score a.wav short.wav --trim --json')).stdout)).toMatchObject({
    snr: 100,
    warnings: [expect.stringMatching(/1\.25 s in which they overlap/)],
  });
});

test('a folder is mixed and then scored, past one bad file', async () => {
  const w = workspace();
  w.writeWav('speech/a.wav', sentence);
  w.writeWav('speech/=b.wav', sentence, 22_050);
  w.writeWav('speech/silent.wav', new Float32Array(9000));
  w.writeWav('noise.wav', whiteNoise(8000), 8000);
  const mixed = await w.run('mix speech noise.wav --snr -5 --level rms --lead-in 2 -o noisy');
  expect(mixed).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/silent\.wav.*speech is silent/),
  });

  const { code, stdout, stderr } = await w.run('score speech noisy --delay 2');
  expect(stderr).toMatch(/silent\.wav was not scored/);
  const [header, ...rows] = stdout
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  expect(code).toBe(0);
  expect(rows.map((row) => Number(row[header.indexOf('snr')]).toFixed(3))).toEqual([
    '-5.000',
    '-5.000',
  ]);
});

test('a mixture that would clip is turned down whole, and is not replaced unasked', async () => {
  const w = workspace();
  const loud = sentence.map((sample) => 10 * sample);
  w.writeWav('loud.wav', loud);
  const command = 'mix loud.wav babble --snr 0 -o mixed.wav --bits 16 --json';
  const { stdout, stderr } = await w.run(command);
  const { gain, speechLevelDb } = JSON.parse(stdout);
  const [mixed] = (await w.readAudio('mixed.wav')).channels;
  expect(stderr).toMatch(/both attenuated/);
  expect(levelDb(mixed.map((sample, n) => sample - gain * loud[n]))).toBeCloseTo(speechLevelDb, 2);
  expect((await w.run(command)).stderr).toMatch(/mixed\.wav exists.*--force/);
});

test('a folder of noises gives a folder of mixtures for each, past one bad noise', async () => {
  const w = workspace();
  w.writeWav('a.wav', sentence);
  for (const seed of [1, 2]) w.writeWav(`noises/n${seed}.wav`, whiteNoise(8000, 0.05, seed));
  w.write('noises/bad.wav', 'not audio');
  const { code, stderr } = await w.run('mix a.wav noises --snr 5 -j 1 -o out');
  expect([code, stderr.match(/bad\.wav/g)]).toEqual([1, ['bad.wav']]);
  expect(w.list().filter((name) => /^out.*wav$/.test(name))).toEqual([
    'out/n1/a.wav',
    'out/n2/a.wav',
  ]);
  await w.run('mix a.wav noises/n2.wav --snr 5 -o one.wav');
  expect(await w.readAudio('out/n2/a.wav')).toEqual(await w.readAudio('one.wav'));
});
