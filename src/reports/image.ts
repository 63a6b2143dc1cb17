// Figures as files: always in the light theme, with their titles, and several one above another.
import { MOST_CATEGORY_LETTERS } from './chart/axes.ts';
import { FigureChart, type Surface } from './chart/figure-chart.ts';
import { LIGHT_THEME } from './chart/style.ts';
import type { Axis, Figure } from './figure.ts';

/** Of each figure, in CSS pixels. */
export interface ImageSize {
  readonly width?: number;
  readonly height?: number;
}

/** In a matrix: the titles and the colour bar, a cell with three digits, and a letter of a name. */
const ROOM = { around: { width: 150, height: 110 }, cell: { width: 24, height: 17 }, letter: 7 };

function roomForNames({ categories = [] }: Axis): number {
  const letters = Math.max(0, ...categories.map(({ length }) => length));
  return ROOM.letter * Math.min(letters, MOST_CATEGORY_LETTERS);
}

/** A matrix needs room for every name and value. Other figures fit any size. */
export function leastSizeOf(figure: Figure): Required<ImageSize> {
  if (figure.kind === 'plot' || figure.decimals === undefined) return { width: 0, height: 0 };
  const { x, y, values } = figure;
  return {
    width: ROOM.around.width + roomForNames(y) + ROOM.cell.width * (values[0]?.length ?? 0),
    height: ROOM.around.height + roomForNames(x) + ROOM.cell.height * values.length,
  };
}

export function sizeOf(
  figures: readonly Figure[],
  { width = 640, height = 400 }: ImageSize,
): Required<ImageSize> {
  const least = figures.map(leastSizeOf);
  return {
    width: Math.max(width, ...least.map((size) => size.width)),
    height: Math.max(height, ...least.map((size) => size.height)),
  };
}

/** Draws a figure, and lets `take` have the surface before the chart's end clears it. */
export function drawOnce<Taken>(
  surface: Surface,
  figure: Figure,
  size: Required<ImageSize>,
  pixelRatio: number,
  take: () => Taken,
): Taken {
  const chart = new FigureChart(surface);
  try {
    chart.show(figure, { ...size, theme: LIGHT_THEME, pixelRatio, hasTitle: true });
    return take();
  } finally {
    chart.destroy();
  }
}

/** 288 dots an inch, at the size that a browser shows. */
const PRINT_RATIO = 3;

/** The figures on one canvas, made by the platform's `createCanvas`, for it to encode. */
export function figuresOnCanvas<Canvas extends Surface>(
  figures: readonly Figure[],
  size: ImageSize,
  createCanvas: (width: number, height: number) => Canvas,
): Canvas {
  const { width, height } = sizeOf(figures, size);
  const sheet = createCanvas(PRINT_RATIO * width, PRINT_RATIO * height * figures.length);
  const context = sheet.getContext('2d') as {
    drawImage(image: Canvas, x: number, y: number): void;
  };
  figures.forEach((figure, index) => {
    const panel = createCanvas(width, height);
    drawOnce(panel, figure, { width, height }, PRINT_RATIO, () =>
      context.drawImage(panel, 0, PRINT_RATIO * height * index),
    );
  });
  return sheet;
}
