import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/dsp/errors.ts';
import { readCsv } from '../../src/formats/csv.ts';
import { protocolFile, sessionFile } from '../../src/formats/study/files.ts';
import { exampleSentenceTable, sentenceTable } from '../../src/formats/study/sentence-table.ts';
import {
  columnsTable,
  readTrialsTable,
  sessionsTable,
  tracksTable,
  trialsTable,
} from '../../src/formats/study/tables.ts';
import { studyFiles } from '../../src/reports/study/report.ts';
import { PROCEDURES } from '../../src/study/procedure.ts';
import { analyseSessions } from '../../src/study/results.ts';
import { recipeOf } from '../../src/study/stimulus.ts';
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
    expect(changed('"en"', '"de"')).toThrow('p.json: material.language: Use one of en, es');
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
    material: sentences(2, 24),
    procedure: { ...PROCEDURES.digits, startSnrDb: -2 },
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
    expect(readTrialsTable(trials, 't').map(({ recipe }) => recipe)).toEqual(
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
