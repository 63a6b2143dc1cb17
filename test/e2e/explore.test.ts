// The Explore page: what reaches the loudspeaker, what lights up, the tour, and the link.
import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { OPTIONS } from '../../src/browser/explore/choices.ts';
import { TOUR } from '../../src/browser/explore/tour.ts';
import { convolve } from '../../src/dsp/convolution.ts';
import { gainToDb, peak } from '../../src/dsp/levels.ts';
import { accessibilityFaults, click, control, textOf, waitForText } from '../support/app.ts';
import { fileOf } from '../support/listen-page.ts';
import { wavOf } from '../support/page-files.ts';
import { sharedApp } from '../support/shared-app.ts';
import { levelDb, tone } from '../support/signals.ts';

const app = sharedApp({ microphoneFile: fileOf('whistle.wav', wavOf(tone(1000, 60, 16_000))) });

/** The page has no recorder, so all that goes to its output also goes to a worklet, which loses nothing on a busy machine. */
function tapOutput() {
  const code = `registerProcessor('tap', class extends AudioWorkletProcessor {
    process([[left = new Float32Array(128), right = left]]) {
      this.port.postMessage([left, right]);
      return true;
    }
  })`;
  const { connect } = AudioNode.prototype as any;
  AudioNode.prototype.connect = function (this: AudioNode, target: any, ...rest: any[]) {
    const { context } = this;
    if (target === context.destination && context instanceof AudioContext) {
      const url = URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
      const options = { numberOfOutputs: 0, channelCountMode: 'explicit' } as const;
      (window as any).tap ??= context.audioWorklet
        .addModule(url)
        .then(() => new AudioWorkletNode(context, 'tap', options))
        .then((tap) => (tap.port.start(), tap));
      void (window as any).tap.then((tap: AudioNode) => connect.call(this, tap));
    }
    return connect.call(this, target, ...rest);
  } as never;
}

const open = (query = '') =>
  app.open(`explore${query}`, (page) => page.evaluateOnNewDocument(tapOutput));

/** What each ear gets from now on, at the device's rate. `button` is clicked once the recording has begun. */
async function recorded(page: Page, seconds: number, button?: string) {
  const ears = await page.evaluate(
    async (wanted, name) => {
      const { port, context } = await (window as any).tap;
      const sides: number[][] = [[], []];
      await new Promise<void>((resolve) => {
        port.onmessage = ({ data }: MessageEvent<Float32Array[]>) => {
          if (name && sides[0].length === 0) (window as any).probes.control(name).click();
          data.forEach((block, ear) => sides[ear].push(...block));
          if (sides[0].length >= wanted * context.sampleRate) resolve();
        };
      });
      port.onmessage = () => {};
      return sides;
    },
    seconds,
    button,
  );
  return ears.map((samples) => Float32Array.from(samples));
}

/** The brightness of each ear's lights, lowest pitch first. */
const lightsOf = (page: Page): Promise<number[][]> =>
  page.evaluate(() =>
    (window as any).probes
      .visible('cochlea-view')
      .map(({ shadowRoot }) =>
        [...shadowRoot.querySelectorAll('.lights g g')].map(({ style }) => Number(style.opacity)),
      ),
  );

const lit = (page: Page) =>
  expect
    .poll(async () => Math.max(...(await lightsOf(page)).flat()), { timeout: 20_000, interval: 30 })
    .toBeGreaterThan(0.3);

const pressed = (page: Page) =>
  page.evaluate(
    `probes.visible('.controls [aria-pressed=true]').map((each) => each.textContent.trim()).join()`,
  );

