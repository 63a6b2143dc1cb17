import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { version } from '../../package.json';
import { readCsv } from '../../src/formats/csv.ts';
import { protocolFile, sessionFile } from '../../src/formats/study/files.ts';
import { readTrialsTable } from '../../src/formats/study/played-trials.ts';
import { tracksTable, trialsTable } from '../../src/formats/study/tables.ts';
import { studyFiles } from '../../src/reports/study/report.ts';
import { nextTrial, statusOf } from '../../src/study/course.ts';
import { versionWarningsOf } from '../../src/study/notices.ts';
import { analyseSessions } from '../../src/study/results.ts';
import { withBreak, type Session } from '../../src/study/session.ts';
import { recipeOf } from '../../src/study/trial-sounds.ts';
import { begin, NOW, protocolWith, sentences, sit } from './support.ts';

// Release 0.1.0 wrote both fixtures, in the middle of a trial.
const text = readFileSync('test/fixtures/session-v1-unfinished.json', 'utf8');
const stored = sessionFile.read(text, 's');
const column = (csv: string, name: string) =>
  readCsv(csv, 'x', { required: [name] }).map(({ cells }) => cells[name]);
const under = (appVersion: string, session: Session) => ({
  ...session,
  trials: session.trials.map((trial) => ({ ...trial, appVersion })),
});

describe('what 0.1.0 stored', () => {
  it('keeps the defaults of its time, in a session and in the recipes of trials.csv', () => {
    expect(stored.protocol.conditions.map(({ settings }) => settings)).toMatchObject([
      { levelDbSpl: 'as-is', electrodeSpacingMm: 0.75 },
      { levelDbSpl: 'as-is' },
    ]);
    expect(readTrialsTable(readFileSync('test/fixtures/trials-v1.csv'), 't')).toMatchObject(
      stored.trials.map((trial) => ({
        appVersion: '0.1.0',
        sounds: [{ recipe: recipeOf(stored.protocol, trial) }],
      })),
    );
  });

  it('keeps its masker in a protocol, and a protocol without a version is the newest', () => {
    const fields = { name: 'A', procedure: 'digits', conditions: [{ name: 'A', settings: {} }] };
    const [old, newest] = [{ ...fields, version: 1 }, fields].map((each) =>
      protocolFile.fromJson(each, 'p'),
    );
    expect([old.masker.name, old.conditions[0].settings]).toEqual([
      'noise-babble',
      { levelDbSpl: 'as-is' },
    ]);
    expect([newest.masker.name, newest.conditions[0].settings]).toEqual(['noise-babble-12', {}]);
    for (const protocol of [old, newest])
      expect(protocolFile.read(protocolFile.write(protocol), 'p')).toEqual(protocol);
  });

  it('resumes with the trial that 0.1.0 would have played, and records who played what', () => {
    const reopened = withBreak(stored, 'reopened', NOW);
    expect(nextTrial(reopened)).toMatchObject({
      trial: 3,
      item: '180',
      snrDb: 4,
      seed: 2236390016,
    });
    expect(versionWarningsOf([stored])).toEqual([expect.stringMatching(/0\.1\.0.*sparse NMF/)]);
    const done = sessionFile.read(sessionFile.write(sit(reopened, () => true)), 's');
    expect([statusOf(done), done.headphoneCheck?.passed]).toEqual(['finished', true]);
    expect(done.trials.slice(0, 2)).toMatchObject(JSON.parse(text).trials);
    expect(column(trialsTable([done]), 'app_version')).toEqual([
      '0.1.0',
      '0.1.0',
      ...Array(4).fill(version),
    ]);
    const results = analyseSessions([done]);
    expect(column(tracksTable(results), 'app_version')).toEqual([`0.1.0|${version}`, version]);
    const files = studyFiles(results);
    for (const name of ['report.html', 'summary.json']) {
      expect(files[name]).toContain(`sound different: 0.1.0 (L1) and ${version} (L1)`);
      expect(files[name]).toContain('contains the voice that speaks the French digits');
    }
  });

  it('keeps marks that today’s rules would not give', () => {
    const session = sit(begin(protocolWith({ task: sentences(2, 24) })), () => true, 1);
    const trials = [{ ...session.trials[0], answer: 'one two', appVersion: undefined }];
    const read = sessionFile.fromJson(
      { ...session, trials, format: 'basilar-session', version: 1 },
      's',
    );
    expect(read.trials[0].marks).toEqual([true, true, true]);
  });
});

it.each([
  [{ strategy: 'cis' }, {}, undefined],
  [{ nmfScale: 0.07 }, {}, undefined],
  [{ left: { strategy: 'ace' }, right: {} }, {}, 'sparse NMF'],
  [{ strategy: 'snr-gain' }, {}, 'noise reduction'],
  [{ strategy: 'dictionary-nmf' }, {}, 'noise reduction'],
  [{ strategy: 'ace' }, { masker: { source: 'own', name: 'pub.wav' } }, 'DC offset'],
  [
    { strategy: 'ace' },
    { procedure: { kind: 'fixed', levels: [-14], trialsPerLevel: 2 } },
    'below −10 dB',
  ],
  [
    { strategy: 'ace' },
    { procedure: { kind: 'live', trials: 2 }, task: sentences(1, 2) },
    undefined,
  ],
] as const)('knows whether %j with %j sounds different since 0.1.0', (settings, changes, what) => {
  const protocol = protocolWith({ conditions: [{ name: 'A', settings }], ...changes });
  const [first, second] = [1, 2].map((n) => sit(begin(protocol, n), ({ snrDb }) => snrDb! > 0));
  expect(analyseSessions([under('0.1.0', first), second]).notices).toEqual(
    what ? [expect.stringContaining(what)] : [],
  );
  expect(analyseSessions([under('0.10.0', first), under('0.2.0', second)]).notices).toEqual([]);
});
