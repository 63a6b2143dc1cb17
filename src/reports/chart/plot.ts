// A plot as chart.js's data and options, and the parts that chart.js has no element for.
import type { Chart, ChartDataset, ChartOptions, LegendItem, PointStyle } from 'chart.js';
import type { Marker, Plot, Point, Series } from '../figure.ts';
import { scaleOptions, type ScaleOptions } from './axes.ts';
import { cssColour, FONT, markerOf, type FigureTheme } from './style.ts';

const POINT_STYLES: Record<Marker, PointStyle> = {
  circle: 'circle',
  ring: 'circle',
  square: 'rect',
  triangle: 'triangle',
  diamond: 'rectRot',
  cross: 'crossRot',
  none: 'line',
};
const DASH = [5, 4];
const BAND_OPACITY = 0.16;
const CAP_PIXELS = 4;
const EMPHASISED_RADIUS = 7;

function datasetOf(series: Series, index: number, theme: FigureTheme): ChartDataset {
  const colour = cssColour(series.colour ?? index, theme);
  const data = series.points.map(({ x, y }) => ({ x, y: y ?? Number.NaN }));
  const isFaint = series.colour === 'faint';
  // Lower orders are drawn later, on top.
  const order = series.kind === 'bar' ? 2 : isFaint ? 1 : 0;
  if (series.kind === 'bar') {
    return { type: 'bar', data, order, backgroundColor: colour, maxBarThickness: 56 };
  }
  const usual = markerOf(series, index);
  const radius = isFaint ? 2 : series.kind === 'line' ? 3 : 4;
  const each = <Value>(style: (marker: Marker, point: Point) => Value): Value[] =>
    series.points.map((point) => style(point.marker ?? usual, point));
  return {
    type: 'line',
    data,
    order,
    showLine: series.kind === 'line',
    // A point at the end of its axis, such as a rating of 100, shows whole.
    ...(series.kind === 'scatter' && { clip: EMPHASISED_RADIUS + 1 }),
    borderColor: colour,
    borderWidth: isFaint || series.thin ? 1 : 2,
    borderJoinStyle: 'round',
    borderDash: series.dashed ? DASH : [],
    // With this set, chart.js draws lines on the context, not into a Path2D, which SVG cannot read.
    segment: {},
    pointStyle: each((marker) => {
      const shape = marker === 'ring' ? usual : marker;
      return POINT_STYLES[shape === 'none' ? 'circle' : shape];
    }),
    pointRadius: each((marker, { emphasised }) =>
      emphasised ? EMPHASISED_RADIUS : marker === 'none' ? 0 : radius,
    ),
    pointBackgroundColor: each((marker) => (marker === 'ring' ? theme.ground : colour)),
    pointBorderColor: each((marker, { emphasised }) =>
      emphasised && marker !== 'ring' ? theme.ink : colour,
    ),
    pointBorderWidth: 1.5,
  };
}

function legendOf({ series }: Plot, theme: FigureTheme): LegendItem[] {
  return series.flatMap((each, index) => {
    if (!(each.inLegend ?? each.colour !== 'faint')) return [];
    const colour = cssColour(each.colour ?? index, theme);
    const marker = each.kind === 'bar' ? 'square' : markerOf(each, index);
    return {
      text: each.label,
      fontColor: theme.ink,
      pointStyle: POINT_STYLES[marker],
      fillStyle: marker === 'ring' ? theme.ground : colour,
      strokeStyle: colour,
      lineWidth: 2,
      lineDash: each.dashed && marker === 'none' ? [3, 2] : [],
    };
  });
}

/** An axis that also takes in the intervals and reference lines, which chart.js does not know of. */
function scaleFor(plot: Plot, axis: 'x' | 'y', theme: FigureTheme): ScaleOptions {
  const points = axis === 'y' ? plot.series.flatMap((series) => series.points) : [];
  const values = [
    ...points.flatMap(({ low, high }) => [low, high]),
    ...(plot.references ?? []).map((line) => (line.axis === axis ? line.value : null)),
  ]
    .filter((value): value is number => Number.isFinite(value))
    .sort((a, b) => a - b);
  return {
    ...scaleOptions(plot[axis], theme, { hasGrid: true, wrapsCategories: axis === 'x' }),
    // Keeps the outermost markers and error bars off the frame.
    grace: axis === 'y' ? '2%' : 0,
    suggestedMin: values.at(0),
    suggestedMax: values.at(-1),
  };
}

