// A listener stays blind and no session is lost, across tabs and exports.
import { strFromU8 } from 'fflate';
import { expect, it } from 'vitest';
import { sessionFile } from '../../src/formats/study/files.ts';
import { begin, logistic, protocolWith, sit } from '../study/support.ts';
import {
  accessibilityFaults,
  chooseFiles,
  click,
  control,
  downloadOf,
  fill,
  textOf,
  waitForText,
} from '../support/app.ts';
import { workspace } from '../support/cli.ts';
import { goBackFromDialog } from '../support/go-back.ts';
import { blockStorage } from '../support/page-faults.ts';
import { storedSessions } from '../support/page-storage.ts';
import { emptiedApp } from '../support/shared-app.ts';
import {
  answerAndRest,
  importSessions,
  saveProtocol,
  startSession,
  tapSound,
  zipOf,
} from '../support/study-page.ts';

const app = emptiedApp();
const PROTOCOL = protocolWith({ headphoneCheck: false });
const finished = (n: number, protocol = PROTOCOL) => sit(begin(protocol, n), logistic([0, -3], n));

it('shows nothing of an unfinished session in any tab until the tester asks, and records that', async () => {
  const page = await app.open('test', tapSound);
  // Its first track is whole, and would change the pooled statistics.
  await importSessions(
    page,
    finished(1),
    finished(2),
    sit(begin(PROTOCOL, 3, 'Sitter'), logistic([0, -3], 3), 30),
  );
  await click(page, 'Resume');
  await click(page, 'Leave the test');
  await waitForText(
    page,
    /unfinished sessions are hidden.*: Sitter.*include 2 of the study’s 3 sessions/,
  );
  const trials = await downloadOf(page, () => click(page, 'trials.csv'));
  expect(trials.name).toBe('2-of-3-sessions-trials.csv');
  expect(strFromU8(trials.bytes)).not.toContain('Sitter');
  await click(page, 'Tracks and flags');
  expect((await textOf(page)).split('Press Unblind')[1]).not.toContain('Sitter');
  expect(await accessibilityFaults(page, 'test-blind')).toEqual([]);
  await click(page, 'Resume');
  await control(page, 'Continue');

  const tester = await app.open('test');
  await click(tester, 'Open Study');
  await click(tester, 'Unblind');
  await click(tester, 'Keep it blind');
  await waitForText(tester, 'unfinished sessions are hidden');
  const unblind = async () => {
    for (const name of ['Unblind', 'Show and record']) await click(tester, name);
    await waitForText(tester, 'SRT of Sitter');
  };
  await unblind();

  // Leaving the page hides it again, and Back takes an open question away.
  for (const name of ['Files', 'Test']) await click(tester, name);
  await waitForText(tester, 'unfinished sessions are hidden');
  await click(tester, 'Unblind');
  await control(tester, 'Keep it blind');
  await goBackFromDialog(tester);
  await click(tester, 'Test');
  await unblind();

  // The look does not stop the session, and the next answer hides it again.
  await page.bringToFront();
  await click(page, 'Continue');
  await answerAndRest(page);
  await tester.bringToFront();
  await waitForText(tester, /31 of 48.*unfinished sessions are hidden/);
  const exported = await downloadOf(tester, async () => {
    for (const name of ['Export session 3 of Sitter', 'Download and record'])
      await click(tester, name);
  });
  const { trials: answered, looks } = sessionFile.read(exported.bytes, 'export');
  expect(answered).toHaveLength(31);
  expect(looks).toMatchObject([
    { kind: 'results', afterTrials: 30 },
    { kind: 'file', afterTrials: 31 },
  ]);
  const zip = await zipOf(tester, 'Download everything', 'Download and record');
  expect(zip.sessions).toHaveLength(3);
  expect(zip.text('methods.txt')).toContain(
    'viewed the order, conditions and results of 1 unfinished session (participant 3 after 30 trials)',
  );
});

it('gives the whole study just after a session, takes its own zip back, and asks before it pools a pilot', async () => {
  const page = await app.open('test', tapSound);
  await importSessions(page, finished(1), sit(begin(PROTOCOL, 2), logistic([0, -3], 2), 47));
  for (const name of ['Resume', 'Continue', '1', '2', '3', 'Submit', 'Show the results'])
    await click(page, name);
  await waitForText(
    page,
    /SRT of L2.*Finished Not exported.*1 session is not yet exported\. This browser has not promised/,
  );
  const part = await zipOf(page, 'Download these results');
  expect([part.name, part.sessions.length]).toEqual(['Study-session-2-L2-results.zip', 1]);
  const whole = await zipOf(page, 'Download everything');
  expect([whole.name, whole.sessions.length]).toEqual(['Study-results.zip', 2]);
  expect(whole.text('methods.txt')).not.toContain('unfinished');
  await expect.poll(() => textOf(page)).not.toContain('exported');

  await click(page, 'Delete the study');
  await click(page, 'Delete for good');
  const w = workspace();
  w.write(whole.name, whole.bytes);
  await chooseFiles(page, 'Import sessions', [w.path(whole.name)]);
  await waitForText(page, 'Holm p NMF 2 ');

  for (const [name, numbers, choice, shown] of [
    ['Pilot', [3, 4, 5], 'Keep them apart', /Pilot 2 conditions.*Holm p NMF 3 /],
    ['Site B', [6], 'Pool them', /different names are pooled/],
  ] as const) {
    await click(page, 'All studies');
    await importSessions(page, ...numbers.map((n) => finished(n, { ...PROTOCOL, name })));
    await click(page, choice);
    await waitForText(page, shown);
  }
});

it('lets no older tab delete or change a session that another is running', async () => {
  const editor = await app.open('test');
  await saveProtocol(editor, PROTOCOL);
  await click(editor, 'Edit');
  await fill(editor, 'Seed', 7);
  const deleter = await app.open('test');
  await click(deleter, 'Open Study');
  await click(deleter, 'Delete the study');
  await waitForText(deleter, 'with its 0 sessions');
  const page = await app.open('test', tapSound);
  await click(page, 'Open Study');
  await startSession(page);
  await control(page, 'Begin');

  await editor.bringToFront();
  await click(editor, 'Save the study');
  await waitForText(editor, /Study 2 .*saved as a new study/);
  await deleter.bringToFront();
  await click(deleter, 'Delete for good');
  await waitForText(deleter, 'Nothing was deleted');
  await page.bringToFront();
  await click(page, 'Begin');
  await answerAndRest(page);
  expect(await storedSessions(page)).toMatchObject([{ protocol: { seed: 1 }, trials: [{}] }]);
});

it('tests a listener on plain http with blocked storage, and says that nothing is kept', async () => {
  const page = await app.openFile(`${app.insecureUrl}#/test`, async (each) => {
    await Promise.all([tapSound(each), blockStorage(each)]);
    await each.evaluateOnNewDocument(
      () => void Object.defineProperty(window, 'sessionStorage', { get: () => localStorage }),
    );
  });
  await waitForText(page, 'blocks the site’s storage');
  for (const name of [
    'Start the quick test',
    'Begin',
    '1',
    '2',
    '3',
    'Pause after this trial',
    'Submit',
    'Next',
  ])
    await click(page, name);
  await waitForText(page, 'Do not reload');
  await click(page, 'Leave the test');
  await click(page, 'Export');
  const { bytes } = await downloadOf(page, () => click(page, 'Download and record'));
  expect(sessionFile.read(bytes, 'export').trials).toMatchObject([{ answer: '123' }]);
});
