import { describe, expect, it } from 'vitest';
import { Random } from '../../src/base/random.ts';
import { readCsv } from '../../src/formats/csv.ts';
import { studyFiles } from '../../src/reports/study/report.ts';
import { summaryOf } from '../../src/reports/study/summary.ts';
import { repeatedMeasuresAnova } from '../../src/stats/anova.ts';
import { analyseSessions } from '../../src/study/results.ts';
import { begin, logistic, protocolWith, sit } from './support.ts';

const common = { settings: { strategy: 'filter-bank' } };
const carrier = { setting: 'carrier', values: ['noise', 'sine'] };
const channels = { setting: 'channels', values: [2, 4, 8] };
const natural = { name: 'Natural', settings: { hearing: 'unprocessed' } };

/** For each listener and cell, how many of `trials` they get right. */
function countsFor(listeners: number, cells: number, trials: number) {
  const random = new Random(1, 'counts');
  const row = () => Array.from({ length: cells }, () => random.integer(trials + 1));
  return Array.from({ length: listeners }, row);
}

const fOf = (rows: number[][], levels: number[]) =>
  repeatedMeasuresAnova(rows, levels).map(({ test }) => expect.closeTo(test!.f, 9));

describe('two factors and a control', () => {
  const protocol = protocolWith({
    conditions: [natural],
    common,
    factors: [carrier, channels],
    procedure: { kind: 'constant', trials: 5 },
  });
  const counts = countsFor(5, 7, 5);
  const sessions = counts.map((row, at) =>
    sit(
      begin(protocol, at + 1),
      ({ condition, trial }) => trial <= row[condition!],
      at === 4 ? 12 : 35,
    ),
  );
  const results = analyseSessions(sessions);
  const files = studyFiles(results);

  it('are analysed without the control, and without a listener who lacks a cell', () => {
    const { effects, ...design } = results.measures[0].anova!;
    expect(design).toMatchObject({ n: 4, incomplete: 1, otherConditions: ['Natural'] });
    expect(effects.map(({ effect }) => effect)).toEqual([
      'Carrier',
      'Channels',
      'Carrier × Channels',
    ]);
    expect(effects.map(({ f }) => f)).toEqual(
      fOf(
        counts.slice(0, 4).map((row) => row.slice(1)),
        [2, 3],
      ),
    );
    expect(files['methods.txt']).toContain(
      'the score by Carrier × Channels, without “Natural” (4 of 5 listeners)',
    );
  });

  it('have a column each, and an interaction plot of the right means', () => {
    const required = ['condition', 'factor_carrier', 'factor_channels'];
    for (const name of ['trials.csv', 'tracks.csv']) {
      const rows = readCsv(files[name], name, { required }).map(({ cells }) =>
        Object.values(cells),
      );
      expect(rows).toContainEqual(['sine, Channels 4', 'sine', '4']);
      expect(rows).toContainEqual(['Natural', '', '']);
    }
    const [{ figure }] = summaryOf(analyseSessions(sessions.slice(0, 2))).figures as any;
    const means = counts[0].map((count, cell) => 10 * (count + counts[1][cell]));
    expect(figure.x.categories).toEqual(['2', '4', '8']);
    expect(
      figure.series.map(({ label, points }: any) => [label, ...points.map(({ y }: any) => y)]),
    ).toEqual([
      ['noise', ...means.slice(1, 4)],
      ['sine', ...means.slice(4)],
    ]);
    expect(figure.references).toEqual([{ axis: 'y', value: means[0], label: 'Natural' }]);
  });

  it('give the cause in place of a number', () => {
    const perfect = [1, 2].map((n) => sit(begin(protocol, n), () => true));
    const [same, alone] = [perfect, perfect.slice(1)].map(
      (some) => analyseSessions(some).measures[0].anova!.effects[0],
    );
    expect(same).toEqual({ effect: 'Carrier', cause: 'it does not vary among listeners' });
    expect(alone).toEqual({ effect: 'Carrier', cause: expect.stringMatching(/^fewer than two/) });
  });
});

