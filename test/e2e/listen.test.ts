import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join as joinPath } from 'node:path';
import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { decodeAudio } from '../../src/formats/audio/decode.ts';
import { encodeWav } from '../../src/formats/audio/encode-wav.ts';
import { renderSync, resample } from '../../src/index.ts';
import {
  accessibilityFaults,
  chooseFiles,
  click,
  control,
  downloadOf,
  fill,
  IS_FIREFOX,
  startApp,
  textOf,
  waitForText,
} from '../support/app.ts';
import { workspace } from '../support/cli.ts';
import { sharedApp } from '../support/shared-app.ts';
import { bandPowerOf, join, levelDb, speech, tone } from '../support/signals.ts';

const folder = mkdtempSync(joinPath(tmpdir(), 'basilar-listen-'));
function fileOf(name: string, content: Uint8Array | string) {
  writeFileSync(joinPath(folder, name), content);
  return joinPath(folder, name);
}
const wavOf = (name: string, samples: Float32Array) =>
  fileOf(name, encodeWav({ channels: [samples], rateHz: 16_000 }, { bits: 16 }));

const voice = await speech('allison-vm-sorry');
const toneFile = wavOf('tone.wav', tone(1000, 2, 16_000));
const SOUNDING = /Output −[1-4]\d\.\d dBFS/;
const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

const app = sharedApp({ microphoneFile: wavOf('microphone.wav', voice) });

async function useMicrophone(page: Page) {
  await click(page, 'Use microphone');
  await click(page, 'I am wearing headphones');
}

/** What is heard, at 16 kHz, through the page's own recorder. */
async function recorded(page: Page, seconds: number) {
  await click(page, 'Record to WAV');
  await waitForText(page, `0:0${seconds} of at most`);
  const { bytes, name } = await downloadOf(page, () => click(page, 'Save recording'));
  const { channels, rateHz } = await decodeAudio(bytes, name);
  return channels.map((samples) => resample(samples, rateHz, 16_000));
}

/** The share of the power that lies within 20 Hz of 1 kHz: all of a tone's, and little of a vocoded tone's. */
function purity(samples: Float32Array) {
  const power = bandPowerOf(samples, 16_000);
  return power(980, 1020) / power(0, 8000);
}

/** The best correlation of `piece` with any stretch of `loop`. */
function bestMatch(piece: ArrayLike<number>, loop: ArrayLike<number>) {
  const centred = (values: ArrayLike<number>) => {
    const mean = Array.from(values).reduce((sum, value) => sum + value) / values.length;
    return Float64Array.from(values, (value) => value - mean);
  };
  const [a, b] = [centred(piece), centred(loop)];
  let best = 0;
  for (let lag = 0; lag < b.length; lag++) {
    let [ab, aa, bb] = [0, 0, 1e-9];
    for (let n = 0; n < a.length; n++) {
      const other = b[(lag + n) % b.length];
      ab += a[n] * other;
      aa += a[n] ** 2;
      bb += other ** 2;
    }
    best = Math.max(best, ab / Math.sqrt(aa * bb));
  }
  return best;
}

const envelopeOf = (samples: Float32Array) =>
  Array.from(
    { length: samples.length / 320 },
    (_, block) => 10 ** (levelDb(samples.subarray(320 * block, 320 * block + 320)) / 20),
  );

