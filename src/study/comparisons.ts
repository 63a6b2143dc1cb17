// Means by condition, and each condition against the baseline, with the listener as the unit.
import { holm, mean, sd, tInterval, tTest, type Interval } from '../stats/statistics.ts';
import { fromScale, type Scale } from './procedures/scale.ts';

export interface Estimate {
  /** The listeners that it rests on. */
  readonly n: number;
  readonly mean: number | undefined;
  readonly sd: number | undefined;
  readonly interval: Interval | undefined;
}

/** A condition minus the baseline, over the listeners who have both. */
export interface Comparison extends Estimate {
  readonly condition: string;
  readonly t: number | undefined;
  readonly p: number | undefined;
  readonly holmP: number | undefined;
}

export function present(values: readonly (number | undefined)[]): number[] {
  return values.filter((value) => value !== undefined);
}

/** The values are on the scale, and the estimate is back in the measure's unit. */
function estimateOf(values: readonly number[], scale: Scale): Estimate {
  const [n, interval] = [values.length, tInterval(values)];
  const back = (value: number): number => fromScale(scale, value);
  return {
    n,
    mean: n > 0 ? back(mean(values)) : undefined,
    sd: n > 1 ? back(sd(values)) : undefined,
    interval: interval && { low: back(interval.low), high: back(interval.high) },
  };
}

/** The statistics of a table of listeners by conditions, in which a cell may be missing. Its values are on `scale` already. */
export function compareConditions(
  table: readonly (readonly (number | undefined)[])[],
  names: readonly string[],
  baseline: string,
  scale?: Scale,
): { conditions: (Estimate & { condition: string })[]; comparisons: Comparison[] } {
  const base = names.indexOf(baseline);
  const conditions = names.map((condition, column) => ({
    condition,
    ...estimateOf(present(table.map((row) => row[column])), scale),
  }));
  const tests = names.flatMap((condition, column) => {
    if (column === base) return [];
    const pairs = table.map((row) => present([row[column], row[base]]));
    const differences = pairs.filter(({ length }) => length === 2).map(([a, b]) => a - b);
    const { t, p } = tTest(differences) ?? {};
    return { condition, ...estimateOf(differences, scale), t, p };
  });
  // A comparison that cannot be tested stays in the family: it was planned.
  const corrected = holm(tests.map(({ p }) => p ?? 1));
  const comparisons = tests.map((test, index) => ({
    ...test,
    holmP: test.p === undefined ? undefined : corrected[index],
  }));
  return { conditions, comparisons };
}
