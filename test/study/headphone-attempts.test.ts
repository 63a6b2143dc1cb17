import { expect, it } from 'vitest';
import { readCsv } from '../../src/formats/csv.ts';
import { sessionFile } from '../../src/formats/study/files.ts';
import { sessionsTable } from '../../src/formats/study/tables.ts';
import {
  withHeadphoneAnswer,
  withHeadphoneCheckWaived,
  type Session,
} from '../../src/study/session.ts';
import { begin, NOW, protocolWith } from './support.ts';

/** The session is saved and opened again after every answer, as a reload would. */
const answered = (marks: string) =>
  marks
    .split('')
    .reduce(
      (session, mark) =>
        sessionFile.read(sessionFile.write(withHeadphoneAnswer(session, mark === 'y', NOW)), 's'),
      begin(protocolWith()),
    );
const exported = (session: Session) =>
  Object.values(
    readCsv(sessionsTable([session]), 'x', {
      required: ['headphone_check', 'headphone_right', 'headphone_attempts'],
    })[0].cells,
  );

it.each([
  ['yyyyyy', true, ['passed', '6', 'yyyyyy']],
  ['yyyyyn', undefined, ['', '5', 'yyyyyn']],
  ['nyyyyyyy', undefined, ['', '5', 'nyyyyy|yy']],
  ['nyyyyyyyyyyy', true, ['passed', '6', 'nyyyyy|yyyyyy']],
  ['nyyyyyyyynnyyyyyyy', undefined, ['failed', '4', 'nyyyyy|yyynny']],
])('stores and exports the headphone answers %s', (marks, passed, row) => {
  const session = answered(marks);
  expect([session.headphoneCheck?.passed, exported(session)]).toEqual([passed, row]);
});

it('lets a listener go on without passing only after the second attempt', () => {
  expect(withHeadphoneCheckWaived(answered('nnnnnn')).headphoneCheck).toBeUndefined();
  expect(withHeadphoneCheckWaived(answered('nnnnnnyyyyyn')).headphoneCheck).toEqual({
    right: 5,
    total: 6,
    passed: false,
  });
});
