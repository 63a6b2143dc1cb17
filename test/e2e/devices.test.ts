// Sound works where users are.
import { expect, test } from 'vitest';
import { click, control, NARROW, textOf, waitForText } from '../support/app.ts';
import { sharedApp } from '../support/shared-app.ts';

const SOUNDING = /Output −[1-4]\d\.\d dBFS/;
const app = sharedApp();
const openWith = (script: () => unknown) =>
  app.openFile('', (page) => page.evaluateOnNewDocument(script));

test('on plain http the example plays, and the microphone says what it needs', async () => {
  const page = await app.openFile(app.insecureUrl);
  await click(page, 'Play example');
  await waitForText(page, SOUNDING);
  expect(await page.evaluate('[isSecureContext, typeof AudioWorklet]')).toEqual([
    false,
    'undefined',
  ]);
  await click(page, 'Use microphone');
  await click(page, 'I am wearing headphones');
  await waitForText(page, 'only over https or on localhost');
});

test('a 384 kHz device plays, and a device that is interrupted says so', async () => {
  const page = await openWith(() => {
    window.AudioContext = class extends AudioContext {
      constructor(options) {
        super({ sampleRate: 384_000, ...options });
        (window as any).context = this;
      }
    };
  });
  await click(page, 'Play example');
  await waitForText(page, SOUNDING);
  await page.evaluate('context.suspend()');
  await waitForText(page, /Source Silent.*interrupted the sound/);
  await click(page, 'Play example');
  await waitForText(page, SOUNDING);
});

test('a microphone that the system replaces unasked counts as unplugged', async () => {
  const page = await app.open();
  await click(page, 'Use microphone');
  await click(page, 'I am wearing headphones');
  await waitForText(page, SOUNDING);
  await page.evaluate(() => {
    navigator.mediaDevices.enumerateDevices = async () => [];
    navigator.mediaDevices.dispatchEvent(new Event('devicechange'));
  });
  await waitForText(page, /Source Silent.*disconnected/);
});

test('with site storage blocked every page opens, and the example plays', async () => {
  const page = await openWith(() => {
    const refuse = () => {
      throw new DOMException('Access is denied.', 'SecurityError');
    };
    Object.defineProperty(window, 'localStorage', { get: refuse });
    IDBFactory.prototype.open = refuse;
  });
  await click(page, 'Use the dark theme');
  for (const name of ['Tune', 'Test', 'Dictionaries', 'Files', 'Listen']) {
    await click(page, name);
    await page.waitForFunction('probes.visible("h1").length > 0');
  }
  await click(page, 'Play example');
  await waitForText(page, SOUNDING);
});

test('without WebAssembly there is one message, and no error', async () => {
  const page = await openWith(() => Reflect.deleteProperty(window, 'WebAssembly'));
  await click(page, 'Dictionaries');
  await waitForText(page, 'needs WebAssembly');
  expect((await textOf(page)).match(/needs WebAssembly/g)).toHaveLength(1);
});

test('the audio session says what the sound is for, and a phone keeps Stop and Volume in reach', async () => {
  const page = await openWith(() =>
    Object.defineProperty(navigator, 'audioSession', { value: { type: 'auto' } }),
  );
  await page.setViewport(NARROW);
  await click(page, 'Play example');
  await waitForText(page, SOUNDING);
  expect(await page.evaluate('navigator.audioSession.type')).toBe('playback');
  await click(page, 'Use microphone');
  await click(page, 'I am wearing headphones');
  await waitForText(page, 'The microphone is live');
  expect(await page.evaluate('navigator.audioSession.type')).toBe('play-and-record');

  await page.evaluate('scrollTo(0, 1500)');
  for (const name of ['Volume', 'Stop all sound']) {
    const box = await (
      await control(page, name)
    ).evaluate((each) => each.getBoundingClientRect().toJSON());
    expect([box.top >= 0, box.right <= NARROW.width, box.width >= 30]).toEqual([true, true, true]);
  }
});
