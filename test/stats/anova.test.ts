import { describe, expect, it } from 'vitest';
import { repeatedMeasuresAnova } from '../../src/stats/anova.ts';
import { rauOf } from '../../src/stats/rau.ts';
import reference from './anova-reference.json';

describe('repeated-measures ANOVA', () => {
  it.each(reference)('agrees with R on levels $levelCounts', ({ levelCounts, rows, effects }) => {
    const found = repeatedMeasuresAnova(rows, levelCounts);
    expect(found.map(({ factors }) => factors.map((at) => 'ABC'[at]).join(':'))).toEqual(
      effects.map(({ term }) => term),
    );
    for (const [at, { term: _, df, errorDf, ...figures }] of effects.entries()) {
      expect(found[at]).toMatchObject({ df, errorDf });
      for (const [name, value] of Object.entries(figures))
        expect(found[at].test![name as 'f'] / value).toBeCloseTo(1, 5);
    }
  });

  it('tests no effect that is the same in every subject, whatever the rounding', () => {
    // The first factor adds 0.3 for everyone. The second varies.
    const rows = [0.1, 0.7, 1.9].map((each) => [each, 3 * each, each + 0.3, 3 * each + 0.3]);
    const isTested = (some: number[][]) =>
      repeatedMeasuresAnova(some, [2, 2]).map(({ test }) => test !== undefined);
    expect(isTested(rows)).toEqual([false, true, false]);
    expect(isTested(rows.slice(0, 1))).toEqual([false, false, false]);
    expect(isTested(rows.map((row) => row.map(() => 0)))).toEqual([false, false, false]);
  });
});

describe('rationalised arcsine units', () => {
  it('have their closed forms', () => {
    // One item: the angles are 0, π/4 and π/2. Three items: 0, π/6, π/4, π/3 and π/2.
    expect(rauOf(0, 1)).toBeCloseTo(146 / 4 - 23, 10);
    expect(rauOf(1, 3)).toBeCloseTo((146 * 5) / 12 - 23, 10);
    expect(rauOf(3, 3)).toBeCloseTo((146 * 5) / 6 - 23, 10);
    expect(rauOf(25, 50)).toBeCloseTo(50, 10);
  });
});
