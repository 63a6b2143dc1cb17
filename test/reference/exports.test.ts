// NumPy, SciPy and Octave read the exports, and write what they found as JSON or raw numbers.
import { execFileSync } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { render } from '../../src/chain/render.ts';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { pulseFiles, stageFiles } from '../../src/formats/stages/export.ts';

const NAMES = ['envelopes', 'enhanced', 'selected', 'currentLevels'];
const settings = { channels: 7, maxima: 3, rate: 900, speechDictionary: 'Müller', levelDbSpl: 65 };
let folder;
let stages;

const run = (program, ...args) =>
  execFileSync(program, args, { cwd: folder, encoding: 'utf8', maxBuffer: 1e8, stdio: 'pipe' });
const python = (script) => JSON.parse(run('python3', '-c', `import json, numpy as np\n${script}`));
const expectedStages = () => NAMES.map((name) => stages[name].map((row) => [...row]));

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'basilar-exports-'));
  const speech = await loadBundledAudio('sentence-librivox-0890');
  const { stages: ears } = await render(speech, 16_000, settings, { stages: true });
  [stages] = ears;
  const files = ['a.npz', 'a.mat', 'a.csv'].flatMap((name) => stageFiles(ears, name));
  for (const { path, chunks } of [...files, ...pulseFiles(ears, 'pulses.csv')]) {
    await writeFile(join(folder, path), chunks);
  }
});
afterAll(() => rm(folder, { recursive: true }));

test('NumPy reads .npz', () => {
  const found = python(`
z = np.load('a.npz')
assert z.zip.testzip() is None
print(json.dumps({name: z[name].tolist() for name in z}))`);
  expect(NAMES.map((name) => found[name])).toEqual(expectedStages());
  expect(JSON.parse(found.settings)).toEqual(stages.settings);
  expect(found).toMatchObject({
    format: 'basilar-stages',
    frameRateHz: 16_000 / 18,
    bandEdgesHz: stages.bandEdgesHz,
  });
});

test('SciPy reads .mat', () => {
  const found = python(`
from scipy.io import loadmat
print(json.dumps(loadmat('a.mat', simplify_cells=True), default=lambda x: x.tolist() if hasattr(x, 'tolist') else None))`);
  expect(NAMES.map((name) => found[name])).toEqual(expectedStages());
  expect(found.electrodes).toEqual([22, 21, 20, 19, 18, 17, 16]);
  expect(found.settings).toMatchObject({
    lambda: 0.13,
    speechDictionary: 'Müller',
    deadElectrodes: [],
  });
  expect(found.settings.schedule[0]).toEqual([2, 0.18]);
});

test('NumPy reads both CSV files', () => {
  const [columns, pulses] = python(`
table = np.loadtxt('a.csv', delimiter=',', skiprows=1, dtype=np.float32)
p = np.genfromtxt('pulses.csv', delimiter=',', names=True)
levels = np.zeros((7, len(table)))
levels[22 - p['electrodes'].astype(int), np.arange(len(p)) // 3] = p['current_levels']
print(json.dumps([table.T[1:].tolist(), [levels.tolist(), p['periods_us'].sum() / 1e6]]))`);
  expect(columns).toEqual(expectedStages().flat());
  expect(pulses[0]).toEqual(expectedStages()[3]);
  expect(pulses[1]).toBeCloseTo(5.3, 2);
});

test('Octave reads .mat and CSV', async () => {
  const script = `
    load a.mat; table = csvread('a.csv', 1, 0); pulses = csvread('pulses.csv', 1, 0);
    stacked = [envelopes; enhanced; selected; currentLevels];
    file = fopen('octave.bin', 'w'); fwrite(file, stacked', 'single'); fclose(file);
    printf('%s %s %s %g %d %d %d', settings.speechDictionary, class(currentLevels), class(settings.sparse), ...
      settings.lambda, isequal(single(table(:, 2:end))', stacked), size(pulses));`;
  expect(run('octave', '--no-gui', '--norc', '--quiet', '--eval', script)).toBe(
    `Müller double logical 0.13 1 ${3 * stages.envelopes[0].length} 6`,
  );
  const numbers = new Float32Array(
    new Uint8Array(await readFile(join(folder, 'octave.bin'))).buffer,
  );
  expect([...numbers]).toEqual(expectedStages().flat(2));
});
