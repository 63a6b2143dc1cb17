// Levels that add, and levels that multiply.
import { mean } from '../../stats/statistics.ts';

/** Undefined is linear. */
export type Scale = 'linear' | 'log' | undefined;

/** On a log scale, in doublings. */
export function onScale(scale: Scale, level: number): number {
  return scale === 'log' ? Math.log2(level) : level;
}

export function fromScale(scale: Scale, place: number): number {
  return scale === 'log' ? 2 ** place : place;
}

/** The arithmetic or the geometric mean. */
export function meanOn(scale: Scale, levels: readonly number[]): number {
  return fromScale(scale, mean(levels.map((level) => onScale(scale, level))));
}
