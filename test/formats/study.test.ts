import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/base/errors.ts';
import { readCsv } from '../../src/formats/csv.ts';
import { protocolFile, sessionFile } from '../../src/formats/study/files.ts';
import {
  describedSentenceTable,
  exampleSentenceTable,
  sentenceTable,
} from '../../src/formats/study/sentence-table.ts';
import { readTrialsTable } from '../../src/formats/study/played-trials.ts';
import {
  columnsTable,
  sessionsTable,
  tracksTable,
  trialsTable,
} from '../../src/formats/study/tables.ts';
import { studyFiles } from '../../src/reports/study/report.ts';
import { PROCEDURES } from '../../src/study/procedures/procedure.ts';
import { analyseSessions } from '../../src/study/results.ts';
import { recipeOf } from '../../src/study/trial-sounds.ts';
import { begin, protocolWith, sentences, sit } from '../study/support.ts';

const fixture = (name: string) => readFileSync(`test/fixtures/${name}`, 'utf8');
const table = (text: string) => sentenceTable.read(new TextEncoder().encode(text), 'list.csv');
const column = (csv: string, name: string) =>
  readCsv(csv, 'x', { required: [name] }).map(({ cells }) => cells[name]);

describe('study files', () => {
  it('open at version 1', () => {
    expect(protocolFile.read(fixture('protocol-v1.json'), 'p')).toMatchObject({
      baseline: 'ACE',
      procedure: { trials: 4 },
    });
    const { tracks } = analyseSessions([sessionFile.read(fixture('session-v1.json'), 's')]);
    expect(tracks.map(({ srtDb }) => srtDb)).toEqual([3, 1]);
  });

  it('take a protocol that was written by hand', () => {
    const text =
      '{"name": "Mine", "procedure": "hint", "conditions": [{"name": "A", "settings": {"nmf-mode": "sliding"}}]}';
    expect(protocolFile.read(text, 'p')).toMatchObject({
      procedure: PROCEDURES.hint,
      conditions: [{ settings: { nmfMode: 'sliding' } }],
    });
  });

  it('refuse audio that is not bundled', () => {
    const changed = (from: string, to: string) => () =>
      protocolFile.read(fixture('protocol-v1.json').replace(from, to), 'p.json');
    expect(changed('"en"', '"de"')).toThrow('p.json: task.language: Use one of en, es');
    expect(changed('noise-babble', '../x')).toThrow('p.json: masker.name');
  });

  it('answer any damage to a session with a message, or analyse it', () => {
    const values = [...fixture('session-v1.json').matchAll(/(?<=": )[^,{[\n]+/g)];
    const junk = fc.constantFrom(
      'null',
      '-1',
      '0',
      '7',
      '1e9',
      '""',
      '"x"',
      '[]',
      '{}',
      'true',
      '"quiet"',
    );
    fc.assert(
      fc.property(fc.constantFrom(...values), junk, ({ index, input, 0: old }, value) => {
        try {
          const results = analyseSessions([
            sessionFile.read(input.slice(0, index) + value + input.slice(index + old.length), 's'),
          ]);
          expect(trialsTable(results.sessions)).not.toContain('NaN');
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }),
      { numRuns: 300 },
    );
  });
});

describe('a sentence table', () => {
  it('comes back intact with a BOM, CRLF, semicolons and Müller', () => {
    expect(
      table(
        '\uFEFFFile;List;Sentence;Key words;Gain (dB)\r\nMüller.wav;1;Herr Müller sagt, nein;Müller nein;-1,5\r\n',
      ),
    ).toEqual([
      {
        file: 'Müller.wav',
        list: '1',
        text: 'Herr Müller sagt, nein',
        keywords: ['Müller', 'nein'],
        gainDb: -1.5,
      },
    ]);
  });

  it('takes phrases between commas, and every word where no keywords are given', () => {
    const rows = table('text,keywords\nThe ice cream fell.,"ice cream, fell"\n"No – don’t go!",\n');
    expect(rows.map(({ keywords }) => keywords)).toEqual([
      ['ice cream', 'fell'],
      ['No', 'don’t', 'go'],
    ]);
    expect(table(exampleSentenceTable())[1].keywords).toEqual(['paints', 'grey/gray', 'door']);
  });

  it.each([
    'text,keyword 1,keyword 2,keyword 3,gain\nA grey door,grey/gray,door,,-1',
    'gain,keyword 2,keyword 1,text\n－１,door,grey/gray,A grey door',
    'text,keywods,gain correction (dB)\nA grey door,grey / gray door,-1',
    'Sentence,Sentence text,Keywords,Number of keywords,Level adjustment\n17,A grey door,"grey /gray, door",2,-1',
    'sentnece;keywords;KW1;KW2;gain_db;\nA grey door;2;grey/gray;door;-1;',
    'text, keywords, notes, gain\nA grey door, grey/gray door, retake, -1',
  ])('reads what is plain in %j', (text) => {
    expect(table(text)).toMatchObject([
      { text: 'A grey door', keywords: ['grey/gray', 'door'], gainDb: -1 },
    ]);
  });

  it.each([
    'text,notes\nGo,\nStop,Too fast.',
    'text, notes\nGo.\nStop!, too fast',
    'text,notes\nGo\n"Stop, now",too fast',
    'text, talker, notes\nGo, Ann\nStop, Ann, too fast',
    'text,file,notes\nGo,a.wav\nStop,b.wav,too fast',
  ])('takes a note for a note in %j', (text) => {
    expect(table(text)[1].text).toMatch(/^Stop(!|, now)?$/);
  });

  it('keeps a phrase in a column of its own, and a number with a comma, as one keyword', () => {
    expect(table('text,kw 1,kw 2\nIce cream,ice cream,')[0].keywords).toEqual(['ice cream']);
    expect(table('text;keywords\n1,000 men;1,000 men')[0].keywords).toEqual(['1,000', 'men']);
  });

  it('says which columns were used', () => {
    expect(
      describedSentenceTable.read('WAV,Sentence,Sentence text,Words\na,1,Go home,home', 'x')
        .columns,
    ).toBe(
      'Columns used: file from “WAV”; text from “Sentence text”. Not used: “Sentence”, “Words”. There is no column of keywords, so every word counts.',
    );
  });

  it.each([
    [
      'file,text,keywords\na.wav,No, thanks',
      'row 2: “thanks” is in the column “keywords”, but looks like the rest of “No”',
    ],
    ['file,text,notes\na.wav,Go,\nb.wav,No,thanks,', 'row 3: “thanks” is in the column “notes”'],
    ['text,notes\nGo\nStop\nNo, thanks', 'row 4: “thanks” is in the column “notes”'],
    ['text,notes\nGo\nNo,thanks', 'row 3: “thanks” is in the column “notes”'],
    ['text,notes\nNo, thanks\nYes, please', 'row 2: “thanks” is in the column “notes”'],
    ['file, text, notes\na.wav, No, thanks', 'row 2: “thanks” is in the column “notes”'],
    ['text,notes\nGo home.,\nNo,thanks.', 'row 3: “thanks.” is in the column “notes”'],
    ['text, talker, notes\nGo, Ann\nNo, thanks, Ann', 'row 3: “thanks” is in the column “talker”'],
    [
      'text,keywords,notes\nGo,go\nNo,thanks,no thanks',
      'row 3: “thanks” is in the column “keywords”',
    ],
    ['text,talker\nNo, thanks', 'row 2: “thanks” is in the column “talker”'],
    ['text,keywords,notes\nGo home,go, home', 'row 2: “home” is in the column “notes”'],
    ['text,keywords,gain\nNo, thanks,no thanks', 'row 2: “thanks” is in the column “keywords”'],
    ['sentence,text\nGo home,Go away', 'two columns for text, “sentence” and “text”'],
    ['Sentence,Wording\n1,Go home', '“Sentence” seems to contain the numbers of the sentences'],
    ['text,gain (linear)\nGo,2', 'not clear whether “gain (linear)” contains the gain'],
    ['text,keywords to mark\nGo,go', 'not clear whether “keywords to mark” contains the keywords'],
    [
      'text,keywords\nGo home,2\nCome back soon,3',
      '“keywords” contains numbers that are not in the sentences',
    ],
    ['file,words\na.wav,x', 'list.csv has no column named text'],
    ['file,text\n', 'list.csv has 0 sentences'],
    ['file,text\na.wav,x\nb.wav,', 'list.csv, row 3 has no text'],
    ['list,text\n1,a\n,b', 'list.csv, row 3 has no list'],
    ['text,gain\na,loud', 'list.csv, row 2: gain “loud” is not a number'],
    ['text,gain\na,60', 'list.csv, row 2, gainDb: 60 is too high. Use at most 20.'],
  ])('names the fault in %j', (text, message) => {
    expect(() => table(text)).toThrow(message);
  });
});

describe('the exports', () => {
  const answers = ['he said "no, thanks"', '=1+1', '<b>', '007', 'Müller'];
  const conditions = [
    { name: '<script>ACE', settings: { strategy: 'ace' } },
    { name: '=NMF', settings: { lambda: 'auto' } },
  ];
  const protocol = protocolWith({
    name: '<img src=x>',
    conditions,
    task: sentences(2, 24),
    procedure: { ...PROCEDURES.digits, start: -2 },
  });
  const session = sit(
    begin(protocol, 1, '<i>L'),
    ({ trial, condition }) => (condition === 0 && answers[trial - 1]) || trial % 2 === 0,
  );
  const results = analyseSessions([session]);
  const trials = trialsTable([session]);

  it('keep answers intact and inert, and an SNR of −2 a number', () => {
    expect(column(trials, 'answer').slice(0, 5)).toEqual(answers);
    expect(
      sessionFile
        .read(sessionFile.write(session), 's')
        .trials.slice(0, 5)
        .map(({ answer }) => answer),
    ).toEqual(answers);
    expect(trials).not.toMatch(/(^|,)"?=/m);
    expect(trials.split('\n')[1]).toContain(',-2,');
    const { 'report.html': report, 'srt.svg': figure } = studyFiles(results);
    expect(report + figure).not.toMatch(/<(script|img|i)\b/);
    expect(report).toMatch(/&[#\w]+;script&[#\w]+;ACE/);
  });

  it('give each trial’s λ, and say that it came from the true SNR', () => {
    expect(
      [23, 24].map((row) => [column(trials, 'lambda')[row], column(trials, 'lambda_source')[row]]),
    ).toEqual([
      ['', ''],
      ['0.18', 'schedule at true SNR'],
    ]);
  });

  it('hold each trial’s recipe, each track’s window, and a meaning for every column', () => {
    expect(readTrialsTable(trials, 't').map(({ sounds }) => sounds[0].recipe)).toEqual(
      session.trials.map((trial) => recipeOf(protocol, trial)),
    );
    const tracks = tracksTable(results);
    expect(['srt_db', 'average_from', 'average_to'].map((name) => column(tracks, name)[1])).toEqual(
      ['-1.0476', '5', '25'],
    );
    expect(column(columnsTable(), 'column')).toEqual(
      [trials, tracks, sessionsTable([session])].flatMap((csv) =>
        csv.slice(1).split('\n')[0].split(','),
      ),
    );
  });
});

it.each([
  ['file,text,keywords,notes\na.wav,The dog ran,dog,ran', /“ran” is in the column “notes”/],
  ['text,keywords\nThe grey dog,grey|gray dog', /alternatives with a slash/],
])('a sentence table that would lose a keyword is refused: %s', (table, message) => {
  expect(() => sentenceTable.read(table, 't.csv')).toThrow(message);
});
