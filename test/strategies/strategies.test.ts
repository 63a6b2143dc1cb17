// The contract that every strategy keeps. A new row in the table is tested here by itself.
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  loadResources,
  renderSync,
  resample,
  Simulator,
  STRATEGIES,
  type EarInput,
  type Resources,
  type StrategyName,
} from '../../src/index.ts';
import { hostileSounds } from '../support/hostile-sound.ts';
import { inBlocks, join, largestGap, levelDb, speech, whiteNoise } from '../support/signals.ts';

const voice = await speech();
const cases: EarInput[] = [
  ...Object.keys(STRATEGIES).map((strategy) => ({ strategy: strategy as StrategyName })),
  { nmfMode: 'sliding' },
  { lambda: 'auto' },
];

describe.each(cases)('%j', (settings) => {
  let resources: Resources;
  beforeAll(async () => {
    resources = await loadResources(settings);
  });
  const run = (input: Float32Array) => renderSync(input, 16_000, settings, resources).samples;

  test('the output does not depend on the block sizes, or on what came before a reset', () => {
    const rates = fc.constantFrom(8000, 16_000, 22_050, 44_100, 48_000, 192_000);
    fc.assert(
      fc.property(
        rates,
        fc.array(fc.integer({ min: 1, max: 1500 }), { minLength: 1, maxLength: 6 }),
        (rateHz, sizes) => {
          const input = resample(voice.subarray(4000, 12_000), 16_000, rateHz);
          const simulator = new Simulator(rateHz, settings, resources);
          const whole = inBlocks(simulator, input, [input.length]);
          simulator.reset();
          expect(levelDb(whole)).toBeGreaterThan(-60);
          expect(largestGap(inBlocks(simulator, input, sizes), whole)).toBe(0);
        },
      ),
      { numRuns: 8 },
    );
  });

  test('the input’s gain changes only the output’s gain', () => {
    const quiet = voice.map((sample) => sample / 4);
    const reference = run(quiet);
    for (const gain of [0.1, 3.16]) {
      const difference = run(quiet.map((sample) => gain * sample)).map(
        (sample, n) => sample / gain - reference[n],
      );
      expect(levelDb(difference) - levelDb(reference)).toBeLessThan(-40);
    }
  });

  test('speech returns to its level after 5 s of zeros, which stay zeros', () => {
    const output = run(join(voice, new Float32Array(80_000), voice));
    expect(
      Math.abs(levelDb(output.subarray(-voice.length)) - levelDb(output.subarray(0, voice.length))),
    ).toBeLessThan(1);
    expect(levelDb(output.subarray(voice.length + 1600, voice.length + 78_000))).toBe(-Infinity);
  });

  test('speech half a second after a bang is at its normal level', () => {
    const banged = voice.slice();
    banged.set(whiteNoise(320, 10 ** (4 / 20)), 48_000);
    const after = (samples: Float32Array) => levelDb(samples.subarray(56_320, 72_000));
    expect(Math.abs(after(run(banged)) - after(run(voice)))).toBeLessThan(1);
  });

  test('hostile sound gives finite, limited output and leaves nothing stuck', () => {
    const simulator = new Simulator(16_000, settings, resources);
    for (const [name, sound] of Object.entries(hostileSounds(16_000))) {
      expect(
        inBlocks(simulator, sound).every((sample) => Math.abs(sample) < 0.9),
        name,
      ).toBe(true);
    }
    const twice = join(voice, voice);
    const lastLevel = (output: Float32Array) => levelDb(output.subarray(voice.length));
    expect(Math.abs(lastLevel(inBlocks(simulator, twice)) - lastLevel(run(twice)))).toBeLessThan(1);
  });

  test('it runs at every channel count and frame rate', () => {
    fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 22 }),
        fc.integer({ min: 125, max: 4000 }),
        (channels, rate) => {
          const input = voice.subarray(0, 24_000);
          const { samples } = renderSync(input, 16_000, { ...settings, channels, rate }, resources);
          expect(Math.abs(levelDb(samples) - levelDb(input))).toBeLessThan(7);
        },
      ),
      { numRuns: 10 },
    );
  });
});
