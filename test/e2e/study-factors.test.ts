// Crossed conditions and exclusion rules, in the protocol form.
import { mkdirSync } from 'node:fs';
import { strFromU8 } from 'fflate';
import { expect, it } from 'vitest';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { protocolFile } from '../../src/formats/study/files.ts';
import { protocolWith, sentences } from '../study/support.ts';
import {
  accessibilityFaults,
  chooseFiles,
  click,
  control,
  downloadOf,
  fill,
  waitForText,
  IS_FIREFOX,
} from '../support/app.ts';
import { workspace } from '../support/cli.ts';
import { emptiedApp } from '../support/shared-app.ts';

const app = emptiedApp();

it('crosses 64 conditions, refuses a clash, and keeps the factors over a reload', async () => {
  const page = await app.open('test');
  expect(await accessibilityFaults(page, 'test-ready')).toEqual([]);
  await click(page, 'New study');
  await fill(page, 'Procedure', 'constant');
  await fill(page, 'Cross with a factor', 'maxima');
  await fill(page, 'Values of factor 2', '1, 2, 3, 4, 5, 6, 7, 8');
  await fill(page, 'Cross with a factor', 'snrDb');
  await fill(page, 'Values of factor 3', 'quiet, 10, 5, 0, −5');
  await waitForText(page, 'These factors make 80 conditions');
  await fill(page, 'Values of factor 3', 'quiet, 5, 0, −5');
  await waitForText(page, 'All 64 conditions');

  await click(page, 'Noise of level 2 of factor 1');
  await fill(page, 'Background', 1);
  await waitForText(page, 'Processing and SNR both set the SNR.');
  await click(page, 'Save the study');
  await fill(page, 'Background', 0);
  await fill(page, 'Its masker', 'noise-canteen');
  await fill(page, 'Order', 'interleaved');
  await click(page, 'Exclusion rules');
  await click(page, 'Did not finish');
  await fill(page, 'Scored under', 60);
  await fill(page, 'Score taken from', 'ACE, Maxima 8, quiet');
  expect(await accessibilityFaults(page, 'test-factors')).toEqual([]);

  await page.reload();
  const values = await control(page, 'Values of factor 3');
  expect(await values.evaluate(({ value }) => value)).toBe('quiet, 5, 0, -5');
  await click(page, 'Save the study');
  const { bytes } = await downloadOf(page, () => click(page, 'Download the protocol'));
  const { conditions, exclude, order } = protocolFile.read(strFromU8(bytes), 'p');
  expect([conditions.length, order]).toEqual([64, 'interleaved']);
  expect(conditions[63]).toMatchObject({
    settings: { maxima: 8 },
    snrDb: -5,
    masker: { name: 'noise-canteen' },
    levels: { Maxima: '8', SNR: '−5 dB' },
  });
  expect(exclude).toMatchObject({ unfinished: true, scoreBelowPercent: 60 });
});

// Firefox's driver cannot choose a folder.
it.skipIf(IS_FIREFOX)(
  'asks for the originals again once their files turn out to be a processed version',
  async () => {
    const w = workspace();
    w.write(
      'p.json',
      protocolFile.write(
        protocolWith({ task: sentences(2, 1), procedure: { kind: 'constant', trials: 1 } }),
      ),
    );
    mkdirSync(w.path('wiener'));
    for (const n of [1, 2]) w.writeWav(`wiener/s${n}.wav`, await loadBundledAudio(`digit-en-${n}`));
    const page = await app.open('test');
    await chooseFiles(page, 'Open a protocol', [w.path('p.json')]);
    await chooseFiles(page, 'Choose a folder', [w.path('wiener')]);
    await waitForText(page, '2 of 2 files found');
    await click(page, 'Audio of condition 2');
    await fill(page, 'Folder', 'wiener');
    await waitForText(page, 'Audio is missing: s1.wav and s2.wav.');
    expect(await accessibilityFaults(page, 'test-processed-audio')).toEqual([]);
  },
);
