import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ChunkResampler, resample } from '../../src/dsp/resampler.ts';
import { join, largestGap, levelDb, tone, whiteNoise } from '../support/signals.ts';

const middle = (samples: Float32Array) =>
  samples.subarray(samples.length >> 2, samples.length - (samples.length >> 2));

test.each([
  [48_000, 16_000],
  [16_000, 44_100],
  [16_000, 48_000],
  [32_000, 16_000],
  [8000, 16_000],
  [192_000, 16_000],
  [44_101, 16_000],
  [16_000, 191_999],
])('a tone from %i Hz to %i Hz is the same tone, with no delay', (fromHz, toHz) => {
  const result = resample(tone(3000, 0.1, fromHz, 1), fromHz, toHz);
  const wanted = tone(3000, 0.2, toHz, 1).subarray(0, result.length);
  expect(largestGap(middle(result), middle(wanted))).toBeLessThan(1e-3);
});

test('it is flat to 7.6 kHz and 60 dB down from 8.5 kHz', () => {
  const gainDb = (hz: number) =>
    levelDb(middle(resample(tone(hz, 0.2, 48_000, Math.SQRT2), 48_000, 16_000)));
  for (const hz of [100, 4000, 7600]) expect(Math.abs(gainDb(hz))).toBeLessThan(0.12);
  for (const hz of [8500, 8600, 9000, 12_000, 23_000]) expect(gainDb(hz)).toBeLessThan(-60);
});

test('chunks of any size give the whole signal’s result', () => {
  const rates = fc.constantFrom(8000, 11_025, 16_000, 44_100, 48_000);
  fc.assert(
    fc.property(
      rates,
      rates,
      fc.array(fc.nat(6000), { minLength: 1, maxLength: 4 }),
      (fromHz, toHz, sizes) => {
        fc.pre(fromHz !== toHz);
        const chunks = sizes.map((size, seed) => whiteNoise(size, 0.1, seed));
        const resampler = new ChunkResampler(fromHz, toHz);
        const result = join(
          ...chunks.map((chunk, index) => resampler.push(chunk, index === chunks.length - 1)),
        );
        expect(result).toHaveLength(Math.ceil((join(...chunks).length * toHz) / fromHz));
        expect(largestGap(result, resample(join(...chunks), fromHz, toHz))).toBe(0);
      },
    ),
  );
});
