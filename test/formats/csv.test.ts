import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/base/errors.ts';
import { readCsv, writeCsv } from '../../src/formats/csv.ts';

const spec = { required: ['file', 'text'], optional: ['gain'] };
const read = (content) =>
  readCsv(Buffer.from(content), 'list.csv', spec).map((row) => [
    row.cells.file,
    row.cells.text,
    row.number('gain'),
  ]);

describe('writing', () => {
  test('keeps numbers as numbers and formulas as text', () => {
    const rows = [
      { a: -2, b: '=1+1' },
      { a: Number.NaN, b: 'he said "no, thanks"' },
      { a: '007', b: '@x\n=y' },
    ];
    expect(writeCsv(['a', 'b'], rows)).toBe(
      `a,b\n-2,"'=1+1"\n,"he said ""no, thanks"""\n007,"'@x\n=y"\n`,
    );
  });

  test('gives text that reads back as it was', () => {
    const unit = fc.constantFrom(...`=+-@'",;|\t\n aü0`.split(''));
    const text = fc.string({ unit }).map((each) => each.trim());
    fc.assert(
      fc.property(fc.array(text), (texts) => {
        const rows = texts.map((each) => ({ file: 'f', text: each }));
        const table = writeCsv(['file', 'text'], rows, { byteOrderMark: true });
        expect(read(table).map((row) => row[1])).toEqual(texts);
      }),
      { numRuns: 300 },
    );
  });
});

describe('reading', () => {
  test.each([
    ['plain', 'file,text,gain\n007,"Müller, hi",-2.5\nb,x,\n'],
    ['a BOM, CRLF and semicolons', '\uFEFFfile;text;gain\r\n007;Müller, hi;-2,5\r\nb;x;\r\n'],
    ['tabs and old Mac lines', 'file\ttext\tgain\r007\tMüller, hi\t−2.5\rb\tx'],
    [
      'titles and empty rows',
      'sep=;\nList 1, final;;\n\nfile;text;gain;;\n;;\n007;Müller, hi;-2.5;;\n\nb;x\n',
    ],
    ['other headings', ' Text ,notes,FILE,[Gain]\n"Mu\u0308ller, hi",n, 007 ,-2.5\nx,,b,\n'],
    ['spaces before quotes', 'file, text, gain\n007, "Müller, hi", -2.5\nb, "x"\n'],
    ['a repeated header', 'file,text,gain\n007,"Müller, hi",-2.5\r\nfile,text,gain\nb,x,\n'],
  ])('gives the same rows with %s', (_, content) => {
    expect(read(content)).toEqual([
      ['007', 'Müller, hi', -2.5],
      ['b', 'x', undefined],
    ]);
  });

  test.each([
    ['', /list\.csv is empty/],
    ['file,words\na,b', /no column named text/],
    ['file,text,Text\na,b,c', /two columns for text/],
    ['file,text\na,b\nc,no, thanks', /row 3 has more cells/],
    ['file,text\na,b\nc,"no\nd,e', /row 3: a quotation mark/],
    ['file;text;gain\na;b;1,250', /row 2: the comma in gain/],
    ['file,text,gain\na,b,0x10', /row 2: gain “0x10” is not a number/],
    [Buffer.from('file,text\na,Müller', 'latin1'), /not UTF-8/],
  ])('names the place and the cause of fault %#', (content, message) => {
    expect(() => read(content)).toThrow(message);
  });

  test('reads anything or refuses it with a message', () => {
    const unit = fc.constantFrom(
      'file',
      'text',
      'gain',
      ',',
      ';',
      '"',
      '\n',
      '\r',
      '1',
      ' ',
      '\uFEFF',
    );
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 30 }), (content) => {
        try {
          read(content);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }),
      { numRuns: 1000 },
    );
  });
});
