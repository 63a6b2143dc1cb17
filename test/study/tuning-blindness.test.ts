import { expect, test } from 'vitest';
import { deriveSeed } from '../../src/base/random.ts';
import { mean } from '../../src/stats/statistics.ts';
import { optionsIn } from '../../src/study/tasks/ratings/tuning.ts';

function shareFirst(item: string, option: number | null) {
  const trials = Array.from({ length: 1000 }, (_, at) => ({
    item,
    condition: null,
    snrDb: 0,
    seed: deriveSeed(1, 'trial', at),
  }));
  return mean(trials.map((trial) => Number(optionsIn(trial)[0] === option)));
}

test('in tuning by ear, the control’s direction and ACE’s side tell nothing', () => {
  expect(shareFirst('1/1', 0)).toBeCloseTo(0.5, 1);
  expect(shareFirst('1/1/0.12', null)).toBeCloseTo(0.5, 1);
});
