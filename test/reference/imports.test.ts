// NumPy, SciPy and Octave save stages, and Basilar reads them.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { render } from '../../src/chain/render.ts';
import { vocode } from '../../src/chain/vocode.ts';
import { stageFiles } from '../../src/formats/stages/export.ts';
import { readStages } from '../../src/formats/stages/read.ts';
import { speech } from '../support/signals.ts';

const folder = mkdtempSync(join(tmpdir(), 'basilar-imports-'));
const read = (name: string) => readStages(readFileSync(join(folder, name)), name);
const settings = {
  channels: 7,
  maxima: 3,
  rate: 900,
  carrier: 'sine',
  schedule: '3:0.1',
  deadElectrodes: [20],
};
const rendering = await render(await speech('librivox-0880'), 16_000, settings, { stages: true });
const ROWS = [
  [0, 1, 2],
  [3, 4, 120],
];
const NUMPY_TYPES = ['f2', 'f4', 'f8', 'i1', 'u1', 'i2', 'u2', 'i4', 'u4', 'i8', 'u8'];

const PYTHON = `
import json, pickle, numpy as np, scipy.io as io, scipy.sparse
a = np.array(${JSON.stringify(ROWS)})
for kind in ${JSON.stringify(NUMPY_TYPES)}:
    np.savez(f'c-{kind}.npz', selected=a.astype(kind), frameRateHz=500, notes={'any': 'pickle'})
    np.savez_compressed(f'f-{kind}.npz', selected=np.asfortranarray(a, kind), frameRateHz=np.array([500], 'f4'))
    io.savemat(f'{kind}.mat', {'notes': {'x': np.array([1, 'a'], object)}, 'selected': a.astype(kind), 'frameRateHz': 500}, do_compression=kind < 'i')
json.dump({'selected': a.tolist(), 'frameRateHz': 500}, open('python.json', 'w'), indent=1)
np.savez_compressed('again.npz', **np.load('ours.npz'))
io.savemat('again.mat', {k: v for k, v in io.loadmat('ours.mat').items() if k[0] != '_'})
io.savemat('simplified.mat', {k: v for k, v in io.loadmat('ours.mat', simplify_cells=True).items() if k[0] != '_'})
np.savetxt('pulses.csv', [[21, 150, 1000], [22, 200, 1000]] * 3, delimiter=',', header='electrodes,current_levels,periods_us')
np.save('bare.npy', a)
pickle.dump(a, open('a.pkl', 'wb'))
io.savemat('v4.mat', {'selected': a}, format='4')
io.savemat('sparse.mat', {'selected': scipy.sparse.csc_matrix(a * 1.0)})
for name, bad in dict(object=a.astype(object), complex=a * 1j, turned=np.ones((90, 22)), cube=np.ones((2, 3, 4)), flat=np.ones(9), swapped=a.astype('>f8')).items():
    np.savez(f'{name}.npz', selected=bad, frameRateHz=500)
np.savez('dict.npz', selected=a, frameRateHz=500, settings={'carrier': 'sine'})
huge = dict(selected=np.zeros((22, 2_400_000)), frameRateHz=500)
np.savez_compressed('huge.npz', **huge)
io.savemat('huge.mat', huge, do_compression=True)`;

const OCTAVE = `
selected = [${ROWS.map((row) => row.join(' ')).join('; ')}]; frameRateHz = 500; notes = {1, 'a'}; mask = sparse(3, 3);
save -v6 v6.mat; save -v7 v7.mat; save text.mat; save -binary binary.mat; save -hdf5 hdf5.mat
s = struct('selected', single(selected), 'frameRateHz', int16(500));
save -v7 struct.mat s; save -v7 single.mat -struct s
fputs(fopen('octave.json', 'w'), jsonencode(s));
s = load('ours.mat'); save -v7 octave-again.mat -struct s
fputs(fopen('octave-again.json', 'w'), jsonencode(s)); fclose all;
selected = selected * i; save -v7 complex.mat selected
selected = {1}; save -v7 cell.mat selected`;

beforeAll(async () => {
  for (const name of ['ours.npz', 'ours.mat'])
    await writeFile(join(folder, name), stageFiles(rendering.stages, name)[0].chunks);
  const options = { cwd: folder, stdio: 'pipe' } as const;
  execFileSync('python3', ['-c', PYTHON], options);
  execFileSync('octave', ['--no-gui', '--norc', '--quiet', '--eval', OCTAVE], options);
});
afterAll(() => rmSync(folder, { recursive: true }));

test.each([
  ...NUMPY_TYPES.flatMap((kind) => [`c-${kind}.npz`, `f-${kind}.npz`, `${kind}.mat`]),
  'python.json',
  'v6.mat',
  'v7.mat',
  'struct.mat',
  'single.mat',
  'octave.json',
])('%s gives its numbers', (name) => {
  const { selected, frameRateHz } = read(name);
  expect([selected!.map((row) => Array.from(row)), frameRateHz]).toEqual([ROWS, 500]);
});

test.each(['again.npz', 'again.mat', 'simplified.mat', 'octave-again.mat', 'octave-again.json'])(
  'an export that was loaded and saved as %s gives the render',
  async (name) => {
    const stages = read(name);
    expect(stages.settings).toEqual(rendering.stages[0]!.settings);
    const { samples } = await vocode(stages, {}, { from: 'selected' });
    expect(samples).toHaveLength(rendering.samples.length);
    expect(Math.max(...samples.map((x, n) => Math.abs(x - rendering.samples[n])))).toBeLessThan(
      1e-7,
    );
  },
);

test('pulses from np.savetxt', () => {
  const { currentLevels, frameRateHz } = read('pulses.csv');
  expect(frameRateHz).toBe(500);
  expect(currentLevels!.map((row) => row[2])).toEqual([200, 150, ...Array(20).fill(0)]);
});

test.each([
  ['text.mat', /Octave’s text format.*-v7/],
  ['binary.mat', /Octave’s own binary format.*-v7/],
  ['hdf5.mat', /HDF5.*-v7/],
  ['v4.mat', /contains no stages.*-v7/],
  ['sparse.mat', /selected is sparse.*full\(selected\)/],
  ['complex.mat', /selected is complex/],
  ['cell.mat', /selected is a cell array/],
  ['bare.npy', /single array.*np.savez/],
  ['a.pkl', /a pickle.*np.savez/],
  ['object.npz', /selected is pickled.*dtype=float/],
  ['dict.npz', /settings is pickled.*json.dumps/],
  ['complex.npz', /selected is complex/],
  ['swapped.npz', />f8.*dtype=float/],
  ['turned.npz', /shape 90 × 22.*Transpose/],
  ['cube.npz', /shape 2 × 3 × 4/],
  ['flat.npz', /shape 9,.*two dimensions/],
  ['huge.npz', /unpacks to 422 MB/],
  ['huge.mat', /unpacks to 422 MB/],
])('%s is refused with its remedy', (name, message) => {
  expect(() => read(name)).toThrow(message);
  expect(() => read(name)).toThrow(name);
});
