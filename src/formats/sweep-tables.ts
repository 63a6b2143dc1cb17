// A sweep's results as tidy tables.
import { GAIN_MEASURES } from '../experiments/equivalent-snr.ts';
import type { SweepCondition } from '../experiments/sweep/conditions.ts';
import type { SweepPlan } from '../experiments/sweep/plan.ts';
import type { Row } from '../experiments/sweep/rows.ts';
import type { Cell as SweepCell, Variant } from '../experiments/sweep/summary.ts';
import { MEASURE_NAMES, type MeasureName } from '../measures/table.ts';
import { writeCsv, type Cell } from './csv.ts';

/** More than any measure is accurate to. */
const DECIMALS = 6;

function rounded(value: number | null | undefined): Cell {
  return typeof value === 'number' ? Number(value.toFixed(DECIMALS)) : null;
}

/** The varied settings follow the fixed columns, so that those keep their places. */
function variedColumns({ vary }: SweepPlan): string[] {
  return Object.keys(vary).filter((name) => name !== 'strategy');
}

function conditionCells({ strategy, lambda, varied }: SweepCondition): Record<string, Cell> {
  // A number passed as text would be guarded as a formula if it were negative.
  const values = Object.entries(varied).map(([name, text]) => [
    name,
    String(Number(text)) === text ? Number(text) : text,
  ]);
  return { strategy, lambda, ...Object.fromEntries(values) };
}

function rowTable(plan: SweepPlan, rows: readonly Row[], measures: readonly MeasureName[]): string {
  const conditions = plan.conditions.map(conditionCells);
  return writeCsv(
    ['file', 'noise', 'snr_db', 'strategy', 'lambda', ...measures, ...variedColumns(plan)],
    rows.map(({ file, noise, snrDb, condition, scores }) => ({
      file,
      noise: noise ?? 'quiet',
      snr_db: snrDb,
      ...conditions[condition],
      ...Object.fromEntries(measures.map((name) => [name, rounded(scores[name])])),
    })),
  );
}

/** One row for each sentence, noise, SNR and condition, and for each sentence through ACE in quiet. */
export function rowsCsv(plan: SweepPlan, rows: readonly Row[]): string {
  const swept = rows.filter(({ kind }) => kind !== 'curve');
  return rowTable(plan, swept, MEASURE_NAMES);
}

/** ACE's scores at every SNR that the equivalent gain is read from. */
export function aceCurveCsv(plan: SweepPlan, rows: readonly Row[]): string {
  const curve = rows.filter(
    ({ kind, condition }) => kind !== 'quiet' && plan.conditions[condition].baseline === condition,
  );
  return rowTable(plan, curve, GAIN_MEASURES);
}

/** A bound has a measure's name of its own, so that no script takes it for a gain. */
function figuresOf(cell: SweepCell): Record<string, Cell>[] {
  const estimates = [...MEASURE_NAMES, 'gain' as const].flatMap((measure) => {
    const estimate = cell[measure];
    if (!estimate) return [];
    return {
      measure,
      sentences: estimate.sentences,
      mean: rounded(estimate.mean),
      difference: rounded(estimate.mean - estimate.ace),
      margin: rounded(estimate.margin),
    };
  });
  if (!cell.gainBound) return estimates;
  const { bound, gainDb, sentences } = cell.gainBound;
  const value = rounded(gainDb);
  return [
    ...estimates,
    { measure: `gain-${bound}`, sentences, mean: value, difference: value, margin: null },
  ];
}

/** The means that the figures show: one row for each condition, SNR and measure. */
export function summaryCsv(plan: SweepPlan, variants: readonly Variant[]): string {
  const cells = variants.flatMap((variant) => variant.cells.flat());
  // prettier-ignore
  const columns = ['snr_db', 'strategy', 'lambda', 'measure', 'sentences', 'mean', 'difference', 'margin'];
  return writeCsv(
    [...columns, ...variedColumns(plan)],
    cells.flatMap((cell) => {
      const shared = { snr_db: cell.snrDb, ...conditionCells(cell.condition) };
      return figuresOf(cell).map((figures) => ({ ...shared, ...figures }));
    }),
  );
}
