// The factors of a study, read from the `levels` that its conditions carry.
import { combinationsOf } from '../base/combinations.ts';
import type { StudyCondition } from './conditions.ts';

export interface Factor {
  readonly name: string;
  readonly levels: readonly string[];
}

/** Factors and levels come in the order in which the conditions first name them. */
export function factorsOf(conditions: readonly StudyCondition[]): Factor[] {
  const named = conditions.flatMap(({ levels = {} }) => Object.entries(levels));
  return [...new Set(named.map(([name]) => name))].map((name) => ({
    name,
    levels: [...new Set(named.flatMap(([each, level]) => (each === name ? level : [])))],
  }));
}

export function cellCountOf(factors: readonly { readonly levels: readonly unknown[] }[]): number {
  return factors.reduce((count, { levels }) => count * levels.length, 1);
}

export interface Grid {
  readonly factors: readonly Factor[];
  /** For each of the `combinationsOf` their levels, its place among the conditions. */
  readonly cells: readonly number[];
}

/** Undefined unless the conditions that have levels hold each combination once. A factor needs two levels. */
export function gridOf(
  conditions: readonly StudyCondition[],
  factors: readonly Factor[] = factorsOf(conditions).filter(({ levels }) => levels.length > 1),
): Grid | undefined {
  const crossedCount = conditions.filter(({ levels }) => levels).length;
  if (factors.length === 0 || cellCountOf(factors) !== crossedCount) return undefined;
  const cells = combinationsOf(factors.map(({ levels }) => levels)).map((wanted) =>
    conditions.findIndex(({ levels }) =>
      factors.every(({ name }, at) => levels?.[name] === wanted[at]),
    ),
  );
  return cells.includes(-1) ? undefined : { factors, cells };
}

/** A level that would not say by itself what it is of comes after its factor's name. */
export function levelInWords(factor: string, level: string): string {
  return /^([-−+.\d]|(on|off|auto|none)$)/.test(level) ? `${factor} ${level}` : level;
}

/** Its column in the tidy tables. */
export function factorColumnOf(name: string): string {
  return ['factor', ...(name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])].join('_');
}
