import { describe, expect, it } from 'vitest';
import { Random } from '../../src/base/random.ts';
import { participantsPerCycle, planTracks, williamsOrder } from '../../src/study/counterbalance.ts';
import { tripletAt } from '../../src/study/tasks/digits.ts';
import { shareOut } from '../../src/study/tasks/sentences/sets.ts';

function counts(keys: unknown[]) {
  const tally = new Map();
  for (const key of keys) tally.set(String(key), (tally.get(String(key)) ?? 0) + 1);
  return [...tally.values()];
}
const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

describe('order', () => {
  it('shuffles four items into all 24 orders about equally often', () => {
    const found = counts(
      upTo(24_000).map((seed) => new Random(seed, 'order').shuffled([0, 1, 2, 3])),
    );
    expect(found).toHaveLength(24);
    // 49.7 is the 0.999 quantile of χ² with 23 degrees of freedom.
    expect(found.reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0)).toBeLessThan(49.7);
  });

  it('balances places and predecessors exactly for participants 1 to 8', () => {
    const orders = upTo(8).map((participant) => williamsOrder(4, participant));
    expect(counts(orders.flatMap((order) => [...order.entries()]))).toEqual(Array(16).fill(2));
    expect(
      counts(orders.flatMap((order) => order.slice(1).map((next, i) => [order[i], next]))),
    ).toEqual(Array(12).fill(2));
  });

  it.each(upTo(12))('balances %i conditions, and their sentence sets, over a cycle', (n) => {
    const cycle = participantsPerCycle(n);
    const plans = upTo(cycle).map((participant) => planTracks(n, 1, cycle + participant));
    const each = cycle / n;
    expect(
      counts(plans.flatMap((plan) => plan.map(({ condition }, place) => [condition, place]))),
    ).toEqual(Array(n * n).fill(each));
    expect(
      counts(plans.flatMap((plan) => plan.map(({ condition, set }) => [condition, set]))),
    ).toEqual(Array(n * n).fill(each));
    expect(
      counts(
        plans.flatMap((plan) =>
          plan.slice(1).map((next, i) => [plan[i].condition, next.condition]),
        ),
      ),
    ).toEqual(Array(n * (n - 1)).fill(each));
  });

  it('runs the second repeat backwards, on fresh sets', () => {
    const plan = planTracks(3, 2, 1);
    expect(plan.map(({ condition }) => condition)).toEqual([0, 1, 2, 2, 1, 0]);
    expect(new Set(plan.map(({ set }) => set)).size).toBe(6);
  });

  it('gives every digit every place once in ten triplets, and none twice in one', () => {
    const triplets = upTo(10).map((index) => tripletAt(5, 9 + index));
    for (const place of [0, 1, 2])
      expect(new Set(triplets.map((triplet) => triplet[place])).size).toBe(10);
    expect(triplets.every((triplet) => new Set(triplet).size === 3)).toBe(true);
    expect(upTo(10).map((index) => tripletAt(6, 9 + index))).not.toEqual(triplets);
  });

  it('joins whole lists into sets, and keeps practice and the rest in reserve', () => {
    const table = ['a', 'a', 'Practice', 'b', 'b', 'c', 'c', 'c', 'd'].map((list) => ({
      file: '',
      list,
      text: '',
      keywords: [],
      gainDb: 0,
    }));
    expect(shareOut(table, 2, 3)).toEqual({
      sets: [
        ['1', '2', '4'],
        ['6', '7', '8'],
      ],
      reserve: ['3', '9', '5'],
    });
  });
});
