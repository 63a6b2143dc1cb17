// The figures of a sweep, for the report and the Tune page alike.
import { plain } from '../base/phrases.ts';
import { GAIN_MEASURES } from '../experiments/equivalent-snr.ts';
import { settingWords, unitOf, variableLabel } from '../experiments/sweep/conditions.ts';
import { WAVEFORM_MEASURES } from '../experiments/sweep/rows.ts';
import { numberOf, type Entry, type SettingCurves } from '../experiments/sweep/setting-curves.ts';
import {
  bestOf,
  CRITERIA,
  openSideOf,
  type Cell,
  type Quantity,
  type Variant,
} from '../experiments/sweep/summary.ts';
import { MEASURES, measureTitle } from '../measures/table.ts';
import type { Plot, Point, ReferenceLine, Series } from './figure.ts';

/** In the order of the sparse-NMF paper's Figures 2 and 3, with what it lacks last. */
// prettier-ignore
export const QUANTITIES: readonly Quantity[] = ['kurtosis', 'sdr', 'ncm', 'stoi', 'segSnr', 'snr', 'estoi', 'wss', 'gain'];

export function quantityLabel(quantity: Quantity): string {
  return quantity === 'gain' ? 'Equivalent SNR gain' : MEASURES[quantity].label;
}

function captionOf(quantity: Quantity): string {
  if (quantity === 'gain')
    return 'The gain is the increase in SNR that ACE needs to reach the same STOI, ESTOI and NCM. No point is drawn where ACE’s curve is flat or ends.';
  const reference = WAVEFORM_MEASURES.includes(quantity)
    ? ' The reference is ACE in quiet with the same settings.'
    : '';
  return MEASURES[quantity].summary + reference;
}

function axisLabel(quantity: Quantity, isRelative: boolean): string {
  if (quantity === 'gain') return 'Gain over ACE (dB)';
  return isRelative ? `${measureTitle(quantity)} − ACE’s` : measureTitle(quantity);
}

export function decibels(db: number): string {
  return `${plain(db)} dB`;
}

export function snrText(snrDb: number | null): string {
  return snrDb === null ? 'Quiet' : decibels(snrDb);
}

/** Such as “Basal shift (mm)”. */
export function settingTitle(name: string): string {
  const unit = unitOf(name);
  return variableLabel(name) + (unit ? ` (${unit})` : '');
}

/** A difference, with its sign. */
export function signed(value: number, decimals: number): string {
  const size = Math.abs(value).toFixed(decimals);
  return Number(size) === 0 ? size : (value < 0 ? '−' : '+') + size;
}

/** Such as “≥ +2.5”. */
export function boundText({ bound, gainDb }: NonNullable<Cell['gainBound']>): string {
  return `${bound === 'at-least' ? '≥' : '≤'} ${signed(gainDb, 1)}`;
}

/** A bound is not drawn, since it would pass for a value. */
function pointOf(x: number, cell: Cell, quantity: Quantity, isRelative: boolean): Point {
  const estimate = cell[quantity];
  const bound = quantity === 'gain' && cell.gainBound;
  if (!estimate) return { x, y: null, ...(bound && { note: `${boundText(bound)} dB` }) };
  const y = isRelative ? estimate.mean - estimate.ace : estimate.mean;
  return estimate.margin ? { x, y, low: y - estimate.margin, high: y + estimate.margin } : { x, y };
}

function quietLine({ quiet }: Variant, quantity: Quantity): ReferenceLine[] {
  const estimate = quiet[quantity];
  if (!estimate) return [];
  return [{ axis: 'y', value: estimate.mean, label: 'ACE in quiet', colour: 'ink' }];
}

const ACE_LINE: ReferenceLine = { axis: 'y', value: 0, label: 'ACE', colour: 'ink' };

/** Chosen: below this, t is over 3, and an interval can be many times as wide as all the means. */
const LEAST_SENTENCES_FOR_AXIS = 5;

/**
 * Adds a quantity's title, caption and axis. The intervals of a few sentences may widen the axis by
 * half the span of the means each way, and none takes it past what the measure can be.
 */
