import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, it } from 'vitest';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { soundsOf } from '../../src/study/trial-sounds.ts';
import {
  accessibilityFaults,
  chooseFiles,
  click,
  control,
  fill,
  textOf,
  waitForText,
  IS_FIREFOX,
} from '../support/app.ts';
import { workspace } from '../support/cli.ts';
import { storedSessions } from '../support/page-storage.ts';
import { choose, rate } from '../support/ratings-page.ts';
import { emptiedApp } from '../support/shared-app.ts';
import { startSession } from '../support/study-page.ts';

const app = emptiedApp();

/** From a new study's form, with one recording of the user's, to its first trial. */
async function started(task: string, trials: number) {
  const page = await app.open('test');
  await click(page, 'New study');
  await fill(page, 'Task', task);
  await chooseFiles(page, 'Use your own recordings', [
    resolve('assets/audio/sentence-librivox-0880.flac'),
  ]);
  await waitForText(page, '1 of 1 file found');
  await fill(page, 'Trials', trials);
  await fill(page, 'Practice', 0);
  await click(page, 'Headphone check');
  expect(await accessibilityFaults(page, `${task}-form`)).toEqual([]);
  await click(page, 'Save the study');
  await startSession(page);
  await click(page, 'Begin');
  return page;
}

it('MUSHRA rates only the sound that plays, and runs from the form to its figure', async () => {
  const page = await started('mushra', 1);
  const isOffered = (name: string) => page.evaluate(`Boolean(probes.control('${name}'))`);
  await click(page, 'B');
  await fill(page, 'Rating of B', 37);
  expect([await isOffered('Rating of A'), await isOffered('Submit')]).toEqual([false, false]);
  expect(await textOf(page)).not.toMatch(/ACE|NMF|anchor|hidden/i);
  expect(await accessibilityFaults(page, 'mushra-trial')).toEqual([]);
  await page.keyboard.press('Escape');
  await page.waitForFunction("!probes.control('Rating of B')");
  await waitForText(page, '37');
  await page.reload();
  await click(page, 'Continue');
  await click(page, 'B');
  expect(await (await control(page, 'Rating of B')).evaluate(({ value }) => value)).toBe('37');

  const [{ protocol, playing }] = await storedSessions(page);
  const given = { 'Hidden reference': 100, ACE: 40 } as Record<string, number>;
  const labels = soundsOf(protocol, playing!).map(({ label }) => label);
  await rate(
    page,
    labels
      .slice(1)
      .map((label) => given[label] ?? 70)
      .join(' '),
  );
  await click(page, 'Show the results');
  await waitForText(page, /Hidden reference 1 100\.0.* ACE 1 40\.0/);
  await control(page, 'ratings.csv');
  expect(await accessibilityFaults(page, 'mushra-results')).toEqual([]);
});

// Firefox's driver cannot choose a folder.
it.skipIf(IS_FIREFOX)(
  'finds processed versions in a folder beside that of the recordings',
  async () => {
    const w = workspace();
    for (const [digit, folder] of ['clean', 'wiener'].entries()) {
      mkdirSync(w.path(`all/${folder}`), { recursive: true });
      w.writeWav(`all/${folder}/one.wav`, await loadBundledAudio(`digit-en-${digit}`));
    }
    const page = await app.open('test');
    await click(page, 'New study');
    await fill(page, 'Task', 'mushra');
    await chooseFiles(page, 'Choose a folder', [w.path('all/clean')]);
    await waitForText(page, '1 of 1 file found');
    await click(page, 'Audio of condition 2');
    await fill(page, 'Folder', 'wiener');
    await waitForText(page, '1 of 2 files found');
    await chooseFiles(page, 'Choose a folder', [w.path('all')]);
    await waitForText(page, '2 of 2 files found');
  },
);

it('paired preference runs from the form to its figure', async () => {
  const page = await started('preference', 2);
  await control(page, 'Sound 1');
  expect(await accessibilityFaults(page, 'preference-trial')).toEqual([]);
  await choose(page, '2');
  await waitForText(page, 'Trial 2 of 2');
  await choose(page, '2');
  await click(page, 'Show the results');
  // Each condition was sound 2 once.
  await waitForText(page, /against ACE 1 1 50\.0/);
  expect(await accessibilityFaults(page, 'preference-results')).toEqual([]);
});
