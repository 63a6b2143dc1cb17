import { expect, it } from 'vitest';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { writeCsv } from '../../src/formats/csv.ts';
import { protocolWith } from '../study/support.ts';
import {
  accessibilityFaults,
  chooseFiles,
  click,
  control,
  fill,
  waitForText,
} from '../support/app.ts';
import { workspace } from '../support/cli.ts';
import { chooseByKeyboard, matrixWords } from '../support/closed-sets.ts';
import { storedSessions } from '../support/page-storage.ts';
import { emptiedApp } from '../support/shared-app.ts';
import { saveProtocol, startSession, tapSound } from '../support/study-page.ts';

const app = emptiedApp();
const answersOf = async (page) =>
  (await storedSessions(page))[0].trials.map(({ answer }) => answer);

it('runs contours to their confusions, with one answer for a double click or a held key', async () => {
  const page = await app.open('test', tapSound);
  await saveProtocol(
    page,
    protocolWith({
      task: { kind: 'contours' },
      conditions: [{ name: 'ACE', settings: {} }],
      procedure: { kind: 'constant', trials: 9 },
      headphoneCheck: false,
    }),
  );
  await startSession(page);
  await click(page, 'Begin');
  await control(page, 'flat');
  expect(await accessibilityFaults(page, 'contours')).toEqual([]);
  await (await control(page, 'flat')).click({ count: 2 });
  await waitForText(page, 'Trial 2 of 9');
  await (await control(page, 'rising')).focus();
  await page.keyboard.down('Enter');
  await waitForText(page, 'Trial 3 of 9');
  await (await control(page, 'falling')).focus();
  await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await page.reload();
  await click(page, 'Continue');
  for (let trial = 3; trial <= 9; trial++) {
    await waitForText(page, `Trial ${trial} of 9`);
    await chooseByKeyboard(page, [1]);
  }
  await click(page, 'Show the results');
  await waitForText(page, /Confusions: ACE[^]*from 9 trials/);
  expect(await answersOf(page)).toEqual(['flat', 'rising', ...Array(7).fill('rising-flat')]);
  expect(await accessibilityFaults(page, 'confusions')).toEqual([]);
});

it('makes a matrix test from a table of words, and takes a sentence by keyboard', async () => {
  const w = workspace();
  const { recordings } = matrixWords();
  const word = await loadBundledAudio('digit-en-1');
  for (const { file } of recordings) w.writeWav(file, word);
  w.write('words.csv', writeCsv(['file', 'slot', 'label'], recordings));

  const page = await app.open('test', tapSound);
  await click(page, 'New study');
  await fill(page, 'Task', 'closed-set');
  await chooseFiles(page, 'Choose the table of recordings', [w.path('words.csv')]);
  await waitForText(page, 'Audio is missing');
  await chooseFiles(
    page,
    'Choose the audio files',
    recordings.map(({ file }) => w.path(file)),
  );
  await waitForText(page, '50 of 50 files found');
  await click(page, 'Headphone check');
  expect(await accessibilityFaults(page, 'matrix-form')).toEqual([]);
  await click(page, 'Save the study');
  await startSession(page);
  await click(page, 'Begin');
  await chooseByKeyboard(page, [1, 1, 1, 1, 1]);
  await waitForText(page, 'You gave: Doris | gives | three | dark | desks');
  await click(page, 'Next');
  await click(page, 'Lucy');
  expect(await accessibilityFaults(page, 'matrix')).toEqual([]);
});
