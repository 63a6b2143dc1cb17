import { describe, expect, it } from 'vitest';
import { compareConditions } from '../../src/study/comparisons.ts';
import { analyseSessions } from '../../src/study/results.ts';
import { begin, logistic, protocolWith, sit } from './support.ts';

const near = (values: number[]) => values.map((value) => expect.closeTo(value, 6));

describe('statistics of six listeners in four conditions, with two missing cells', () => {
  // Expected: SciPy 1.17's ttest_1samp and ttest_rel(nan_policy='omit'), and Holm's steps by hand.
  const { conditions, comparisons } = compareConditions(
    [
      [1.0, 2.1, 2.4, 0.3],
      [2.9, 3.4, 3.1, 2.2],
      [-0.4, 0.8, 1.5, undefined],
      [2.6, 4.0, 3.3, 2.9],
      [1.5, 1.7, 2.2, 0.1],
      [1.1, 2.9, undefined, 2.4],
    ],
    ['A', 'ACE', 'B', 'C'],
    'ACE',
  );

  it('describes each condition', () => {
    expect(
      conditions.map(({ n, mean, sd, interval }) => [n, mean, sd, interval!.low, interval!.high]),
    ).toEqual([
      near([6, 1.45, 1.19791486, 0.19286546, 2.70713454]),
      near([6, 2.48333333, 1.17544318, 1.24978137, 3.7168853]),
      near([5, 2.5, 0.72456884, 1.60032896, 3.39967104]),
      near([5, 1.58, 1.28724512, -0.01832592, 3.17832592]),
    ]);
  });

  it('compares each with the baseline, in pairs', () => {
    expect(
      comparisons.map(({ n, mean, t, p, holmP, interval }) => [
        n,
        mean,
        t,
        p,
        holmP,
        interval!.low,
        interval!.high,
      ]),
    ).toEqual([
      near([6, -1.03333333, -4.29892652, 0.00772331, 0.01585423, -1.65122431, -0.41544236]),
      near([5, 0.1, 0.38348249, 0.7208725, 0.7208725, -0.6240083, 0.8240083]),
      near([5, -1.24, -5.51247238, 0.00528474, 0.01585423, -1.86454588, -0.61545412]),
    ]);
  });
});

describe('pooling sessions', () => {
  const protocol = protocolWith({ repeats: 2 });
  const sessions = [1, 2, 3, 4, 5, 6].map((n) =>
    sit(begin(protocol, n), logistic([n - 3, n - 6], n)),
  );

  it('finds a planted difference, with the listener as the unit', () => {
    const { tracks, measures, notices } = analyseSessions(sessions.toReversed());
    const [{ n, interval, holmP }] = measures[0].comparisons;
    expect([tracks.length, n, notices]).toEqual([24, 6, []]);
    expect(interval!.low).toBeLessThan(-2.5);
    expect(interval!.high).toBeGreaterThan(-3.5);
    expect(holmP).toBeLessThan(0.001);
    expect(measures[0].listeners[0]).toEqual({
      listener: 'L1',
      values: [
        (tracks[0].srtDb! + tracks[3].srtDb!) / 2,
        (tracks[1].srtDb! + tracks[2].srtDb!) / 2,
      ],
    });
  });

  it('counts a session once, by its latest export, and one code as one listener', () => {
    const early = sit(begin(protocol, 1), logistic([-2, -5], 1), 30);
    const again = sit(begin(protocol, 7, 'l2'), logistic([0, 0], 7));
    const results = analyseSessions([sessions[0], early, sessions[1], again]);
    expect(results.sessions.map(({ trials }) => trials.length)).toEqual([96, 96, 96]);
    expect(results.measures[0].comparisons[0].n).toBe(2);
    expect(results.notices).toEqual(['The 2 sessions of L2 are averaged as one listener.']);
  });

  it('leaves flagged tracks out, and gives one listener no interval', () => {
    const deaf = sit(
      begin(protocol, 2),
      ({ condition, trial }) => condition === 0 && trial % 2 === 0,
    );
    const { conditions, comparisons } = analyseSessions([sessions[0], deaf]).measures[0];
    expect(conditions.map(({ n }) => n)).toEqual([2, 1]);
    expect(comparisons[0]).toMatchObject({
      n: 1,
      interval: undefined,
      p: undefined,
      holmP: undefined,
    });
  });

  it('refuses other protocols, and copies that went separate ways', () => {
    const other = begin(
      protocolWith({ repeats: 2, masker: { source: 'bundled', name: 'noise-car' } }),
      2,
    );
    expect(() => analyseSessions([sessions[0], other])).toThrow(
      /L1 and L2 differ in their protocols’ masker/,
    );
    const [first, ...rest] = sessions[0].trials;
    const fork = {
      ...sessions[0],
      trials: [{ ...first, playedAt: '2027-02-02T00:00:00Z' }, ...rest],
    };
    expect(() => analyseSessions([sessions[0], fork])).toThrow(/were continued separately/);
  });

  it('gives percent correct and fitted SRTs for fixed SNRs', () => {
    const fixed = protocolWith({
      procedure: { kind: 'fixed', levels: [-4, -2, 0, 2, 4], trialsPerLevel: 30 },
    });
    const [percent, srt] = analyseSessions([sit(begin(fixed), logistic([0, -2], 3))]).measures;
    expect(Math.abs(percent.conditions[0].mean! - 50)).toBeLessThan(8);
    expect(Math.abs(srt.comparisons[0].mean! + 2)).toBeLessThan(1);
  });
});
