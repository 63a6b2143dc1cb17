// Listen's scene: what it plays, and how it is edited and kept.
import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { convolve } from '../../src/dsp/convolution.ts';
import { steadyNoise } from '../../src/dsp/noises.ts';
import { NOMINAL_LEVEL_DB_FS } from '../../src/implant/stimulation/presentation.ts';
import { layoutText, parseLayout, type LayoutInput } from '../../src/scene/layout.ts';
import { Masker } from '../../src/scene/masker.ts';
import { speechOf } from '../../src/scene/speech.ts';
import { earScenesOf } from '../../src/scene/staged.ts';
import {
  accessibilityFaults,
  chooseFiles,
  click,
  control,
  fill,
  IS_FIREFOX,
  textOf,
  waitForText,
} from '../support/app.ts';
import { fileOf, recorded, SOUNDING, useMicrophone } from '../support/listen-page.ts';
import { wavOf } from '../support/page-files.ts';
import { sharedApp } from '../support/shared-app.ts';
import { levelDb, speech, tone } from '../support/signals.ts';
import { sofaBytes } from '../support/sofa.ts';

const app = sharedApp({ microphoneFile: fileOf('voice.wav', wavOf(await speech())) });
const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
const linkOf = (layout: LayoutInput) =>
  `listen?v=2&scene=${encodeURIComponent(layoutText(parseLayout(layout)))}`;
const sceneIn = async (page: Page) => {
  await pause(400);
  const query = await page.evaluate(() => location.hash.split('?')[1]);
  return JSON.parse(new URLSearchParams(query).get('scene') ?? 'null');
};
const sourceOf = (page: Page, name: string) =>
  page.waitForSelector(`>>> [role=slider][aria-label="${name}"]`).then((found) => found!);

async function hearInput(page: Page, name: string, samples: Float32Array) {
  await chooseFiles(page, 'Play a file', [fileOf(name, wavOf(samples))]);
  await waitForText(page, SOUNDING);
  await click(page, 'Hear the input');
}

function expectNoClickOrGap(ears: Float32Array[]) {
  // The fourth difference removes the tone. A cut then reads +12 dB, and a step of 1 % −27 dB.
  for (const ear of ears) {
    const middle = ear.subarray(200, -200);
    const [sharp] = convolve(middle, [Float32Array.of(1, -4, 6, -4, 1)]);
    const largest = sharp.subarray(4, -4).reduce((most, value) => Math.max(most, Math.abs(value)));
    expect(20 * Math.log10(largest) - levelDb(middle)).toBeLessThan(-40);
    for (let at = 0; at + 1600 < middle.length; at += 800)
      expect(levelDb(middle.subarray(at, at + 1600))).toBeGreaterThan(levelDb(middle) - 20);
  }
}

test.each<LayoutInput>([
  {
    talker: { azimuthDeg: -30 },
    maskers: [{ sound: 'pink', place: { azimuthDeg: 90, distanceM: 2 } }],
  },
  {
    room: 'classroom',
    talker: { azimuthDeg: 60, distanceM: 2 },
    maskers: [
      { sound: 'pink', place: { azimuthDeg: -90, distanceM: 0.8 }, levelDb: -6 },
      { sound: 'pink', place: 'diffuse' },
      { sound: 'pink', place: 'stereo' },
    ],
  },
])(
  'each ear gets the speech and the noise at the levels of a rendered scene: %#',
  async (input) => {
    const talker = steadyNoise('speech-shaped', 2);
    const masker = new Masker(steadyNoise('pink', 1), 16_000);
    const staging = { layout: parseLayout(input), maskerNamed: async () => masker };
    const page = await app.open(linkOf(input));
    await hearInput(page, 'steady.wav', talker);
    for (const snrDb of [30, 0]) {
      await fill(page, 'SNR', snrDb);
      await pause(1500);
      const live = await recorded(page, 3);
      const scenes = await earScenesOf(
        speechOf(talker, 16_000),
        { masker, snrDb, seed: 1 },
        {},
        staging,
      );
      // A render presents the speech in the louder ear as Listen does speech at the nominal level.
      const gainDb = NOMINAL_LEVEL_DB_FS - Math.max(...scenes.map((ear) => ear.speechLevelDbFs));
      for (const [ear, { mixture }] of scenes.entries())
        expect(Math.abs(levelDb(live[ear]) - levelDb(mixture) - gainDb)).toBeLessThan(0.5);
    }
  },
);

