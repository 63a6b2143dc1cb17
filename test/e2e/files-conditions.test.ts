// The conditions of the Files page, and what each one touches.
import { strFromU8 } from 'fflate';
import { expect, test } from 'vitest';
import { dictionaryFile } from '../../src/formats/dictionary-file.ts';
import { trainDictionary } from '../../src/nmf/train.ts';
import {
  accessibilityFaults,
  chooseFiles,
  click,
  control,
  downloadOf,
  fill,
  textOf,
  typeInto,
  waitForText,
} from '../support/app.ts';
import { FLAC, speech, zipOf } from '../support/files-page.ts';
import { goBackFromDialog } from '../support/go-back.ts';
import { written } from '../support/page-files.ts';
import { emptiedApp } from '../support/shared-app.ts';
import { whiteNoise } from '../support/signals.ts';

const app = emptiedApp();

test('conditions outlive a reload and show in a second tab, and a refused value is not saved', async () => {
  const page = await app.open('files');
  await click(page, 'New condition');
  await fill(page, 'Name', '12 ch');
  await click(page, 'Analysis');
  await fill(page, 'Channels', 24);
  await click(page, 'Save condition');
  await fill(page, 'Channels', 12);
  await click(page, 'Save condition');
  await click(page, 'Listen’s settings');

  await page.reload();
  await waitForText(page, /12 ch Edit Remove Sparse NMF · Channels: 12 bands New condition/);
  const ticks = ['Listen’s settings', '12 ch'].map(async (name) =>
    (await control(page, name)).evaluate((box) => box.checked),
  );
  expect(await Promise.all(ticks)).toEqual([false, true]);

  const second = await app.open('files');
  for (const name of ['Remove 12 ch', 'Keep it', 'Remove 12 ch', 'Remove for good'])
    await click(second, name);
  await expect.poll(() => textOf(second)).not.toContain('12 ch');
  await second.close();
  await expect.poll(() => textOf(page), { timeout: 30_000 }).not.toContain('12 ch');
});

test('a half-filled condition outlasts Esc, Back and a reload, and is described by the settings in force', async () => {
  const page = await app.open('listen?lambda=auto');
  for (const name of ['Files', 'New condition']) await click(page, name);
  await fill(page, 'Name', 'Half');
  await page.keyboard.press('Escape');
  await waitForText(page, '“Half” has unsaved changes');
  await click(page, 'New condition');
  await fill(page, 'Strategy', 'dictionary-nmf');
  await goBackFromDialog(page);
  for (const name of ['Files', 'New condition', 'Analysis']) await click(page, name);
  await typeInto(page, 'Channels', '12');
  await page.reload();
  for (const name of ['New condition', 'Save condition']) await click(page, name);
  await waitForText(
    page,
    'Half Edit Remove Dictionary NMF · Channels: 12 bands New condition Open settings Presets',
  );
});

test('a broken condition stops no other, and a dictionary touches only the results that use it', async () => {
  const dictionary = (name, samples) =>
    dictionaryFile.write(trainDictionary([samples], 16_000, { name, kind: 'noise', atoms: 4 }));
  const using = (name) => `{"strategy": "dictionary-nmf", "noiseDictionary": "${name}"}`;
  const [hiss, other, otherHiss, ...settings] = written({
    'd1.json': dictionary('hiss', whiteNoise(32_000)),
    'd2.json': dictionary('other', whiteNoise(32_000)),
    'd3.json': dictionary('hiss', speech),
    'own.json': using('hiss'),
    'bundled.json': using('car'),
    'fast.json': '{"rate": 4000}',
  });
  const page = await app.open('files');
  const onDictionaries = async (action, text) => {
    await click(page, 'Dictionaries');
    await action();
    await waitForText(page, text);
    await click(page, 'Files');
  };
  const importing = (path, name) =>
    onDictionaries(() => chooseFiles(page, 'Import', [path]), `Atoms of ${name}`);
  const picture = async () => {
    await page.waitForFunction(() => (window as any).probes.visible('[inert]').length === 0);
    return (await downloadOf(page, () => click(page, 'Download Electrodogram as SVG'))).bytes;
  };

  await chooseFiles(page, 'Choose files', [FLAC]);
  await chooseFiles(page, 'Open settings', settings);
  await control(page, 'Remove own');
  await fill(page, 'Condition shown', 'own');
  await click(page, 'Pulses as CSV');
  await click(page, 'Process');
  await waitForText(page, '2 of 4 results ready');
  await waitForText(page, '“fast” was left out. Frame rate:');
  await waitForText(page, '“own” was left out. This browser has no dictionary named "hiss"');
  expect(await accessibilityFaults(page, 'files-broken')).toEqual([]);
  const { results } = JSON.parse(strFromU8((await zipOf(page))['manifest.json']));
  expect(results.filter(({ error }) => error).map(({ condition }) => condition)).toEqual([
    'fast',
    'own',
  ]);

  await importing(hiss, 'hiss');
  const first = await picture();
  expect(await textOf(page)).not.toContain('has no dictionary');
  await click(page, 'Process');
  await waitForText(page, '3 of 4 results ready');
  await importing(other, 'other');
  await waitForText(page, '3 of 4 results ready');
  await control(page, 'Download WAV');

  await onDictionaries(async () => {
    for (const name of ['hiss', 'Delete', 'Delete for good']) await click(page, name);
    await waitForText(page, 'Atoms of generic');
    await chooseFiles(page, 'Import', [otherHiss]);
  }, 'Atoms of hiss');
  await waitForText(page, '2 of 4 results ready');
  expect(Buffer.from(await picture()).equals(first)).toBe(false);
});
