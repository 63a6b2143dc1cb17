import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/base/random.ts';
import { energy, scaled } from '../../src/dsp/levels.ts';
import { resample } from '../../src/dsp/resampler.ts';
import { dot, toAtom } from '../../src/nmf/dictionary.ts';
import { Factorisation } from '../../src/nmf/factorisation.ts';
import { affinity, ANALYSES, trainDictionary } from '../../src/nmf/index.ts';
import { learnAtoms } from '../../src/nmf/train.ts';
import { trainingFrames } from '../../src/nmf/training-frames.ts';
import { join, largestGap, speech, tone, whiteNoise } from '../support/signals.ts';

const sentence = await speech();
const bestMatch = (atom, among) => Math.max(...among.map((other) => dot(atom, other)));

describe.each([1, 2] as const)('with β = %i', (beta) => {
  test('every iteration lowers the cost', () => {
    const frames = trainingFrames([sentence], ANALYSES.causal, 16);
    const costs = [1, 2, 3, 4, 8, 16].map((iterations) =>
      learnAtoms(frames, { atoms: 16, beta, iterations }).cost(),
    );
    costs.slice(1).forEach((cost, i) => expect(cost).toBeLessThan(costs[i]));
    expect(costs.at(-1)).toBeLessThan(0.6 * costs[0]);
  });

  test.each([1, 2, 3])('planted atoms are recovered from their mixtures (seed %i)', (seed) => {
    const random = new Random(seed);
    const planted = Array.from({ length: 6 }, () =>
      toAtom(Array.from({ length: 257 }, () => random.uniform() ** 6)),
    );
    const frames = Array.from({ length: 400 }, () => {
      const [a, b] = random.shuffled(planted);
      const [x, y] = [0.2 + random.uniform(), 0.2 + random.uniform()];
      return a.map((cell, bin) => x * cell + y * b[bin]);
    });
    const { atoms } = learnAtoms(frames, { atoms: 6, beta, iterations: 300, seed });
    for (const atom of planted) expect(bestMatch(atom, atoms)).toBeGreaterThan(0.99);
  });

  test('the cost is the β-divergence of the product, at any shape', () => {
    const size = fc.oneof(fc.integer({ min: 1, max: 20 }), fc.constant(300));
    fc.assert(
      fc.property(size, size, fc.integer({ min: 1, max: 12 }), (frames, bins, atoms) => {
        const random = new Random(frames, bins);
        const problem = new Factorisation(frames, bins, atoms, beta);
        for (const matrix of [problem.data, problem.atoms, problem.activations]) {
          for (let row = 0; row < matrix.rows; row++)
            matrix.row(row).set(matrix.row(row).map(() => 0.1 + random.uniform()));
        }
        let expected = 0;
        for (let frame = 0; frame < frames; frame++) {
          problem.data.row(frame).forEach((x, bin) => {
            const y = dot(problem.activations.row(frame), problem.atoms.row(bin));
            expected += beta === 2 ? (x - y) ** 2 / 2 : x * Math.log(x / y) - x + y;
          });
        }
        expect(Math.abs(problem.cost() - expected)).toBeLessThan(1e-5 * (1 + expected));
      }),
      { numRuns: 20 },
    );
  });

  test('a steady tone gives as many finite atoms of unit norm as were asked for', () => {
    const { atoms } = trainDictionary([tone(1000, 2, 16_000)], 16_000, { atoms: 40, beta });
    expect(atoms.map((atom) => energy(atom).toFixed(4))).toEqual(Array(40).fill('1.0000'));
  });
});

test('with default settings, the tones in a recording become its atoms', () => {
  const recording = join(...[500, 1250, 3000, 5000].map((hz) => tone(hz, 0.6, 48_000)));
  const { atoms } = trainDictionary([recording], 48_000, { atoms: 4 });
  const peaksHz = atoms.map((atom) => 31.25 * atom.indexOf(Math.max(...atom)));
  expect(peaksHz.sort((a, b) => a - b)).toEqual([500, 1250, 3000, 5000]);
});

test('level, sample rate and surrounding silence hardly change the cone', () => {
  const train = (samples, rateHz = 16_000) =>
    trainDictionary([samples], rateHz, { atoms: 4, iterations: 200 });
  const plain = train(sentence);
  expect(largestGap(train(scaled(sentence, 4)).atoms[0], plain.atoms[0])).toBeLessThan(1e-4);
  const other = train(resample(join(new Float32Array(64_000), sentence), 16_000, 44_100), 44_100);
  expect(affinity(other, plain).cosine).toBeGreaterThan(0.95);
});

test('long audio is sampled evenly, down to a bounded number of frames', () => {
  const frames = trainingFrames(
    [join(tone(500, 100, 16_000), tone(4000, 100, 16_000))],
    ANALYSES.causal,
    8,
  );
  expect(frames).toHaveLength(20_000);
  expect(frames.filter((frame) => frame[16] > frame[128]).length / frames.length).toBeCloseTo(
    0.5,
    2,
  );
});

test.each([
  ['digital silence', [new Float32Array(48_000)], {}, /is silent/],
  ['16-bit dither', [whiteNoise(48_000, 1.6e-5)], {}, /is silent/],
  ['a fifth of a second', [whiteNoise(3200)], { atoms: 2 }, /too little audio.*Give more audio\./],
  ['less than a frame', [whiteNoise(100)], {}, /too little audio/],
  ['a click in silence', [join(new Float32Array(80_000), whiteNoise(600))], {}, /too little audio/],
  [
    'fewer frames than atoms',
    [whiteNoise(24_000)],
    { atoms: 257 },
    /too little audio.*fewer atoms/,
  ],
  ['NaN', [join(whiteNoise(32_000), Float32Array.of(NaN))], {}, /holds NaN/],
  ['no atoms', [sentence], { atoms: 0 }, /atoms must be/],
  ['another β', [sentence], { beta: 0 }, /beta must be/],
])('training on %s is refused', (_, recordings, options, message) => {
  expect(() => trainDictionary(recordings, 16_000, options)).toThrow(message);
});
