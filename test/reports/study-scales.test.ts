import { expect, it } from 'vitest';
import { inSets } from '../../src/reports/study/panels.ts';
import { studyFiles } from '../../src/reports/study/report.ts';
import { summaryOf } from '../../src/reports/study/summary.ts';
import { analyseSessions } from '../../src/study/results.ts';
import { begin, protocolWith, sit } from '../study/support.ts';

/** Each row has one listener's correct trials of 10, in each condition. */
function resultsOf(counts: number[][]) {
  const conditions = counts[0].map((_, at) => ({ name: `C${at}`, settings: { seed: at + 1 } }));
  const protocol = protocolWith({ conditions, procedure: { kind: 'constant', trials: 10 } });
  return analyseSessions(
    counts.map((row, at) =>
      sit(begin(protocol, at + 1), ({ condition, trial }) => trial <= row[condition!]),
    ),
  );
}

it('gives a t interval whole in tables, and ends a figure at the ends of its scale', () => {
  const results = resultsOf([
    [0, 10],
    [0, 10],
    [3, 7],
  ]);
  const { figures, tables } = summaryOf(results);
  // The standard errors are 10, 10 and 20, and t(0.975, 2) is 4.3027.
  expect(tables[0].rows.map((row) => row[4])).toEqual(['−33.03 … 53.03', '46.97 … 133.03']);
  expect(tables[0].notes).toEqual([expect.stringContaining('extend below 0 or above 100,')]);
  expect(tables[1].rows[0][3]).toBe('−6.05 … 166.05');
  expect(tables[1].notes).toEqual([expect.stringContaining('extend above 100,')]);
  expect(studyFiles(results)['report.html']).toContain(tables[0].notes![0]);

  const [scores, differences] = figures.map(({ figure }) => figure);
  expect(scores.y).toEqual({ label: 'Score (%)', min: 0, max: 100 });
  expect(scores.caption).toContain('Bars that extend below 0 or above 100 are cut off there.');
  expect(differences.y).toEqual({ label: 'Difference (points)', max: 100 });
  expect(differences.caption).toContain('Bars that extend above 100 are cut off there.');
});

it('says nothing of the ends where no interval passes them', () => {
  const { figures, tables } = summaryOf(
    resultsOf([
      [4, 6],
      [5, 6],
      [5, 7],
    ]),
  );
  expect(tables.flatMap(({ notes = [] }) => notes)).toEqual([]);
  expect(figures.map(({ figure }) => figure.caption).join()).not.toContain('cut off');
});

it('says that an interval of no width is no certainty', () => {
  const [{ rows, notes }] = summaryOf(resultsOf([[10], [10]])).tables;
  expect(rows[0][4]).toBe('100.00 … 100.00');
  expect(notes).toEqual([expect.stringContaining('has no width')]);
});

it.each([
  [24, Array(8).fill(1)],
  [25, [5, 1, 1, 1, 1]],
])('puts the panels of %d conditions in sets of %j', (count, sizes) => {
  const rows = [4, 5].map((right) => Array(count).fill(right));
  expect(inSets(summaryOf(resultsOf(rows)).figures).map(({ length }) => length)).toEqual(sizes);
});
