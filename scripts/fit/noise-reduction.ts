// Fits snr-gain and dictionary-nmf: `npx tsx scripts/fit/noise-reduction.ts REFERENCE_DATA`.
// What they share is fitted for the mean of both, and each one's own constants for itself.
import { dbToGain, joined, scaled } from '../../src/dsp/levels.ts';
import { sweepSceneOf } from '../../src/experiments/sweep/sentence.ts';
import type { Scene } from '../../src/scene/scene.ts';
import {
  DICTIONARY_FIT,
  WITH_TRACKER_FIT,
  WITHOUT_TRACKER_FIT,
} from '../../src/strategies/dictionary-nmf/dictionary-nmf.ts';
import { SOLVER_FIT } from '../../src/strategies/dictionary-nmf/frame-fit.ts';
import { BASE_FIT } from '../../src/strategies/noise-reduction/base-thresholds.ts';
import { TRACKER_FIT } from '../../src/strategies/noise-reduction/noise-tracker.ts';
import { SNR_GAIN_FIT } from '../../src/strategies/snr-gain/snr-gain.ts';
import { intelligibilityOf, LEAST_GAIN, maskers, phrases } from './material.ts';
import { search } from './search.ts';

const afterStep =
  (stepDb: number) =>
  ({ mixture, spoken }: Scene): Float32Array =>
    joined([scaled(mixture.subarray(0, spoken.start), dbToGain(-stepDb)), mixture]);

/** Dealt to the phrases in turn, so that steady noise is not served at the cost of the rest. */
const SITUATIONS: readonly ((scene: Scene) => Float32Array)[] = [
  ({ mixture }) => mixture,
  ({ mixture, spoken }) => mixture.subarray(spoken.start),
  afterStep(10),
  ({ mixture }) => mixture,
  ({ speech }) => speech,
  afterStep(-10),
  ({ mixture }) => mixture,
];

const inputs = phrases.map(({ sentence, seed }, index) =>
  SITUATIONS[index % SITUATIONS.length](
    sweepSceneOf(sentence, { masker: maskers[index], snrDb: 5 * (index % 2), seed }),
  ),
);
const classic = (): Promise<number> => intelligibilityOf(inputs, { strategy: 'snr-gain' });
const dictionaries = (tracker = true): Promise<number> =>
  intelligibilityOf(inputs, { strategy: 'dictionary-nmf', tracker });

await search(
  [
    {
      tables: { TRACKER_FIT, BASE_FIT },
      score: async () => ((await classic()) + (await dictionaries())) / 2,
    },
    { tables: { SNR_GAIN_FIT }, score: classic },
    { tables: { DICTIONARY_FIT, WITH_TRACKER_FIT, SOLVER_FIT }, score: dictionaries },
    { tables: { WITHOUT_TRACKER_FIT }, score: () => dictionaries(false) },
  ],
  { factors: [1.25], leastGain: LEAST_GAIN, counts: ['iterations'] },
);
