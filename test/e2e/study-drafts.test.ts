// A protocol that is not yet saved outlasts a reload.
import type { Page } from 'puppeteer-core';
import { expect, it } from 'vitest';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import {
  accessibilityFaults,
  chooseFiles,
  click,
  control,
  fill,
  textOf,
  typeInto,
  waitForText,
} from '../support/app.ts';
import { workspace } from '../support/cli.ts';
import { storedSessions } from '../support/page-storage.ts';
import { emptiedApp } from '../support/shared-app.ts';
import { startSession, tapSound } from '../support/study-page.ts';

const app = emptiedApp();
const storedDrafts = (page: Page) =>
  page.evaluate(async () => {
    const resultOf = (request: IDBRequest) =>
      new Promise<any>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await resultOf(indexedDB.open('basilar-drafts'));
    const rows = await resultOf(database.transaction('drafts').objectStore('drafts').getAll());
    database.close();
    return JSON.stringify(rows);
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
  await expect.poll(() => storedDrafts(other), { timeout: 30_000 }).toContain('Other');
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
    await typeInto(page, name, text);
    await expect.poll(() => storedDrafts(page), { timeout: 30_000 }).toContain(text);
    await page.reload();
    expect(await (await control(page, name)).evaluate(({ value }) => value)).toBe(text);
  }

  // The “1” on the way to “12” channels would leave no room for 4 maxima.
  for (const name of ['Settings of condition 1', 'Analysis']) await click(page, name);
  await fill(page, 'Maxima', 4);
  await typeInto(page, 'Channels', '12');
  await expect.poll(() => storedDrafts(page), { timeout: 30_000 }).toContain('"channels":12');
  await page.reload();
  await waitForText(page, /How the conditions differ.*Channels 12 22 Maxima 4 8/);
  for (const name of [
    'All studies',
    'Continue Pilot',
    'Cancel',
    'Keep editing',
    'Cancel',
    'Discard the draft',
  ])
    await click(page, name);
  await waitForText(page, 'There are no studies yet');
});
