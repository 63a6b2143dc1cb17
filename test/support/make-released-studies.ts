// Makes test/fixtures/studies-v1.json.gz with the library and the command of a build of 0.1.0:
// npx tsx test/support/make-released-studies.ts FOLDER/dist/lib
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Random } from '../../src/base/random.ts';
import { NOW, sentences } from '../study/support.ts';

const old = await import(resolve(process.argv[2], 'index.js'));
const material = sentences(14, 13);
const fixed = { kind: 'fixed', snrsDb: [-4, 0, 4], trialsPerSnr: 4 };
const designs = {
  'adaptive digits': { procedure: 'digits', repeats: 2 },
  'digits that meet a limit': { procedure: 'paper', material: { kind: 'digits', language: 'fr' } },
  'digits at fixed SNRs': { procedure: fixed, repeats: 2 },
  'sentences with a repeated first item': { procedure: 'plomp', material },
  'sentences at fixed SNRs': { procedure: fixed, material: { ...material, passPercent: 66 } },
  'live sentences': { procedure: { kind: 'live', trials: 10 }, material },
};

/** Participants 2 and 4 have breaks. 4 stops in mid-trial, and 5 after a wrong first item. */
function sit(protocol: any, participant: number) {
  const random = new Random(participant, protocol.name);
  const listener = `P${participant}`;
  const start = { id: listener, listener, participant, startedAt: NOW, appVersion: '0.1.0' };
  let session = old.startSession(protocol, start);
  for (let step = 1, trial; (trial = old.nextTrial(session)); step++) {
    if (participant === 5 && session.trials.at(-1)?.phase === 'test') break;
    session = old.withTrialBegun(session, trial, NOW, 0);
    if (participant === 4 && step === 40) break;
    if (participant % 2 === 0 && step % 23 === 0) {
      session = old.withBreak(session, 'stopped', NOW);
      continue;
    }
    const snrDb = trial.snrDb ?? (trial.phase === 'quiet' ? 9 : 0);
    const share =
      participant === 5 ? 0 : 1 / (1 + Math.exp(-0.5 * (snrDb + 2 * trial.condition + 2)));
    const isDigits = protocol.material.kind === 'digits';
    const words = isDigits
      ? trial.item.split('')
      : protocol.material.sentences[trial.item - 1].keywords;
    const marks = words.map(() => random.uniform() < share);
    const typed = words.map((word: string, at: number) => (marks[at] ? word : '0')).join(' ');
    session = old.withAnswer(session, protocol.answers === 'tester' ? marks : typed, 1000);
  }
  return session;
}

const studies = Object.entries(designs).map(([name, design]) => {
  const conditions = ['ace', 'sparse-nmf', 'cis'].map((strategy) => ({
    name: strategy,
    settings: { strategy },
  }));
  const written = { name, conditions, practiceTrials: 1, quietTrials: 2, ...design };
  const protocol = old.parseProtocol(written);
  const folder = mkdtempSync(join(tmpdir(), 'basilar-studies-'));
  const sessions = [1, 2, 3, 4, 5].map((participant) => {
    const session = sit(protocol, participant);
    const file = old.sessionFile.write(session);
    writeFileSync(join(folder, `${participant}.json`), file);
    const resumed = session.playing ? old.withBreak(session, 'reopened', NOW) : session;
    return { file, next: old.nextTrial(resumed) };
  });
  const output = join(folder, 'results');
  execFileSync('node', [join(process.argv[2], 'cli.js'), 'study', 'analyse', folder, '-o', output]);
  const [summary, tracks] = ['summary.json', 'tracks.csv'].map((file) =>
    readFileSync(join(output, file), 'utf8'),
  );
  return { name, written, protocol: old.protocolFile.write(protocol), sessions, summary, tracks };
});
writeFileSync('test/fixtures/studies-v1.json.gz', gzipSync(JSON.stringify(studies)));