test('a tone at the microphone lights its own place, and normal hearing comes without a click', async () => {
  const page = await open('?sound=microphone&channels=8&ears=1');
  await click(page, 'Play');
  await click(page, 'I am wearing headphones');
  await lit(page);
  await pause(1000);
  const brightest = async () =>
    (await lightsOf(page)).map((ear) => [ear.length, ear.indexOf(Math.max(...ear))]);
  // 1 kHz is in the third of 8 bands, and in the fifteenth of the membrane's 32.
  expect(await brightest()).toEqual([
    [0, -1],
    [8, 2],
  ]);
  const [left, right] = (await recorded(page, 0.5)).map((ear) => levelDb(ear));
  expect(right - left).toBeGreaterThan(100);

  // The left ear goes from silence to the tone. Its fourth difference reads +12 dB at a cut.
  const [onset] = await recorded(page, 1, 'Normal hearing');
  expect(onset[0]).toBe(0);
  const toneDb = levelDb(onset.subarray(-2000));
  const [sharp] = convolve(onset, [Float32Array.of(1, -4, 6, -4, 1)]);
  const largest = sharp.subarray(4, -4).reduce((most, value) => Math.max(most, Math.abs(value)));
  expect(20 * Math.log10(largest) - toneDb).toBeLessThan(-40);
  expect(Math.abs(toneDb - right)).toBeLessThan(3);
  await pause(500);
  for (const ear of await lightsOf(page)) {
    expect(ear).toHaveLength(32);
    expect(ear[14]).toBeGreaterThan(0.5);
    expect(Math.max(ear[2], ear[29])).toBeLessThan(0.05);
  }

  await page.keyboard.press('Escape');
  await control(page, 'Play');
  expect(Math.max(...(await lightsOf(page)).flat())).toBe(0);
});

test('the sounds are about equally loud, and noise reduction quietens the restaurant', async () => {
  const page = await open();
  const louds: number[] = [];
  for (const sound of ['Music', 'Man', 'Woman']) {
    await click(page, sound);
    await pause(200);
    await lit(page);
    louds.push(levelDb((await recorded(page, 3))[1]));
  }
  expect(Math.max(...louds) - Math.min(...louds)).toBeLessThan(4);

  const listen = async () => {
    await pause(1200);
    const [, right] = await recorded(page, 4.5);
    const levels = Array.from({ length: Math.floor(right.length / 4096) }, (_, at) =>
      levelDb(right.subarray(4096 * at, 4096 * (at + 1))),
    );
    return { meanDb: levelDb(right), floorDb: levels.toSorted((a, b) => a - b)[2] };
  };
  await click(page, 'Restaurant');
  // The two ears light alike until the room has been built.
  await expect
    .poll(() => lightsOf(page), { timeout: 20_000 })
    .toSatisfy(([left, right]) => String(left) !== String(right));
  const off = await listen();
  await click(page, 'On');
  const on = await listen();
  expect(off.meanDb - off.floorDb).toBeLessThan(12);
  expect(off.floorDb - on.floorDb).toBeGreaterThan(6);
  expect(Math.abs(on.meanDb - off.meanDb)).toBeLessThan(3);
  await click(page, 'Music');
  await waitForText(page, 'takes music for noise');
});

/** `loads.hold()` keeps each new fetch waiting. `loads.end(isFailure)` ends them, once there is one. */
function gateLoads() {
  const { fetch } = window;
  let gate: Record<'reached' | 'opened', PromiseWithResolvers<void>> | undefined;
  window.fetch = async (...given) => {
    gate?.reached.resolve();
    await gate?.opened.promise;
    return fetch(...given);
  };
  (window as any).loads = {
    hold: () => void (gate = { reached: Promise.withResolvers(), opened: Promise.withResolvers() }),
    async end(isFailure: boolean) {
      await gate!.reached.promise;
      if (isFailure) gate!.opened.reject(new TypeError('Failed to fetch'));
      else gate!.opened.resolve();
      gate = undefined;
    },
  };
}

