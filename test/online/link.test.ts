import fc from 'fast-check';
import { expect, test } from 'vitest';
import { identifierIn, listenerOf } from '../../src/browser/online/identifier.ts';
import { sendAddressOf } from '../../src/formats/online/address.ts';
import { nameSchema } from '../../src/study/fields.ts';
import { completionUrlOf, onlineSchema } from '../../src/study/online.ts';
import { listenerKeyOf } from '../../src/study/session.ts';

const identifierOf = (id: string) => identifierIn(`?${new URLSearchParams({ id })}`, 'id');

test('identifiers that differ are never one listener', () => {
  const keyOf = (id: string) =>
    listenerKeyOf({ listener: nameSchema.parse(listenerOf(identifierOf(id)!)), online: {} });
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z]{1,150}$/, { size: 'max' }), (stem) => {
      const ids = ['', ' ', '\n', '\u200b', 'A', 'a', '\u00e9', 'e\u0301'].map((end) => stem + end);
      expect(new Set(ids.map(keyOf)).size).toBe(ids.length);
    }),
  );
  expect(listenerOf('5f8A')).toBe('5f8A');
  expect(keyOf('ab')).not.toBe(listenerKeyOf({ listener: 'ab' }));
});

test.each(['', ' ', '{{%PROLIFIC_PID%}}', '${e://Field/id}', '%SURVEY_CODE%'])(
  '“%s” is no identifier',
  (id) => expect(identifierOf(id)).toBeUndefined(),
);

test('an identifier fills its place in the completion address, and changes nothing else', () => {
  const online = onlineSchema.parse({ completionUrl: 'https://example.org/done?code={id}&n=1' });
  const pieces = fc.constantFrom(...'/\\@:.?#&=%+ é'.split(''), '$&', "$'", '{id}', 'other.org');
  fc.assert(
    fc.property(fc.string({ unit: pieces }), (id) => {
      const { origin, pathname, searchParams, hash } = new URL(completionUrlOf(online, id)!);
      expect(origin + pathname + hash).toBe('https://example.org/done');
      expect(Object.fromEntries(searchParams)).toEqual({ code: id, n: '1' });
    }),
  );
  expect(completionUrlOf(online)).toBe('https://example.org/done?code=&n=1');
  for (const completionUrl of ['https://{id}/', 'https://example.org{id}?a', 'https://a.org/{id}'])
    expect(() => onlineSchema.parse({ completionUrl })).toThrow('after the ?');
});

test.each([
  ['https://pipe.jspsych.org', 'https://pipe.jspsych.org/'],
  ['https://pipe.jspsych.org/api/data/', 'https://pipe.jspsych.org/'],
  ['HTTPS://Example.org:8443/lab', 'https://example.org:8443/lab/'],
  ['http://localhost:8080/', 'http://localhost:8080/'],
])('a site sends to %s as %s', (given, address) => expect(sendAddressOf(given)).toBe(address));

test.each([
  'pipe.jspsych.org',
  'ftp://example.org',
  'http://example.org',
  'http://127.0.0.1.example.org',
  'http://localhost@example.org',
  'https://user:secret@example.org',
  'https://example.org;script-src',
])('a site cannot send to %s', (given) =>
  expect(() => sendAddressOf(given)).toThrow('cannot send'),
);