test('a link brings the added noise and the SNR, and refuses an SNR that the slider lacks', async () => {
  const levelsOf = async (page: Page) => {
    await hearInput(page, 'steady.wav', steadyNoise('speech-shaped', 2));
    await pause(1500);
    const ears = await recorded(page, 2);
    await page.keyboard.press('Escape');
    return ears.map((ear) => levelDb(ear));
  };
  const page = await app.open(linkOf({ maskers: [{ place: { azimuthDeg: 90 } }] }));
  await fill(page, 'Added noise', 'noise-white');
  await fill(page, 'SNR', -8);
  const sent = await levelsOf(page);
  expect(sent[1] - sent[0]).toBeGreaterThan(4);
  const link = page.url().split('#/')[1];
  expect(await levelsOf(await app.open(link))).toEqual(sent.map((db) => expect.closeTo(db, 0)));

  const other = await app.open(link.replace('=-8', '=-60'));
  await waitForText(other, 'An SNR of -60 dB is not allowed');
  await fill(other, 'Added noise', 'noise-rain');
  await expect.poll(() => other.url()).toMatch(/\?v=2&added-noise=rain$/);
  await other.evaluate(() => (location.hash = '#/listen?v=1&lambda=0.2'));
  await expect.poll(() => other.url()).toMatch(/lambda=0.2.*added-noise=rain$/);
});

test('the head’s equaliser is switched while the sound plays', async () => {
  const levelsOf = async (page: Page) => (await pause(1500), levelDb((await recorded(page, 1))[0]));
  const open = async (equalise: boolean) => {
    const page = await app.open(linkOf({ equalise, talker: { azimuthDeg: -60 }, maskers: [] }));
    await hearInput(page, 'hum.wav', tone(300, 60, 16_000));
    return page;
  };
  const page = await open(true);
  const before = await levelsOf(page);
  await click(page, 'Equalise the head');
  const after = await levelsOf(page);
  expect(before - after).toBeGreaterThan(3);
  expect(after).toBeCloseTo(await levelsOf(await open(false)), 1);
});

test('moving the talker, changing the room and leaving the scene make no click and no gap', async () => {
  const page = await app.open(linkOf({ maskers: [] }));
  await hearInput(page, 'hum.wav', tone(300, 60, 16_000));
  await pause(1000);
  const ears = await recorded(page, 6, async () => {
    await (await sourceOf(page, 'Talker')).focus();
    for (let step = 0; step < 36; step++) {
      await page.keyboard.press(step % 4 ? 'ArrowRight' : 'ArrowUp');
      await pause(30);
    }
    for (const room of ['hall', 'anechoic']) await fill(page, 'Room', room).then(() => pause(600));
    await click(page, 'Place the sounds around the head');
    await pause(1500);
  });
  // Out of the scene, the file has its own level again.
  expect(Math.abs(levelDb(ears[0].subarray(-4000)) - NOMINAL_LEVEL_DB_FS)).toBeLessThan(0.3);
  expectNoClickOrGap(ears);
});

test('spreading a masker to all sides, straight to the ears and back makes no click', async () => {
  const page = await app.open(linkOf({ maskers: [{ sound: 'noise', place: { azimuthDeg: 90 } }] }));
  await fill(page, 'Added noise', 'pick');
  const chooser = await page.waitForSelector('input[data-chooser]');
  await chooser!.uploadFile(fileOf('drone.wav', wavOf(tone(200, 60, 16_000))));
  await hearInput(page, 'hum.wav', tone(300, 60, 16_000));
  // Any louder, the browser’s own resampling of the drone would read as a click.
  await fill(page, 'SNR', 10);
  await pause(1500);
  const ears = await recorded(page, 7, async () => {
    for (const spread of ['diffuse', 'place', 'stereo', 'diffuse', 'place'])
      await fill(page, 'Spread of masker 1', spread).then(() => pause(1200));
  });
  expectNoClickOrGap(ears);
});

