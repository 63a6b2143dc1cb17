import { createCanvas, loadImage } from '@napi-rs/canvas';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { figureFileBytes } from '../../src/cli/figure-file.ts';
import { FigureChart } from '../../src/reports/chart/figure-chart.ts';
import { LIGHT_THEME } from '../../src/reports/chart/style.ts';
import { SvgCanvas } from '../../src/reports/chart/svg-canvas.ts';
import { colourOf, paintPixel } from '../../src/reports/colour-map.ts';
import { figureBlock, html, reportPage, table } from '../../src/reports/html.ts';
import { figureToSvg } from '../../src/reports/svg.ts';

const SIZE = { width: 400, height: 300 };
const axis = (label) => ({ label, min: 0, max: 10 });
const plot = (series, more = {}) => ({
  kind: 'plot',
  title: 'T',
  x: axis('X'),
  y: axis('Y'),
  series,
  ...more,
});
const heatMap = (values, more = {}) => ({
  kind: 'heat-map',
  title: 'T',
  x: { label: 'X' },
  y: { label: 'Y' },
  scale: { label: 'Z', min: 0, max: 1 },
  values,
  ...more,
});

function chartOf(figure) {
  const chart = new FigureChart(new SvgCanvas(1, 1));
  chart.show(figure, { ...SIZE, theme: LIGHT_THEME, pixelRatio: 1, hasTitle: true });
  return chart;
}

/** The colours of a figure's SVG, as an independent renderer draws it, at shares of the axes. */
async function svgColours(figure, places) {
  const context = createCanvas(SIZE.width, SIZE.height).getContext('2d');
  context.drawImage(await loadImage(Buffer.from(figureToSvg(figure, SIZE))), 0, 0);
  const { left, bottom, width, height } = chartOf(figure).area;
  return places.map(([across, up]) => {
    const { data } = context.getImageData(left + across * width, bottom - up * height, 1, 1);
    return `#${Buffer.from(data.subarray(0, 3)).toString('hex')}`;
  });
}

test('the colour map is viridis, and clamps', () => {
  expect([-1, Number.NaN, 0, 1, 2].map(colourOf)).toEqual([
    '#440154',
    '#440154',
    '#440154',
    '#fde725',
    '#fde725',
  ]);
  const rgba = new Uint8ClampedArray(8);
  paintPixel(rgba, 1, 1);
  expect([...rgba]).toEqual([0, 0, 0, 0, 0xfd, 0xe7, 0x25, 255]);
});