test.each([
  ['Man', 'sound'],
  ['Restaurant', 'restaurant'],
  ['On', 'noise reduction'],
])('%s says that it is loading, moves nothing, and can be tried again', async (button, what) => {
  const page = await app.open('explore', (each) => each.evaluateOnNewDocument(gateLoads));
  await page.setViewport({ width: 360, height: 740 });
  const announced = (role: string) =>
    page.evaluate(`probes.visible('[role=${role}] p').map((each) => each.textContent).join()`);
  const places = () =>
    page.evaluate(
      `scrollTo(0, 0), probes.visible('.caption, section button').map((each) => each.getBoundingClientRect().top)`,
    );
  await click(page, 'Play');
  await lit(page);
  const before = await places();

  await page.evaluate('loads.hold()');
  await click(page, button);
  await expect.poll(() => announced('status')).toContain(`Loading the ${what}…`);
  expect(await places()).toEqual(before);
  await page.evaluate('scrollTo(0, 9999)');
  const isOnTop = (note: Element) => {
    const { x, y, width, height } = note.getBoundingClientRect();
    return (
      (note.getRootNode() as ShadowRoot).elementFromPoint(x + width / 2, y + height / 2) === note
    );
  };
  expect(await page.$eval('>>> .pending', isOnTop)).toBe(true);
  await page.evaluate('scrollTo(0, 0), loads.end(true)');
  await expect.poll(() => announced('alert')).toMatch(`The ${what} did not load. Check`);
  expect(await textOf(page)).not.toContain('Loading');
  expect(await places()).toEqual(before);

  await click(page, 'Play');
  await lit(page);
  expect(await textOf(page)).not.toMatch(/Loading|did not load/);
});

test('the tour waits for a place that is loading', async () => {
  const page = await app.open('explore?tour=7', (each) => each.evaluateOnNewDocument(gateLoads));
  await click(page, 'Play');
  await lit(page);
  await page.evaluate('loads.hold()');
  await click(page, 'Next');
  await waitForText(page, 'Loading the restaurant…');
  await pause(1000 * (TOUR[7].seconds + 1));
  expect(await textOf(page)).toContain('8 of 11');
  await page.evaluate('loads.end(false)');
  await waitForText(page, '9 of 11');
});

async function expectNoClick(page: Page, button: string) {
  // A 16th difference passes what a cut spreads over the top octave, and none of the sounds, which end at 8 kHz.
  let highPass: Float32Array = Float32Array.of(1);
  for (let order = 0; order < 16; order++)
    [highPass] = convolve(highPass, [Float32Array.of(0.5, -0.5)]);
  await lit(page);
  const [, before] = await recorded(page, 1);
  const [, right] = await recorded(page, 2, button);
  const [sharp] = convolve(right, [highPass]);
  expect(gainToDb(peak(sharp.subarray(16, -16))) - levelDb(before), button).toBeLessThan(-40);
}

test('a change of sound, and stopping, make no click', async () => {
  const page = await open('?hearing=normal');
  await click(page, 'Music');
  for (const button of ['Man', 'Woman', 'Music', 'Stop']) await expectNoClick(page, button);
});

test('nor do they in a room, when the sound’s clock falls behind as on a busy machine', async () => {
  const page = await open('?hearing=normal&place=restaurant');
  await page.evaluate(() => {
    const { setTimeout } = window;
    window.setTimeout = ((act: () => void, ms = 0) => setTimeout(act, ms / 4)) as never;
  });
  await click(page, 'Music');
  for (const button of ['Man', 'Quiet', 'Classroom', 'Stop']) await expectNoClick(page, button);
});

test('the tour goes on by itself, and can be paused, stepped, replayed and left', async () => {
  const page = await open('?sound=man&channels=12');
  await click(page, 'Take the 2-minute tour');
  await waitForText(page, '1 of 11');
  for (const step of [2, 3]) await click(page, 'Next').then(() => waitForText(page, `${step} of`));
  await lit(page);
  expect(await textOf(page)).not.toMatch(/monkeys/);
  await waitForText(page, /4 of 11.*carried away by monkeys/);
  expect(await pressed(page)).toMatch('Normal hearing');
  await click(page, 'Pause');
  await pause(300);
  for (const ear of await recorded(page, 0.2)) expect(levelDb(ear)).toBeLessThan(-100);
  await page.reload();
  await waitForText(page, '4 of 11');
  await click(page, 'Previous');
  await waitForText(page, '3 of 11');
  await control(page, 'Pause');
  await click(page, 'Leave the tour');
  await control(page, 'Play');
  expect(await pressed(page)).toBe('Man,Quiet,With an implant,12,Two ears,Off');

  await page.evaluate(() => (location.hash = '#/explore?tour=11'));
  await click(page, 'Replay');
  await waitForText(page, '1 of 11');
  await click(page, '8');
  await expect.poll(() => page.url()).toMatch(/explore\?sound=man&channels=8$/);
});

