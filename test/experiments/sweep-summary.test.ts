// What a sweep reports, on made-up scores whose right summary is known.
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/dsp/random.ts';
import { bestOf, scheduleOf, settingCurvesOf } from '../../src/experiments/index.ts';
import { designSweep, planSweep } from '../../src/experiments/sweep/plan.ts';
import { rowsOf } from '../../src/experiments/sweep/rows.ts';
import { measuresOf } from '../../src/experiments/sweep/runner.ts';
import { summarise } from '../../src/experiments/sweep/summary.ts';
import { rowsCsv, summaryCsv } from '../../src/formats/sweep-tables.ts';
import { lambdaFigure, scheduleSource, settingFigure } from '../../src/reports/sweep-figures.ts';
import { sweepNotices } from '../../src/reports/sweep-notices.ts';
import { sweepReport } from '../../src/reports/sweep-report.ts';
import { mainTables, outcomeTable } from '../../src/reports/sweep-text-tables.ts';

function resultOf(request, scoreOf, files = ['a', 'b', 'c']) {
  const plan = planSweep(designSweep(files, ['n'], request));
  const results = plan.tasks.map((task) => ({
    scores: task.trials.map(({ snrDb, condition }) =>
      measuresOf(task).map((measure) =>
        scoreOf({ ...plan.conditions[condition], snrDb: snrDb ?? 40, file: task.file, measure }),
      ),
    ),
  }));
  const rows = rowsOf({ plan, results });
  return { plan, rows, variants: summarise(plan, rows) };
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
    expect(scheduleSource(nmf, 'gain')).toContain('no best λ at 19 dB and 30 dB');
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

  test('one that has no effect is named', () => {
    const idle = resultOf({ lambdas: [0.1], vary: { electrodeSpacingMm: [1, 2] } }, () => 1);
    expect(sweepNotices(idle)).toEqual([expect.stringMatching(/spacing.*needs current spread/)]);
    const levels = { lambdas: [0.1], vary: { levelDbSpl: [55, 65] } };
    expect(sweepNotices(resultOf(levels, () => 1))).toHaveLength(1);
    expect(sweepNotices(resultOf({ ...levels, settings: { agc: true } }, () => 1))).toEqual([]);
    expect(sweepNotices(result)).toEqual([]);
  });
});