test.skipIf(IS_FIREFOX)('the microphone is placed, with less than 3 ms more delay', async () => {
  const page = await app.open();
  await useMicrophone(page);
  const delayMs = async () => Number((await waitForText(page, /Delay ([\d.]+) ms/))[1]);
  const before = await delayMs();
  await click(page, 'Hear the input');
  await click(page, 'Place the sounds around the head');
  await fill(page, 'Room', 'anechoic');
  await click(page, 'Remove masker 1');
  await fill(page, 'Azimuth of the talker', -60);
  await pause(1000);
  // The head shadows high frequencies, which the difference of neighbouring samples brings out.
  const [left, right] = (await recorded(page, 3)).map((ear) =>
    ear.slice(1).map((x, n) => x - ear[n]),
  );
  expect(levelDb(left) - levelDb(right)).toBeGreaterThan(5);
  expect((await delayMs()) - before).toSatisfy((ms: number) => ms > 0.5 && ms < 3);
});

test('a drag is one step of undo, stops at the wall, and is kept by the link', async () => {
  const page = await app.open();
  await click(page, 'Place the sounds around the head');
  await click(page, 'Add a masker');
  const before = await sceneIn(page);
  const talker = await sourceOf(page, 'Talker');
  await talker.scrollIntoView();
  const plan = (await (await page.$('>>> .plan'))!.boundingBox())!;
  await talker.hover();
  await page.mouse.down();
  await page.mouse.move(plan.x - 30, plan.y + plan.height / 2, { steps: 8 });
  await page.mouse.up();
  const after = { ...before, talker: { azimuthDeg: -90, distanceM: 2.3 } };
  expect(await sceneIn(page)).toEqual(after);
  await click(page, 'Undo');
  expect(await sceneIn(page)).toEqual(before);
  await click(page, 'Redo');

  await fill(page, 'Distance of masker 1', 9);
  await waitForText(page, 'is outside the room');
  expect(await sceneIn(page)).toEqual(after);
  await page.reload();
  expect(await (await control(page, 'Distance of the talker')).evaluate(({ value }) => value)).toBe(
    '2.3',
  );
  await click(page, 'Play example');
  await waitForText(page, SOUNDING);
  expect(await accessibilityFaults(page, 'listen-scene')).toEqual([]);
});

test('the user’s head outlasts a reload, and a link alone does not bring it', async () => {
  const path = fileOf('me.sofa', await sofaBytes());
  const pick = async (page: Page, name: string, value: string, file: string) => {
    await fill(page, name, value);
    await (await page.waitForSelector('input[data-chooser]'))!.uploadFile(file as never);
  };
  const page = await app.open(linkOf({ talker: { azimuthDeg: 90 }, maskers: [] }));
  await pick(page, 'Room', 'measured', fileOf('silent.wav', wavOf(new Float32Array(800))));
  await waitForText(page, 'silent.wav is silent');
  await pick(page, 'Head', '', path);
  await waitForText(page, 'Files kept in this browser');
  expect((await sceneIn(page)).head).toMatch(/^me\.sofa#/);
  await page.reload();
  await hearInput(page, 'hum.wav', tone(300, 60, 16_000));
  await pause(1000);
  const [left, right] = await recorded(page, 1);
  expect(levelDb(right) - levelDb(left)).toBeCloseTo(12, 0);

  const other = await app.open(linkOf({ head: `you.sofa#${'0'.repeat(16)}` }));
  await click(other, 'Play example');
  await waitForText(other, 'only when you pick it yourself');
  expect(await textOf(other)).toMatch(/Source Silent.*you\.sofa \(not picked\)/s);
});

test.skipIf(IS_FIREFOX)('a scene plays on the fallback for AudioWorklet', async () => {
  const page = await app.openFile(`${app.insecureUrl}#/${linkOf({ room: 'living-room' })}`);
  await click(page, 'Play example');
  await waitForText(page, SOUNDING);
});
