// Numbers as the tables of results show them.
import { fixed } from '../../base/number-text.ts';

export const MISSING = '–';
const SMALLEST_P = 0.001;

export function numberText(value: number | undefined, decimals = 2): string {
  return value === undefined ? MISSING : fixed(value, decimals);
}

export function pText(p: number | undefined): string {
  return p !== undefined && p < SMALLEST_P ? `< ${SMALLEST_P}` : numberText(p, 3);
}
