import { interpolate } from '../dsp/interpolate.ts';
import { mean } from '../stats/statistics.ts';

/** The measures that predict intelligibility. Equivalent SNR gain is their mean. */
export const GAIN_MEASURES = ['stoi', 'estoi', 'ncm'] as const;

/** Where ACE's curve is measured: −10 to 30 dB, in steps chosen fine enough for straight lines. */
export const ACE_CURVE_SNRS_DB: readonly number[] = Array.from(
  { length: 17 },
  (_, step) => -10 + 2.5 * step,
);

/** Chosen: where ACE's score rises by less than this in a dB, a change of 0.01 would read as over 5 dB. */
export const LEAST_SLOPE_PER_DB = 0.002;

/** Scores at one SNR, usually means over sentences. */
export type SnrPoint = Readonly<Record<'snrDb' | (typeof GAIN_MEASURES)[number], number>>;

export interface SnrGain {
  readonly gainDb: number;
  /** Present where a score lies beyond the rising part of ACE's curve, so that `gainDb` is only a bound. */
  readonly bound?: 'at-least' | 'at-most';
}

/** The part of ACE's curve that a gain can be read from: of its steep stretches, the one that rises most. */
export class RisingCurve {
  private readonly snrsDb: readonly number[];
  private readonly scores: readonly number[];

  /** `snrsDb` are in rising order. */
  constructor(snrsDb: readonly number[], scores: readonly number[]) {
    let [first, last] = [0, 0];
    for (let start = 0, at = 1; at < snrsDb.length; at++) {
      const slope = (scores[at] - scores[at - 1]) / (snrsDb[at] - snrsDb[at - 1]);
      if (!(slope >= LEAST_SLOPE_PER_DB)) start = at;
      if (scores[at] - scores[start] > scores[last] - scores[first]) [first, last] = [start, at];
    }
    const end = last > first ? last + 1 : first;
    this.snrsDb = snrsDb.slice(first, end);
    this.scores = scores.slice(first, end);
  }

  /** Undefined at an SNR where ACE's curve is flat or has ended. */
  gainOf(snrDb: number, score: number): SnrGain | undefined {
    const { snrsDb, scores } = this;
    if (!(snrDb >= snrsDb[0] && snrDb <= snrsDb.at(-1)!)) return undefined;
    const gainDb = interpolate(scores, snrsDb, score) - snrDb;
    if (score > scores.at(-1)!) return { gainDb, bound: 'at-least' };
    return score < scores[0] ? { gainDb, bound: 'at-most' } : { gainDb };
  }

  /** The rise in score for each dB. */
  slopeAt(snrDb: number): number {
    const { snrsDb, scores } = this;
    const above = snrsDb.findIndex((known, at) => at === snrsDb.length - 1 || known > snrDb) || 1;
    return (scores[above] - scores[above - 1]) / (snrsDb[above] - snrsDb[above - 1]);
  }
}

/** A mean with a bound in it is a bound. With bounds both ways, or a part missing, it is unknown. */
export function meanGainOf(parts: readonly (SnrGain | undefined)[]): SnrGain | undefined {
  const known = parts.filter((part) => part !== undefined);
  const [bound, opposite] = new Set(known.flatMap((part) => part.bound ?? []));
  if (known.length < parts.length || opposite) return undefined;
  return { gainDb: mean(known.map(({ gainDb }) => gainDb)), ...(bound && { bound }) };
}

/**
 * How much higher an SNR plain ACE needs to score as `point` does. Where ACE's curve is flat or
 * ends, the result is marked as a bound, or is undefined.
 */
export function equivalentSnrGain(
  aceCurve: readonly SnrPoint[],
  point: SnrPoint,
): SnrGain | undefined {
  const curve = aceCurve.toSorted((a, b) => a.snrDb - b.snrDb);
  const snrsDb = curve.map(({ snrDb }) => snrDb);
  return meanGainOf(
    GAIN_MEASURES.map((measure) => {
      const scores = curve.map((known) => known[measure]);
      return new RisingCurve(snrsDb, scores).gainOf(point.snrDb, point[measure]);
    }),
  );
}

/** `equivalentSnrGain` as a plain number, which is NaN where that gives a bound or nothing. */
export function equivalentSnrGainDb(aceCurve: readonly SnrPoint[], point: SnrPoint): number {
  const gain = equivalentSnrGain(aceCurve, point);
  return gain && !gain.bound ? gain.gainDb : Number.NaN;
}
