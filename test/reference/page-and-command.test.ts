// The Files page's downloads, read back by other programs and compared with the command's files.
import { execFileSync } from 'node:child_process';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { chooseFiles, click, downloadOf, fill, startApp, waitForText } from '../support/app.ts';
import { CLI_PATH } from '../support/cli.ts';

const SPEECH = resolve('assets/audio/sentence-allison-tt-weasels.flac');
const RAIN = resolve('assets/audio/noise-rain.flac');
const SECONDS = 1.5;

/** Made by FFmpeg. A stereo one has speech on the left and rain on the right. */
const RECORDINGS = [
  { name: 'phone.wav', rateHz: 8000, channels: 1, codec: 'pcm_mulaw' },
  { name: 'disc.flac', rateHz: 44_100, channels: 2, codec: 'flac' },
  { name: 'studio.wav', rateHz: 96_000, channels: 2, codec: 'pcm_s24le' },
  { name: 'web.ogg', rateHz: 22_050, channels: 1, codec: 'libvorbis' },
];
/** With the channels of each ear's stages. */
const CONDITIONS = {
  one: { settings: { strategy: 'sparse-nmf' }, ears: { '': 22 } },
  two: {
    settings: { strategy: 'cis', left: { channels: 6 }, right: { channels: 9 } },
    ears: { '.left': 6, '.right': 9 },
  },
  bimodal: {
    settings: {
      left: { hearing: 'residual' },
      right: { strategy: 'dictionary-nmf', noiseDictionary: 'car' },
    },
    ears: { '.right': 22 },
  },
  own: { settings: { strategy: 'dictionary-nmf', noiseDictionary: 'porch' }, ears: { '': 22 } },
};

let folder;
let manifest;
let single;

const run = (program, ...args) =>
  execFileSync(program, args, { cwd: folder, encoding: 'utf8', maxBuffer: 1e8, stdio: 'pipe' });
const basilar = (line) => run(process.execPath, CLI_PATH, ...line.split(' '));
const python = (script) =>
  JSON.parse(run('python3', '-W', 'ignore', '-c', `import json\n${script}`));
const stemOf = (name) => name.split('.')[0];

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'basilar-both-'));
  await mkdir(join(folder, 'in'));
  for (const { name, rateHz, channels, codec } of RECORDINGS) {
    const stereo = channels === 2 ? ['-i', RAIN, '-filter_complex', 'amerge'] : [];
    const format = `-v error -ar ${rateHz} -t ${SECONDS} -c:a ${codec} in/${name}`;
    run('ffmpeg', '-i', SPEECH, ...stereo, ...format.split(' '));
  }
  for (const [name, { settings }] of Object.entries(CONDITIONS))
    await writeFile(join(folder, `${name}.json`), JSON.stringify(settings));
  basilar('dictionary train in/disc.flac --kind noise -o porch.json');

  const app = await startApp();
  try {
    const page = await app.open('dictionaries');
    await chooseFiles(page, 'Import', [join(folder, 'porch.json')]);
    await waitForText(page, 'Atoms of porch');
    await click(page, 'Files');
    await click(page, 'Listen’s settings');
    await chooseFiles(
      page,
      'Open settings',
      Object.keys(CONDITIONS).map((name) => join(folder, `${name}.json`)),
    );
    await chooseFiles(
      page,
      'Choose files',
      RECORDINGS.map(({ name }) => join(folder, 'in', name)),
    );
    await waitForText(page, '0 of 16 results ready');
    await fill(page, 'Stages', 'mat');
    for (const name of ['Pulses as CSV', 'Electrodograms as SVG', 'Process'])
      await click(page, name);
    await waitForText(page, '16 of 16 results ready', 120_000);
    await fill(page, 'Condition shown', 'two');
    single = await downloadOf(page, () => click(page, 'Download WAV'));
    const { bytes } = await downloadOf(page, () => click(page, 'Download zip'));
    await writeFile(join(folder, 'results.zip'), bytes);
  } finally {
    await app.close();
  }
  run('python3', '-m', 'zipfile', '-e', 'results.zip', 'page');
  manifest = JSON.parse(await readFile(join(folder, 'page/manifest.json'), 'utf8'));
});
afterAll(() => rm(folder, { recursive: true }));

