import { expect, test } from 'vitest';
import { Ears, PRESETS, renderSync, Simulator, type EarInput } from '../../src/index.ts';
import {
  centreOfEnergy,
  join,
  largestGap,
  levelDb,
  speech,
  tone,
  whiteNoise,
} from '../support/signals.ts';

test('two ears with equal settings each hear what one ear would, and keep stereo', () => {
  const input = [whiteNoise(9000, 0.05, 1), whiteNoise(9000, 0.02, 2)];
  const { ears } = renderSync(input, 44_100, { left: {}, right: {} });
  for (const side of [0, 1])
    expect(largestGap(ears[side], renderSync(input[side], 44_100).samples)).toBe(0);
});

test('one ear hears the mean of the channels', () => {
  const noise = whiteNoise(4000);
  expect(
    largestGap(
      renderSync([noise, new Float32Array(4000)], 16_000).samples,
      renderSync(
        noise.map((sample) => sample / 2),
        16_000,
      ).samples,
    ),
  ).toBe(0);
  expect(() => renderSync([noise, noise, noise], 16_000, { left: {} })).toThrow('3 channels');
});

test.each<EarInput>([
  { strategy: 'ace' },
  { hearing: 'unprocessed' },
  { hearing: 'residual', residualCutoffHz: 1000 },
])('a right ear of %j is in time with a left ear of block NMF', (right) => {
  const burst = tone(250, 0.1, 48_000).map(
    (sample, n, { length }) => sample * Math.sin((Math.PI * n) / length) ** 2,
  );
  const input = join(burst, new Float32Array(4800));
  const ears = new Ears(48_000, {
    carrier: 'sine',
    maxima: 1,
    nmfScale: 0.15,
    preEmphasis: false,
    left: {},
    right,
  });
  const outputs = [new Float32Array(input.length), new Float32Array(input.length)];
  ears.process([input], outputs);
  for (const output of outputs)
    expect(
      Math.abs(centreOfEnergy(output) - centreOfEnergy(input) - ears.latencySamples),
    ).toBeLessThan(3);
});

test('an unprocessed ear is untouched, a residual ear keeps only the lows, and an ear that is off is silent', () => {
  const high = tone(2000, 0.3, 16_000);
  const { ears } = renderSync(high, 16_000, {
    left: { hearing: 'unprocessed' },
    right: { hearing: 'off' },
  });
  expect(largestGap(ears[0], high)).toBeLessThan(1e-10);
  expect(levelDb(ears[1])).toBe(-Infinity);
  const lossDb = (input: Float32Array) =>
    levelDb(input) -
    levelDb(renderSync(input, 16_000, { hearing: 'residual' }).samples.subarray(1600, -1600));
  expect(lossDb(tone(200, 0.3, 16_000))).toBeCloseTo(0, 1);
  expect(lossDb(high)).toBeGreaterThan(72);
  expect(() => new Simulator(16_000, { hearing: 'residual' })).toThrow('use Ears or render');
});

test.each(Object.entries(PRESETS))(
  'the preset %s keeps speech near its level',
  async (_, { settings }) => {
    const voice = await speech('librivox-0880');
    for (const ear of renderSync(voice, 16_000, settings).ears)
      expect(Math.abs(levelDb(ear) - levelDb(voice))).toBeLessThan(6);
  },
);
