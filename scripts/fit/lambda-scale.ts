// Fits the factor in λ's scale: `npx tsx scripts/fit/lambda-scale.ts REFERENCE_DATA`.
// It maximises the scores in babble with the λ that Hu et al. found best at each SNR.
import { sweepSceneOf } from '../../src/experiments/sweep/sentence.ts';
import { lambdaAt, PAPER_SCHEDULE } from '../../src/implant/schedule.ts';
import { mean } from '../../src/stats/statistics.ts';
import { SCALE_FIT } from '../../src/strategies/sparse-nmf/sparse-nmf.ts';
import { babble, intelligibilityOf, LEAST_GAIN, phrases } from './material.ts';
import { search } from './search.ts';

const points = [0, 5, 10].map((snrDb) => ({
  lambda: lambdaAt(PAPER_SCHEDULE, snrDb),
  inputs: phrases.map(
    ({ sentence, seed }) => sweepSceneOf(sentence, { masker: babble, snrDb, seed }).mixture,
  ),
}));

async function score(): Promise<number> {
  const scores = points.map(({ inputs, lambda }) =>
    intelligibilityOf(inputs, { strategy: 'sparse-nmf', lambda }),
  );
  return mean(await Promise.all(scores));
}

await search([{ tables: { SCALE_FIT }, score }], { factors: [1.25, 1.1], leastGain: LEAST_GAIN });