test('one click plays the example, and every state is accessible', async () => {
  const page = await app.open();
  expect(await (await control(page, 'Volume')).evaluate((input) => input.value)).toBe('-12');
  expect(await accessibilityFaults(page, 'listen-silent')).toEqual([]);
  await click(page, 'Play example');
  await waitForText(page, SOUNDING);
  await waitForText(page, /Delay 27\.[89] ms/);
  await fill(page, 'Added noise', 'noise-babble-12');
  await click(page, 'Follow the SNR');
  await waitForText(page, /estimated SNR of \d+ dB/);
  expect(await accessibilityFaults(page, 'listen-playing')).toEqual([]);

  await fill(page, 'Preset', 'bimodal');
  for (const name of [
    'Current levels',
    'Analysis',
    'Stimulation',
    'Vocoder',
    'Ears',
    'Zoom in to single pulses',
  ])
    await click(page, name);
  await waitForText(page, 'The left ear');
  expect(await accessibilityFaults(page, 'listen-unfolded')).toEqual([]);
  await page.keyboard.press('Escape');
  await waitForText(page, 'Output silent');
  await click(page, 'Credits');
  await waitForText(page, 'Allison Smith');
  expect(await accessibilityFaults(page, 'credits')).toEqual([]);
});

test('the microphone is heard vocoded', async () => {
  // The default strategy misses this limit on most stretches: see the next test.
  const page = await app.open('listen?strategy=ace');
  await useMicrophone(page);
  await waitForText(page, 'The microphone is live');
  await waitForText(page, SOUNDING);
  const [heard] = await recorded(page, 3);
  if (IS_FIREFOX) return expect(purity(heard)).toBeLessThan(0.5);

  const loudest = envelopeOf(heard)
    .slice(0, -5)
    .reduce((best, level, block, all) => (level > all[best] ? block : best), 0);
  expect(bestMatch(envelopeOf(heard.subarray(8000, 32_000)), envelopeOf(voice))).toBeGreaterThan(
    0.75,
  );
  expect(bestMatch(heard.subarray(320 * loudest, 320 * loudest + 1600), voice)).toBeLessThan(0.6);
});

// A known miss, in docs/validation/sparsity.md. Rendered, since a live microphone gives a stretch by chance.
test.fails('the default strategy’s envelope matches the speech’s by 0.75 on every stretch', () => {
  const { samples } = renderSync(join(voice, voice), 16_000);
  for (let start = 4000; start < voice.length; start += 4370) {
    const heard = samples.subarray(start, start + 24_000);
    expect(bestMatch(envelopeOf(heard), envelopeOf(voice))).toBeGreaterThan(0.75);
  }
});

test('a file is heard through the strategy, through ACE at the same level, and unprocessed', async () => {
  const page = await app.open('listen?lambda=0.4');
  await chooseFiles(page, 'Play a file', [toneFile]);
  await waitForText(page, SOUNDING);
  const [strategy] = await recorded(page, 2);
  await page.keyboard.press('a');
  const [ace] = await recorded(page, 2);
  await page.keyboard.press('u');
  const [input] = await recorded(page, 1);
  expect(Math.max(purity(strategy), purity(ace))).toBeLessThan(0.5);
  expect(Math.abs(levelDb(strategy) - levelDb(ace))).toBeLessThan(1);
  expect(purity(input.subarray(1600))).toBeGreaterThan(0.99);

  await fill(page, 'Added noise', 'noise-white');
  await fill(page, 'SNR', 0);
  await pause(1500);
  expect(purity((await recorded(page, 1))[0])).toBeCloseTo(0.5, 1);
});

test('a file is recorded from its start, once however often the button is clicked, in as many ears as it ends with', async () => {
  const page = await app.open();
  await chooseFiles(page, 'Play a file', [
    wavOf('two.wav', join(tone(500, 0.2, 16_000), tone(3000, 1, 16_000))),
  ]);
  await waitForText(page, SOUNDING);
  const whole = await downloadOf(page, () => click(page, 'Record from the start'));
  const { channels, rateHz } = await decodeAudio(whole.bytes, whole.name);
  const heard = resample(channels[0], rateHz, 16_000);
  const secondsAround = (lowHz, highHz) =>
    envelopeOf(heard).filter((level, block) => {
      const power = bandPowerOf(heard.subarray(320 * block, 320 * block + 320), 16_000, 256);
      return level > 0.005 && power(lowHz, highHz) > power(0, 8000) / 2;
    }).length / 50;
  expect([channels.length, secondsAround(250, 750), secondsAround(2500, 3500)]).toEqual([
    1,
    expect.closeTo(0.2, 1),
    expect.closeTo(1, 1),
  ]);

  await click(page, 'two.wav');
  await (await control(page, 'Record to WAV')).click({ count: 2, delay: 100 });
  await fill(page, 'Preset', 'single-sided');
  await waitForText(page, '0:02 of at most');
  const { bytes, name } = await downloadOf(page, () => click(page, 'Save recording'));
  expect((await decodeAudio(bytes, name)).channels).toHaveLength(2);
  await page.keyboard.press('Escape');
  await pause(500);
  expect(await page.evaluate('probes.downloads.length')).toBe(0);
});