describe('an SVG figure', () => {
  test('has markers, bars and bands where their values are', async () => {
    const band = [1, 4].map((x) => ({ x, y: 8, low: 6, high: 9 }));
    const figure = plot([
      { kind: 'scatter', label: 'a', points: [{ x: 3, y: 3 }] },
      { kind: 'bar', label: 'b', points: [{ x: 7, y: 5 }] },
      { kind: 'line', label: 'c', points: band },
    ]);
    const places = [
      [0.3, 0.3],
      [0.7, 0.45],
      [0.7, 0.55],
      [0.25, 0.65],
      [0.25, 0.55],
    ];
    const [marker, bar, aboveBar, inBand, belowBand] = await svgColours(figure, places);
    expect([marker, bar, aboveBar, belowBand]).toEqual([
      '#0072b2',
      '#d55e00',
      '#ffffff',
      '#ffffff',
    ]);
    expect(inBand).toMatch(/^#d.e[ef]e.$/);
  });

  test('has a hollow point in the colour and shape of its curve', () => {
    const svgOf = (more) =>
      figureToSvg(
        plot([
          {
            kind: 'line',
            label: 'a',
            colour: 2,
            points: [{ x: 5, y: 5, emphasised: true, ...more }],
          },
        ]),
        SIZE,
      );
    const pathsOf = (svg) => svg.match(/ d="[^"]*"/g);
    const hollow = svgOf({ marker: 'ring' });
    expect(pathsOf(hollow)).toEqual(pathsOf(svgOf({ marker: 'triangle' })));
    expect(hollow).not.toContain('fill="#009e73"');
    expect(hollow).not.toContain(`stroke="${LIGHT_THEME.ink}"`);
  });

  test('leaves out some numbers of a matrix’s columns where all would not fit', () => {
    const categories = Array.from({ length: 12 }, (_, index) => String(index + 1));
    const figure = heatMap([categories.map(() => 0)], {
      x: { label: 'X', categories },
      y: { label: 'Y', categories: ['a'] },
    });
    const countAt = (width) =>
      figureToSvg(figure, { width, height: 300 }).match(/>([2-9]|1[0-2])</g)!.length;
    expect(countAt(200)).toBeLessThan(7);
    expect(countAt(600)).toBe(11);
  });

  test('has a heat map’s first row at the bottom, or at the top for a matrix', async () => {
    const values = [
      [1, 0],
      [0, 0],
    ];
    const corners = [
      [0.25, 0.25],
      [0.25, 0.75],
      [0.75, 0.25],
    ];
    expect(await svgColours(heatMap(values), corners)).toEqual(['#fde725', '#440154', '#440154']);
    expect(await svgColours(heatMap(values, { topDown: true }), corners)).toEqual([
      '#440154',
      '#fde725',
      '#440154',
    ]);
  });

  test('keeps one bright cell in a million, and stays small', () => {
    const row = new Float32Array(1e6);
    const dark = figureToSvg(heatMap([row]));
    row[654_321] = 1;
    const bright = figureToSvg(heatMap([row]));
    expect(bright).not.toBe(dark);
    expect(bright.length).toBeLessThan(30_000);
  });

  test('widens its axis for intervals and reference lines', () => {
    const series = [{ kind: 'scatter', label: 'a', points: [{ x: 1, y: 1, low: -300, high: 2 }] }];
    const svg = figureToSvg(
      plot(series, { y: { label: 'Y' }, references: [{ axis: 'y', value: 500 }] }),
    );
    expect(svg).toContain('>−300</text>');
    expect(svg).toContain('>500</text>');
  });

  test('never holds NaN, whatever is missing', () => {
    const value = fc.oneof(fc.integer({ min: -5, max: 5 }), fc.constantFrom(null, Number.NaN));
    const point = fc.record({
      x: fc.integer({ min: 0, max: 3 }),
      y: value,
      low: value,
      high: value,
    });
    const kind = fc.constantFrom('line', 'scatter', 'bar');
    const series = fc.record({
      kind,
      label: fc.string(),
      points: fc.array(point, { maxLength: 4 }),
    });
    fc.assert(
      fc.property(fc.array(series, { maxLength: 3 }), (all) => {
        expect(figureToSvg(plot(all, { y: { label: 'Y' } }))).not.toMatch(/NaN|Infinity|undefined/);
      }),
    );
    expect(figureToSvg(heatMap([]))).not.toMatch(/NaN/);
  });
});

test('a position leads back to its point or cell', () => {
  const points = [1, 5, 9].map((x) => ({ x, y: x }));
  for (const figure of [
    plot([{ kind: 'line', label: 'a', points }]),
    heatMap([
      [0, 1, 0],
      [1, 0, 1],
    ]),
  ]) {
    const chart = chartOf(figure);
    const index = { series: 0, point: 2 };
    expect(chart.pointAt(chart.positionOf(index), 5)).toEqual(index);
    expect(chart.pointAt({ x: 0, y: 0 }, 5)).toBeUndefined();
  }
});

test('a PNG holds every figure, at three times its size', async () => {
  const png = await figureFileBytes([heatMap([[0]]), heatMap([[1]])], 'a.PNG', SIZE);
  const image = await loadImage(Buffer.from(png));
  expect([image.width, image.height]).toEqual([1200, 1800]);
  const context = createCanvas(1200, 1800).getContext('2d');
  context.drawImage(image, 0, 0);
  const reds = [450, 1350].map((y) => context.getImageData(600, y, 1, 1).data[0]);
  expect(reds).toEqual([0x44, 0xfd]);
  await expect(figureFileBytes([], 'a.pdf')).rejects.toThrow(/a\.pdf.*\.svg or \.png/);
});

test('a report keeps users’ text as text, wherever it stands', () => {
  const text = '"><script>x</script>';
  const series = [1, 2].map((x) => ({ kind: 'line', label: text, points: [{ x, y: 1 }] }));
  const figure = plot(series, {
    title: text,
    caption: text,
    x: { label: text, categories: [text] },
  });
  const page = reportPage(text, [
    html`<p title="${text}">${[text]}</p>`,
    table([text], [[text]], text),
    figureBlock(figure),
  ]);
  expect(page).not.toContain('<script');
  expect(page).toContain('<p title="&#34;&#62;&#60;script&#62;x&#60;/script&#62;">');
  expect(page).not.toMatch(/\b(src|href)=/);
});
