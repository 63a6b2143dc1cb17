// A listener stays blind, and nothing is lost: across tabs, reloads and interruptions.
import { readFileSync } from 'node:fs';
import { strFromU8 } from 'fflate';
import type { Page } from 'puppeteer-core';
import { expect, it } from 'vitest';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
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
import {
  answerAndRest,
  importSessions,
  saveProtocol,
  startSession,
  studyApp,
  tapSound,
  zipOf,
} from '../support/study-page.ts';

const app = studyApp();
const PROTOCOL = protocolWith({ headphoneCheck: false });
const finished = (n: number, protocol = PROTOCOL) => sit(begin(protocol, n), logistic([0, -3], n));
const storedDrafts = (page: Page) =>
  page.evaluate(async () => {
    const resultOf = (request: IDBRequest) =>
      new Promise<any>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await resultOf(indexedDB.open('basilar-drafts'));
    return JSON.stringify(
      await resultOf(database.transaction('drafts').objectStore('drafts').getAll()),
    );
  });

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
  await waitForText(page, /Hidden while unfinished.*: Sitter.*hold 2 of the study’s 3 sessions/);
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
  await waitForText(tester, 'Hidden while unfinished');
  const unblind = async () => {
    for (const name of ['Unblind', 'Show and record']) await click(tester, name);
    await waitForText(tester, 'SRT of Sitter');
  };
  await unblind();

  // Leaving the page hides it again, and Back takes an open question away.
  for (const name of ['Files', 'Test']) await click(tester, name);
  await waitForText(tester, 'Hidden while unfinished');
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
  await waitForText(tester, /31 of 48.*Hidden while unfinished/);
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
    'looked at the order, conditions and results of 1 unfinished session (participant 3 after 30 trials)',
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

it('drops a trial that the device interrupts, and plays none that was stopped while it rendered', async () => {
  const page = await app.open('test', tapSound);
  await saveProtocol(page, PROTOCOL);
  await page.evaluate(() => {
    const { fetch } = window;
    const released = new Promise((release) => Object.assign(window, { release, isEndless: true }));
    window.fetch = (...given) => released.then(() => fetch(...given));
  });
  await startSession(page);
  await click(page, 'Begin');
  await waitForText(page, 'Listen…');
  await page.keyboard.press('Escape');
  await control(page, 'Continue');
  await page.evaluate('release()');
  await page.waitForFunction(() => performance.getEntriesByName('trial ready').length > 0);

  await click(page, 'Continue');
  await page.waitForFunction('window.played');
  await page.evaluate('context.suspend()');
  await waitForText(page, /interrupted the sound.*Continue/);
  await page.evaluate('isEndless = false');
  await click(page, 'Continue');
  await answerAndRest(page);
  const [{ breaks, trials }] = await storedSessions(page);
  expect(breaks.map(({ reason, dropped }) => [reason, dropped?.trial])).toEqual([
    ['stopped', undefined],
    ['interrupted', 1],
  ]);
  expect(trials).toMatchObject([{ trial: 1 }]);
  expect(trials[0].item).not.toBe(breaks[1].dropped!.item);
});

it('runs a live test on the study’s own dictionary, with a meter, and takes a muted microphone as a break', async () => {
  const page = await app.open('dictionaries', (each) =>
    each.evaluateOnNewDocument(() => {
      // In Firefox, an event that a script fires at a track has no effect.
      MediaStreamTrack.prototype.addEventListener = (type: string, listener: unknown) =>
        type === 'mute' && Object.assign(window, { mute: listener });
    }),
  );
  const w = workspace();
  w.write('hum.json', readFileSync('test/fixtures/dictionary-v1.json'));
  await chooseFiles(page, 'Import', [w.path('hum.json')]);
  await waitForText(page, 'Atoms of hum');
  await click(page, 'Test');
  const conditions = [
    { name: 'ACE', settings: { strategy: 'ace' } },
    { name: 'Hum', settings: { strategy: 'dictionary-nmf', noiseDictionary: 'hum' } },
  ];
  await saveProtocol(
    page,
    protocolWith({ conditions, procedure: { kind: 'live', trials: 1 }, headphoneCheck: false }),
  );
  await click(page, 'Dictionaries');
  await waitForText(page, 'Atoms of hum');
  for (const name of ['Delete', 'Delete for good']) await click(page, name);
  await waitForText(page, 'Atoms of generic');
  await click(page, 'Test');

  await startSession(page);
  await control(page, 'Microphone');
  await click(page, 'Try the microphone');
  await click(page, 'I am wearing headphones');
  await waitForText(page, /Input −\d+\.\d dBFS/);
  expect(await accessibilityFaults(page, 'test-microphone')).toEqual([]);
  await click(page, 'Begin');
  await waitForText(page, /Read this aloud.*Input −\d/);
  await page.evaluate('mute()');
  await waitForText(page, 'The microphone was muted');
  for (const name of ['Continue', 'All right', 'Submit', 'Continue', 'Submit', 'Show the results'])
    await click(page, name);
  await waitForText(page, /ACE 100\.00 – Hum 0\.00 −100\.00/);
  expect(await storedSessions(page)).toMatchObject([
    { breaks: [{ reason: 'interrupted', dropped: { track: 1 } }], trials: [{}, {}] },
  ]);
});

