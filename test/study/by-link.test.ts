import { expect, test } from 'vitest';
import { readCsv } from '../../src/formats/csv.ts';
import { sessionFile } from '../../src/formats/study/files.ts';
import { studyFiles } from '../../src/reports/study/report.ts';
import type { Replies } from '../../src/study/online.ts';
import { analyseSessions } from '../../src/study/results.ts';
import { withReplies } from '../../src/study/session.ts';
import { begin, logistic, protocolWith, sit } from './support.ts';

const AGE = { name: 'age', text: 'Age?', kind: 'number' } as const;
const NOTES = { name: 'notes', text: 'Notes?' };

function byLink(participant: number, listener: string, online: object, replies?: Replies) {
  const start = { ...begin(protocolWith({ online }), participant, listener), online: {} };
  const session = replies
    ? sit(withReplies(start, replies), logistic([-8, -9], participant))
    : start;
  return sessionFile.read(sessionFile.write(session), listener);
}

test('sessions by link pool whatever their texts, and those who stopped are counted once', () => {
  const results = analyseSessions([
    byLink(1, 'a', { questions: [AGE, NOTES] }, [-3.5, null]),
    byLink(2, 'A', { questions: [NOTES, AGE], consent: 'New' }, ['Fine', 40]),
    byLink(3, 'a', {}),
    byLink(4, 'b', {}),
    byLink(5, 'b', {}),
    sit(begin(protocolWith(), 6, 'a'), logistic([-8, -9], 6)),
  ]);
  const files = studyFiles(results);
  expect(files['methods.txt']).toContain(
    'Of 3 participants who began the study online, 1 stopped early. 3 listeners heard',
  );
  expect(results.notices.join(' ')).toMatch(/1 stopped early.*from the lab.*consent.*questions/);
  expect(results.notices.join(' ')).not.toContain('averaged');
  const required = ['setting', 'question_age', 'question_notes'];
  const rows = readCsv(files['sessions.csv'], 'sessions.csv', { required });
  expect(rows.map(({ cells }) => required.map((name) => cells[name]).join())).toEqual([
    'link,-3.5,',
    'link,40,Fine',
    'link,,',
    'link,,',
    'link,,',
    'lab,,',
  ]);
  expect(files['columns.csv']).toContain('question_age,The answer to “Age?”');
});

test('a folder with nothing but a start still gives its count', () => {
  expect(studyFiles(analyseSessions([byLink(1, 'a', {})]))['methods.txt']).toContain(
    'Of 1 participant who began the study online, 1 stopped early.',
  );
});

test.each([
  [{ unfinished: true }, 'After the exclusions, 2 of 3 listeners remained'],
  [{ medianResponseBelowMs: 1 }, 'After the exclusions, 2 of 2 listeners remained'],
])('under the rule %j, one who stopped is counted, but not as a listener', (exclude, left) => {
  const starts = ['a', 'b', 'c'].map((listener, at) => ({
    ...begin(protocolWith({ exclude }), at + 1, listener),
    online: {},
  }));
  const ends = starts.slice(0, 2).map((start) => sit(start, logistic([-8, -9], 1)));
  const results = analyseSessions([...starts, ...ends]);
  const count = 'Of 3 participants who began the study online, 1 stopped early.';
  expect(results.notices).toEqual([count, 'Stopped early: c.']);
  const methods = studyFiles(results)['methods.txt'];
  expect(methods).toContain(`${count} 2 listeners heard`);
  expect(methods).toContain(left);
});

test.each([
  [{ completionUrl: 'javascript:alert(1)' }, 'online.completionUrl'],
  [{ completionUrl: 'example.org/done' }, 'online.completionUrl'],
  [{ questions: [AGE, AGE] }, 'its own name'],
  [{ questions: [{ ...AGE, kind: 'choice' }] }, 'Give the choices'],
  [{ questions: [{ ...NOTES, choices: ['Yes'] }] }, 'must have the kind choice'],
  [{ questions: [{ ...AGE, name: '=1' }] }, 'online.questions[0].name'],
])('%j is refused', (online, cause) =>
  expect(() => protocolWith({ online } as never)).toThrow(cause),
);
