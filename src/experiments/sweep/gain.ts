// The equivalent SNR gain of each trial of a sweep, with its interval over the sentences.
import { groupBy } from '../../base/group-by.ts';
import { interpolate } from '../../dsp/interpolate.ts';
import { mean, tMargin } from '../../stats/statistics.ts';
import { GAIN_MEASURES, meanGainOf, RisingCurve, type SnrGain } from '../equivalent-snr.ts';
import type { SweepPlan, Trial } from './plan.ts';
import { trialKey, type Row } from './rows.ts';

export interface TrialGain extends SnrGain {
  readonly sentences: number;
  /** Half the 95 % interval. A bound has none, and nor has a single sentence. */
  readonly margin: number | undefined;
}

/** A gain by one measure in one noise, and how far each sentence pulls it, in dB. */
type Part = (SnrGain & { readonly pullsDb: readonly number[] }) | undefined;

/** One part a trial. `scores` are `[trial][sentence]`. */
function partsOf(plan: SweepPlan, trials: readonly Trial[], scores: readonly number[][]): Part[] {
  const rising = [...trials.keys()].sort((a, b) => trials[a].snrDb! - trials[b].snrDb!);
  const curves = new Map(
    [...groupBy(rising, (at) => trials[at].condition)]
      .filter(([condition]) => plan.conditions[condition].baseline === condition)
      .map(([condition, places]) => {
        const snrsDb = places.map((at) => trials[at].snrDb!);
        const means = places.map((at) => mean(scores[at]));
        const bySentence = scores[0].map((_, sentence) => places.map((at) => scores[at][sentence]));
        return [condition, { snrsDb, bySentence, curve: new RisingCurve(snrsDb, means) }];
      }),
  );
  return trials.map(({ snrDb, condition }, at) => {
    const { snrsDb, bySentence, curve } = curves.get(plan.conditions[condition].baseline)!;
    const gain = curve.gainOf(snrDb!, mean(scores[at]));
    if (!gain) return undefined;
    // The delta method: a sentence's lead over ACE at the matching SNR, through the curve's slope there.
    const matchDb = snrDb! + gain.gainDb;
    const slope = curve.slopeAt(matchDb);
    const pullsDb = scores[at].map(
      (score, sentence) => (score - interpolate(snrsDb, bySentence[sentence], matchDb)) / slope,
    );
    return { ...gain, pullsDb };
  });
}

/** By `trialKey`, from the sentences that are scored at every point in all the noises of `rows`. */
export function gainsOf(plan: SweepPlan, rows: readonly Row[]): Map<string, TrialGain> {
  const trials = plan.tasks
    .filter(({ file, noise }) => file === plan.files[0] && noise === plan.noises[0])
    .flatMap((task) => task.trials);
  const inNoise = rows.filter(({ noise }) => noise !== null);
  const noiseCount = new Set(inNoise.map(({ noise }) => noise)).size;
  const whole = [...groupBy(inNoise, ({ file }) => file).values()].filter(
    (own) =>
      own.length === noiseCount * trials.length &&
      own.every(({ scores }) => GAIN_MEASURES.every((name) => scores[name] !== null)),
  );
  if (whole.length === 0) return new Map();

  const allParts = Array.from({ length: noiseCount }).flatMap((_, noise) =>
    GAIN_MEASURES.map((name) => {
      const scoresAt = (at: number): number[] =>
        whole.map((own) => own[noise * trials.length + at].scores[name]!);
      return partsOf(plan, trials, [...trials.keys()].map(scoresAt));
    }),
  );
  return new Map(
    trials.flatMap((trial, at) => {
      const parts = allParts.map((each) => each[at]);
      const gain = meanGainOf(parts);
      if (!gain) return [];
      const pullsDb = whole.map((_, sentence) =>
        mean(parts.map((part) => part!.pullsDb[sentence])),
      );
      const margin = gain.bound ? undefined : tMargin(pullsDb);
      return [[trialKey(trial), { ...gain, sentences: whole.length, margin }] as const];
    }),
  );
}
