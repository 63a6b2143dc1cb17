import { afterEach, describe, expect, it } from 'vitest';
import { readCsv } from '../../src/formats/csv.ts';
import { studyFiles } from '../../src/reports/study/report.ts';
import { analyseSessions } from '../../src/study/results.ts';
import { digits } from '../../src/study/tasks/digits.ts';
import { begin, protocolWith, sit } from './support.ts';

const exclude = {
  failedHeadphoneCheck: true,
  unfinished: true,
  scoreBelowPercent: 80,
  scoreIn: 'NMF',
  medianResponseBelowMs: 300,
};
const procedure = { kind: 'constant', trials: 10 };
const protocol = protocolWith({ procedure, exclude });

/** Right in the first `ace` and `nmf` trials of those conditions. */
function scoring(participant: number, ace: number, nmf: number, most?: number, code?: string) {
  const start = begin(protocol, participant, code);
  return sit(start, ({ condition, trial }) => trial <= [ace, nmf][condition!], most);
}

const hasty = scoring(6, 10, 10);
const sessions = [
  scoring(1, 2, 8),
  scoring(2, 4, 10),
  { ...scoring(3, 10, 0), headphoneCheck: { right: 2, total: 6, passed: false } },
  scoring(4, 10, 10, 15),
  scoring(5, 10, 7),
  {
    ...hasty,
    trials: hasty.trials.map((each, at) => ({ ...each, responseMs: at < 11 ? 299 : 9e3 })),
  },
];

describe('exclusion rules', () => {
  afterEach(() => {
    delete digits.screeningsOf;
  });

  it('leave the statistics and figures as if the excluded had never come', () => {
    const [all, kept] = [sessions, sessions.slice(0, 2)].map(analyseSessions);
    expect(all.measures[0].conditions.map(({ mean }) => mean)).toEqual([30, 90]);
    expect(all.measures).toEqual(kept.measures);
    expect(studyFiles(all)['score.svg']).toBe(studyFiles(kept)['score.svg']);
  });

  it('keep the excluded in every table with their first reason, and count them', () => {
    const files = studyFiles(analyseSessions(sessions));
    for (const name of ['trials.csv', 'tracks.csv', 'sessions.csv']) {
      const rows = readCsv(files[name], name, { required: ['listener', 'excluded'] });
      expect(new Set(rows.map(({ cells }) => `${cells.listener}:${cells.excluded}`))).toEqual(
        new Set(['L1:', 'L2:', 'L3:headphones', 'L4:unfinished', 'L5:score', 'L6:speed']),
      );
    }
    expect(files['methods.txt']).toContain(
      'if they failed the headphone check (1), did not finish (1), scored under 80 % in “NMF” (1) or had a median response time under 300 ms (1). After the exclusions, 2 of 6 listeners remained.',
    );
  });

  it('keep the second sitting of a listener who gave up the first', () => {
    const files = studyFiles(
      analyseSessions([scoring(1, 0, 0, 3, 'A'), scoring(2, 9, 9, 20, 'A')]),
    );
    expect(files['methods.txt']).toContain('After the exclusions, 1 of 2 sessions remained.');
  });

  it('give a report when no one is left', () => {
    const files = studyFiles(analyseSessions(sessions.slice(2)));
    expect(files['report.html']).toContain('After the exclusions, 0 of 4 listeners remained.');
    expect(files['report.html']).not.toMatch(/undefined|NaN/);
  });

  it('let a task screen those who are left', () => {
    digits.screeningsOf = (_, listeners) => [
      {
        reason: 'last',
        rule: 'came last',
        fails: listeners.map((_, at) => at === listeners.length - 1),
      },
    ];
    expect(analyseSessions(sessions).sessions.map(({ listener }) => listener)).toEqual(['L1']);
  });

  it.each([
    [{ exclude: { scoreBelowPercent: 50 } }, /scoreBelowPercent: A staircase keeps/],
    [
      { procedure, exclude: { scoreBelowPercent: 50, scoreIn: 'x' } },
      /scoreIn: Name one of the conditions, which are ACE and NMF/,
    ],
    [{ procedure, exclude: { scoreIn: 'ACE' } }, /scoreBelowPercent: Give the minimum score/],
    [{ headphoneCheck: false, exclude: { failedHeadphoneCheck: true } }, /no headphone check/],
  ])('refuse a rule that cannot work: %j', (fields, message) => {
    expect(() => protocolWith(fields)).toThrow(message);
  });
});
