// Which analysis of variance a measure gets, and on whom it rests.
import { repeatedMeasuresAnova, type EffectTest } from '../stats/anova.ts';
import type { StudyCondition } from './conditions.ts';
import { gridOf } from './factors.ts';

export interface AnovaEffect extends Partial<EffectTest> {
  /** Such as “Channels × Carrier”. */
  readonly effect: string;
  readonly df?: number;
  readonly errorDf?: number;
  /** Why it has no test. */
  readonly cause?: string;
}

export interface Anova {
  readonly factors: readonly string[];
  /** Those that are outside the factors, and so outside the analysis. */
  readonly otherConditions: readonly string[];
  /** The listeners with a value in every cell, on whom it rests, and how many others there are. */
  readonly n: number;
  readonly incomplete: number;
  readonly effects: readonly AnovaEffect[];
}

/**
 * Over the conditions' factors or, without any, over their list. Fewer than three cells need only a t test.
 * `table[listener][condition]` holds one value, or one for each level of the `inner` factor.
 */
export function anovaOf(
  conditions: readonly StudyCondition[],
  table: readonly (readonly (readonly (number | undefined)[])[])[],
  inner?: { readonly name: string; readonly count: number },
): Anova | undefined {
  const grid = gridOf(conditions);
  const cells = grid?.cells ?? [...conditions.keys()];
  if (cells.length * (inner?.count ?? 1) < 3) return undefined;
  const outer = grid?.factors.map(({ name, levels }) => ({ name, count: levels.length })) ?? [
    { name: 'Condition', count: cells.length },
  ];
  const factors = [...outer, ...(inner ? [inner] : [])].filter(({ count }) => count > 1);
  const rows = table
    .map((row) => cells.flatMap((cell) => row[cell]))
    .filter((row): row is number[] => !row.includes(undefined));
  const design = {
    factors: factors.map(({ name }) => name),
    otherConditions: conditions.flatMap(({ name }, at) => (cells.includes(at) ? [] : name)),
    n: rows.length,
    incomplete: table.length - rows.length,
  };
  if (rows.length < 2) {
    const cause = 'fewer than two listeners have a value in every cell';
    return { ...design, effects: design.factors.map((effect) => ({ effect, cause })) };
  }
  const counts = factors.map(({ count }) => count);
  const effects = repeatedMeasuresAnova(rows, counts).map(({ factors: own, test, ...dfs }) => ({
    effect: own.map((at) => design.factors[at]).join(' × '),
    ...(test ? { ...dfs, ...test } : { cause: 'it does not vary among listeners' }),
  }));
  return { ...design, effects };
}
