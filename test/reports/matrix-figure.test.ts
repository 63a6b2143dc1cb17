import { expect, test } from 'vitest';
import { matrixFigure } from '../../src/reports/matrix-figure.ts';
import { figureToSvg } from '../../src/reports/svg.ts';

const figureOf = (names, counts) =>
  matrixFigure({ title: 'T', stimuli: names, responses: names, counts });
const textsOf = (figure) =>
  [...figureToSvg(figure).matchAll(/<text[^>]*>([^<]*)/g)].map(([, text]) => text);

test('cells are percentages of their rows, and a row without trials is blank', () => {
  const figure = figureOf(
    ['a', 'b'],
    [
      [7, 1],
      [0, 0],
    ],
  );
  expect(figure.values).toEqual([
    [87.5, 12.5],
    [NaN, NaN],
  ]);
  expect(figure.caption).toContain('8 trials');
  expect(textsOf(figure)).toEqual(expect.arrayContaining(['88', '13']));
  expect(textsOf(figure)).not.toContain('NaN');
});

test('a large matrix grows until every name and value shows', () => {
  const names = Array.from({ length: 40 }, (_, at) => `${'very long '.repeat(9)}name ${at}`);
  const texts = textsOf(
    figureOf(
      names,
      names.map((a) => names.map((b) => Number(a === b))),
    ),
  );
  for (const at of names.keys())
    expect(texts.filter((text) => text.endsWith(`name ${at}`))).toHaveLength(2);
  // The colour bar has one more.
  expect(texts.filter((text) => text === '100')).toHaveLength(41);
});
