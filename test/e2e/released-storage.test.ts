// What 0.1.0 left in a browser opens whole. test/support/make-released-storage.ts made the fixture.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { strFromU8 } from 'fflate';
import { beforeAll, expect, it } from 'vitest';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { chooseFiles, click, control, downloadOf, textOf, waitForText } from '../support/app.ts';
import { workspace } from '../support/cli.ts';
import {
  dumpStorage,
  restoreStorage,
  spokenText,
  storedSessions,
  type StorageDump,
} from '../support/page-storage.ts';
import { sharedApp } from '../support/shared-app.ts';
import { startSession, tapSound, zipOf } from '../support/study-page.ts';

const released: StorageDump = JSON.parse(
  gunzipSync(readFileSync('test/fixtures/storage-v1.json.gz')).toString(),
);
const rowsOf = (dump: StorageDump, name: string) =>
  dump.databases.flatMap(({ stores }) => stores).find((store) => store.name === name)!.rows;
const filesOf = (dump: StorageDump, name: string) =>
  rowsOf(dump, name).map(({ file }) => JSON.parse(file));
const jsonOf = ({ bytes }: { bytes: Uint8Array }) => JSON.parse(strFromU8(bytes));

const app = sharedApp();
beforeAll(async () => restoreStorage(await app.openFile('icon.svg'), released));

it('keeps the theme, the schedule and the dictionaries', async () => {
  const page = await app.open('dictionaries');
  expect(await page.evaluate('document.documentElement.dataset.theme')).toBe('dark');
  await click(page, 'porch');
  await waitForText(page, 'Atoms of porch');
  const { atoms } = jsonOf(await downloadOf(page, () => click(page, 'Export')));
  const gaps = filesOf(released, 'dictionaries')[0]
    .atoms.flat()
    .map((value: number, n: number) => Math.abs(value - atoms.flat()[n]));
  expect(Math.max(...gaps)).toBeLessThan(1e-6);
  await click(page, 'Tune');
  expect(await (await control(page, 'λ of point 2')).evaluate(({ value }) => value)).toBe('0.05');
});

it('opens a study with its sessions, leaves them fit for 0.1.0, and resumes one on the study’s own audio and dictionary', async () => {
  const page = await app.open('dictionaries', tapSound);
  for (const name of ['porch', 'Delete', 'Delete for good', 'Test', 'Open Porch study'])
    await click(page, name);
  await waitForText(
    page,
    /Done .* Finished .* Half .* 2 of 4 .* ACE 50\.00 – Porch 100\.00 50\.00/,
  );
  await waitForText(page, /has trials from Basilar 0\.1\.0.*sounds different/);
  const { sessions } = await zipOf(page, 'Download everything', 'Download and record');
  for (const { id, trials } of filesOf(released, 'sessions'))
    expect(sessions.find((each) => each.id === id)!.trials).toMatchObject(trials);
  expect(filesOf(await dumpStorage(page), 'sessions')).toEqual(filesOf(released, 'sessions'));

  await click(page, 'Resume');
  await click(page, 'Continue');
  for (let trial = 0; trial < 2; trial++) {
    await (await control(page, 'The sentence')).type(await spokenText(page));
    await click(page, 'Submit');
    await waitForText(page, trial === 0 ? 'Trial 2 of 2' : 'Thank you');
  }
  await click(page, 'Show the results');
  await waitForText(page, /ACE 100\.00 – Porch 100\.00/);
  await waitForText(page, 'presented by versions of Basilar that sound different');
  // The second listener's last track is in ACE, so a third shows that the dictionary plays.
  await startSession(page, 'New');
  await click(page, 'Begin');
  for (const name of ['Submit', 'Submit', 'Continue']) await click(page, name);
  await control(page, 'The sentence');
  expect((await storedSessions(page)).find(({ playing }) => playing)!.playing!.condition).toBe(1);
});

it('names a recording that 0.1.0 should have refused before the session, and takes another in its place', async () => {
  const page = await app.open('test', tapSound);
  await click(page, 'Open Flat masker');
  await startSession(page);
  await waitForText(page, /did not start.*flat\.wav contains only a DC offset/);
  expect(await textOf(page)).toContain('There are no sessions yet');
  const w = workspace();
  w.writeWav('flat.wav', await loadBundledAudio('noise-rain'));
  await chooseFiles(page, 'Choose the audio files', [w.path('flat.wav')]);
  await startSession(page);
  await click(page, 'Begin');
  await control(page, 'The three digits');
});
