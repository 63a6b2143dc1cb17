import { sum } from './statistics.ts';

/**
 * The exact two-sided p of a permutation test that whole-number differences are as often positive as
 * negative: the share of all ways of flipping their signs that gives a sum at least as far from 0.
 */
export function signFlipP(differences: readonly number[]): number {
  const sizes = differences.map(Math.abs);
  const total = sum(sizes);
  // The chance of each sum of the sizes that come out positive.
  const chances = new Float64Array(total + 1);
  chances[0] = 1;
  for (const size of sizes)
    for (let at = total; at >= 0; at--)
      chances[at] = (chances[at] + (at >= size ? chances[at - size] : 0)) / 2;
  const tail = (total - Math.abs(sum(differences))) / 2;
  return Math.min(1, 2 * sum([...chances.subarray(0, tail + 1)]));
}
