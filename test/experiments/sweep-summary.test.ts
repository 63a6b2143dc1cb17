// What a sweep reports, on made-up scores whose right summary is known.
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/base/random.ts';
import { bestOf, scheduleOf, settingCurvesOf } from '../../src/experiments/index.ts';
import { designSweep, planSweep } from '../../src/experiments/sweep/plan.ts';
import { measuresOf } from '../../src/experiments/sweep/runner.ts';
import { entriesAt } from '../../src/experiments/sweep/setting-curves.ts';
import { resultOf as resultOfState } from '../../src/experiments/sweep/sweep.ts';
import { rowsCsv, summaryCsv } from '../../src/formats/sweep-tables.ts';
import { comparisonFigure, lambdaFigure, settingFigure } from '../../src/reports/sweep-figures.ts';
import { sweepNotices } from '../../src/reports/sweep-notices.ts';
import { sweepReport } from '../../src/reports/sweep-report.ts';
import { mainTables, outcomeTable } from '../../src/reports/sweep-text-tables.ts';
import { sweepWords, sweptSchedule } from '../../src/reports/tuning-words.ts';

function resultOf(request, scoreOf, files = ['a', 'b', 'c'], tasksDone = Infinity) {
  const plan = planSweep(designSweep(files, ['n'], request));
  const results = plan.tasks.map((task) => ({
    scores: task.trials.map(({ snrDb, condition }) =>
      measuresOf(task).map((measure) =>
        scoreOf({ ...plan.conditions[condition], snrDb: snrDb ?? 40, file: task.file, measure }),
      ),
    ),
  }));
  return resultOfState({ plan, results: results.slice(0, tasksDone) });
}

/** It rises by 0.02 a dB up to 20 dB, and is level from there. */
const aceAt = (snrDb: number) => 0.3 + 0.02 * Math.min(snrDb, 20);

describe('the gain where ACE’s curve levels off', () => {
  // λ 0.1 is worth 2 dB and λ 0.2 is worth 4.
  const result = resultOf(
    { snrsDb: [0, 17, 19, 30], lambdas: [0.1, 0.2] },
    ({ snrDb, lambda }) => aceAt(snrDb) + 0.4 * (lambda ?? 0),
  );
  const [, nmf] = result.variants;

  test('is a value, then a bound, then nothing', () => {
    const shown = nmf.cells.map(([{ gain, gainBound }]) => gain?.mean ?? gainBound);
    expect(shown).toEqual([
      expect.closeTo(2, 9),
      expect.closeTo(2, 9),
      { gainDb: 1, bound: 'at-least', sentences: 3 },
      undefined,
    ]);
    const { rows } = outcomeTable(result.variants, 'stoi');
    expect(rows.map((row) => row.at(-1))).toEqual(['+4.0 ± 0.0', '≥ +3.0', '≥ +1.0', '–']);
    expect(lambdaFigure(nmf, 'gain').series[2].points.map(({ y }) => y)).toEqual([null, null]);
    expect(summaryCsv(result.plan, [nmf]).match(/^(19|30),.*,0\.1,gain.*/gm)).toEqual([
      '19,sparse-nmf,0.1,gain-at-least,3,1,1,',
    ]);
  });

  test('picks a best λ only where the bounds settle it', () => {
    expect(scheduleOf(nmf, 'gain')).toEqual([
      { snrDb: 0, lambda: 0.2 },
      { snrDb: 17, lambda: 0.2 },
    ]);
    expect(sweptSchedule(result, nmf, 'gain')!.warnings!.join()).toContain(
      'no best λ at 19 dB and 30 dB',
    );
    expect(bestOf(nmf.cells[3], 'stoi')!.condition.lambda).toBe(0.2);
    expect(() => scheduleOf({ ...nmf, cells: nmf.cells.slice(2) }, 'gain')).toThrow(/no best λ/);
  });
});

test('the gain’s interval holds the true gain in about 95 % of sweeps', () => {
  const random = new Random(1, 'coverage');
  const files = 'abcdefghijkl'.split('');
  const spread = (width: number) => width * (random.uniform() + random.uniform() - 1);
  const curveAt = (snrDb: number) => 0.8 / (1 + Math.exp(-snrDb / 6));
  const hits = Array.from({ length: 400 }).filter(() => {
    const offsets = files.map(() => ({ both: spread(0.1), own: spread(0.03) }));
    const scoreOf = ({ snrDb, strategy, file }) => {
      const { both, own } = offsets[files.indexOf(file)];
      return both + (strategy === 'ace' ? curveAt(snrDb) : curveAt(snrDb + 3) + own);
    };
    const { variants } = resultOf({ snrsDb: [5], vary: { strategy: ['cis'] } }, scoreOf, files);
    const { mean, margin } = variants[1].cells[0][0].gain!;
    return Math.abs(mean - 3) <= margin!;
  });
  // Three standard errors of a share of 400.
  expect(Math.abs(hits.length / 400 - 0.95)).toBeLessThan(0.033);
});

