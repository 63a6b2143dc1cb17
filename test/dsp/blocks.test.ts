import fc from 'fast-check';
import FFT from 'fft.js';
import { expect, test } from 'vitest';
import { Random } from '../../src/base/random.ts';
import { Limiter } from '../../src/dsp/limiter.ts';
import { LowPass } from '../../src/dsp/low-pass.ts';
import { RunningQuantile } from '../../src/dsp/running-quantile.ts';
import { IMAGINARY_OFFSET, Spectrum128 } from '../../src/dsp/spectrum-128.ts';
import { createChainHeap } from '../../src/kernels/chain.ts';
import { join, largestGap, levelDb, tone, whiteNoise } from '../support/signals.ts';

test('the spectrum kernel agrees with fft.js', () => {
  const heap = createChainHeap(16_384);
  const spectrum = new Spectrum128(heap);
  const samples = heap.floats(128);
  fc.assert(
    fc.property(fc.integer(), (seed) => {
      samples.set(whiteNoise(128, 1, seed));
      spectrum.process(samples.byteOffset);
      const wanted: number[] = [];
      new FFT(128).realTransform(
        wanted,
        Array.from(
          samples,
          (sample, n) => sample * (0.5 - 0.5 * Math.cos((2 * Math.PI * n) / 128)),
        ),
      );
      const actual = Array.from(
        { length: 128 },
        (_, at) => spectrum.bins[(at >> 1) + (at % 2) * IMAGINARY_OFFSET],
      );
      expect(largestGap(actual, wanted.slice(0, 128))).toBeLessThan(1e-5);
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