test('a step about learning plays its sentence from the start, wherever the last one was', async () => {
  const page = await open('?tour=3');
  await click(page, 'Play');
  await lit(page);
  const [, right] = await recorded(page, 7, 'Next');
  const { sampleRate } = (await page.evaluate(
    'tap.then(({ context: { sampleRate } }) => ({ sampleRate }))',
  )) as any;
  const tenth = sampleRate / 10;
  const shape = Array.from({ length: 70 }, (_, at) =>
    levelDb(right.subarray(tenth * at, tenth * (at + 1))) > -70 ? '#' : ' ',
  );
  // The last step's sound dies away, and the sentence then lasts its whole 2.7 s.
  expect(shape.join('')).toMatch(/^#{0,8} {4,}#{23,}/);
});

test('its link is its own, and Listen’s settings outlast a reload and Back', async () => {
  const page = await app.open('listen?v=2&lambda=0.3');
  await (await page.waitForSelector('>>> p a[href="#/explore"]'))!.click();
  for (const name of ['Classroom', '4', 'Music']) await click(page, name);
  await expect
    .poll(() => page.url())
    .toMatch(/#\/explore\?sound=music&place=classroom&channels=4$/);
  const chosen = 'Music,Classroom,With an implant,4,Two ears,Off';
  const link = page.url().split('#/')[1];
  // Firefox reports an error if a reload cuts off the worklet's loading.
  await lit(page);
  await page.reload();
  await click(page, 'Play');
  await lit(page);
  await page.evaluate('history.back()');
  await waitForText(page, /Source Silent.*0\.30/);
  expect(await page.evaluate(`probes.control('Stop all sound')`)).toBeUndefined();
  expect(page.url()).toMatch(/listen\?v=2&lambda=0.3$/);
  await page.evaluate('history.forward()');
  await expect.poll(() => pressed(page)).toBe(chosen);

  const other = await app.open(`${link}&ears=3`);
  await waitForText(other, 'left out: ears=3');
  expect(await pressed(other)).toBe(chosen);
  await click(other, 'Play');
  await lit(other);
  await other.evaluate(() => (location.hash = '#/explore?sound=microphone'));
  await waitForText(other, 'Play Take the');
  await other.evaluate(() => (location.hash = '#/Explore/?tour=2'));
  await waitForText(other, '2 of 11');
});

test('every caption fits one screen of a tablet and a laptop, in plain words', async () => {
  const page = await open();
  const buttons = Object.values(OPTIONS).flat().length;
  for (const [width, height] of [
    [1024, 768],
    [768, 1024],
    [1366, 768],
  ]) {
    await page.setViewport({ width, height });
    const views = await page.evaluate(
      async (steps, count) => {
        const { visible, text } = (window as any).probes;
        const seen: any[] = [];
        const look = async () => {
          await new Promise((resolve) => setTimeout(resolve, 10));
          const { scrollWidth, scrollHeight } = document.documentElement;
          const sides = visible('section button').flatMap((each) => [
            each.offsetWidth,
            each.offsetHeight,
          ]);
          seen.push({ size: [scrollWidth, scrollHeight], least: Math.min(...sides), text: text() });
        };
        for (let step = 1; step <= steps; step++)
          await ((location.hash = `#/explore?tour=${step}`), look());
        for (let at = count - 1; at >= 0; at--) {
          const button = visible('.controls button')[at];
          if (!button.textContent.includes('My voice')) await (button.click(), look());
        }
        return seen;
      },
      TOUR.length,
      buttons,
    );
    for (const { size, least, text } of views) {
      expect(size, text).toEqual([width, height]);
      expect(least).toBeGreaterThanOrEqual(44);
      expect(text).toMatch('It is not what an implant user hears.');
      expect(text).not.toMatch(/λ|SNR|dB|Hz|ACE|NMF|[Vv]ocod/);
    }
  }
  await page.keyboard.press('Escape');
  await page.evaluate(() => (location.hash = '#/explore?tour=5'));
  expect(await accessibilityFaults(page, 'explore')).toEqual([]);
});