test('a count leaves out the sentences that its mean does', () => {
  const result = resultOf({ snrsDb: [0], lambdas: [0.1] }, ({ snrDb, file, measure }) =>
    file === 'b' && measure === 'stoi' ? null : aceAt(snrDb),
  );
  const [[{ stoi, ncm, gain }]] = result.variants[1].cells;
  expect([stoi, ncm, gain].map((estimate) => estimate!.sentences)).toEqual([2, 3, 2]);
  expect(summaryCsv(result.plan, result.variants)).toMatch(/0\.1,stoi,2,[^]*0\.1,ncm,3,/);
  const [row] = outcomeTable(result.variants, 'stoi').rows;
  expect(row.slice(3).map((text) => text.endsWith('(n = 2)'))).toEqual([true, false, false, true]);
  expect(sweepNotices(result)).toEqual([
    expect.stringMatching(/^STOI could not be scored for b\./),
  ]);
});

test('waveform measures are given only where the carriers are ACE’s', () => {
  const request = { snrsDb: [0], vary: { strategy: ['speak', 'cis'] } };
  const result = resultOf(request, () => 1, ['a']);
  expect(rowsCsv(result.plan, result.rows).split('\n').slice(1, -1)).toEqual([
    'a,n,0,ace,,1,1,1,1,1,1,1,1',
    'a,n,0,speak,,1,,,,1,1,1,1',
    'a,n,0,cis,,1,1,1,1,1,1,1,1',
    'a,quiet,,ace,,1,,,,1,1,1,1',
  ]);
  expect(sweepNotices(result)).toEqual([]);
  const alike = resultOf({ ...request, settings: { channels: 12 } }, () => 1);
  expect(alike.variants[1].cells[0][0].sdr!.mean).toBe(1);
});

describe('varied settings', () => {
  const result = resultOf(
    { snrsDb: [0], lambdas: [0.05, 0.12], vary: { spreadDbPerMm: ['off', 4, 2], rank: [3, 5] } },
    ({ snrDb, settings: { spreadDbPerMm }, file }) =>
      aceAt(snrDb) + (Number(spreadDbPerMm) || 10) * 0.01 * ' abc'.indexOf(file),
  );

  test('each has curves for every condition that it applies to', () => {
    const all = settingCurvesOf(result);
    expect(all.map(({ label, values }) => `${label}: ${values.join()}`)).toEqual([
      'ACE: 2,4,off',
      'Sparse NMF, rank 3 atoms, λ 0.12: 2,4,off',
      'Sparse NMF, rank 5 atoms, λ 0.12: 2,4,off',
      'Sparse NMF, current spread off, λ 0.12: 3,5',
      'Sparse NMF, current spread 4 dB/mm, λ 0.12: 3,5',
      'Sparse NMF, current spread 2 dB/mm, λ 0.12: 3,5',
    ]);
    const { x, series } = settingFigure(all[0], 'stoi');
    expect(x).toEqual({ label: 'Current spread (dB/mm)', categories: ['2', '4', 'off'] });
    expect(series[0].points.map(({ y }) => y!.toFixed(2))).toEqual(['0.34', '0.38', '0.50']);
  });

  test('the table pairs each value with the first', () => {
    // The changes are 0.02, 0.04 and 0.06, and t(0.975, 2) × 0.02 / √3 is 0.050.
    const [, { rows }] = mainTables(result, 'stoi');
    expect(rows[1].slice(0, 5)).toEqual(['ACE', '0 dB', '4', '0.380', '+0.040 ± 0.050']);
  });

  test('the report is in words', () => {
    const report = sweepReport(result, 'stoi');
    expect(report).not.toMatch(/spreadDbPerMm/);
    expect(report).toContain('with λ = 0.05 and 0.12');
    expect(report).toMatch(/Basilar \d+\.\d+\.\d+ processed and scored 3 sentences/);
  });

  test('what it does to the analysis is said', () => {
    const noticesAt = (envelopeCutoffHz) =>
      sweepNotices(
        resultOf({ settings: { strategy: 'ace' }, vary: { envelopeCutoffHz } }, () => 1),
      );
    expect(noticesAt([16, 50])).toEqual([]);
    expect(noticesAt([16, 400])).toEqual([
      expect.stringMatching(
        /need the filter bank and the same higher frame rate, so every condition/,
      ),
    ]);
    expect(noticesAt(['off', 160])).toEqual([
      expect.stringContaining('the FFT for “ACE, envelope low-pass off”, and the filter bank'),
    ]);
  });

  test('one that has no effect is named', () => {
    const idle = resultOf({ lambdas: [0.1], vary: { electrodeSpacingMm: [1, 2] } }, () => 1);
    expect(sweepNotices(idle)).toEqual([expect.stringMatching(/spacing.*needs current spread/)]);
    const levels = { lambdas: [0.1], vary: { levelDbSpl: [55, 65] } };
    expect(sweepNotices(resultOf(levels, () => 1))).toHaveLength(1);
    expect(sweepNotices(resultOf({ ...levels, settings: { agc: true } }, () => 1))).toEqual([]);
    expect(sweepNotices(result)).toEqual([]);
  });
});

