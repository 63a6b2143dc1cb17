// What listeners answered to each stimulus.
import { counted } from '../base/phrases.ts';
import { sum } from '../stats/statistics.ts';
import type { HeatMap } from './figure.ts';

export interface ResponseMatrix {
  readonly title: string;
  readonly stimuli: readonly string[];
  readonly responses: readonly string[];
  /** `[stimulus][response]`. */
  readonly counts: readonly (readonly number[])[];
}

/** Each cell is a percentage of its row. A stimulus that was never answered has no numbers. */
export function matrixFigure({ title, stimuli, responses, counts }: ResponseMatrix): HeatMap {
  return {
    kind: 'heat-map',
    title,
    caption: `Each cell is the percentage of a stimulus’s trials that got that response, from ${counted(sum(counts.flat()), 'trial')} in all.`,
    x: { label: 'Response', categories: responses },
    y: { label: 'Stimulus', categories: stimuli },
    values: counts.map((row) => row.map((count) => (100 * count) / sum(row))),
    scale: { label: 'Responses (%)', min: 0, max: 100 },
    topDown: true,
    decimals: 0,
  };
}
