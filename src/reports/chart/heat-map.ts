// chart.js lays out a heat map's axes and its colour bar's; the cells are painted here.
import type { Chart, ChartDataset, ChartOptions, Scale } from 'chart.js';
import { fixed } from '../../base/phrases.ts';
import { gainToDb } from '../../dsp/levels.ts';
import { colourOf } from '../colour-map.ts';
import type { Axis, HeatMap } from '../figure.ts';
import { scaleOptions } from './axes.ts';
import { FONT, type FigureTheme } from './style.ts';

const BAR = { gap: 10, width: 12 };
/** In a narrower figure, the colour bar goes on top, to leave the width to the map. */
const WIDE_PIXELS = 420;
/** The colour map is light enough for black text from here up. */
const LIGHT_SHARE = 0.48;

/** Gives axes with short labels one width, so that maps above one another line up. */
function afterFit(scale: Scale): void {
  if (!scale.isHorizontal()) scale.width = Math.max(scale.width, scale.id === 'y' ? 66 : 78);
}

/** Without a range or categories of its own, an axis counts its cells. */
function spanning(axis: Axis, cells: number): Axis {
  const { categories, min = 0, max = cells || 1 } = axis;
  return categories ? { label: axis.label, categories } : { ...axis, min, max };
}

export function heatMapChart(
  { x, y, scale, values, topDown }: HeatMap,
  theme: FigureTheme,
  width: number,
): { datasets: ChartDataset[]; options: ChartOptions } {
  return {
    datasets: [],
    options: {
      scales: {
        x: scaleOptions(spanning(x, values[0]?.length), theme),
        y: {
          ...scaleOptions(spanning(y, values.length), theme),
          reverse: topDown,
          afterFit,
        },
        // chart.js binds a scale to its axis once, so each place has its own name.
        [width < WIDE_PIXELS ? 'barAbove' : 'barBeside']: {
          ...scaleOptions(scale, theme),
          position: width < WIDE_PIXELS ? 'top' : 'right',
          afterFit,
          border: { display: false },
          // Unseen tick marks make the room that the bar is painted in.
          grid: { drawOnChartArea: false, tickWidth: 0, tickLength: BAR.gap + BAR.width },
        },
      },
      plugins: { legend: { display: false } },
    },
  };
}

function shareOf(value: number, { min, max, decibels }: HeatMap['scale']): number {
  return ((decibels ? gainToDb(value) : value) - min) / (max - min);
}

/** A stretch of cells that is painted as one: cells `first ≤ i < end`, between two pixel edges. */
interface Span {
  readonly first: number;
  readonly end: number;
  readonly from: number;
  readonly to: number;
}

/** Edges fall on whole pixels, so that no seams show. Cells that share a pixel form one span. */
function spansOf(cells: number, fromPixel: number, toPixel: number, ratio: number): Span[] {
  const count = Math.min(cells, Math.floor(Math.abs(toPixel - fromPixel)));
  const edge = (i: number): number =>
    Math.round((fromPixel + ((toPixel - fromPixel) * i) / count) * ratio) / ratio;
  return Array.from({ length: count }, (_, i) => ({
    first: Math.floor((i * cells) / count),
    end: Math.floor(((i + 1) * cells) / count),
    from: edge(i),
    to: edge(i + 1),
  }));
}

/** The largest, so that a brief pulse does not vanish from a long recording. */
function largestIn(values: HeatMap['values'], rows: Span, columns: Span): number {
  let largest = NaN;
  for (let row = rows.first; row < rows.end; row++) {
    const cells = values[row];
    for (let column = columns.first; column < columns.end; column++) {
      if (cells[column] > largest || Number.isNaN(largest)) largest = cells[column];
    }
  }
  return largest;
}

/** Paints a grid with one path a colour, and one rectangle a run of equal cells. A cell without a value stays blank. */
function paintGrid(
  { ctx }: Chart,
  rows: readonly Span[],
  columns: readonly Span[],
  shareAt: (row: Span, column: Span) => number,
): void {
  const paths = new Map<string, [number, number, number, number][]>();
  for (const row of rows) {
    const colours = columns
      .map((column) => shareAt(row, column))
      .map((share) => (Number.isNaN(share) ? 'transparent' : colourOf(share)));
    let from = columns[0]?.from;
    colours.forEach((colour, i) => {
      if (colour === colours[i + 1]) return;
      if (!paths.has(colour)) paths.set(colour, []);
      paths.get(colour)!.push([from, row.from, columns[i].to - from, row.to - row.from]);
      from = columns[i].to;
    });
  }
  paths.delete('transparent');
  for (const [colour, rectangles] of paths) {
    ctx.beginPath();
    for (const rectangle of rectangles) ctx.rect(...rectangle);
    ctx.fillStyle = colour;
    ctx.fill();
  }
}

function printValues({ ctx }: Chart, map: HeatMap, rows: Span[], columns: Span[]): void {
  Object.assign(ctx, { textAlign: 'center', textBaseline: 'middle' });
  for (const row of rows) {
    if (Math.abs(row.to - row.from) <= FONT.size) continue;
    for (const column of columns) {
      const value = map.values[row.first][column.first];
      const text = fixed(value, map.decimals);
      const fits = column.to - column.from > ctx.measureText(text).width + 2;
      if (!fits || !Number.isFinite(value)) continue;
      ctx.fillStyle = shareOf(value, map.scale) > LIGHT_SHARE ? '#000000' : '#ffffff';
      ctx.fillText(text, (column.from + column.to) / 2, (row.from + row.to) / 2);
    }
  }
}

export function drawHeatMap(chart: Chart, map: HeatMap): void {
  const { left, right, top, bottom } = chart.chartArea;
  const { values, scale, topDown } = map;
  const ratio = chart.currentDevicePixelRatio;
  const rows = spansOf(values.length, topDown ? top : bottom, topDown ? bottom : top, ratio);
  const columns = spansOf(values[0]?.length ?? 0, left, right, ratio);
  paintGrid(chart, rows, columns, (row, column) => shareOf(largestIn(values, row, column), scale));
  if (map.decimals !== undefined) printValues(chart, map, rows, columns);

  const steps = 128;
  const shareOfStep = ({ first }: Span): number => first / (steps - 1);
  if (chart.width < WIDE_PIXELS) {
    const bar = spansOf(1, top - BAR.gap, top - BAR.gap - BAR.width, ratio);
    paintGrid(chart, bar, spansOf(steps, left, right, ratio), (_, step) => shareOfStep(step));
  } else {
    const bar = spansOf(1, right + BAR.gap, right + BAR.gap + BAR.width, ratio);
    paintGrid(chart, spansOf(steps, bottom, top, ratio), bar, shareOfStep);
  }
}
