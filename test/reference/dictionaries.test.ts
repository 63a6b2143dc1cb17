import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scaled } from '../../src/dsp/levels.ts';
import { evaluateDictionaries, mix } from '../../src/index.ts';
import { score } from '../../src/measures/index.ts';
import { affinity, enhance, trainDictionary } from '../../src/nmf/index.ts';
import { mean } from '../../src/stats/statistics.ts';
import { referencePath } from '../support/reference-data.ts';
import { readSamples } from '../support/signals.ts';

async function soundsIn(folder: string, every = 1) {
  const names = readdirSync(referencePath('evaluation', folder))
    .sort()
    .filter((_, i) => i % every === 0);
  const read = async (name) => [
    name.replace('.wav', ''),
    await readSamples(referencePath('evaluation', folder, name)),
  ];
  return Object.fromEntries(await Promise.all(names.map(read))) as Record<string, Float32Array>;
}

const noises = await soundsIn('noise');
const speech = await soundsIn('speech', 8);

const SCIPY = `
import json, sys, numpy, scipy.optimize
points, cone = map(numpy.array, json.load(sys.stdin))
print(json.dumps([scipy.optimize.nnls(cone.T, point, maxiter=100000)[1] for point in points]))`;

test.each([
  [8, {}],
  [64, { iterations: 50 }],
  [257, {}],
  [400, { beta: 2, start: 'peaks' }],
] as const)(
  'each distance between cones of %i atoms (%o) is within 1e-5 of SciPy’s',
  (atoms, options) => {
    const [from, to] = [noises.babble, noises.cafeteria].map((noise) =>
      trainDictionary([noise], 16_000, { atoms, ...options }),
    );
    const input = JSON.stringify(
      [from, to].map((dictionary) => dictionary.atoms.map((atom) => [...atom])),
    );
    const expected = JSON.parse(
      execFileSync('python3', ['-c', SCIPY], { input, encoding: 'utf8' }),
    );
    const errors = from.atoms.map((atom, i) =>
      Math.abs(affinity({ ...from, atoms: [atom] }, to).distance - expected[i]),
    );
    console.log(`${atoms} atoms: largest error ${Math.max(...errors).toExponential(1)}`);
    expect(Math.max(...errors)).toBeLessThan(1e-5);
  },
);

test('with 64 atoms, selection closes 80 % of the gap from the worst dictionary to the second best', async () => {
  const { segSnr } = (await evaluateDictionaries(speech, noises, 16_000, { atoms: 64 })).overall;
  console.log(segSnr);
  expect(segSnr.gapClosed).toBeGreaterThan(0.8);
  expect(segSnr.correlations.distance.withinNoise).toBeLessThan(-0.5);
  expect(segSnr.correlations.cosine.withinNoise).toBeGreaterThan(0.5);
});

/** The mean changes from the noisy speech. `optionsFor` is given the half of the noise that is not mixed in. */
async function changesWith(label: string, optionsFor: (firstHalf: Float32Array) => object) {
  const changes = { segSnr: [], stoi: [], wss: [] };
  for (const noise of Object.values(noises)) {
    const options = optionsFor(noise.subarray(0, noise.length >> 1));
    for (const [seed, clean] of Object.values(speech).entries()) {
      const { samples, gain } = mix(clean, noise.subarray(noise.length >> 1), 16_000, {
        snrDb: 5 * (seed % 2),
        seed,
      });
      const [before, after] = [samples, (await enhance(samples, 16_000, options)).samples].map(
        (sound) => score(scaled(clean, gain), sound, 16_000, ['segSnr', 'stoi', 'wss']),
      );
      for (const measure in changes) changes[measure].push(after[measure] - before[measure]);
    }
  }
  const means = { segSnr: mean(changes.segSnr), stoi: mean(changes.stoi), wss: mean(changes.wss) };
  console.log(label, means);
  return means;
}

test('in unseen noise, enhancement gains 2 dB of segmental SNR and keeps STOI', async () => {
  const { segSnr, stoi } = await changesWith('auto', () => ({}));
  expect(segSnr).toBeGreaterThan(2);
  expect(stoi).toBeGreaterThan(0);
});

test('the mask and β = 1 enhance better than the paper’s choices', async () => {
  const own = (options) => (half) => ({
    noise: trainDictionary([half], 16_000, { kind: 'noise' }),
    ...options,
  });
  const usual = await changesWith('own dictionary', own({}));
  for (const options of [{ resynthesis: 'paper' }, { beta: 2 }]) {
    expect((await changesWith(JSON.stringify(options), own(options))).segSnr).toBeLessThan(
      usual.segSnr,
    );
  }
});
