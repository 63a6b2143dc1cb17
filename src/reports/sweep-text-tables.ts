// The tables of a sweep, for the report, the terminal and the Tune page alike.
import { groupBy } from '../base/group-by.ts';
import { capitalised, fixed } from '../base/phrases.ts';
import { GAIN_MEASURES } from '../experiments/equivalent-snr.ts';
import { sceneLabelOf, settingWords } from '../experiments/sweep/conditions.ts';
import { trialKey, type Row } from '../experiments/sweep/rows.ts';
import {
  chosenLambdaOf,
  entriesAt,
  settingCurvesOf,
  type Entry,
  type SettingCurves,
} from '../experiments/sweep/setting-curves.ts';
import {
  bestOf,
  estimateOf,
  openSideOf,
  type Cell,
  type Estimate,
  type Quantity,
  type Variant,
} from '../experiments/sweep/summary.ts';
import type { SweepResult } from '../experiments/sweep/sweep.ts';
import { MEASURE_NAMES, MEASURES, measureTitle, type MeasureName } from '../measures/table.ts';
import { mean } from '../stats/statistics.ts';
import { boundText, quantityLabel, settingTitle, signed, snrText } from './sweep-figures.ts';
import type { TextTable } from './text-table.ts';

export type SweepTable = Required<TextTable>;

const NONE = '–';
const GAIN_NOTE = `Where ACE’s curve is flat or ends, the gain is only a bound (≥, ≤) or cannot be read (${NONE}).`;

/** One sentence gives no interval. */
function intervalsText(cells: readonly Cell[]): string {
  return cells.some(({ sentences }) => sentences > 1) ? ' with 95 % intervals' : '';
}

/** Said only of a figure that leaves some of the cell's sentences out. */
function countText({ sentences }: Pick<Estimate, 'sentences'>, cell: Cell): string {
  return sentences < cell.sentences ? ` (n = ${sentences})` : '';
}

function differenceText({ mean, ace, margin }: Estimate, decimals: number): string {
  return (
    signed(mean - ace, decimals) + (margin === undefined ? '' : ` ± ${margin.toFixed(decimals)}`)
  );
}

function difference(cell: Cell | undefined, quantity: Quantity): string {
  if (quantity === 'gain' && cell?.gainBound)
    return boundText(cell.gainBound) + countText(cell.gainBound, cell);
  const estimate = cell?.[quantity];
  if (!estimate) return NONE;
  const decimals = quantity === 'gain' ? 1 : MEASURES[quantity].decimals;
  return differenceText(estimate, decimals) + countText(estimate, cell);
}

function meanText(cell: Cell, name: MeasureName): string {
  const estimate = cell[name];
  return estimate
    ? fixed(estimate.mean, MEASURES[name].decimals) + countText(estimate, cell)
    : NONE;
}

/** A best λ at an end of the range may not be the optimum, and says so by a ≥ or ≤. */
export function bestLambda(curve: readonly Cell[], criterion: Quantity): string {
  const best = curve.length === 1 ? curve[0] : bestOf(curve, criterion);
  const side = openSideOf(curve, criterion);
  return `${side ? { above: '≥ ', below: '≤ ' }[side] : ''}${best?.condition.lambda ?? NONE}`;
}

/** How each condition differs from ACE at each SNR, at its best λ. */
export function outcomeTable(variants: readonly Variant[], criterion: Quantity): SweepTable {
  const lines = variants
    .filter(({ isBaseline }) => !isBaseline)
    .flatMap(({ label, cells }) =>
      cells.map((curve) => ({
        label,
        curve,
        best: curve.length === 1 ? curve[0] : bestOf(curve, criterion),
      })),
    );
  const hasChoice = lines.some(({ curve }) => curve.length > 1);
  return {
    caption: `Differences from ACE${intervalsText(lines.flatMap(({ curve }) => curve))}${hasChoice ? `, at the best λ by ${quantityLabel(criterion)}` : ''}`,
    headings: [
      'Condition',
      'Input SNR',
      variants[0].isPartial ? 'Best λ so far' : 'Best λ',
      'STOI',
      'ESTOI',
      'NCM',
      'Equivalent gain (dB)',
    ],
    rows: lines.map(({ label, curve, best }) => [
      label,
      snrText(curve[0].snrDb),
      bestLambda(curve, criterion),
      ...[...GAIN_MEASURES, 'gain' as const].map((quantity) => difference(best, quantity)),
    ]),
    notes: lines.some(({ best }) => !best?.gain) ? [GAIN_NOTE] : [],
  };
}