it('keeps a draft and its audio over a reload, and says how its conditions differ', async () => {
  const w = workspace();
  w.writeWav('rain.wav', await loadBundledAudio('noise-rain'));
  const page = await app.open('test?carrier=sine', tapSound);
  for (const name of [
    'New study',
    'Remove condition 2',
    'Add ACE',
    'Settings of condition 2',
    'Analysis',
  ])
    await click(page, name);
  await fill(page, 'Channels', 8);
  const [differences] = await waitForText(page, /How the conditions differ.*?Procedure/);
  expect(differences).toMatch(/Channels 22 8/);
  expect(differences).not.toContain('Carrier');
  await fill(page, 'Channels', 99);
  for (const name of [
    'Settings of condition 2',
    'Settings of condition 1',
    'Remove condition 1',
    'Save the study',
  ])
    await click(page, name);
  expect(await (await control(page, 'Channels')).evaluate(({ value }) => value)).toBe('99');
  await chooseFiles(page, 'Choose a masker file', [w.path('rain.wav')]);
  await waitForText(page, '1 of 1 file found');
  await fill(page, 'Name of condition 2', '');
  await waitForText(page, 'Name of condition 2: Give a name.');
  expect(await accessibilityFaults(page, 'test-differences')).toEqual([]);

  await page.reload();
  await waitForText(page, /1 of 1 file found.*Name of condition 2: Give/);
  const other = await app.open('test');
  await click(other, 'Continue My study');
  await fill(other, 'Study name', 'Other');
  await page.bringToFront();
  await fill(page, 'Name of condition 2', 'Eight');
  await click(page, 'Headphone check');
  await click(page, 'Save the study');
  await startSession(page);
  await click(page, 'Begin');
  await control(page, 'The three digits');
  const [{ protocol }] = await storedSessions(page);
  expect(protocol.conditions[1]).toMatchObject({
    name: 'Eight',
    settings: { carrier: 'sine', channels: 8 },
  });

  // Listen's settings, which the address does not hold during a session, outlast a reload too.
  await page.reload();
  await click(page, 'Leave the test');
  await expect.poll(() => page.url()).toContain('carrier=sine');
  await click(page, 'All studies');
  await waitForText(page, /Other A draft, not yet saved Continue My study 2 conditions/);
  expect((await textOf(page)).match(/A draft/g)).toHaveLength(1);
});

it('keeps what is typed without Tab, leaves the form with its draft, and asks before it discards one', async () => {
  const page = await app.open('test');
  for (const name of ['New study', 'Cancel', 'New study']) await click(page, name);
  await control(page, 'Procedure');
  const cutMenus = await page.evaluate(
    () =>
      (window as any).probes.visible('select').filter((menu: HTMLElement) => {
        const { offsetWidth } = menu;
        menu.style.cssText = 'width: max-content; max-width: none';
        return menu.offsetWidth > offsetWidth;
      }).length,
  );
  expect(cutMenus).toBe(0);

  // “ACE” is the other condition's name, and “-0” is a number that would be written “0”.
  const typed = { 'Study name': 'Pilot', 'Name of condition 2': 'ACE too', 'First SNR': '-0.5' };
  for (const [name, text] of Object.entries(typed)) {
    const field = await control(page, name);
    await field.evaluate((input) => (input.focus(), input.select()));
    await page.keyboard.type(text);
    await expect.poll(() => storedDrafts(page), { timeout: 30_000 }).toContain(text);
    await page.reload();
    expect(await (await control(page, name)).evaluate(({ value }) => value)).toBe(text);
  }
  for (const name of [
    'All studies',
    'Continue Pilot',
    'Cancel',
    'Keep editing',
    'Cancel',
    'Discard the draft',
  ])
    await click(page, name);
  await waitForText(page, 'None yet');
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
