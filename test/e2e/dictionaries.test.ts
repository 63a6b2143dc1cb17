import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { settingsFromQuery, settingsToQuery } from '../../src/browser/shell/settings-query.ts';
import { resolveEars } from '../../src/chain/settings/resolve.ts';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { decodeAudio } from '../../src/formats/audio/decode.ts';
import { encodeWav } from '../../src/formats/audio/encode-wav.ts';
import { dictionaryFile } from '../../src/formats/dictionary-file.ts';
import { ANALYSES, enhance, trainDictionary } from '../../src/nmf/index.ts';
import {
  accessibilityFaults,
  chooseFiles,
  click,
  control,
  downloadOf,
  fill,
  startApp,
  textOf,
  waitForText,
} from '../support/app.ts';
import { blockStorage, holdWorkers } from '../support/page-faults.ts';
import { largestGap, speech, whiteNoise } from '../support/signals.ts';

let app;
let page;
let folder;

async function written(name, content) {
  await writeFile(join(folder, name), content);
  return join(folder, name);
}
const wav = (name, samples) => written(name, encodeWav({ channels: [samples], rateHz: 16_000 }));

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'basilar-dictionaries-'));
  app = await startApp({ microphoneFile: await wav('room.wav', whiteNoise(80_000)) });
});
afterEach(async () => {
  await page.close();
  expect(app.errors).toEqual([]);
});
afterAll(async () => {
  await app.close();
  await rm(folder, { recursive: true });
});

test('the page opens on a selection with its reasons, and plays before and after', async () => {
  page = await app.open('dictionaries');
  await waitForText(page, /Selected: (?!traffic)/);
  await waitForText(page, 'is the farthest from speech');
  const [, before, after] = await waitForText(
    page,
    /Segmental SNR (\S+) dB[^]*Segmental SNR (\S+) dB/,
  );
  expect(Number(after.replace('−', '-'))).toBeGreaterThan(Number(before.replace('−', '-')) + 1);

  await click(page, 'Hear before');
  await click(page, 'Hear after');
  await page.waitForFunction(
    (button) => button.ariaPressed === 'true',
    {},
    await control(page, 'Hear after'),
  );
  await click(page, 'Every candidate');
  await waitForText(page, 'finalist');
  await waitForText(page, 'between noises');
  expect(await accessibilityFaults(page, 'dictionaries')).toEqual([]);
});

test('a noisy recording is enhanced as the library does it', async () => {
  const noise = whiteNoise(200_000, 0.02);
  const noisy = (await speech()).map((sample, n) => sample + noise[n]);
  const expected = await enhance(noisy, 16_000);
  page = await app.open('dictionaries', holdWorkers.install);
  await waitForText(page, 'STOI');
  await holdWorkers.during(page, async () => {
    await chooseFiles(page, 'Choose a noisy recording', [await wav('noisy.wav', noisy)]);
    await waitForText(page, 'Enhancing');
    expect(await textOf(page)).not.toContain('Save WAV');
  });
  const { name, bytes } = await downloadOf(page, () => click(page, 'Save WAV'));
  expect(name).toBe('noisy-enhanced.wav');
  expect(
    largestGap((await decodeAudio(bytes, 'saved')).channels[0], expected.samples),
  ).toBeLessThan(1e-5);
});

test('a dictionary trained from the good files survives a reload, exports, runs in Listen and is deleted', async () => {
  const rain = await loadBundledAudio('noise-rain');
  page = await app.open('dictionaries', (fresh) =>
    fresh.evaluateOnNewDocument('navigator.storage.persist = async () => false'),
  );
  await fill(page, 'Name', '<b>porch</b>');
  await chooseFiles(page, 'Choose files', [
    await written('bad.wav', ''),
    await wav('porch.wav', rain),
  ]);
  await waitForText(page, 'Stored “<b>porch</b>”, with 8 atoms.');
  await waitForText(page, 'Trained without 1 file: bad.wav is empty');
  await waitForText(page, 'has not promised to keep your dictionaries');

  await page.reload();
  await click(page, '<b>porch</b>');
  await waitForText(page, 'Atoms of <b>porch</b>');
  const { bytes } = await downloadOf(page, () => click(page, 'Export'));
  const { atoms } = trainDictionary([rain], 16_000, { kind: 'noise' });
  dictionaryFile
    .read(bytes, 'export')
    .atoms.forEach((atom, i) => expect(largestGap(atom, atoms[i])).toBeLessThan(1e-5));

  await click(page, 'Use in Listen');
  await click(page, 'Play example');
  await waitForText(page, /Dictionary\s+<b>porch<\/b>/);
  await page.keyboard.press('Escape');
  await click(page, 'Dictionaries');
  await click(page, 'Delete');
  await click(page, 'Delete for good');
  await waitForText(page, 'Atoms of generic');
  await expect.poll(() => page.url()).not.toContain('porch');
});

