import fc from 'fast-check';
import FFT from 'fft.js';
import { expect, test } from 'vitest';
import { Random } from '../../src/base/random.ts';
import { Limiter } from '../../src/dsp/limiter.ts';
import { LowPass } from '../../src/dsp/low-pass.ts';
import { Pooling } from '../../src/dsp/pooling.ts';
import { RunningQuantile } from '../../src/dsp/running-quantile.ts';
import { Spectrum } from '../../src/dsp/spectrum.ts';
import { createChainHeap } from '../../src/kernels/chain.ts';
import { join, largestGap, levelDb, tone, whiteNoise } from '../support/signals.ts';

test.each([128, 512])('the spectrum of %d samples agrees with fft.js', (size) => {
  const heap = createChainHeap(32_768);
  const window = Array.from(
    { length: size },
    (_, n) => (128 / size) * Math.sin((Math.PI * n) / size) ** 2,
  );
  const spectrum = new Spectrum(heap, window);
  const samples = heap.floats(size);
  fc.assert(
    fc.property(fc.integer(), (seed) => {
      samples.set(whiteNoise(size, 1, seed));
      spectrum.process(samples.byteOffset + samples.byteLength);
      const wanted: number[] = [];
      new FFT(size).realTransform(
        wanted,
        window.map((weight, n) => weight * samples[n]),
      );
      const actual = [...spectrum.real].flatMap((real, bin) => [real, spectrum.imaginary[bin]]);
      expect(largestGap(actual, wanted.slice(0, size + 2))).toBeLessThan(1e-5);
    }),
  );
});

test('pooling gives each band its weighted sum, and reads nothing past the values', () => {
  const heap = createChainHeap(32_768);
  const response = fc.record({
    first: fc.nat(19),
    weights: fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 1, maxLength: 21 }),
  });
  fc.assert(
    fc.property(fc.array(response, { minLength: 1 }), (responses) => {
      heap.clear();
      const values = heap.copy(Array.from({ length: 40 }, (_, n) => n * n + 1));
      heap.floats(64).fill(NaN);
      const sums = heap.floats(responses.length);
      new Pooling(heap, responses).process(values, sums);
      expect([...sums]).toEqual(
        responses.map(({ first, weights }) =>
          weights.reduce((sum, weight, n) => sum + weight * values[first + n], 0),
        ),
      );
    }),
  );
});

test('the running quantile is that of the sorted window', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 30 }),
      fc.constantFrom(0.1, 0.5, 0.95, 1),
      fc.array(fc.nat(40), { size: 'large' }),
      (capacity, fraction, values) => {
        const quantile = new RunningQuantile(capacity, fraction);
        const wanted = values.map((_, end) => {
          const window = values
            .slice(Math.max(0, end + 1 - capacity), end + 1)
            .sort((a, b) => a - b);
          return window[Math.ceil(fraction * window.length) - 1];
        });
        expect(values.map((value) => (quantile.add(value), quantile.value + 0))).toEqual(wanted);
      },
    ),
  );
});

test('the limiter holds −1 dBFS, and is exactly transparent before and well after a peak', () => {
  const quiet = tone(440, 0.6, 16_000, 0.8);
  const input = join(quiet, tone(440, 0.1, 16_000, 20), quiet);
  const output = new Float32Array(input.length);
  const limiter = new Limiter(createChainHeap(1e6), 16_000, input.length);
  limiter.source.admit(input, 0, input.length);
  limiter.process(output, 0, input.length);
  expect(Math.max(...output.map(Math.abs))).toBeCloseTo(10 ** (-1 / 20), 3);
  expect(largestGap(output.subarray(0, quiet.length), quiet)).toBeLessThan(1e-10);
  expect(largestGap(output.subarray(-1000), quiet.subarray(-1000))).toBeLessThan(1e-10);
});

test.each([
  [250, 0],
  [500, -3.01],
  [1000, -36.1],
])('a sixth-order low-pass at 500 Hz passes %i Hz at %d dB', (hz, wantedDb) => {
  const samples = tone(hz, 0.4, 48_000, Math.SQRT2);
  new LowPass(6, 500, 48_000).process(samples, 0, samples.length);
  expect(levelDb(samples.subarray(9600))).toBeCloseTo(wantedDb, 0);
});

test('random streams repeat, differ by label, and have the right moments', () => {
  const draw = (...labels: string[]) => {
    const random = new Random(7, ...labels);
    return Array.from({ length: 20_000 }, () => random.gaussian());
  };
  const [first, other] = [draw('masker'), draw('carrier')];
  const meanOf = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
  expect(draw('masker')).toEqual(first);
  expect(Math.abs(meanOf(first.map((value, n) => value * other[n])))).toBeLessThan(0.03);
  expect(meanOf(first.map((value) => value ** 2))).toBeCloseTo(1, 1);
  expect(meanOf(first.map((value) => value ** 4))).toBeCloseTo(3, 0);
});
