import { describe, expect, it } from 'vitest';
import { bandLimited } from '../../src/dsp/band-limit.ts';

const MIDDLE = 500;

describe.each([3500, 7000])('a band limit at %i Hz', (edgeHz) => {
  const impulse = new Float32Array(2 * MIDDLE + 1).fill(1, MIDDLE, MIDDLE + 1);
  const response = bandLimited(impulse, edgeHz, 16000);
  const gainsDb = (fromHz: number, toHz: number) =>
    Array.from({ length: (toHz - fromHz) / 10 + 1 }, (_, step) => {
      const turn = (2 * Math.PI * (fromHz + 10 * step)) / 16000;
      const part = (wave: typeof Math.cos) =>
        response.reduce((sum, value, n) => sum + value * wave(turn * n), 0);
      return 20 * Math.log10(Math.hypot(part(Math.cos), part(Math.sin)));
    });

  it('meets the mask of ITU-R BS.1534’s anchor', () => {
    expect(Math.max(...gainsDb(0, edgeHz).map(Math.abs))).toBeLessThan(0.1);
    expect(Math.max(...gainsDb(edgeHz + 500, 8000))).toBeLessThan(-25);
    expect(Math.max(...gainsDb(edgeHz + 1000, 8000))).toBeLessThan(-50);
  });

  it('keeps the length and the timing', () => {
    expect(response).toHaveLength(impulse.length);
    expect(response.indexOf(Math.max(...response))).toBe(MIDDLE);
  });
});
