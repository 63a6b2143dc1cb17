import { expect, it } from 'vitest';
import { sessionFile } from '../../src/formats/study/files.ts';
import { sessionsTable } from '../../src/formats/study/tables.ts';
import { methodsOf } from '../../src/reports/study/methods.ts';
import { versionWarningsOf } from '../../src/study/notices.ts';
import { analyseSessions } from '../../src/study/results.ts';
import { withLooks, type Look } from '../../src/study/session.ts';
import { begin, logistic, protocolWith, sit } from './support.ts';

const look = (kind: Look['kind'], afterTrials: number, minute: number) => ({
  at: `2027-01-01T12:${minute}:00.000Z`,
  kind,
  afterTrials,
});

it('reports every look, even one that only an earlier copy of the session holds', () => {
  const early = sit(begin(protocolWith()), logistic([0, 0], 1), 8);
  const whole = withLooks(sit(early, logistic([0, 0], 2)), [
    look('results', 20, 30),
    look('results', 8, 11),
  ]);
  const copy = withLooks(early, [look('results', 8, 10), look('file', 8, 12)]);
  const results = analyseSessions([whole, sessionFile.read(sessionFile.write(copy), 'copy')]);
  expect(results.sessions[0].looks).toEqual([
    look('results', 8, 10),
    look('file', 8, 12),
    look('results', 20, 30),
  ]);
  expect(methodsOf(results)).toMatch(
    /viewed .* 1 unfinished session \(participant 1 after 8 and 20 trials\)\. The tester exported .*\(participant 1 after 8 trials\)/,
  );
  expect(sessionsTable(results.sessions)).toContain('results:8|file:8|results:20');
  expect(results.notices).toEqual([expect.stringContaining('while unfinished: L1')]);
});

it('warns of another version in words that do not depend on how an unfinished track has gone', () => {
  const [good, poor] = [true, false].map((isRight) => {
    const session = sit(begin(protocolWith()), () => isRight, 12);
    const trials = session.trials.map((trial) => ({ ...trial, appVersion: '0.1.0' }));
    return versionWarningsOf([{ ...session, trials }]);
  });
  expect(good).toEqual([expect.stringContaining('SNRs below')]);
  expect(poor).toEqual(good);
});
