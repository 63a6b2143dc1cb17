// A sweep's results as tidy tables.
import { settingFileIdsOf } from '../chain/settings/files.ts';
import { SETTING_NAMES } from '../chain/settings/table.ts';
import { GAIN_MEASURES } from '../experiments/equivalent-snr.ts';
import type { SweepCondition } from '../experiments/sweep/conditions.ts';
import type { SweepPlan } from '../experiments/sweep/plan.ts';
import type { Row } from '../experiments/sweep/rows.ts';
import { sceneVariablesOf } from '../experiments/sweep/scenes.ts';
import type { Cell as SweepCell, Variant } from '../experiments/sweep/summary.ts';
import { isOwnName } from '../implant/settings.ts';
import { MEASURE_NAMES, type MeasureName } from '../measures/table.ts';
import { LAYOUT_PARTS } from '../scene/layout-parts.ts';
import { bareNameOf } from '../strategies/own/strategy.ts';
import { strategyNamed } from '../strategies/table.ts';
import { writeCsv, type Cell } from './csv.ts';

/** More than any measure is accurate to. */
const DECIMALS = 6;
const ROW_COLUMNS = ['file', 'noise', 'snr_db', 'strategy', 'lambda'];
// prettier-ignore
const SUMMARY_COLUMNS = ['snr_db', 'strategy', 'lambda', 'measure', 'sentences', 'mean', 'difference', 'margin'];
const FILES_COLUMN = 'own_files';
const EAR_SNR_COLUMN = 'ear_snr_db';

function rounded(value: number | null | undefined): Cell {
  return typeof value === 'number' ? Number(value.toFixed(DECIMALS)) : null;
}

/** An own setting goes by its bare name, unless another column may have that. */
function columnOf(name: string): string {
  if (!isOwnName(name)) return name;
  const taken: string[] = [
    ...ROW_COLUMNS,
    ...SUMMARY_COLUMNS,
    ...MEASURE_NAMES,
    ...SETTING_NAMES,
    ...Object.keys(LAYOUT_PARTS),
    'scene',
    'ear',
    EAR_SNR_COLUMN,
    FILES_COLUMN,
  ];
  return taken.includes(bareNameOf(name)) ? name : bareNameOf(name);
}

/** The varied settings and any files of the user's follow the fixed columns, so that those keep their places. */
function variedColumns(plan: SweepPlan): string[] {
  const { vary, conditions } = plan;
  const varied = Object.keys(vary).filter((name) => name !== 'strategy');
  const hasFiles = conditions.some(({ settings }) => settingFileIdsOf(settings).length > 0);
  return [...varied.map(columnOf), ...sceneVariablesOf(plan), ...(hasFiles ? [FILES_COLUMN] : [])];
}

function conditionCells({
  strategy,
  lambda,
  varied,
  settings,
}: SweepCondition): Record<string, Cell> {
  // A number passed as text would be guarded as a formula if it were negative.
  const values = Object.entries(varied).map(([name, text]) => [
    columnOf(name),
    String(Number(text)) === text ? Number(text) : text,
  ]);
  return {
    strategy: strategyNamed(strategy).name,
    lambda,
    ...Object.fromEntries(values),
    [FILES_COLUMN]: settingFileIdsOf(settings).join('|'),
  };
}

function rowTable(plan: SweepPlan, rows: readonly Row[], measures: readonly MeasureName[]): string {
  const conditions = plan.conditions.map(conditionCells);
  return writeCsv(
    [...ROW_COLUMNS, ...measures, ...variedColumns(plan), ...(plan.scenes ? [EAR_SNR_COLUMN] : [])],
    rows.map(({ file, noise, snrDb, condition, scores, earSnrDb }) => ({
      file,
      noise: noise ?? 'quiet',
      snr_db: snrDb,
      [EAR_SNR_COLUMN]: rounded(earSnrDb),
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
  return writeCsv(
    [...SUMMARY_COLUMNS, ...variedColumns(plan)],
    cells.flatMap((cell) => {
      const shared = { snr_db: cell.snrDb, ...conditionCells(cell.condition) };
      return figuresOf(cell).map((figures) => ({ ...shared, ...figures }));
    }),
  );
}
