import { expect, test } from 'vitest';
import { renderSync, resample, Simulator } from '../../src/index.ts';
import { inBlocks, largestGap, whiteNoise } from '../support/signals.ts';

const CASES = [8000, 11_025, 22_050, 32_000, 64_000, 96_000, 192_000].flatMap((rateHz) =>
  // Hops of 128, 32, 9 and 3 samples.
  [125, 500, 1800, 6000].map((rate) => [rateHz, rate] as const),
);

test.each(CASES)('at %i Hz and %i frames/s, the envelopes are those at 16 kHz', (rateHz, rate) => {
  const input = whiteNoise(rateHz / 5, 0.05);
  const envelopesOf = (samples: Float32Array, atHz: number) =>
    renderSync(samples, atHz, { strategy: 'ace', rate }, { stages: true }).stages[0]!.envelopes;
  const wanted = envelopesOf(resample(input, rateHz, 16_000), 16_000);
  // The last frame may pass the end, where only one of the two has the filter's tail.
  for (const [channel, row] of envelopesOf(input, rateHz).entries())
    expect(largestGap(row.subarray(0, -1), wanted[channel].subarray(0, -1))).toBeLessThan(1e-6);
});

test.each(CASES)('at %i Hz and %i frames/s, the size of blocks does not matter', (rateHz, rate) => {
  const input = whiteNoise(rateHz / 5, 0.05);
  const simulator = new Simulator(rateHz, { rate });
  const [first, ...others] = [input.length, 1, 77, 128].map((size) => {
    simulator.reset();
    return inBlocks(simulator, input, [size]);
  });
  for (const other of others) expect(largestGap(other, first)).toBe(0);
});
