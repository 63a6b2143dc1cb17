import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { render } from '../../src/chain/render.ts';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { peak } from '../../src/dsp/levels.ts';
import { decodeAudio } from '../../src/formats/audio/decode.ts';
import { encodeWav } from '../../src/formats/audio/encode-wav.ts';
import { dictionaryFile } from '../../src/formats/dictionary-file.ts';
import { settingsFile } from '../../src/formats/settings-file.ts';
import { trainDictionary } from '../../src/nmf/train.ts';
import {
  accessibilityFaults,
  chooseFiles,
  click,
  control,
  downloadOf,
  fill,
  IS_FIREFOX,
  NARROW,
  startApp,
  textOf,
  waitForText,
} from '../support/app.ts';
import { goBackFromDialog } from '../support/go-back.ts';
import { holdWorkers, isPressed } from '../support/page-faults.ts';
import { whiteNoise } from '../support/signals.ts';

const FLAC = join(import.meta.dirname, '../../assets/audio/sentence-allison-tt-weasels.flac');
let app;
let page;
let folder;
let speech;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'basilar-files-'));
  speech = await loadBundledAudio('sentence-allison-tt-weasels');
  app = await startApp();
});
afterEach(async () => {
  await page.evaluate('try { localStorage.clear() } catch {}');
  await page.close();
  expect(app.errors).toEqual([]);
});
afterAll(async () => {
  await app.close();
  await rm(folder, { recursive: true });
});

const wavOf = (samples, rateHz = 16_000) =>
  encodeWav({ channels: [samples], rateHz }, { bits: 16 });
const written = (files) =>
  Promise.all(
    Object.entries(files).map(async ([name, content]) => {
      await writeFile(join(folder, name), content);
      return join(folder, name);
    }),
  );
const zipOf = async () =>
  unzipSync((await downloadOf(page, () => click(page, 'Download zip'))).bytes);

