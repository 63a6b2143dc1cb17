import { expect, test } from 'vitest';
import { conditionsOf } from '../../src/experiments/sweep/conditions.ts';

test.each([
  [{ sparse: false }, 'Sparse NMF, sparse NMF off'],
  [{ strategy: 'cis', sparse: true }, 'CIS, sparse NMF on'],
  [{ strategy: 'cis', sparse: false }, 'CIS'],
] as const)('the label of %j says whether sparse NMF ran', (shared, label) => {
  expect(conditionsOf(shared, {}, [0.1]).map((condition) => condition.label)).toEqual([
    'ACE',
    label,
  ]);
});
