// From the trials' scores to the conic-affinity paper's Table 2, and to how affinity goes with improvement.
import { affinity, type Affinity } from '../../nmf/affinity.ts';
import { describeAnalysis } from '../../nmf/dictionary.ts';
import { DEFAULT_BETA } from '../../nmf/factorisation.ts';
import { selectDictionary } from '../../nmf/selection.ts';
import { DEFAULT_RESYNTHESIS } from '../../nmf/separator.ts';
import { defaultIterations } from '../../nmf/train.ts';
import { mean, spearman } from '../../stats/statistics.ts';
import type { EvaluationPlan, Trial } from './plan.ts';
import { EVALUATION_MEASURES, type EvaluationMeasure, type TrialResult } from './trial.ts';

/** A measure that no trial could give, such as PESQ where it is not installed, is absent. */
export type ByMeasure<Value> = Partial<Record<EvaluationMeasure, Value>>;

/** Mean improvements with the noise's own dictionary, and with the selected, best and worst of the others. */
export interface Outcomes {
  readonly oracle: number;
  readonly selected: number;
  readonly secondBest: number;
  readonly worst: number;
}

/** With a dictionary for each talker, `selected` is the one that was selected for most of them. */
export type EvaluationRow = {
  readonly noise: string;
  readonly selected: string;
} & ByMeasure<Outcomes>;

/** One noise enhanced with one dictionary, and the affinity of the noise's own dictionary to that one. */
export type EvaluationPair = { readonly noise: string; readonly dictionary: string } & Affinity &
  ByMeasure<number>;

/** Spearman's ρ between affinity and improvement, without the oracles. Null if either is constant. */
export type Correlations = Record<
  keyof Affinity,
  { readonly pooled: number | null; readonly withinNoise: number | null }
>;

export interface Overall extends Outcomes {
  /** How far `selected` lies on the way from `worst` (0) to `secondBest` (1). Null if those are equal. */
  readonly gapClosed: number | null;
  /** The same for a candidate picked at random. */
  readonly gapClosedByChance: number | null;
  readonly correlations: Correlations;
}

export interface Evaluation {
  readonly settings: {
    readonly atoms: number;
    readonly beta: number;
    readonly analysis: string;
    readonly resynthesis: string;
    readonly snrsDb: readonly number[];
    readonly speechDictionary: string;
    readonly sentences: readonly string[];
    readonly iterations: number;
    readonly seed: number;
  };
  /** How many of the sentences each measure could score. */
  readonly sentencesScored: ByMeasure<number>;
  readonly rows: readonly EvaluationRow[];
  readonly overall: ByMeasure<Overall>;
  readonly pairs: readonly EvaluationPair[];
}

function meanOfKnown(values: readonly (number | null | undefined)[]): number | undefined {
  const known = values.filter((value) => typeof value === 'number');
  return known.length > 0 ? mean(known) : undefined;
}