test('a batch gives the library’s sound, its exports and a manifest that repeats it', async () => {
  page = await app.open('files');
  expect(await accessibilityFaults(page, 'files-empty')).toEqual([]);
  await chooseFiles(page, 'Choose files', [
    FLAC,
    ...(await written({ 'Müller <b>.mp3': wavOf(speech) })),
  ]);
  await chooseFiles(
    page,
    'Open settings',
    await written({ 'six.json': '{"channels": 6}', 'bad.json': '{"maxima": 9, "channels": 4}' }),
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

  const zip = await zipOf();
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

test('a result plays, zooms by keyboard to its pulses, and saves as SVG and PNG', async () => {
  page = await app.open('files');
  await chooseFiles(page, 'Choose files', [FLAC]);
  await click(page, 'Play result');
  await page.waitForFunction(
    () => parseFloat((window as any).probes.visible('.playhead')[0]?.style.left) > 5,
  );
  await click(page, 'Play result');

  await page.evaluate(() => (window as any).probes.visible('.window')[0].focus());
  for (const key of ['+', '+', '+', 'ArrowRight']) await page.keyboard.press(key);
  await waitForText(page, 'from 1.36 to 1.74 s');
  for (const key of '++++++') await page.keyboard.press(key);
  await waitForText(page, 'Biphasic pulses with 25 µs phases');
  expect(await accessibilityFaults(page, 'files-pulses')).toEqual([]);

  await click(page, 'All of Electrodogram');
  await fill(page, 'Stage shown in Electrodogram', 'pulses');
  await waitForText(page, 'Biphasic pulses');
  const svg = await downloadOf(page, () => click(page, 'Download Electrodogram as SVG'));
  expect(svg.name).toBe('sentence-allison-tt-weasels-listens-settings.svg');
  expect(strFromU8(svg.bytes).match(/stroke="#0072b2"/g)).toHaveLength(22);
  const png = await downloadOf(page, () => click(page, 'Download Electrodogram as PNG'));
  expect(strFromU8(png.bytes.subarray(1, 4))).toBe('PNG');
});

test('each bad file gets a message with its name and cause, and the rest go on', async () => {
  page = await app.open('files');
  const withNaN = encodeWav({ channels: [speech], rateHz: 16_000 });
  withNaN.fill(255, -4);
  const files = await written({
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
    /notes\.wav is not an audio file/,
    /cut\.wav is truncated/,
    /long\.wav is too long.*20 minutes/,
    /phone\.m4a is .*M4A/,
    /nan\.wav holds NaN/,
    /gone\.wav can no longer be read/,
  ]) {
    expect(text).toMatch(message);
  }
  expect(await accessibilityFaults(page, 'files-faults')).toEqual([]);
  const { results } = JSON.parse(strFromU8((await zipOf())['manifest.json']));
  expect(results.filter(({ error }) => error)).toHaveLength(7);
});

test('a batch that is too large is refused, and a cancelled one resumes', async () => {
  page = await app.open('files');
  const long = new Float32Array(19 * 60_000).map((_, n) => speech[n % speech.length]);
  await chooseFiles(page, 'Choose files', await written({ 'a.wav': wavOf(long, 1000) }));
  await chooseFiles(page, 'Open settings', await written({ 'fast.json': '{"rate": 4000}' }));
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

test('conditions outlive a reload and show in a second tab, and a refused value is not saved', async () => {
  page = await app.open('files');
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

test('a half-filled condition outlasts Esc and Back, and is described by the settings in force', async () => {
  page = await app.open('listen?lambda=auto');
  for (const name of ['Files', 'New condition']) await click(page, name);
  await fill(page, 'Name', 'Half');
  await page.keyboard.press('Escape');
  await waitForText(page, '“Half” has unsaved changes');
  await click(page, 'New condition');
  await fill(page, 'Strategy', 'dictionary-nmf');
  await goBackFromDialog(page);
  for (const name of ['Files', 'New condition', 'Save condition']) await click(page, name);
  await waitForText(page, 'Half Edit Remove Dictionary NMF New condition Open settings Presets');
});

test('on a phone, the links stand apart and a recording’s name has a line of its own', async () => {
  page = await app.open('files', (fresh) => fresh.setViewport(NARROW));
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

test('a broken condition stops no other, and a dictionary touches only the results that use it', async () => {
  const dictionary = (name, samples) =>
    dictionaryFile.write(trainDictionary([samples], 16_000, { name, kind: 'noise', atoms: 4 }));
  const using = (name) => `{"strategy": "dictionary-nmf", "noiseDictionary": "${name}"}`;
  const [hiss, other, otherHiss, ...settings] = await written({
    'd1.json': dictionary('hiss', whiteNoise(32_000)),
    'd2.json': dictionary('other', whiteNoise(32_000)),
    'd3.json': dictionary('hiss', speech),
    'own.json': using('hiss'),
    'bundled.json': using('car'),
    'fast.json': '{"rate": 4000}',
  });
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

  page = await app.open('files');
  await chooseFiles(page, 'Choose files', [FLAC]);
  await chooseFiles(page, 'Open settings', settings);
  await control(page, 'Remove own');
  await fill(page, 'Condition shown', 'own');
  await click(page, 'Pulses as CSV');
  await click(page, 'Process');
  await waitForText(page, '2 of 4 results ready');
  await waitForText(page, '“fast” was left out. Frame rate:');
  await waitForText(page, '“own” was left out. This browser holds no dictionary named "hiss"');
  expect(await accessibilityFaults(page, 'files-broken')).toEqual([]);
  const { results } = JSON.parse(strFromU8((await zipOf())['manifest.json']));
  expect(results.filter(({ error }) => error).map(({ condition }) => condition)).toEqual([
    'fast',
    'own',
  ]);

  await importing(hiss, 'hiss');
  const first = await picture();
  expect(await textOf(page)).not.toContain('holds no dictionary');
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

test('while a recording renders, the last one cannot be saved, and Esc stops its sound', async () => {
  page = await app.open('files', holdWorkers.install);
  await chooseFiles(
    page,
    'Choose files',
    await written({ 'a.wav': wavOf(speech), 'b.wav': wavOf(speech) }),
  );
  await control(page, 'Download Electrodogram as SVG');

  await holdWorkers.during(page, async () => {
    await click(page, 'b.wav');
    await click(page, 'Download Electrodogram as SVG');
    await click(page, 'Play result');
    await expect.poll(() => isPressed(page, 'Play result')).toBe(true);
    await page.keyboard.press('Escape');
  });
  await expect.poll(() => textOf(page), { timeout: 30_000 }).not.toContain('Rendering');
  expect(await isPressed(page, 'Play result')).toBe(false);
  const { name } = await downloadOf(page, () => click(page, 'Download Electrodogram as SVG'));
  expect(name).toBe('b-listens-settings.svg');
});

// Firefox's automation cannot hand a folder to the chooser.
test.skipIf(IS_FIREFOX)(
  'a folder keeps its subfolders, and its notes and earlier results are left out',
  async () => {
    await mkdir(join(folder, 'corpus/talker'), { recursive: true });
    const wav = wavOf(speech);
    await written({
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
    page = await app.open('files');
    await chooseFiles(page, 'Choose a folder', [join(folder, 'corpus')]);
    await waitForText(page, 'Files left out: 1 not audio');
    await waitForText(page, 'passed over what Basilar itself made (corpus/earlier.wav)');
    await click(page, 'Process');
    await waitForText(page, '4 of 4 results ready');
    expect(Object.keys(await zipOf()).filter((path) => path.startsWith('audio/'))).toEqual(
      ['a.aif.wav', 'a.wav', 'take.wav', 'talker/a.wav'].map(
        (name) => `audio/listens-settings/corpus/${name}`,
      ),
    );
  },
);
