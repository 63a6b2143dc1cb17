import fc from 'fast-check';
import { expect, test } from 'vitest';
import { convolve, sumOfLines } from '../../src/dsp/convolution.ts';
import { largestGap, whiteNoise } from '../support/signals.ts';

test('it equals the sum that defines convolution', () => {
  const lengths = fc.array(fc.integer({ min: 1, max: 1100 }), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 5000 }), lengths, (length, taps) => {
      const signal = whiteNoise(length);
      const responses = taps.map((count, seed) => whiteNoise(count, 0.1, seed + 2));
      for (const [at, result] of convolve(signal, responses).entries()) {
        const sum = new Float64Array(length + Math.max(...taps) - 1);
        for (let k = 0; k < taps[at]; k++)
          for (let n = 0; n < length; n++) sum[n + k] += responses[at][k] * signal[n];
        expect(result.length).toBe(sum.length);
        expect(largestGap(result, sum)).toBeLessThan(1e-6);
      }
    }),
    { numRuns: 30 },
  );
});

test('a long response keeps single precision', () => {
  const signal = whiteNoise(600_000);
  const echo = new Float32Array(150_000).fill(0.5, -1);
  const [result] = convolve(signal, [echo]);
  const halved = signal.map((sample) => sample / 2);
  expect(largestGap(result.subarray(149_999), halved)).toBeLessThan(1e-6);
});

test.each([256, 16_384])('a sum of lines in %d samples is the sum of their cosines', (size) => {
  const lines = Float64Array.from({ length: 200 }, (_, at) => Math.sin(at * at));
  const first = size / 4 - 37;
  const wanted = Float32Array.from({ length: size }, (_, n) => {
    let sum = 0;
    for (let at = 0; at < lines.length; at += 2) {
      const angle = (2 * Math.PI * (first + at / 2) * n) / size;
      sum += lines[at] * Math.cos(angle) - lines[at + 1] * Math.sin(angle);
    }
    return 0.1 * sum;
  });
  expect(largestGap(sumOfLines(size, first, lines, 0.1), wanted)).toBeLessThan(1e-5);
});
