// Numbers and lists, as they stand in a sentence.
import { memoise } from './memoise.ts';

/** A number with no more decimals than it needs, and a true minus sign. */
export function plain(value: number, mostDecimals = 6): string {
  return String(Number(value.toFixed(mostDecimals))).replace('-', '−');
}

/** Making a formatter takes many times as long as using one. */
const formatterOf = memoise(
  16,
  (decimals: number) =>
    new Intl.NumberFormat('en', {
      minimumFractionDigits: decimals,
      maximumFractionDigits: decimals,
      signDisplay: 'negative',
    }),
);

/** A number with fixed decimals and a true minus sign. */
export function fixed(value: number, decimals = 0): string {
  return formatterOf(decimals).format(value).replace('-', '−');
}

/** Such as “3 to 8”, or one number where all are equal. */
export function rangeText(values: readonly number[]): string {
  const ends = new Set([Math.min(...values), Math.max(...values)]);
  return [...ends].map((value) => plain(value)).join(' to ');
}

/** Such as “1 file” or “1,000 files”. */
export function counted(count: number, noun: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Such as “a, b and c”. */
export function listed(items: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}

/** Chosen: more names than this would bury the sentence that they stand in. */
export const MOST_NAMED = 5;

/** The first few items, and then a count of the rest, such as “3 others”. */
export function firstFew(items: readonly string[]): string[] {
  const rest = items.length - MOST_NAMED;
  return rest > 0 ? [...items.slice(0, MOST_NAMED), counted(rest, 'other')] : [...items];
}

/** Such as “a, b, c, d, e and 3 others”. */
export function someOf(names: readonly string[]): string {
  return listed(firstFew(names));
}

/** A symbol such as λ stays as it is. */
export function capitalised(text: string): string {
  return text.replace(/^[a-z]/, (first) => first.toUpperCase());
}