function byMeasure<Value>(
  valueOf: (measure: EvaluationMeasure) => Value | undefined,
): ByMeasure<Value> {
  const entries = EVALUATION_MEASURES.map((measure) => [measure, valueOf(measure)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function summariseNoise(
  { setup: { dictionaries }, trials }: EvaluationPlan,
  results: readonly TrialResult[],
  noise: number,
): { row: EvaluationRow; pairs: EvaluationPair[] } {
  const own = dictionaries[noise];
  const pool = dictionaries.toSpliced(noise, 1);
  const choiceFor = ({ speech }: Trial): number =>
    dictionaries.indexOf(pool[selectDictionary(own, pool, speech).index]);
  const runs = trials.flatMap((trial, index) =>
    trial.noise === noise
      ? results[index].map((scores) => ({ scores, choice: choiceFor(trial) }))
      : [],
  );
  const pairs = dictionaries.map((dictionary, index) => ({
    noise: own.name,
    dictionary: dictionary.name,
    ...affinity(own, dictionary),
    ...byMeasure((measure) => meanOfKnown(runs.map(({ scores }) => scores[index][measure]))),
  }));
  const votes = dictionaries.map(
    (_, index) => runs.filter(({ choice }) => choice === index).length,
  );
  const outcomes = byMeasure((measure) => {
    const oracle = pairs[noise][measure];
    const selected = meanOfKnown(runs.map(({ scores, choice }) => scores[choice][measure]));
    if (oracle === undefined || selected === undefined) return undefined;
    const others = pairs.toSpliced(noise, 1).flatMap((pair) => pair[measure] ?? []);
    return { oracle, selected, secondBest: Math.max(...others), worst: Math.min(...others) };
  });
  const selected = dictionaries[votes.indexOf(Math.max(...votes))].name;
  return { row: { noise: own.name, selected, ...outcomes }, pairs };
}

function overallOf(
  measure: EvaluationMeasure,
  rows: readonly EvaluationRow[],
  pairs: readonly EvaluationPair[],
): Overall | undefined {
  const outcomes = rows.flatMap((row) => row[measure] ?? []);
  if (outcomes.length === 0) return undefined;
  const meanOf = (key: keyof Outcomes): number => mean(outcomes.map((each) => each[key]));
  const [oracle, selected, secondBest, worst] = (
    ['oracle', 'selected', 'secondBest', 'worst'] as const
  ).map(meanOf);
  const gapClosedBy = (value: number): number | null =>
    secondBest > worst ? (value - worst) / (secondBest - worst) : null;

  const candidates = pairs.filter((pair) => pair.noise !== pair.dictionary && measure in pair);
  const improvementsOf = (some: readonly EvaluationPair[]): number[] =>
    some.map((pair) => pair[measure]!);
  const correlate = (key: keyof Affinity): Correlations[keyof Affinity] => {
    const over = (some: readonly EvaluationPair[]): number | undefined =>
      spearman(
        some.map((pair) => pair[key]),
        improvementsOf(some),
      );
    const within = rows.map(({ noise }) => over(candidates.filter((pair) => pair.noise === noise)));
    return { pooled: over(candidates) ?? null, withinNoise: meanOfKnown(within) ?? null };
  };
  return {
    oracle,
    selected,
    secondBest,
    worst,
    gapClosed: gapClosedBy(selected),
    gapClosedByChance: gapClosedBy(mean(improvementsOf(candidates))),
    correlations: { distance: correlate('distance'), cosine: correlate('cosine') },
  };
}

/** `results` are in the order of the plan's trials. */
export function summariseEvaluation(
  plan: EvaluationPlan,
  results: readonly TrialResult[],
): Evaluation {
  const { setup, trials, options } = plan;
  const noises = setup.dictionaries.map((_, noise) => summariseNoise(plan, results, noise));
  const rows = noises.map(({ row }) => row);
  const pairs = noises.flatMap((noise) => noise.pairs);
  const [{ atoms, analysis }] = setup.dictionaries;
  const settings = {
    atoms: atoms.length,
    beta: setup.beta ?? DEFAULT_BETA,
    analysis: describeAnalysis(analysis),
    resynthesis: setup.resynthesis ?? DEFAULT_RESYNTHESIS,
    snrsDb: setup.snrsDb,
    speechDictionary:
      options.speechDictionary === 'per-talker' ? 'per-talker' : trials[0].speech.name,
    sentences: [...new Set(trials.map(({ sentence }) => sentence))],
    iterations: options.iterations ?? defaultIterations(atoms.length),
    seed: options.seed ?? 1,
  };
  const sentencesScored = byMeasure((measure) => {
    const scored = trials.filter((_, at) =>
      results[at].flat().some((scores) => scores[measure] !== null),
    );
    return new Set(scored.map(({ sentence }) => sentence)).size || undefined;
  });
  return {
    settings,
    sentencesScored,
    rows,
    overall: byMeasure((measure) => overallOf(measure, rows, pairs)),
    pairs,
  };
}
