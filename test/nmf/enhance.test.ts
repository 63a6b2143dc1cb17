import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { scaled } from '../../src/dsp/levels.ts';
import { resample } from '../../src/dsp/resampler.ts';
import { NOISE_DICTIONARY_NAMES } from '../../src/formats/bundled/catalogue.ts';
import { score } from '../../src/measures/index.ts';
import { BIN_COUNT, FrameSpectrum } from '../../src/nmf/analysis.ts';
import {
  affinity,
  ANALYSES,
  enhance,
  loadBundledDictionaries,
  trainDictionary,
} from '../../src/nmf/index.ts';
import { OverlapAdder } from '../../src/nmf/overlap-adder.ts';
import { mix } from '../../src/scene/mix.ts';
import { join, largestGap, levelDb, speech, tone, whiteNoise } from '../support/signals.ts';

const clean = (await speech()).subarray(0, 56_000);
const noisyWith = async (name) =>
  mix(clean, await loadBundledAudio(`noise-${name}`), 16_000, { snrDb: 0 }).samples;
const gainDb = (before, after) =>
  score(clean, after, 16_000, ['segSnr']).segSnr - score(clean, before, 16_000, ['segSnr']).segSnr;

describe.each(Object.entries(ANALYSES))('the %s analysis', (_, analysis) => {
  const spectrum = new FrameSpectrum(analysis);
  const magnitudes = new Float32Array(BIN_COUNT);

  test('reads a sine’s amplitude at its bin, from past samples alone', () => {
    spectrum.process(join(tone(1000, 0.1, 16_000, 0.3), whiteNoise(500, 1)), 1600, magnitudes);
    expect(magnitudes[32]).toBeCloseTo(0.3, 3);
    expect(magnitudes[64]).toBeLessThan(0.3e-3);
  });

  test('is undone by overlap-add, at any length', () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 1500 }), (length) => {
        const input = whiteNoise(length);
        const adder = new OverlapAdder(spectrum.window, analysis.hopSamples, length);
        for (let end = analysis.hopSamples; end < length + 512; end += analysis.hopSamples) {
          spectrum.process(input, end, magnitudes);
          adder.add(spectrum.bins, end);
        }
        expect(largestGap(adder.samples, input)).toBeLessThan(1e-6);
      }),
      { numRuns: 25 },
    );
  });

  test('has a bundled dictionary for each bundled noise, which its script would make again', async () => {
    const { noises } = await loadBundledDictionaries(analysis);
    expect(noises.map(({ name }) => name)).toEqual(NOISE_DICTIONARY_NAMES);
    const again = trainDictionary([await loadBundledAudio('noise-rain')], 16_000, {
      kind: 'noise',
      analysis,
    });
    expect(
      affinity(
        again,
        noises.find(({ name }) => name === 'rain'),
      ).distance,
    ).toBeLessThan(1e-3);
  });
});

test.each([
  [1, 'mask'],
  [1, 'paper'],
  [2, 'mask'],
  [2, 'paper'],
] as const)(
  'β = %i with %s resynthesis keeps one tone and removes another',
  async (beta, resynthesis) => {
    const [wanted, unwanted] = [tone(500, 1.5, 16_000), tone(3000, 1.5, 16_000)];
    const [speech, noise] = [wanted, unwanted].map((samples) =>
      trainDictionary([samples], 16_000, { atoms: 1 }),
    );
    const both = wanted.map((sample, n) => sample + unwanted[n]);
    const { samples } = await enhance(both, 16_000, { speech, noise, beta, resynthesis });
    expect(largestGap(samples.subarray(600, -600), wanted.subarray(600, -600))).toBeLessThan(1e-3);
  },
);

test.each(['white', 'traffic', 'rain'])(
  'speech in unseen %s noise gains over 1.5 dB',
  async (name) => {
    const noisy = await noisyWith(name);
    const pool = (await loadBundledDictionaries()).noises.filter((noise) => noise.name !== name);
    expect(gainDb(noisy, (await enhance(noisy, 16_000, { pool })).samples)).toBeGreaterThan(1.5);
  },
);

test('the result follows the input’s level, rate and length', async () => {
  const noisy = await noisyWith('pink');
  const { samples } = await enhance(noisy, 16_000);
  expect(
    largestGap((await enhance(scaled(noisy, 1 / 16), 16_000)).samples, scaled(samples, 1 / 16)),
  ).toBeLessThan(1e-5);
  const fast = resample(noisy, 16_000, 44_100).subarray(1);
  const result = (await enhance(fast, 44_100)).samples;
  expect(result).toHaveLength(fast.length);
  expect(levelDb(result)).toBeCloseTo(levelDb(samples), 0);
});

test('silence, gaps and scraps give finite sound of their length', async () => {
  for (const input of [
    new Float32Array(4000),
    whiteNoise(1),
    whiteNoise(600),
    join(clean, new Float32Array(9000), clean),
  ]) {
    const { samples } = await enhance(input, 16_000);
    expect(samples.filter(Number.isFinite)).toHaveLength(input.length);
  }
});

test('a dictionary of the wrong kind or analysis is refused', async () => {
  const { speech, noises } = await loadBundledDictionaries();
  const paper = await loadBundledDictionaries(ANALYSES.paper);
  await expect(enhance(clean, 16_000, { speech: noises[0] })).rejects.toThrow(
    '"babble" is a noise dictionary',
  );
  await expect(enhance(clean, 16_000, { speech, noise: paper.noises[0] })).rejects.toThrow(
    'other analysis settings',
  );
});