test('Use in Listen and Delete reach an ear’s own dictionary, and leave its neighbour’s strategy', async () => {
  const before = {
    left: { strategy: 'ace' },
    right: { strategy: 'dictionary-nmf', noiseDictionary: 'car' },
  } as const;
  const ears = () =>
    resolveEars(settingsFromQuery(page.url().split('?')[1])).map(
      (ear) => `${ear.strategy} ${ear.noiseDictionary}`,
    );
  page = await app.open(`dictionaries?${settingsToQuery(before)}`);
  await chooseFiles(page, 'Choose files', [await wav('hiss.wav', whiteNoise(32_000))]);
  await waitForText(page, 'Atoms of hiss');
  await click(page, 'Use in Listen');
  await expect.poll(ears).toEqual(['ace hiss', 'dictionary-nmf hiss']);
  await page.close();

  const own = {
    ...before,
    noiseDictionary: 'rain',
    right: { ...before.right, noiseDictionary: 'hiss' },
  };
  page = await app.open(`dictionaries?${settingsToQuery(own)}`);
  for (const name of ['hiss', 'Delete', 'Delete for good']) await click(page, name);
  await waitForText(page, 'Listen used “hiss”');
  await expect.poll(ears).toEqual(['ace rain', 'dictionary-nmf rain']);
});

test('Listen does without a dictionary that another tab deletes, but refuses a link to an unknown one', async () => {
  const other = await app.open('dictionaries');
  await chooseFiles(other, 'Choose files', [await wav('fan.wav', whiteNoise(32_000))]);
  await waitForText(other, 'Atoms of fan');
  const link = `listen?${settingsToQuery({ strategy: 'dictionary-nmf', noiseDictionary: 'fan' })}`;
  page = await app.open(link);
  await click(page, 'Play example');
  await waitForText(page, /Dictionary\s+fan/);
  await page.keyboard.press('Escape');
  await other.bringToFront();
  for (const name of ['Delete', 'Delete for good']) await click(other, name);
  await waitForText(other, 'Atoms of generic');
  await other.close();

  await page.bringToFront();
  await waitForText(page, 'Listen used “fan”, which was deleted');
  await click(page, 'Play example');
  await control(page, 'Stop all sound');
  await expect.poll(() => page.url()).not.toContain('fan');
  expect(await textOf(page)).not.toContain('has no dictionary');
  await page.close();

  page = await app.open(link);
  await click(page, 'Play example');
  await waitForText(page, 'has no dictionary named "fan"');
});

test('where storage is blocked, a dictionary lasts as long as the page, which says so', async () => {
  page = await app.open('dictionaries', blockStorage);
  await chooseFiles(page, 'Choose files', [await wav('brief.wav', whiteNoise(32_000))]);
  await waitForText(page, 'a reload will lose “brief”');
  await click(page, 'Use in Listen');
  await click(page, 'Play example');
  await waitForText(page, /Dictionary\s+brief/);
  await click(page, 'Files');
  await click(page, 'Add examples');
  await control(page, 'Download Electrodogram as SVG');
  await click(page, 'Listen’s settings');
  await waitForText(page, 'could not store your conditions');
});

test('on an insecure origin, a dictionary is trained and stored, and Files processes with it', async () => {
  page = await app.openFile(`${app.insecureUrl}#/dictionaries`);
  await chooseFiles(page, 'Choose files', [await wav('plain.wav', whiteNoise(32_000))]);
  await waitForText(page, 'has not promised to keep your dictionaries');
  await click(page, 'Use in Listen');
  await control(page, 'Play example');
  await click(page, 'Files');
  await waitForText(page, 'Noise dictionary: plain');
  await chooseFiles(page, 'Choose files', [await wav('said.wav', await speech())]);
  await click(page, 'Process');
  expect((await downloadOf(page, () => click(page, 'Download zip'))).name).toBe(
    'basilar-results.zip',
  );
  await waitForText(page, '1 of 1 results ready');
});

test('recording a room trains on it, and Cancel or Esc stores nothing', async () => {
  page = await app.open('dictionaries');
  await click(page, 'Record this talker');
  await waitForText(page, 'read anything aloud');
  await click(page, 'Cancel');
  await waitForText(page, 'Nothing was stored');

  await click(page, 'Record this talker');
  // By now there is enough sound to train on.
  await page.waitForFunction(() => (window as any).probes.visible('progress')[0]?.value > 0.05);
  await page.keyboard.press('Escape');
  await waitForText(page, 'Nothing was stored');

  await click(page, 'Record this room');
  await waitForText(page, 'nobody should speak');
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: join(process.env.SCREENSHOTS, 'recording.png') });
  await waitForText(page, 'Stored “my room”');
  expect(await textOf(page)).not.toContain('my talker');
});

test('bad audio and bad dictionaries get messages, and an import never replaces a dictionary', async () => {
  page = await app.open('dictionaries');
  await chooseFiles(page, 'Choose files', [await wav('nothing.wav', new Float32Array(48_000))]);
  await waitForText(page, 'The training audio is silent');

  const train = (options) =>
    dictionaryFile.write(trainDictionary([whiteNoise(32_000)], 16_000, { atoms: 4, ...options }));
  const plain = train({ name: 'babble' });
  await chooseFiles(page, 'Import', [
    await written('cut.json', plain.slice(0, 500)),
    await written('newer.json', plain.replace('"version": 1', '"version": 2')),
    await written('paper.json', train({ analysis: ANALYSES.paper })),
    await written('plain.json', plain),
  ]);
  await waitForText(page, 'What was “babble” trained on?');
  expect(await textOf(page)).toMatch(
    /cut.json is damaged[^]*newer version[^]*paper.json" was made with other analysis settings/,
  );
  expect(await accessibilityFaults(page, 'dictionaries-import')).toEqual([]);
  await click(page, 'Noise');
  await waitForText(page, 'Atoms of babble 2');
});
