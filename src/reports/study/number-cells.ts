// Numbers as the tables of results show them.
import { fixed } from '../../base/phrases.ts';
import { clamp } from '../../dsp/levels.ts';
import type { MeasureWords } from '../../study/measure.ts';

export const MISSING = '–';
const SMALLEST_P = 0.001;

export function numberText(value: number | undefined, decimals = 2): string {
  return value === undefined ? MISSING : fixed(value, decimals);
}

/** Enough for three significant digits. */
export function decimalsFor(size: number): number {
  return size === 0 ? 0 : clamp(2 - Math.floor(Math.log10(Math.abs(size))), 0, 6);
}

/** A threshold may be in any unit, and so of any size. */
export function valueText(
  { measure, unit }: MeasureWords,
  value: number | undefined,
  decimals = 2,
): string {
  const isSized = measure === 'threshold' && unit !== 'dB' && value !== undefined;
  return numberText(value, isSized ? decimalsFor(value) : decimals);
}

export function pText(p: number | undefined): string {
  return p !== undefined && p < SMALLEST_P ? `< ${SMALLEST_P}` : numberText(p, 3);
}
