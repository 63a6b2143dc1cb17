// How the commands find their files, and what they survive.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { speech, whiteNoise } from '../support/signals.ts';

const sentence = await speech('librivox-0880');
const wavsIn = (w: ReturnType<typeof workspace>, folder: string) =>
  w.list().filter((name) => name.startsWith(`${folder}/`) && name.endsWith('.wav'));

test('outputs inside a folder are not taken for its recordings', async () => {
  const w = workspace();
  w.writeWav('s/a.wav', sentence);
  await w.run('process s -o s/ace --strategy ace');
  const second = await w.run('process s -o s/cis --strategy cis');
  expect(second.stderr).toMatch(/skipped the files.*ace\/a\.wav/);
  await w.run('mix s white --snr 5 -o s/noisy');
  await w.run('enhance s/noisy -o s/noisy/better');
  await w.run('process s/noisy -o heard');
  expect(wavsIn(w, 's')).toEqual([
    's/a.wav',
    's/ace/a.wav',
    's/cis/a.wav',
    's/noisy/a.wav',
    's/noisy/better/a.wav',
  ]);
  expect(wavsIn(w, 'heard')).toEqual(['heard/a.wav', 'heard/better/a.wav']);

  const scored = await w.run('score s s/ace --json');
  expect(JSON.parse(scored.stdout)).toMatchObject([{ clean: 's/a.wav', degraded: 's/ace/a.wav' }]);
  expect(scored.stderr).not.toMatch(/not scored/);
  const trained = await w.run('dictionary train s -o d.json --atoms 4 --json');
  expect(JSON.parse(trained.stdout).seconds).toBe(sentence.length / 16_000);

  const sweep = 'sweep --noise white --snr 5 --lambda 0.1 -j 1 --speech';
  await w.run(`${sweep} s -o swept`);
  expect(w.readText('swept/rows.csv')).not.toMatch(/(ace|cis|noisy)\//);
  for (const command of [`${sweep} s/ace`, 'dictionary evaluate --noises s --speech s/ace'])
    expect((await w.run(`${command} -o refused`)).stderr).toMatch(/s\/ace .*not clean speech/);
  expect((await w.run(`${sweep} s/ace/a.wav -o named`)).code).toBe(0);
}, 60_000);

test('wildcards that the shell did not expand', async () => {
  const w = workspace();
  for (const name of ['a1.wav', 'a2.wav', 'b1.wav']) w.writeWav(`take [1] (x)/${name}`, sentence);
  await w.run(['process', w.path('take [1] (x)/a?.wav'), '-o', 'out']);
  await w.run(['mix', 'take [1] (x)/*1.wav', 'white', '--snr', '0', '-o', 'noisy']);
  expect(wavsIn(w, 'out')).toEqual(['out/a1.wav', 'out/a2.wav']);
  expect(wavsIn(w, 'noisy')).toEqual(['noisy/a1.wav', 'noisy/b1.wav']);
  expect(JSON.parse((await w.run('score take*/a*.wav out/*.wav --json')).stdout)).toHaveLength(2);
  expect((await w.run('process *.flac -o out')).stderr).toMatch(/No file matches \*\.flac/);
});

test('a list whose commas PowerShell turned into spaces', async () => {
  const w = workspace();
  w.writeWav('a.wav', sentence);
  const list = 'ace,maxima=6,dead-electrodes=5,9,shift-mm=3';
  await w.run(['process', 'a.wav', '-o', 'commas.wav', '--left', list]);
  await w.run(['process', 'a.wav', '-o', 'spaces.wav', '--left', list.replaceAll(',', ' ')]);
  expect(await w.readAudio('spaces.wav')).toEqual(await w.readAudio('commas.wav'));
});

test('an output that cannot keep its name is traced to its input', async () => {
  const w = workspace();
  for (const folder of ['A', 'B']) w.writeWav(`${folder}/s01.wav`, whiteNoise(2000));
  expect((await w.run('process A B -o out')).stderr).toMatch(/B\/s01\.wav becomes s01-2\.wav/);
});

test('a closed stderr stops no work', async () => {
  const w = workspace();
  w.writeWav('s/a.wav', sentence);
  w.writeWav('s/b.wav', sentence, 16_000, { mark: 'mixture' });
  const child = w.start('sweep --speech s --noise white --snr 5 --lambda 0.1 -j 1 -o swept');
  child.stderr.destroy();
  child.stdout.resume();
  expect((await once(child, 'close'))[0]).toBe(0);
  expect(w.list()).toContain('swept/report.html');
});

test.skipIf(process.platform === 'win32')('a file’s name cannot steer the terminal', async () => {
  const w = workspace();
  const name = 'a\x1b[2J\x9b31m.wav';
  w.writeWav(`s/${name}`, sentence);
  for (const command of ['score s s', 'score s s --json', `score s s --jobs ${name}`]) {
    const { stdout, stderr } = await w.run(command);
    expect(stdout + stderr).toContain('31m.wav');
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\r\n]/u);
  }
  expect(JSON.parse((await w.run('score s s --json')).stdout)[0].clean).toBe(`s/${name}`);
});

test('without FFmpeg, WebM is read, and M4A names the remedy', async () => {
  const w = workspace({ BASILAR_FFMPEG: 'no-such-ffmpeg' });
  for (const name of ['tones.webm', 'tones.m4a'])
    w.write(`s/${name}`, readFileSync(`test/fixtures/audio/${name}`));
  const { stdout, stderr } = await w.run('process s --json -o out');
  expect(JSON.parse(stdout).files).toMatchObject([{ input: 's/tones.webm', rateHz: 48_000 }]);
  expect(stderr).toMatch(/tones\.m4a is an M4A.*needs FFmpeg/);
});