export function meansTable(entries: readonly Entry[]): SweepTable {
  return {
    caption: 'Mean scores',
    headings: ['Condition', 'Input SNR', ...MEASURE_NAMES.map(measureTitle)],
    rows: entries.flatMap(({ label, cells }) =>
      cells.map((cell) => [
        label,
        snrText(cell.snrDb),
        ...MEASURE_NAMES.map((name) => meanText(cell, name)),
      ]),
    ),
    notes: [],
  };
}

/** It has no rows without a scene. */
export function earSnrTable({ plan, rows }: SweepResult): SweepTable {
  const ears = plan.varyScene?.ear ?? [];
  const heard = rows
    .filter(({ kind, earSnrDb }) => kind === 'grid' && typeof earSnrDb === 'number')
    .map((row) => ({ ...row, ...plan.conditions[row.condition] }));
  const groups = groupBy(heard, (row) => JSON.stringify([sceneLabelOf(row), row.snrDb]));
  return {
    caption: 'The mean SNR at each ear in dB, before processing',
    headings: ['Scene', 'Input SNR', ...ears.map((ear) => `${capitalised(ear)} ear`)],
    rows: [...groups.values()].map((own) => [
      sceneLabelOf(own[0]) || 'as given',
      snrText(own[0].snrDb),
      ...ears.map((ear) => {
        const values = own.filter((row) => row.ear === ear).map(({ earSnrDb }) => earSnrDb!);
        return values.length > 0 ? fixed(mean(values), 1) : NONE;
      }),
    ]),
    notes: [],
  };
}

/** The scores at each value of one setting, and how they differ from those at its first value. */
export function settingTable(
  { plan, rows }: SweepResult,
  all: readonly SettingCurves[],
): SweepTable {
  const [{ setting }] = all;
  const byTrial = groupBy(rows, trialKey);
  const rowsIn = ({ condition, snrDb }: Cell): readonly Row[] =>
    byTrial.get(trialKey({ condition: plan.conditions.indexOf(condition), snrDb })) ?? [];
  const changeText = (cell: Cell, first: Cell, name: MeasureName): string => {
    const change = cell === first ? undefined : estimateOf(rowsIn(cell), rowsIn(first), name);
    return change
      ? differenceText(change, MEASURES[name].decimals) + countText(change, cell)
      : NONE;
  };
  return {
    caption: `Mean scores against ${settingWords(setting)}, and their change from the first value${intervalsText(all[0].cells.flat())}`,
    headings: [
      'Condition',
      'Input SNR',
      settingTitle(setting),
      ...GAIN_MEASURES.flatMap((name) => [measureTitle(name), 'Change']),
    ],
    rows: all.flatMap(({ label, values, cells }) =>
      cells.flatMap((curve) =>
        curve.map((cell, at) => [
          label,
          snrText(cell.snrDb),
          values[at],
          ...GAIN_MEASURES.flatMap((name) => [
            meanText(cell, name),
            changeText(cell, curve[0], name),
          ]),
        ]),
      ),
    ),
    notes: [],
  };
}

/** What a sweep found: against ACE and against each varied setting, or else its plain means. */
export function mainTables(result: SweepResult, criterion: Quantity): SweepTable[] {
  const { plan, variants } = result;
  const bySetting = groupBy(settingCurvesOf(result), ({ setting }) => setting);
  const tables = [
    outcomeTable(variants, criterion),
    ...[...bySetting.values()].map((all) => settingTable(result, all)),
  ].filter(({ rows }) => rows.length > 0);
  const scores =
    tables.length > 0 ? tables : [meansTable(entriesAt(variants, chosenLambdaOf(plan)))];
  return plan.scenes ? [...scores, earSnrTable(result)] : scores;
}
