import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderSync } from '../../src/chain/render.ts';
import {
  electrodogramFigure,
  electrodogramFigures,
  pulseFigure,
} from '../../src/reports/electrodogram.ts';
import { pointTexts } from '../../src/reports/figure-text.ts';
import { windowWithin, zoomed } from '../../src/reports/time-window.ts';

const tone = Float32Array.from(
  { length: 16_000 },
  (_, n) => 0.1 * Math.sin((2 * Math.PI * n) / 16),
);
const stagesOf = (settings, input = tone) =>
  renderSync(input, 16_000, { strategy: 'ace', ...settings }, { stages: true }).stages;

test('a 1 kHz tone at −20 dBFS reads as that, at its time', () => {
  const figure = electrodogramFigure(stagesOf({})[0], { fromSeconds: 0.5, toSeconds: 0.6 });
  expect(figure.values[6]).toHaveLength(50);
  const [band, time, level] = pointTexts(figure, { series: 6, point: 10 });
  expect([band, time]).toEqual(['1000', '0.521']);
  expect(Number(level.replace('−', '-'))).toBeCloseTo(-20, 1);
});

test('a pulse is drawn as two equal and opposite phases, in its slot', () => {
  const { series } = pulseFigure(stagesOf({ maxima: 1 })[0], 0.5, 0.502);
  const corners = series[6].points.filter(({ y }) => y !== 6);
  expect(corners.map(({ x }) => Math.round(1000 * (x - 500)))).toEqual([0, 25, 32, 57]);
  expect(corners.map(({ y }) => y.toFixed(2))).toEqual(['5.15', '5.15', '6.85', '6.85']);
  expect(series[7].points.every(({ y }) => y === 7)).toBe(true);
});

test('two ears share one colour scale, and an ear without an implant has no figure', () => {
  const figures = electrodogramFigures(
    stagesOf({ left: {}, right: {} }, [tone, tone.map((x) => x / 10)]),
  );
  expect(figures[3].title).toBe('ACE, right ear: envelopes');
  expect(figures[3].scale).toEqual(figures[0].scale);
  expect(electrodogramFigures(stagesOf({ left: { hearing: 'off' } }))).toHaveLength(3);
});

test.each([
  [{ sparse: true }, 'ACE + sparse NMF: envelopes'],
  [{ strategy: 'sparse-nmf', sparse: false }, 'Sparse NMF, switched off: envelopes'],
])('the title of %j says whether sparse NMF ran', (settings, title) => {
  expect(electrodogramFigures(stagesOf(settings))[0].title).toBe(title);
});

test('zooming in keeps the moment under the pointer, and windows stay in the recording', () => {
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  fc.assert(
    fc.property(fc.double({ min: -20, max: 20, noNaN: true }), share, (from, anchor) => {
      const window = windowWithin(10, from, 4);
      expect(window.fromSeconds).toBeGreaterThanOrEqual(0);
      expect(window.toSeconds).toBeLessThanOrEqual(10);
      expect(zoomed(10, window, 1, anchor).fromSeconds + anchor).toBeCloseTo(
        window.fromSeconds + 4 * anchor,
      );
    }),
  );
});
