// A batch, from its files to its zip.
import { rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { strFromU8 } from 'fflate';
import { expect, test } from 'vitest';
import { render } from '../../src/chain/render.ts';
import { peak } from '../../src/dsp/levels.ts';
import { decodeAudio } from '../../src/formats/audio/decode.ts';
import { encodeWav } from '../../src/formats/audio/encode-wav.ts';
import { settingsFile } from '../../src/formats/settings-file.ts';
import {
  accessibilityFaults,
  chooseFiles,
  click,
  control,
  fill,
  IS_FIREFOX,
  NARROW,
  textOf,
  waitForText,
} from '../support/app.ts';
import { FLAC, speech, zipOf } from '../support/files-page.ts';
import { wavOf, written } from '../support/page-files.ts';
import { emptiedApp } from '../support/shared-app.ts';

const app = emptiedApp();

test('a batch gives the library’s sound, its exports and a manifest that repeats it', async () => {
  const page = await app.open('files');
  expect(await accessibilityFaults(page, 'files-empty')).toEqual([]);
  await chooseFiles(page, 'Choose files', [FLAC, ...written({ 'Müller <b>.mp3': wavOf(speech) })]);
  await chooseFiles(
    page,
    'Open settings',
    written({ 'six.json': '{"channels": 6}', 'bad.json': '{"maxima": 9, "channels": 4}' }),
  );
  await waitForText(page, 'bad.json: Setting maxima');
  await click(page, 'New condition');
  await fill(page, 'Name', 'My ACE');
  await fill(page, 'Strategy', 'ace');
  expect(await accessibilityFaults(page, 'files-form')).toEqual([]);
  await click(page, 'Save condition');
  await click(page, 'Presets');
  await click(page, 'Bimodal hearing');
  await fill(page, 'Stages', 'npz');
  await click(page, 'Pulses as CSV');
  await click(page, 'Electrodograms as SVG');
  await click(page, 'Process');
  await waitForText(page, '8 of 8 results ready');
  expect(await accessibilityFaults(page, 'files-done')).toEqual([]);

  const zip = await zipOf(page);
  const manifest = JSON.parse(strFromU8(zip['manifest.json']));
  expect(
    manifest.conditions.map(({ name, settings }) => [name, settings.strategy, settings.channels]),
  ).toEqual([
    ['Listen’s settings', 'sparse-nmf', 22],
    ['six', 'sparse-nmf', 6],
    ['My ACE', 'ace', 22],
    ['Bimodal hearing', undefined, undefined],
  ]);
  expect(manifest.results[3].files).toEqual([
    'audio/bimodal-hearing/Müller <b>.wav',
    'stages/bimodal-hearing/Müller <b>.left.npz',
    'pulses/bimodal-hearing/Müller <b>.left.csv',
    'plots/bimodal-hearing/Müller <b>.svg',
  ]);
  expect(Object.keys(zip)).toHaveLength(1 + 4 + 8 * 4);
  for (const { condition, files } of manifest.results) {
    const { settingsFile: path } = manifest.conditions.find(({ name }) => name === condition);
    const { ears } = await render(speech, 16_000, settingsFile.read(zip[path], path));
    const { channels } = await decodeAudio(zip[files[0]], files[0]);
    expect(channels.map(({ length }) => length)).toEqual(ears.map(({ length }) => length));
    ears.forEach((ear, side) =>
      expect(peak(ear.map((x, n) => x - channels[side][n]))).toBeLessThan(1e-5),
    );
  }

  // Results made with other options are never offered as these.
  await fill(page, 'Sound', 16);
  await waitForText(page, '0 of 8 results ready');
});

test('each bad file gets a message with its name and cause, and the rest go on', async () => {
  const page = await app.open('files');
  const withNaN = encodeWav({ channels: [speech], rateHz: 16_000 });
  withNaN.fill(255, -4);
  const files = written({
    'empty.wav': '',
    'notes.wav': 'These are only some words, and hold no sound at all.',
    'cut.wav': wavOf(speech).subarray(0, 5000),
    'long.wav': wavOf(new Float32Array(21 * 60_000), 1000),
    'phone.m4a': Buffer.from(`\0\0\0\x18ftypM4A ${'\0'.repeat(100)}`),
    'nan.wav': withNaN,
    'gone.wav': wavOf(speech),
  });
  await chooseFiles(page, 'Choose files', [...files, FLAC]);
  await waitForText(page, '0 of 3 results ready');
  await rm(files.at(-1));
  await click(page, 'Process');
  await waitForText(page, '1 of 3 results ready');
  await click(page, 'Show only the 7 that failed');
  let text = await textOf(page);
  await click(page, 'Next');
  text += await textOf(page);
  for (const message of [
    /empty\.wav is empty/,
    /notes\.wav is not in an audio format/,
    /cut\.wav is truncated/,
    /long\.wav is too long.*20 minutes/,
    /phone\.m4a is .*M4A/,
    /nan\.wav holds NaN/,
    /gone\.wav can no longer be read/,
  ]) {
    expect(text).toMatch(message);
  }
  expect(await accessibilityFaults(page, 'files-faults')).toEqual([]);
  const { results } = JSON.parse(strFromU8((await zipOf(page))['manifest.json']));
  expect(results.filter(({ error }) => error)).toHaveLength(7);
});

test('a batch that is too large is refused, and a cancelled one resumes', async () => {
  const page = await app.open('files');
  const long = new Float32Array(19 * 60_000).map((_, n) => speech[n % speech.length]);
  await chooseFiles(page, 'Choose files', written({ 'a.wav': wavOf(long, 1000) }));
  await chooseFiles(page, 'Open settings', written({ 'fast.json': '{"rate": 4000}' }));
  await control(page, 'Remove fast');
  await fill(page, 'Stages', 'csv');
  await click(page, 'Process');
  await waitForText(page, /about 4\.\d GB in all/);

  await fill(page, 'Stages', 'none');
  await click(page, 'Process');
  await click(page, 'Cancel');
  await waitForText(page, /[01] of 2 results ready/);
  for (const name of ['Remove fast', 'Remove for good']) await click(page, name);
  await click(page, 'Add examples');
  await click(page, 'Process');
  await waitForText(page, '16 of 16 results ready');
});

// Firefox's automation cannot hand a folder to the chooser.
test.skipIf(IS_FIREFOX)(
  'a folder keeps its subfolders, and its notes and earlier results are left out',
  async () => {
    const wav = wavOf(speech);
    const [first] = written({
      'corpus/a.wav': wav,
      'corpus/a.aif': wav,
      'corpus/talker/a.wav': wav,
      'corpus/a.txt': '',
      'corpus/take': wav,
      'corpus/earlier.wav': encodeWav(
        { channels: [speech], rateHz: 16_000 },
        { mark: 'simulation' },
      ),
    });
    const page = await app.open('files');
    await chooseFiles(page, 'Choose a folder', [dirname(first)]);
    await waitForText(page, 'Files left out: 1 not audio');
    await waitForText(page, 'skipped the files that Basilar itself made (corpus/earlier.wav)');
    await click(page, 'Process');
    await waitForText(page, '4 of 4 results ready');
    expect(Object.keys(await zipOf(page)).filter((path) => path.startsWith('audio/'))).toEqual(
      ['a.aif.wav', 'a.wav', 'take.wav', 'talker/a.wav'].map(
        (name) => `audio/listens-settings/corpus/${name}`,
      ),
    );
  },
);

test('on a phone, the links stand apart and a recording’s name has a line of its own', async () => {
  const page = await app.open('files', (fresh) => fresh.setViewport(NARROW));
  await click(page, 'Add examples');
  const { height } = await (await control(page, 'allison-tt-weasels.wav')).boundingBox();
  expect(height).toBeLessThan(40);
  const gaps = await page.evaluate(() => {
    const words = (window as any).probes.visible('nav a').map((link) => {
      const range = new Range();
      range.selectNodeContents(link);
      return range.getBoundingClientRect();
    });
    return words.slice(1).map(({ left }, index) => left - words[index].right);
  });
  expect(Math.min(...gaps)).toBeGreaterThan(12);
});
