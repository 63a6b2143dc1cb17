// Fits the blind SNR estimate: `npx tsx scripts/fit/snr-estimate.ts REFERENCE_DATA`.
// It minimises the worst mean absolute error in dB, of three materials at three SNRs, on the
// condition that automatic λ is nearly off in quiet.
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { dbToGain, joined } from '../../src/dsp/levels.ts';
import { SENTENCES } from '../../src/formats/bundled/catalogue.ts';
import { PROCESSOR_RATE_HZ as RATE_HZ } from '../../src/implant/bands.ts';
import { lambdaAt, PAPER_SCHEDULE } from '../../src/implant/schedule.ts';
import { Masker } from '../../src/scene/masker.ts';
import { mix } from '../../src/scene/mix.ts';
import { atNominalLevel, speechOf } from '../../src/scene/speech.ts';
import { mean, median } from '../../src/stats/statistics.ts';
import { ESTIMATE_FIT, SnrEstimator } from '../../src/strategies/sparse-nmf/snr-estimator.ts';
import { babble, maskers, phrases } from './material.ts';
import { search } from './search.ts';

/** The sparse-NMF paper's. */
const SNRS_DB = [0, 5, 10];
const PHRASES_A_TALK = 4;
/** Chosen: the level of a real crowd rises and falls, by about this much and this slowly. */
const SWAY_DB = 3;
const SWAY_SAMPLES = 3 * RATE_HZ;
/** Chosen: a high norm over the cells stands for the worst one, and has no corners to stall on. */
const NORM = 8;
const HOP_SAMPLES = 512;
const SETTLING_SAMPLES = 4 * RATE_HZ;
/** Chosen: the mean λ allowed in quiet, and what each 0.01 more costs, as 1 dB of error does. */
const MOST_QUIET_LAMBDA = 0.015;
const PENALTY_DB = 100;

const talks = phrases.map((_, first) =>
  joined(
    Array.from(
      { length: PHRASES_A_TALK },
      (_phrase, step) => phrases[(first + step) % phrases.length].sentence.samples,
    ),
  ),
);
/** The bundled sentences have few pauses, which makes them the hard case at high SNRs. */
const briskTalk = joined(
  await Promise.all(
    SENTENCES.map(
      async ({ id }) =>
        atNominalLevel(speechOf(await loadBundledAudio(id), RATE_HZ, 'rms')).samples,
    ),
  ),
);
const swaying = new Masker(
  babble.samples.map(
    (sample, n) => sample * dbToGain(SWAY_DB * Math.sin((2 * Math.PI * n) / SWAY_SAMPLES)),
  ),
  RATE_HZ,
);
const materials = [
  talks.map((talk) => ({ talk, masker: swaying })),
  talks.map((talk, at) => ({ talk, masker: maskers[at] })),
  [{ talk: briskTalk, masker: new Masker(await loadBundledAudio('noise-babble'), RATE_HZ) }],
];
const cells = materials.flatMap((pairs) =>
  SNRS_DB.map((snrDb) => ({
    snrDb,
    mixtures: pairs.map(
      ({ talk, masker }, at) => mix(talk, masker, RATE_HZ, { snrDb, seed: at + 1 }).samples,
    ),
  })),
);

function estimatesDbOf(samples: Float32Array): number[] {
  const estimator = new SnrEstimator(HOP_SAMPLES);
  const estimatesDb = [];
  for (let end = HOP_SAMPLES; end <= samples.length; end += HOP_SAMPLES) {
    estimator.process({ samples, end });
    if (end > SETTLING_SAMPLES) estimatesDb.push(estimator.snrDb);
  }
  return estimatesDb;
}

function score(): Promise<number> {
  // The median, since no constants help in the few noises that fluctuate as speech does.
  const errorsDb = cells.map(({ snrDb, mixtures }) =>
    median(
      mixtures.map((samples) => mean(estimatesDbOf(samples).map((db) => Math.abs(db - snrDb)))),
    ),
  );
  const quietLambda = mean(
    estimatesDbOf(briskTalk).map((snrDb) => lambdaAt(PAPER_SCHEDULE, snrDb)),
  );
  const errorDb = mean(errorsDb.map((db) => db ** NORM)) ** (1 / NORM);
  return Promise.resolve(-errorDb - PENALTY_DB * Math.max(0, quietLambda - MOST_QUIET_LAMBDA));
}

await search([{ tables: { ESTIMATE_FIT }, score }], { factors: [1.25, 1.05], leastGain: 0.05 });
