// A sweep's rows as means over sentences, each beside ACE's, and the λ that scores best.
import { InputError } from '../../base/errors.ts';
import { groupBy } from '../../base/group-by.ts';
import type { Schedule } from '../../implant/schedule.ts';
import { MEASURE_NAMES, MEASURES, type MeasureName } from '../../measures/table.ts';
import { mean, tMargin } from '../../stats/statistics.ts';
import { LAMBDA_RANGE } from '../../strategies/sparse-nmf/settings.ts';
import type { SnrGain } from '../equivalent-snr.ts';
import type { SweepCondition } from './conditions.ts';
import { gainsOf, type TrialGain } from './gain.ts';
import type { SweepPlan } from './plan.ts';
import { trialKey, type Row } from './rows.ts';

/** A measure, or the equivalent SNR gain over ACE in dB. */
export type Quantity = MeasureName | 'gain';

/** The quantities that have a better direction, and so a best λ. */
export const CRITERIA: readonly Quantity[] = [
  ...MEASURE_NAMES.filter((name) => MEASURES[name].better),
  'gain',
];

export interface Estimate {
  readonly mean: number;
  /** ACE's mean over the same sentences. */
  readonly ace: number;
  /** Half the 95 % interval of the difference from ACE, paired by sentence. It needs two sentences. */
  readonly margin?: number | undefined;
  /** How many sentences the mean is over. One whose score is undefined is not among them. */
  readonly sentences: number;
}

/** One condition at one SNR, or a baseline in quiet. A quantity without a value is absent. */
export interface Cell extends Partial<Record<Quantity, Estimate>> {
  readonly condition: SweepCondition;
  readonly snrDb: number | null;
  /** How many sentences were rendered. Each estimate has its own count. */
  readonly sentences: number;
  /** In place of `gain`, where a score lies beyond the rising part of ACE's curve. */
  readonly gainBound?: Required<SnrGain> & Pick<Estimate, 'sentences'>;
}

/** The conditions that share a label: a curve over λ, or a single one. */
export interface Variant {
  readonly label: string;
  readonly isBaseline: boolean;
  readonly sweepsLambda: boolean;
  /** Whether some of the sweep is still unscored, so that its cells may rest on different sentences. */
  readonly isPartial: boolean;
  /** `[SNR][λ]`, in the plan's order. */
  readonly cells: readonly (readonly Cell[])[];
  /** Its baseline in quiet. */
  readonly quiet: Cell;
}

/** Any two conditions' rows at one SNR come from the same tasks, so they pair up by place. */
export function estimateOf(
  rows: readonly Row[],
  ace: readonly Row[],
  name: MeasureName,
): Estimate | undefined {
  const pairs = rows.flatMap(({ file, scores }, at) => {
    const [own, baseline] = [scores[name], ace[at].scores[name]];
    return typeof own === 'number' && typeof baseline === 'number' ? { file, own, baseline } : [];
  });
  if (pairs.length === 0) return undefined;
  const sentences = [...groupBy(pairs, ({ file }) => file).values()];
  const own = sentences.map((heard) => mean(heard.map((pair) => pair.own)));
  const baseline = sentences.map((heard) => mean(heard.map((pair) => pair.baseline)));
  return {
    mean: mean(own),
    ace: mean(baseline),
    margin: tMargin(own.map((value, at) => value - baseline[at])),
    sentences: sentences.length,
  };
}

function gainFields({ gainDb, bound, margin, sentences }: TrialGain): Partial<Cell> {
  return bound
    ? { gainBound: { gainDb, bound, sentences } }
    : { gain: { mean: gainDb, ace: 0, margin, sentences } };
}

/** Means over the sentences so far, in all the noises of `rows`. Gains are found per noise, then averaged. */
export function summarise(plan: SweepPlan, rows: readonly Row[], isPartial = false): Variant[] {
  const byTrial = groupBy(rows, trialKey);
  const gains = gainsOf(plan, rows);

  const cellOf = (place: number, snrDb: number | null): Cell => {
    const condition = plan.conditions[place];
    const key = trialKey({ condition: place, snrDb });
    const own = byTrial.get(key) ?? [];
    const ace = byTrial.get(trialKey({ condition: condition.baseline, snrDb })) ?? [];
    const gain = gains.get(key);
    return {
      condition,
      snrDb,
      sentences: new Set(own.map(({ file }) => file)).size,
      ...Object.fromEntries(MEASURE_NAMES.map((name) => [name, estimateOf(own, ace, name)])),
      ...(gain && gainFields(gain)),
    };
  };

  const variants = groupBy([...plan.conditions.keys()], (place) => plan.conditions[place].label);
  return [...variants].map(([label, places]) => {
    const { baseline, lambda } = plan.conditions[places[0]];
    return {
      label,
      isBaseline: baseline === places[0],
      sweepsLambda: typeof lambda === 'number',
      isPartial,
      cells: plan.snrsDb.map((snrDb) => places.map((place) => cellOf(place, snrDb))),
      quiet: cellOf(baseline, null),
    };
  });
}

/** The least and the most that a cell's gain can be. */
function gainRangeOf({ gain, gainBound }: Cell): [number, number] {
  if (gain) return [gain.mean, gain.mean];
  return [
    gainBound?.bound === 'at-least' ? gainBound.gainDb : -Infinity,
    gainBound?.bound === 'at-most' ? gainBound.gainDb : Infinity,
  ];
}

/**
 * The cell that scores best; of equals, the one with the least λ. By gain there is none where a
 * bound or a missing gain leaves room for another to be better.
 */
export function bestOf(cells: readonly Cell[], criterion: Quantity): Cell | undefined {
  if (criterion === 'gain') {
    return cells.find(
      (cell) =>
        (cell.gain ?? cell.gainBound) &&
        cells.every((other) => other === cell || gainRangeOf(other)[1] <= gainRangeOf(cell)[0]),
    );
  }
  const sign = MEASURES[criterion].better === 'lower' ? -1 : 1;
  return cells
    .filter((cell) => cell[criterion])
    .sort((a, b) => sign * (b[criterion]!.mean - a[criterion]!.mean))[0];
}

/** On which side of the swept range the optimum may lie, where the best λ is an end that λ can pass. */
export function openSideOf(
  curve: readonly Cell[],
  criterion: Quantity,
): 'above' | 'below' | undefined {
  const best = curve.length > 1 && bestOf(curve, criterion);
  if (!best) return undefined;
  const { lambda } = best.condition;
  if (best === curve[0] && lambda !== LAMBDA_RANGE.min) return 'below';
  return best === curve.at(-1) && lambda !== LAMBDA_RANGE.max ? 'above' : undefined;
}

/** The best λ at each SNR that has one, of a variant that sweeps λ. */
export function optimaOf({ cells }: Variant, criterion: Quantity): Schedule {
  return cells
    .flatMap((curve) => bestOf(curve, criterion) ?? [])
    .map(({ snrDb, condition }) => ({ snrDb: snrDb!, lambda: condition.lambda as number }));
}

/** `optimaOf`, which must not be empty. */
export function scheduleOf(variant: Variant, criterion: Quantity): Schedule {
  const points = optimaOf(variant, criterion);
  if (points.length > 0) return points;
  throw new InputError('This measure shows no best λ at any SNR. Choose another, such as STOI.');
}