describe('optima that are in doubt', () => {
  // The true optimum is 0.3 at 0 dB, 0.1 at 5 dB and 0 at 10 dB.
  const scoreOf = ({ snrDb, lambda }) =>
    aceAt(snrDb) - ((lambda ?? 1) - ({ 0: 0.3, 5: 0.1 }[snrDb] ?? 0)) ** 2 / 10;
  const marksOf = ({ variants }) =>
    lambdaFigure(variants[1], 'stoi').series.map(
      ({ points }) => points.find(({ emphasised }) => emphasised)?.marker,
    );
  const scheduleIn = (result) => sweptSchedule(result, result.variants[1], 'stoi')!;

  test('one at an end of the range is marked in the figure, table, report and schedule', () => {
    const result = resultOf({ lambdas: [0.05, 0.1, 0.2] }, scoreOf);
    expect(marksOf(result)).toEqual(['ring', undefined, 'ring']);
    expect(outcomeTable(result.variants, 'stoi').rows.map((row) => row[2])).toEqual([
      '≥ 0.2',
      '0.1',
      '≤ 0.05',
    ]);
    expect(scheduleIn(result).warnings).toEqual([
      expect.stringMatching(/^At 0 dB .* is 0\.2, .* above/),
      expect.stringMatching(/^At 10 dB .* is 0\.05, .* below/),
    ]);
    expect(sweepReport(result, 'stoi')).toMatch(
      /--schedule 0:0\.2,5:0\.1,10:0\.05<\/code>\s*<strong>At 0 dB/,
    );
  });

  test('λ 0 is an end that no optimum can pass', () => {
    const result = resultOf({ lambdas: [0, 0.1, 0.3, 0.4] }, scoreOf);
    expect(scheduleIn(result).warnings).toEqual([]);
    expect(marksOf(result)).toEqual([undefined, undefined, undefined]);
  });

  test('one λ is not called the best', () => {
    expect(scheduleIn(resultOf({ lambdas: [0.1] }, scoreOf)).source).toMatch(/^the only λ swept/);
  });

  test('an unfinished sweep’s are provisional, and name only the sentences scored', () => {
    const result = resultOf({ lambdas: [0, 0.1, 0.3, 0.4] }, scoreOf, ['a', 'b', 'c'], 7);
    expect(marksOf(result)).toEqual(['ring', 'ring', 'ring']);
    expect(outcomeTable(result.variants, 'stoi').headings).toContain('Best λ so far');
    expect(scheduleIn(result)).toMatchObject({
      source: expect.stringContaining('2 sentences (a and b) in n'),
      warnings: [expect.stringMatching(/provisional.* 2 sentences/)],
    });
  });
});

test('a result names its settings, and its schedule keeps the shared and the varied', () => {
  const request = {
    snrsDb: [-5],
    lambdas: [0.1],
    settings: { shiftMm: 3 },
    vary: { rank: [3, 4] },
  };
  const result = resultOf(request, () => 1);
  expect(sweepWords(result)).toBe(
    '3 sentences (a, b and c) in n, at −5 dB, with basal shift 3 mm.',
  );
  expect(sweptSchedule(result, result.variants[2], 'stoi')!.settings).toEqual({
    shiftMm: 3,
    rank: 4,
  });
});

describe('intervals and the axis', () => {
  // The means lie from 0.3 to 0.5, and sentences differ from ACE by 0.2 either way.
  const scoreOf = ({ snrDb, lambda, file }) =>
    aceAt(Math.min(snrDb, 10)) + (lambda ? 0.2 * (-1) ** file.charCodeAt(0) : 0);

  test('two sentences’ intervals are cut, not fitted, and keep their values', () => {
    const { variants, plan } = resultOf({ lambdas: [0.1, 0.2] }, scoreOf, ['a', 'b']);
    const { y, series, caption } = lambdaFigure(variants[1], 'stoi');
    expect([y.min, y.max]).toEqual([expect.closeTo(0.2, 9), expect.closeTo(0.6, 9)]);
    // t(0.975, 1) is 12.706.
    expect(series[0].points[0].high).toBeCloseTo(0.3 + 12.706 * 0.2, 3);
    expect(caption).toContain('extend beyond the ends');
    const bars = comparisonFigure(entriesAt(variants, 0.1), plan.snrsDb, 'stoi');
    expect([bars.y.min, bars.y.max]).toEqual([0, expect.closeTo(0.75, 9)]);
  });

  test('six sentences’ are shown whole', () => {
    const { variants } = resultOf({ lambdas: [0.1, 0.2] }, scoreOf, 'abcdef'.split(''));
    expect(lambdaFigure(variants[1], 'stoi').y).toEqual({ label: 'STOI' });
  });
});
