// Crossed conditions and exclusion rules in the protocol form, and the results of many conditions.
import { mkdirSync } from 'node:fs';
import { strFromU8 } from 'fflate';
import { expect, it } from 'vitest';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { protocolFile } from '../../src/formats/study/files.ts';
import { begin, protocolWith, sentences, sit } from '../study/support.ts';
import {
  accessibilityFaults,
  chooseFiles,
  click,
  control,
  downloadOf,
  fill,
  waitForText,
  IS_FIREFOX,
  WIDE,
} from '../support/app.ts';
import { workspace } from '../support/cli.ts';
import { emptiedApp } from '../support/shared-app.ts';
import { importSessions } from '../support/study-page.ts';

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
  await fill(page, 'Masker to use', 'noise-canteen');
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

it('shows the results of 64 conditions in a few screens, with every panel and row in reach', async () => {
  const conditions = Array.from({ length: 64 }, (_, at) => ({
    name: `Seed ${at + 1}`,
    settings: { seed: at + 1 },
  }));
  const protocol = protocolWith({ conditions, procedure: { kind: 'constant', trials: 4 } });
  const sessions = [1, 2, 3].map((n) =>
    sit(begin(protocol, n), ({ condition, trial }) => trial <= (condition! + n) % 5),
  );
  const page = await app.open('test');
  await importSessions(page, ...sessions);
  await waitForText(page, /Score by condition, 1 of 11.*Seed 64 3 .*extend below 0 or above 100,/);
  expect(await page.evaluate('document.documentElement.scrollHeight')).toBeLessThan(
    4 * WIDE.height,
  );
  await fill(page, 'Panel', 10);
  const { name } = await downloadOf(page, () =>
    click(page, 'Download Score by condition, 11 of 11 as SVG'),
  );
  expect(name).toBe('score-11.svg');
  expect(await accessibilityFaults(page, 'test-many-results')).toEqual([]);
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