test('speech on one channel of a file keeps its level, for one ear and for two', async () => {
  const channels = [tone(1000, 2, 16_000), new Float32Array(32_000)];
  const page = await app.open();
  await chooseFiles(page, 'Play a file', [
    fileOf('left.wav', encodeWav({ channels, rateHz: 16_000 })),
  ]);
  await waitForText(page, 'Input −26.0 dBFS');
  await fill(page, 'Preset', 'bilateral');
  // The meter shows the mean of the two ears.
  await waitForText(page, 'Input −29.0 dBFS');
});

test('without AudioWorklet it runs on the fallback', async () => {
  const page = await app.open('listen', (fresh) =>
    fresh.evaluateOnNewDocument(() => {
      for (const name of ['AudioWorklet', 'AudioWorkletNode']) Reflect.deleteProperty(window, name);
      Reflect.deleteProperty(BaseAudioContext.prototype, 'audioWorklet');
    }),
  );
  await chooseFiles(page, 'Play a file', [toneFile]);
  await waitForText(page, SOUNDING);
  const [heard] = await recorded(page, 1);
  expect(levelDb(heard)).toBeGreaterThan(-32);
  expect(purity(heard)).toBeLessThan(0.5);
});

test('a worklet that fails to load gives a message and no sound; settings changed while it loads are the ones heard', async () => {
  const page = await app.open();
  await page.evaluate(() => {
    const { addModule } = AudioWorklet.prototype;
    AudioWorklet.prototype.addModule = () => Promise.reject(new Error('offline'));
    (window as any).mend = () => {
      const released = new Promise((resolve) => ((window as any).release = resolve));
      AudioWorklet.prototype.addModule = function (url) {
        return released.then(() => addModule.call(this, url));
      };
    };
  });
  await click(page, 'Play example');
  await waitForText(page, /sound processor did not load.*try again/);
  expect(await textOf(page)).toContain('Source Silent');
  // standardized-audio-context leaves a branch of this rejection unhandled.
  expect(app.errors.splice(0).filter((error) => !error.includes('offline'))).toEqual([]);

  await page.evaluate('mend()');
  await click(page, 'Play example');
  await waitForText(page, 'Starting…');
  await fill(page, 'Strategy', 'ace');
  expect(await textOf(page)).toContain('Output silent');
  await page.evaluate('release()');
  await waitForText(page, /Delay 9\.[89] ms/);
});

test.each([
  ['NotAllowedError', /blocked\. Allow it/],
  ['NotFoundError', /No microphone was found\. Plug one in/],
  ['http', /only over https or on localhost/],
])(
  'a microphone that fails with %s gets its remedy, and the example still plays',
  async (fault, message) => {
    const page = await app.open();
    await page.evaluate((name) => {
      if (name === 'http') Object.defineProperty(navigator, 'mediaDevices', { value: undefined });
      else navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', name));
    }, fault);
    await useMicrophone(page);
    await waitForText(page, message);
    await click(page, 'Play example');
    await waitForText(page, SOUNDING);
  },
);

