// The ways in which the Tune page can show a sweep.
import { chosenLambdaOf, entriesAt, settingCurvesOf } from '../experiments/sweep/setting-curves.ts';
import type { Cell, Quantity, Variant } from '../experiments/sweep/summary.ts';
import type { SweepResult } from '../experiments/sweep/sweep.ts';
import type { Plot } from './figure.ts';
import { comparisonFigure, curvesTitle, lambdaFigure, settingFigure } from './sweep-figures.ts';
import { meansTable, outcomeTable, settingTable, type SweepTable } from './sweep-text-tables.ts';

export interface SweepView {
  readonly title: string;
  /** What its lines and intervals are. */
  readonly guide: string;
  /** The cell behind each point that can be heard, as `[series][point]`. */
  readonly cells: readonly (readonly Cell[])[];
  /** Present where it shows curves over λ. */
  readonly variant?: Variant;
  figure(quantity: Quantity, isRelative: boolean): Plot;
  table(criterion: Quantity): SweepTable;
}

const INTERVAL = 'the 95\u00a0% interval of the difference from ACE.';

/** The first is the best start. */
export function viewsOf(result: SweepResult): SweepView[] {
  const { plan, variants } = result;
  const overLambda = variants
    .filter(({ sweepsLambda }) => sweepsLambda)
    .map((variant): SweepView => ({
      title: `${variant.label} against λ`,
      guide: `Dashed lines show ACE in the same noise. Large points mark the best λ, and are hollow where it is uncertain. Bands show ${INTERVAL}`,
      cells: variant.cells,
      variant,
      figure: (quantity, isRelative) => lambdaFigure(variant, quantity, isRelative),
      table: (criterion) => outcomeTable([variant], criterion),
    }));
  const overSettings = settingCurvesOf(result).map((curves): SweepView => ({
    title: curvesTitle(curves),
    guide: curves.isBaseline
      ? ''
      : `Dashed lines show ACE in the same noise. Error bars show ${INTERVAL}`,
    cells: curves.cells.slice(0, plan.snrsDb.length),
    figure: (quantity, isRelative) => settingFigure(curves, quantity, isRelative),
    table: () => settingTable(result, [curves]),
  }));
  const entries = entriesAt(variants, chosenLambdaOf(plan));
  const sideBySide: SweepView = {
    title: 'All conditions side by side',
    guide: `Error bars are ${INTERVAL}`,
    cells: entries.map(({ cells }) => cells),
    figure: (quantity, isRelative) => comparisonFigure(entries, plan.snrsDb, quantity, isRelative),
    table: (criterion) =>
      variants.every(({ isBaseline }) => isBaseline)
        ? meansTable(entries)
        : outcomeTable(variants, criterion),
  };
  // One λ makes no curve.
  return overLambda[0]?.cells[0].length > 1
    ? [...overLambda, ...overSettings, sideBySide]
    : [...overSettings, sideBySide, ...overLambda];
}