function plotOf(
  parts: Pick<Plot, 'x' | 'series' | 'references'>,
  cells: readonly Cell[],
  quantity: Quantity,
  isRelative: boolean,
): Plot {
  const points = parts.series.flatMap((series) => series.points);
  const means = [
    ...points.flatMap(({ y }) => y ?? []),
    ...(parts.references ?? []).map(({ value }) => value),
    ...(parts.series.some(({ kind }) => kind === 'bar') ? [0] : []),
  ];
  const [least, most] = [Math.min(...means), Math.max(...means)];
  const isFew = cells.some(
    (cell) => cell[quantity]?.margin && cell[quantity].sentences < LEAST_SENTENCES_FOR_AXIS,
  );
  const reach = (isFew && (most - least) / 2) || Infinity;
  const isIndex = !isRelative && GAIN_MEASURES.some((name) => name === quantity);
  const min = Math.max(least - reach, isIndex ? Math.min(0, least) : -Infinity);
  const max = Math.min(most + reach, isIndex ? 1 : Infinity);
  const cuts = {
    ...(points.some(({ low }) => (low ?? min) < min) && { min }),
    ...(points.some(({ high }) => (high ?? max) > max) && { max }),
  };
  const remark =
    Object.keys(cuts).length > 0 ? ' Some intervals extend beyond the ends of the axis.' : '';
  return {
    kind: 'plot',
    title: quantityLabel(quantity),
    caption: captionOf(quantity) + remark,
    y: { label: axisLabel(quantity, isRelative), ...cuts },
    ...parts,
  };
}

/** A best λ that may not be the optimum is hollow. */
function bestMark(variant: Variant, curve: readonly Cell[], quantity: Quantity): Partial<Point> {
  const doubt = variant.isPartial
    ? 'best so far'
    : openSideOf(curve, quantity) && 'best, at the end of the range';
  return { emphasised: true, note: doubt ?? 'best', ...(doubt && { marker: 'ring' }) };
}

/** One curve an SNR, with the best λ marked. Series and points are in the order of `variant.cells`. */
export function lambdaFigure(variant: Variant, quantity: Quantity, isRelative = false): Plot {
  const series = variant.cells.map((curve): Series => {
    const best = curve.length > 1 && CRITERIA.includes(quantity) && bestOf(curve, quantity);
    return {
      kind: 'line',
      label: decibels(curve[0].snrDb!),
      points: curve.map((cell) => ({
        ...pointOf(cell.condition.lambda as number, cell, quantity, isRelative),
        ...(cell === best && cell[quantity] && bestMark(variant, curve, quantity)),
      })),
    };
  });
  const aceLines = variant.cells.flatMap((curve, colour): ReferenceLine[] => {
    const estimate = curve[0][quantity];
    return estimate ? [{ axis: 'y', value: estimate.ace, colour }] : [];
  });
  const references =
    isRelative || quantity === 'gain' ? [ACE_LINE] : [...aceLines, ...quietLine(variant, quantity)];
  const parts = { x: { label: 'Sparsity λ' }, series, references };
  return plotOf(parts, variant.cells.flat(), quantity, isRelative);
}

/** Such as “ACE against channels”. */
export function curvesTitle({ label, setting }: SettingCurves): string {
  return `${label} against ${settingWords(setting)}`;
}

/** One curve an SNR, in the order of `curves.cells`, and then ACE's for each, dashed. */
export function settingFigure(curves: SettingCurves, quantity: Quantity, isRelative = false): Plot {
  const { setting, values, cells, isBaseline } = curves;
  const numbers = cells[0].map(({ condition }) => numberOf(condition, setting));
  const isNumeric = setting !== 'seed' && numbers.every((value) => typeof value === 'number');
  const xOf = (at: number): number => (isNumeric ? numbers[at] : at);
  const isDifference = isRelative || quantity === 'gain';
  const own = cells.map((curve): Series => ({
    kind: 'line',
    label: snrText(curve[0].snrDb),
    interval: 'bars',
    points: curve.map((cell, at) => pointOf(xOf(at), cell, quantity, isRelative)),
  }));
  const ace = cells.map((curve, colour): Series => ({
    kind: 'line',
    label: `ACE at ${snrText(curve[0].snrDb)}`,
    points: curve.map((cell, at) => ({ x: xOf(at), y: cell[quantity]?.ace ?? null })),
    colour,
    marker: 'none',
    dashed: true,
    thin: true,
    inLegend: false,
  }));
  const parts = {
    x: { label: settingTitle(setting), ...(!isNumeric && { categories: values }) },
    series: isBaseline || isDifference ? own : [...own, ...ace],
    references: isDifference ? [ACE_LINE] : [],
  };
  return plotOf(parts, cells.flat(), quantity, isRelative);
}

/** Bars side by side at each SNR. Series and points are in the order of `entries` and their cells. */
export function comparisonFigure(
  entries: readonly Entry[],
  snrsDb: readonly number[],
  quantity: Quantity,
  isRelative = false,
): Plot {
  const series = entries.map(({ label, cells }): Series => ({
    kind: 'bar',
    label,
    points: cells.map((cell, at) => pointOf(at, cell, quantity, isRelative)),
  }));
  const x = { label: 'Input SNR', categories: snrsDb.map(decibels) };
  return plotOf(
    { x, series },
    entries.flatMap(({ cells }) => cells),
    quantity,
    isRelative,
  );
}