test('an unplugged microphone, a file that ends and a file that is not audio each leave the page ready', async () => {
  const page = await app.open();
  await page.evaluate(() => {
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) =>
      ((window as any).stream = await open(wanted));
  });
  await useMicrophone(page);
  await waitForText(page, SOUNDING);
  // Firefox does not deliver a made-up event to a track.
  if (!IS_FIREFOX) {
    await page.evaluate('stream.getTracks()[0].dispatchEvent(new Event("ended"))');
    await waitForText(page, /disconnected\. Plug it in.*Output silent/);
    await click(page, 'Use microphone');
    await waitForText(page, SOUNDING);
  }

  await chooseFiles(page, 'Play a file', [fileOf('<b>notes.wav', 'These are notes, not sound.')]);
  await waitForText(page, /<b>notes\.wav (is|does) not/);
  await page.waitForFunction('stream.getTracks()[0].readyState === "ended"');
  await click(page, 'Repeat');
  await chooseFiles(page, 'Play a file', [toneFile]);
  await waitForText(page, SOUNDING);
  await waitForText(page, 'Source Silent');
  await click(page, 'tone.wav');
  await waitForText(page, SOUNDING);
});

test.skipIf(IS_FIREFOX)('a 12 dB step at the microphone shows as 12 dB', async () => {
  const stepped = await startApp({
    microphoneFile: wavOf(
      'step.wav',
      join(tone(500, 2, 16_000, 0.05), tone(500, 2, 16_000, 0.199)),
    ),
  });
  try {
    const page = await stepped.open();
    await useMicrophone(page);
    await waitForText(page, 'Input −29.0 dBFS');
    await waitForText(page, 'Input −17.0 dBFS');
    expect(await textOf(page)).not.toContain('This browser keeps');
  } finally {
    await stepped.close();
  }
});

test('settings live in the URL, and save to a file that the command line reads', async () => {
  const page = await app.open('listen?v=1&channels=12');
  await fill(page, 'Sparsity λ', 0.2);
  await page.waitForFunction(() => location.hash === '#/listen?v=2&channels=12&lambda=0.2');
  await page.reload();
  const { bytes } = await downloadOf(page, () => click(page, 'Save settings'));

  const cli = workspace();
  await cli.run(
    `process ${toneFile} -o out.wav --export out.json --settings ${fileOf('settings.json', bytes)}`,
  );
  expect((await cli.readJson('out.json')).settings).toMatchObject({ channels: 12, lambda: 0.2 });

  await click(page, 'Reset settings');
  await page.waitForFunction(() => location.hash === '#/listen');
  await chooseFiles(page, 'Open settings', [joinPath(folder, 'settings.json')]);
  await page.waitForFunction(() => location.hash.includes('lambda=0.2'));
  await page.evaluate(() => (location.hash = '#/listen?lambda=7'));
  await waitForText(page, /settings were not used.*Sparsity λ/);
});

test('sound goes on while the tab is hidden and pages are switched, and nothing piles up', async () => {
  const page = await app.open();
  await chooseFiles(page, 'Play a file', [toneFile]);
  await waitForText(page, SOUNDING);
  await click(page, 'Record to WAV');
  const elementsAfterSwitching = async (times: number) => {
    await page.evaluate(async (count) => {
      for (let turn = count - 1; turn >= 0; turn--) {
        location.hash = `#/${['listen', 'tune', 'test', 'dictionaries', 'files'][turn % 5]}`;
        await new Promise((resolve) => setTimeout(resolve, count < 10 ? 400 : 20));
      }
    }, times);
    return page.evaluate(() => (window as any).probes.all(document).length);
  };
  const before = await elementsAfterSwitching(5);
  expect(await elementsAfterSwitching(100)).toBe(before);

  const other = await app.browser.newPage();
  await pause(1500);
  await other.close();
  await page.bringToFront();
  const { bytes, name } = await downloadOf(page, () => click(page, 'Save recording'));
  const { channels, rateHz } = await decodeAudio(bytes, name);
  expect(channels[0].length / rateHz).toBeGreaterThan(4);
  expect(Math.min(...envelopeOf(resample(channels[0], rateHz, 16_000)))).toBeGreaterThan(0.005);
});
