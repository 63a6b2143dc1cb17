import { Ticks, type ChartOptions } from 'chart.js';
import type { Axis } from '../figure.ts';
import { FONT, type FigureTheme } from './style.ts';

export type ScaleOptions = NonNullable<NonNullable<ChartOptions<'line'>['scales']>[string]>;

/** Lines of up to 16 characters, broken at spaces. */
const CATEGORY_LINES = /\S.{0,15}(?=\s|$)|\S+/g;
const MOST_NAMED_CATEGORIES = 16;
export const MOST_CATEGORY_LETTERS = 24;

/** Without its middle: long names often differ only at one end. */
function shortened(name: string): string {
  const letters = name.match(/\P{M}\p{M}*/gu) ?? [];
  if (letters.length <= MOST_CATEGORY_LETTERS) return name;
  const half = MOST_CATEGORY_LETTERS / 2;
  return `${letters.slice(0, half).join('')}…${letters.slice(1 - half).join('')}`;
}

/** Categories lie on a linear scale too, so that points can be set off from them by a fraction. */
export function scaleOptions(
  axis: Axis,
  theme: FigureTheme,
  { hasGrid = false, wrapsCategories = false } = {},
): ScaleOptions {
  const { label, categories, logarithmic } = axis;
  const formatNumber = Ticks.formatters[logarithmic ? 'logarithmic' : 'numeric'];
  // Categories that only count need not all be named, and stay upright.
  const hasNames = categories?.some((name, index) => name !== String(index + 1));
  return {
    type: (logarithmic ? 'logarithmic' : 'linear') as 'linear',
    min: axis.min ?? (categories && -0.5),
    max: axis.max ?? (categories && categories.length - 0.5),
    offset: false,
    title: { display: label !== '', text: label, color: theme.ink, font: FONT },
    border: { color: theme.faint },
    grid: {
      color: theme.grid,
      tickColor: theme.faint,
      tickLength: 5,
      offset: false,
      drawOnChartArea: hasGrid && !categories,
    },
    afterBuildTicks(scale) {
      if (categories) scale.ticks = categories.map((_, value) => ({ value }));
    },
    ticks: {
      color: theme.ink,
      font: FONT,
      includeBounds: false,
      // Much of the world reads the comma in 1,500 as a decimal point.
      format: { useGrouping: false },
      maxRotation: hasNames ? 90 : 0,
      // A few names turn on their side to fit, and none is left out.
      autoSkip: !hasNames || categories!.length > MOST_NAMED_CATEGORIES,
      autoSkipPadding: hasNames ? 1 : categories ? 5 : 14,
      callback(value, index, ticks) {
        if (!categories) return formatNumber.call(this, +value, index, ticks).replace('-', '−');
        const name = categories[+value];
        return wrapsCategories ? (name.match(CATEGORY_LINES) ?? '') : shortened(name);
      },
    },
  };
}
