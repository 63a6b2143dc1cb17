// What Listen plays, measured through its own recorder and meters.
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
import { fileOf, recorded, SOUNDING, toneFile, useMicrophone } from '../support/listen-page.ts';
import { wavOf } from '../support/page-files.ts';
import { sharedApp } from '../support/shared-app.ts';
import { bandPowerOf, join, levelDb, speech, tone } from '../support/signals.ts';

const wavFile = (name: string, samples: Float32Array) => fileOf(name, wavOf(samples));
const voice = await speech('allison-vm-sorry');
const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

const app = sharedApp({ microphoneFile: wavFile('microphone.wav', voice) });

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

/** Of so many blocks of 20 ms from the loudest moment. Over a short time, narrow bands of noise match a voice by chance. */
function waveformMatch(heard: Float32Array, blocks = 20) {
  const loudest = envelopeOf(heard)
    .slice(0, -blocks)
    .reduce((best, level, block, all) => (level > all[best] ? block : best), 0);
  return bestMatch(heard.subarray(320 * loudest, 320 * (loudest + blocks)), voice);
}

test('the microphone is heard vocoded', async () => {
  // The default strategy misses this limit on most stretches: see the next test.
  const page = await app.open('listen?strategy=ace');
  await useMicrophone(page);
  await waitForText(page, 'The microphone is live');
  await waitForText(page, SOUNDING);
  const [heard] = await recorded(page, 3);
  if (IS_FIREFOX) return expect(purity(heard)).toBeLessThan(0.5);

  expect(bestMatch(envelopeOf(heard.subarray(8000, 32_000)), envelopeOf(voice))).toBeGreaterThan(
    0.75,
  );
  expect(waveformMatch(heard)).toBeLessThan(0.5);
  await page.keyboard.press('u');
  expect(waveformMatch((await recorded(page, 3))[0].subarray(8000))).toBeGreaterThan(0.8);
});

// A known miss, in docs/validation/sparsity.md. Rendered, since a live microphone gives a stretch by chance.
test.fails('the default strategy’s envelope matches the speech’s by 0.75 on every stretch', () => {
  const { samples } = renderSync(join(voice, voice), 16_000);
  for (let start = 4000; start < voice.length; start += 4370) {
    const heard = samples.subarray(start, start + 24_000);
    expect(bestMatch(envelopeOf(heard), envelopeOf(voice))).toBeGreaterThan(0.75);
  }
});

// A known miss, in the same place.
test.fails(
  'ACE’s loudest 0.1 s matches the speech’s waveform by under 0.6 on every stretch of its carriers',
  () => {
    for (let lead = 0; lead < 30; lead++) {
      const input = join(new Float32Array(1009 * lead), voice);
      expect(waveformMatch(renderSync(input, 16_000, { strategy: 'ace' }).samples, 5)).toBeLessThan(
        0.6,
      );
    }
  },
);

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
    wavFile('two.wav', join(tone(500, 0.2, 16_000), tone(3000, 1, 16_000))),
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

test.skipIf(IS_FIREFOX)('a 12 dB step at the microphone shows as 12 dB', async () => {
  const stepped = await startApp({
    microphoneFile: wavFile(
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
  // That page adds elements when its workers answer.
  await click(page, 'Dictionaries');
  await waitForText(page, /Selected: .*between noises/);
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