it('takes fixed levels as a factor, and pools counts over repeats for RAU', () => {
  const levels = [4, -4, 0];
  const protocol = protocolWith({
    procedure: { kind: 'fixed', levels, trialsPerLevel: 2 },
    repeats: 2,
  });
  const counts = countsFor(4, 6, 4);
  const sessions = counts.map((row, at) => {
    const left = [...row];
    return sit(
      begin(protocol, at + 1),
      ({ condition, snrDb }) => left[3 * condition! + levels.indexOf(snrDb!)]-- > 0,
    );
  });
  const [score, srt, rau] = analyseSessions(sessions).measures;
  const studebaker = (x: number, n: number) =>
    46.47324337 * (Math.asin(Math.sqrt(x / (n + 1))) + Math.asin(Math.sqrt((x + 1) / (n + 1)))) -
    23;
  expect(score.anova!.factors).toEqual(['Condition', 'SNR']);
  expect(score.anova!.effects.map(({ f }) => f)).toEqual(fOf(counts, [2, 3]));
  expect(rau.anova!.effects.map(({ f }) => f)).toEqual(
    fOf(
      counts.map((row) => row.map((x) => studebaker(x, 4))),
      [2, 3],
    ),
  );
  expect(rau.listeners[0].values[0]).toBeCloseTo(
    studebaker(counts[0][0] + counts[0][1] + counts[0][2], 12),
    6,
  );
  expect(srt.anova).toBeUndefined();
});

describe('conditions in quiet among staircases in noise', () => {
  const conditions = [
    { name: 'Quiet', settings: { strategy: 'ace' }, snrDb: 'quiet' },
    { name: 'ACE', settings: { strategy: 'ace' } },
    { name: 'NMF', settings: {} },
  ];
  const protocol = protocolWith({ conditions });
  const sessions = [1, 2, 3].map((n) => sit(begin(protocol, n), logistic([0, 0, -3], n)));

  it('give each measure its own conditions, baseline and family of tests', () => {
    const [score, srt] = analyseSessions(sessions).measures;
    expect([score.conditions, score.comparisons]).toMatchObject([[{ condition: 'Quiet' }], []]);
    expect(srt).toMatchObject({ baseline: 'ACE', comparisons: [{ condition: 'NMF', n: 3 }] });
    expect(srt.comparisons[0].holmP).toBe(srt.comparisons[0].p);
  });

  it('are described as they were played', () => {
    const { methods, statement } = summaryOf(analyseSessions(sessions.slice(0, 1)));
    expect(methods).toContain('In “Quiet”, however, the SNR was not varied');
    expect(methods).toContain('(0 of 2 tracks)');
    expect(statement[0]).toMatch(/^NMF gave an SRT .* than ACE/);
    expect(() => protocolWith({ conditions: conditions.slice(0, 1) })).toThrow(
      /cannot vary the SNR/,
    );
  });
});

it('keeps the report of 64 conditions short', () => {
  const factors = [
    { setting: 'channels', values: [2, 4, 8, 16] },
    { setting: 'shiftMm', values: [0, 1, 2, 3] },
    { setting: 'snrDb', values: ['quiet', 10, 5, 0] },
  ];
  const protocol = protocolWith({
    conditions: [],
    common,
    factors,
    procedure: { kind: 'constant', trials: 2 },
  });
  const sessions = [1, 2, 66].map((n) => sit(begin(protocol, n), logistic(Array(64).fill(5), n)));
  const { methods, figures } = summaryOf(analyseSessions(sessions));
  expect(figures.map(({ name }) => name)).toEqual(
    [1, 2, 3, 4].map((n) => `score-interaction-${n}`),
  );
  expect(methods).toContain('3 sessions used 2 of its 64 orders');
  expect(methods.match(/^Condition “/gm)).toHaveLength(10);
  expect(methods.split(' ').length).toBeLessThan(1200);
});