export function plotChart(
  plot: Plot,
  theme: FigureTheme,
): { datasets: ChartDataset[]; options: ChartOptions } {
  const legend = legendOf(plot, theme);
  return {
    datasets: plot.series.map((series, index) => datasetOf(series, index, theme)),
    options: {
      scales: { x: scaleFor(plot, 'x', theme), y: scaleFor(plot, 'y', theme) },
      plugins: {
        legend: {
          display: legend.length > 1,
          position: 'bottom',
          labels: { font: FONT, usePointStyle: true, boxHeight: 8, generateLabels: () => legend },
        },
      },
    },
  };
}

interface Interval {
  readonly x: number;
  readonly low: number;
  readonly high: number;
}

/** The series' intervals in pixels, as runs of neighbouring points. */
function intervalRuns(chart: Chart, series: Series, index: number): Interval[][] {
  const elements = chart.getDatasetMeta(index).data;
  const runs: Interval[][] = [[]];
  series.points.forEach(({ low, high }, point) => {
    if (Number.isFinite(low) && Number.isFinite(high)) {
      const [bottom, top] = [low!, high!].map((value) => chart.scales.y.getPixelForValue(value));
      runs.at(-1)!.push({ x: elements[point].x, low: bottom, high: top });
    } else if (runs.at(-1)!.length > 0) runs.push([]);
  });
  return runs;
}

/** Bands go under the data, and error bars over it. */
export function drawIntervals(
  chart: Chart,
  plot: Plot,
  theme: FigureTheme,
  kind: 'band' | 'bars',
): void {
  const { ctx } = chart;
  plot.series.forEach((series, index) => {
    if ((series.interval ?? (series.kind === 'line' ? 'band' : 'bars')) !== kind) return;
    const runs = intervalRuns(chart, series, index);
    const colour = series.kind === 'bar' ? theme.ink : cssColour(series.colour ?? index, theme);
    ctx.beginPath();
    if (kind === 'band') {
      for (const run of runs.filter(({ length }) => length > 1)) {
        ctx.moveTo(run[0].x, run[0].low);
        for (const { x, high } of run) ctx.lineTo(x, high);
        for (const { x, low } of run.toReversed()) ctx.lineTo(x, low);
      }
      Object.assign(ctx, { fillStyle: colour, globalAlpha: BAND_OPACITY }).fill();
      ctx.globalAlpha = 1;
      ctx.beginPath();
    }
    // A band of one point has no width, so it becomes a bar.
    for (const { x, low, high } of runs
      .filter((run) => kind === 'bars' || run.length === 1)
      .flat()) {
      ctx.moveTo(x, low);
      ctx.lineTo(x, high);
      for (const y of [low, high]) {
        ctx.moveTo(x - CAP_PIXELS, y);
        ctx.lineTo(x + CAP_PIXELS, y);
      }
    }
    Object.assign(ctx, { strokeStyle: colour, lineWidth: 1.5 }).stroke();
  });
}

export function drawReferences(chart: Chart, plot: Plot, theme: FigureTheme): void {
  const { ctx, chartArea: area, scales } = chart;
  const labels: { left: number; right: number; y: number }[] = [];
  ctx.setLineDash(DASH);
  Object.assign(ctx, { lineWidth: 1.25, textAlign: 'right', textBaseline: 'middle' });
  for (const { axis, value, label = '', colour = 'ink' } of plot.references ?? []) {
    const at = scales[axis].getPixelForValue(value);
    ctx.strokeStyle = cssColour(colour, theme);
    ctx.beginPath();
    ctx.moveTo(axis === 'x' ? at : area.left, axis === 'x' ? area.top : at);
    ctx.lineTo(axis === 'x' ? at : area.right, axis === 'x' ? area.bottom : at);
    ctx.stroke();

    const width = ctx.measureText(label).width + 14;
    let right = axis === 'y' ? area.right : at + width < area.right ? at + width : at;
    let y = axis === 'x' ? area.top + 9 : at - area.top < 16 ? at + 9 : at - 8;
    // A label that would cover an earlier one slides along its line.
    for (const other of labels) {
      if (Math.abs(other.y - y) >= FONT.size || right <= other.left || right - width >= other.right)
        continue;
      if (axis === 'y') right = other.left;
      else y = other.y + FONT.size + 2;
    }
    labels.push({ left: right - width, right, y });
    ctx.fillStyle = theme.ink;
    ctx.fillText(label, right - 5, y);
  }
  ctx.setLineDash([]);
}
