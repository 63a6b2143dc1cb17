import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  holm,
  mean,
  median,
  quantile,
  sd,
  spearman,
  tInterval,
  tQuantile,
  tTest,
} from '../../src/stats/statistics.ts';

// Expected values are SciPy 1.17's and NumPy's, but for Holm's, which are worked out by hand.
const xs = [-1.2, 0.4, -2.6, -0.8, -1.9, 0.4, -3.1];
const ys = [3, 7, 1, 7, 2, 5, 2.5];

describe('statistics', () => {
  it('describes a sample', () => {
    expect(mean(xs)).toBeCloseTo(-1.257142857, 8);
    expect(sd(xs)).toBeCloseTo(1.373386499, 8);
    expect(quantile(xs, 0.1)).toBeCloseTo(-2.8, 10);
    expect(quantile(xs, 1)).toBe(0.4);
    expect(median([10, 9, 100, 2])).toBe(9.5);
  });

  it.each([
    [1, 12.706204736],
    [2, 4.30265273],
    [5, 2.570581836],
    [30, 2.042272456],
    [1000, 1.962339081],
  ])('gives the t quantile at %i degrees of freedom', (degrees, expected) => {
    expect(tQuantile(0.975, degrees)).toBeCloseTo(expected, 6);
  });

  it('tests a mean and bounds it', () => {
    expect(tTest(xs)!.t).toBeCloseTo(-2.421814518, 8);
    expect(tTest(xs)!.p).toBeCloseTo(0.051735235, 7);
    expect(tTest([10, 10.1, 9.9, 10.2, 9.8, 10.05])!.p / 1.276206537e-10).toBeCloseTo(1, 5);
    expect(tInterval(xs)!.low).toBeCloseTo(-2.527313522, 6);
    expect(tInterval(xs)!.high).toBeCloseTo(0.013027807, 6);
  });

  it('corrects by Holm’s steps, keeping the order and never falling', () => {
    expect(holm([0.04, 0.01, 0.03, 0.6])).toEqual([0.09, 0.04, 0.09, 0.6]);
    expect(holm([0.9, 0.8])).toEqual([1, 1]);
  });

  it('correlates ranks, with ties', () => {
    expect(spearman(xs, ys)).toBeCloseTo(0.809090909, 8);
    fc.assert(
      fc.property(
        fc.uniqueArray(fc.integer({ min: -999, max: 999 }), { minLength: 2 }),
        (values) => {
          expect(
            spearman(
              values,
              values.map((value) => -(value ** 3)),
            ),
          ).toBeCloseTo(-1, 10);
        },
      ),
    );
  });

  it('does not take rounding for a spread', () => {
    // Three listeners, who each get one more of 12 items right.
    const gains = [3, 7, 10].map((right) => (100 * (right + 1)) / 12 - (100 * right) / 12);
    expect(tTest(gains)).toBeUndefined();
  });

  it('makes up nothing from too little', () => {
    expect([tInterval([1]), tTest([1]), tTest([2, 2]), spearman([1, 1], [1, 2])]).toEqual(
      Array(4).fill(undefined),
    );
    expect([mean([]), sd([1]), median([])]).toEqual([NaN, NaN, NaN]);
  });
});