test.each(['one', 'two', 'bimodal'])(
  'the command repeats every file of the condition “%s”, byte for byte',
  async (name) => {
    const { ears } = CONDITIONS[name];
    const exports = `--export command/stages/${name}.mat --pulses command/pulses/${name}.csv --plot command/plots/${name}.svg`;
    basilar(`process in -o command/audio/${name} --settings page/settings/${name}.json ${exports}`);
    const paths = manifest.results.flatMap(({ condition, files }) =>
      condition === name ? files : [],
    );
    expect(paths).toHaveLength(RECORDINGS.length * (2 + 2 * Object.keys(ears).length));
    const differing = [];
    for (const path of paths) {
      const [ofPage, ofCommand] = await Promise.all(
        ['page', 'command'].map((host) => readFile(join(folder, host, path))),
      );
      if (!ofPage.equals(ofCommand)) differing.push(path);
    }
    expect(differing).toEqual([]);
  },
);

// The page stores an imported dictionary by writing it again, to 7 digits.
test('with an own dictionary, the command’s sound is the page’s to 1e-6', () => {
  basilar(
    'process in -o command/own --settings page/settings/own.json --noise-dictionary porch.json',
  );
  const gaps = python(`
from scipy.io import wavfile
import os
sound = lambda path: wavfile.read(path)[1]
print(json.dumps([float(abs(sound('page/audio/own/' + n) - sound('command/own/' + n)).max()) for n in os.listdir('command/own')]))`);
  expect(gaps).toHaveLength(RECORDINGS.length);
  expect(Math.max(...gaps)).toBeLessThan(1e-6);
});

test('SciPy finds each WAV at its input’s rate and length, with sound in each ear', () => {
  const found = python(`
from scipy.io import wavfile
import glob
def facts(rate, x):
    x = x.reshape(len(x), -1)
    return [rate, len(x) / rate, [bool(level > 1e-4) for level in x.std(axis=0)]]
print(json.dumps({path: facts(*wavfile.read(path)) for path in glob.glob('page/audio/*/*')}))`);
  for (const { name, rateHz } of RECORDINGS)
    for (const condition of Object.keys(CONDITIONS))
      expect(found[`page/audio/${condition}/${stemOf(name)}.wav`]).toEqual([
        Math.max(16_000, rateHz),
        expect.closeTo(SECONDS, 2),
        ['one', 'own'].includes(condition) ? [true] : [true, true],
      ]);
});

test('SciPy finds each ear’s channels in its .mat, made of that ear’s side of a stereo file', () => {
  const found = python(`
from scipy.io import loadmat
import glob
def facts(m):
    power = (m['envelopes'] ** 2).sum(axis=0)
    return [m['currentLevels'].shape[0], m['settings']['channels'], len(power) / m['frameRateHz'], float(power.std() / power.mean())]
print(json.dumps({path: facts(loadmat(path, simplify_cells=True)) for path in glob.glob('page/stages/*/*')}))`);
  for (const [condition, { ears }] of Object.entries(CONDITIONS))
    for (const [ear, channels] of Object.entries(ears))
      for (const { name } of RECORDINGS)
        expect(found[`page/stages/${condition}/${stemOf(name)}${ear}.mat`].slice(0, 3)).toEqual([
          channels,
          channels,
          expect.closeTo(SECONDS, 1),
        ]);
  // Speech comes and goes, and rain is steady.
  const [left, right] = ['left', 'right'].map((ear) => found[`page/stages/two/disc.${ear}.mat`][3]);
  expect(left).toBeGreaterThan(1.5 * right);
});

test('Download WAV gives the file that its name says', async () => {
  expect(single.name).toBe('disc-two.wav');
  expect((await readFile(join(folder, 'page/audio/two/disc.wav'))).equals(single.bytes)).toBe(true);
});
