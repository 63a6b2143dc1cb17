// A t interval knows nothing of the ends of a scale. Tables give it as it is, and figures stop at the ends.
import { plain } from '../../base/phrases.ts';
import type { Interval } from '../../stats/statistics.ts';
import type { MeasureWords } from '../../study/measure.ts';

type Range = MeasureWords['range'];
type Estimates = readonly { readonly interval?: Interval | undefined }[];

/** What the difference of two values can be. */
export function differenceRangeOf(range: Range): Range {
  return range && { min: range.min - range.max, max: range.max - range.min };
}

/** The ends that some interval passes. */
export function passedEnds(estimates: Estimates, range: Range): { min?: number; max?: number } {
  if (!range) return {};
  const intervals = estimates.flatMap(({ interval }) => interval ?? []);
  return {
    ...(intervals.some(({ low }) => low < range.min) && { min: range.min }),
    ...(intervals.some(({ high }) => high > range.max) && { max: range.max }),
  };
}

function passedText(estimates: Estimates, range: Range): string {
  const { min, max } = passedEnds(estimates, range);
  const sides = [
    min !== undefined && `below ${plain(min)}`,
    max !== undefined && `above ${plain(max)}`,
  ];
  return sides.filter(Boolean).join(' or ');
}

/** For a figure's caption. It is empty where every interval is within the scale. */
export function cutText(estimates: Estimates, range: Range): string {
  const passed = passedText(estimates, range);
  return (
    passed && `Bars that extend ${passed} are cut off there. The table gives the whole intervals.`
  );
}

/** For a table. */
export function intervalNotes(estimates: Estimates, range: Range): string[] {
  const passed = passedText(estimates, range);
  return [
    passed &&
      `Some intervals extend ${passed}, although no true value can. They are t intervals, shown as calculated. A t interval is only approximate with few listeners, or near an end of the scale.`,
    estimates.some(({ interval }) => interval && interval.low === interval.high) &&
      'An interval has no width where all listeners have the same value. That does not mean that the true value is known exactly.',
  ].filter((note): note is string => Boolean(note));
}
