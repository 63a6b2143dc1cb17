import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { writeCsv } from '../../src/formats/csv.ts';
import { sentenceTable } from '../../src/formats/study/sentence-table.ts';
import { markDigits } from '../../src/study/tasks/digits.ts';
import { markKeywords } from '../../src/study/tasks/sentences/scoring.ts';

function marks(keywords: string, answer: string, options = {}) {
  const found = markKeywords(keywords.split(','), answer, {
    numerals: false,
    plurals: false,
    ...options,
  });
  return found.map((mark) => (mark ? 'y' : 'n')).join('');
}

describe('keyword scoring', () => {
  it.each([
    ['dog,ran,home', '  HOME,the Dog...ran!', 'yyy'],
    ['ice cream,cold', 'icecream is cold', 'yy'],
    ['football', 'foot-ball', 'y'],
    ['don’t', 'dont', 'y'],
    ['dog', "dog's", 'n'],
    ['cat', 'catalogue', 'n'],
    ['Müller,Straße', 'MU\u0308LLER STRASSE', 'yy'],
    ['schön', 'schon', 'n'],
    ['bye,bye', 'bye', 'yn'],
    ['ice,cream', 'icecream', 'nn'],
    ['a/the,a', 'a the', 'yy'],
    ['grey/gray', 'gray', 'y'],
    ['学生,老师', '他是学生。', 'yn'],
    ['two,dogs', '2 dog', 'nn'],
    ['dog', '', 'n'],
  ])('marks %s in “%s” as %s', (keywords, answer, expected) => {
    expect(marks(keywords, answer)).toBe(expected);
  });

  it('takes numerals and plurals as options', () => {
    expect(marks('two,21,forty,ten', '2 twenty-one 40 11', { numerals: true })).toBe('yyyn');
    expect(
      marks('dogs,box,babies,tomato,his,pan', 'dog boxes baby tomatoes hi panes', {
        plurals: true,
      }),
    ).toBe('yyyynn');
  });

  it.each([
    ['someone', 'some one', 'y'],
    ['no one', 'noone', 'y'],
    ['twenty,five', 'twenty five', 'yy'],
    ['twenty,five', '25', 'yy'],
    ['25,five', 'twenty-five', 'ny'],
    ['twelve', 'one two', 'n'],
    ['12', '1 2', 'n'],
    ['twelve', '1 2', 'n'],
    ['35', '3.5', 'n'],
    ['1000,2', '1,000 and 2 500', 'yy'],
    ['istanbul,İzmir,ılık', 'İstanbul izmir ILIK', 'yyy'],
    ['homme,l’eau', 'L’homme boit leau', 'yy'],
    ['can', "can't", 'n'],
    ['b/c,a/b,a/c', 'a b c', 'yyy'],
    ['ice cream,ice,cream', 'ice cream', 'nyy'],
    ['one,no one,no', 'no one, no, one', 'yyy'],
  ])('marks %s in “%s” as %s with numerals', (keywords, answer, expected) => {
    expect(marks(keywords, answer, { numerals: true })).toBe(expected);
  });

  const tricky = fc.constantFrom(
    ...'twenty five one two 1 2 12 25 500 1,000 3.5 no some someone noone a part apart dog dogs İ ıs οδός l’eau it’s 24/7 well-known 学生'.split(
      ' ',
    ),
  );
  const options = fc.record({ numerals: fc.boolean(), plurals: fc.boolean() });

  it('gives all the keywords for any sentence that is typed exactly', () => {
    const word = fc.oneof(
      tricky,
      fc.string({ unit: 'grapheme', maxLength: 4 }).map((text) => `w${text}`),
    );
    fc.assert(
      fc.property(fc.array(word, { minLength: 1, maxLength: 12 }), options, (words, chosen) => {
        const [{ keywords, text }] = sentenceTable.read(
          writeCsv(['text'], [{ text: words.join(' ') }]),
          'x',
        );
        expect(markKeywords(keywords, text, chosen)).not.toContain(false);
      }),
      { numRuns: 500 },
    );
  });

  it('does so for any of its words and phrases as keywords, in any order', () => {
    const phrases = fc.array(
      fc.array(tricky, { minLength: 1, maxLength: 2 }).map((words) => words.join(' ')),
      { minLength: 1, maxLength: 8 },
    );
    const sentence = phrases.chain((all) =>
      fc.tuple(fc.constant(all.join(' ')), fc.shuffledSubarray(all)),
    );
    fc.assert(
      fc.property(sentence, options, ([text, keywords], chosen) => {
        expect(markKeywords(keywords, text, chosen)).not.toContain(false);
      }),
      { numRuns: 500 },
    );
  });

  it('marks a hundred equal keywords without trying every order', () => {
    expect(marks(Array(100).fill('a').join(), 'a '.repeat(99))).toBe(`${'y'.repeat(99)}n`);
  });

  it('gives every keyword for the keywords in any order, and no more than there are words', () => {
    const words = fc.array(fc.constantFrom('red', 'fox', 'runs', 'über', '7'), {
      minLength: 1,
      maxLength: 8,
    });
    fc.assert(
      fc.property(words, words, (keywords, other) => {
        expect(marks(keywords.join(), keywords.toReversed().join(' '))).not.toContain('n');
        expect(
          marks(keywords.join(), other.join(' ')).replaceAll('n', '').length,
        ).toBeLessThanOrEqual(other.length);
      }),
    );
  });
});

it('marks digits by their place, with leading zeros', () => {
  expect(markDigits(['0', '0', '7'], '007')).toEqual([true, true, true]);
  expect(markDigits(['0', '0', '7'], '7')).toEqual([false, false, false]);
  expect(markDigits(['3', '8', '1'], '3 1 8')).toEqual([true, false, false]);
});
