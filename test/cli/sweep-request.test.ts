import { expect, test } from 'vitest';
import { jobOf } from '../../src/cli/sweep/request.ts';
import { planSweep } from '../../src/experiments/sweep/plan.ts';

async function namesOf(flags: object) {
  const usual = { noise: ['white'], snr: '0', lambda: '0.1', level: 'active' } as const;
  const { job } = await jobOf({ ...usual, ...flags }, 'results');
  return planSweep(job.design).conditions.map(({ name }) => name);
}

test('shared flags are judged with the varied values, and not with the defaults that those replace', async () => {
  expect(await namesOf({ strategy: 'filter-bank', channels: '32' })).toHaveLength(2);
  expect(
    await namesOf({
      strategy: 'ace',
      vary: ['channels=24,32'],
      maxima: '24',
      analysis: 'filter-bank',
    }),
  ).toEqual(['ACE, channels 24', 'ACE, channels 32']);
  await expect(namesOf({ strategy: 'cis', channels: '32' })).rejects.toThrow('at most 22 bands');
  await expect(namesOf({ channels: '32' })).rejects.toThrow('--channels');
});
