import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { planSweep } from '../../src/experiments/sweep/plan.ts';
import { rowsOf } from '../../src/experiments/sweep/rows.ts';
import { scheduleFile, tunedScheduleFile } from '../../src/formats/schedule-file.ts';
import { headerLine, readSweepLog, taskLine } from '../../src/formats/sweep-log.ts';
import { rowsCsv } from '../../src/formats/sweep-tables.ts';

const schedule = readFileSync('test/fixtures/schedule-v1.json', 'utf8');
const log = readFileSync('test/fixtures/sweep-v1.jsonl', 'utf8');

test('a version 1 schedule opens', () => {
  expect(scheduleFile.read(schedule, 's.json')).toEqual([
    { snrDb: 0, lambda: 0.18 },
    { snrDb: 10, lambda: 0.08 },
  ]);
});

test.each([
  ['0.18', '0.9'],
  ['"snrDb": 10', '"snrDb": 0'],
  ['"points"', '"pts"'],
  ['"version": 1', '"version": 2'],
])('a schedule with %s changed to %s is refused by name', (from, to) => {
  expect(() => scheduleFile.read(schedule.replace(from, to), 's.json')).toThrow(/^s\.json/);
});

test('a schedule keeps its warnings and its settings, which must be those of one working ear', () => {
  const tuned = {
    source: 'a sweep',
    warnings: ['In doubt.'],
    settings: { rank: 3 },
    points: [{ snrDb: 0, lambda: 0.1 }],
  };
  const readWith = (settings) =>
    tunedScheduleFile.read(tunedScheduleFile.write({ ...tuned, settings }), 's.json');
  expect(readWith(tuned.settings)).toEqual(tuned);
  expect(() => readWith({ channels: 4, maxima: 8 })).toThrow(/^s\.json.*maxima/);
  expect(() => readWith({ left: {} })).toThrow(/^s\.json.*two ears/);
});

test('a version 1 log opens, and gives its rows', () => {
  const { appVersion, design, tasks } = readSweepLog(log, 'log');
  expect(appVersion).toBe('0.1.0');
  expect(tasks.map(([place]) => place)).toEqual([0, 2]);
  const plan = planSweep(design);
  expect(rowsCsv(plan, rowsOf({ plan, results: [tasks[0][1]] })).split('\n')).toEqual([
    'file,noise,snr_db,strategy,lambda,kurtosis,snr,segSnr,sdr,stoi,estoi,ncm,wss',
    'a.wav,babble,5,ace,,8,5,1,5,0.6,0.3,0.5,100',
    'a.wav,babble,5,sparse-nmf,0.1,9,6,2,6,0.62,0.3,0.55,',
    '',
  ]);
});

test('a log keeps its version of Basilar, and a task’s notice', () => {
  const { design } = readSweepLog(log, 'log');
  const header = { fingerprint: '0f', appVersion: '0.2.0', design };
  const result = { scores: [[1, 2, 3, 4, 5, 6, 7, 8]], notice: 'Its channels cancel.' };
  expect(readSweepLog(headerLine(header) + taskLine(2, result), 'log')).toEqual({
    ...header,
    tasks: [[2, result]],
  });
});

test.each(['[1,{"scor', '[1,{"scores":[[1]]}]', '[9,{"error":"x"}]', 'null'])(
  'the line %s counts as a task not done',
  (line) => {
    expect(readSweepLog(`${log}${line}`, 'log').tasks).toHaveLength(2);
  },
);
