// What really leaves and enters the browser, through PulseAudio. Skipped where that is not installed.
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { click, control, fill, IS_FIREFOX, waitForText } from '../support/app.ts';
import { sharedApp } from '../support/shared-app.ts';
import { bandPowerOf, levelDb, tone } from '../support/signals.ts';
import { startSoundServer } from '../support/sound-server.ts';

const sound = await startSoundServer();
const RAW = ['--raw', '--format=float32le', '--rate=16000', '--channels=2', '--latency-msec=50'];
const pactl = async (...args: string[]) => (await text(sound!.run('pactl', ...args).stdout)).trim();

/** The left and the right of what reaches the output. */
async function heard(seconds: number) {
  const recorder = sound!.run('parec', '--device=out.monitor', ...RAW);
  let bytes = Buffer.alloc(0);
  for await (const chunk of recorder.stdout) {
    bytes = Buffer.concat([bytes, chunk]);
    if (bytes.length >= seconds * 128_000) break;
  }
  recorder.kill();
  return [0, 1].map((side) =>
    Float32Array.from({ length: seconds * 16_000 }, (_, n) => bytes.readFloatLE(8 * n + 4 * side)),
  );
}
const loudestDb = async () => Math.max(...(await heard(0.3)).map(levelDb));

/** A stereo interface with a 1 kHz tone at −26 dBFS on its right input alone. Returns its module's number. */
async function plugInMicrophone() {
  const feed = await pactl('load-module', 'module-null-sink', 'sink_name=feed', 'rate=48000');
  const module = await pactl(
    'load-module',
    'module-remap-source',
    'master=feed.monitor',
    'source_name=microphone',
    'source_properties=device.description=Interface',
  );
  // A stream from the default source would follow the default when this one goes.
  await pactl('set-default-source', 'in');
  const right = tone(1000, 120, 16_000, 0.0709);
  const player = sound!.run('pacat', '--device=feed', ...RAW);
  player.stdin.on('error', () => undefined);
  const frames = Float32Array.from({ length: 2 * right.length }, (_, n) => (n % 2) * right[n >> 1]);
  player.stdin.end(Buffer.from(frames.buffer));
  onTestFinished(async () => {
    player.kill();
    await once(player, 'close');
    await pactl('unload-module', feed);
  });
  return module;
}

describe.skipIf(!sound)('with a sound card', () => {
  afterAll(() => sound!.stop());
  const app = sharedApp({ sound });

  async function useMicrophone() {
    const page = await app.open('listen?v=2&strategy=ace&ears=2');
    await click(page, 'Use microphone');
    await click(page, 'I am wearing headphones');
    await page.waitForFunction('probes.control("Microphone")?.textContent.includes("Interface")');
    await (
      await control(page, 'Microphone')
    ).evaluate((menu) => {
      menu.value = [...menu.options].find(({ text }) => text === 'Interface').value;
      menu.dispatchEvent(new Event('change'));
    });
    await waitForText(page, /is live.*Input −26\.0 dBFS/);
    return page;
  }

  test('a microphone on one input is heard vocoded in both ears, at the volume, until Esc', async () => {
    await plugInMicrophone();
    const page = await useMicrophone();
    await expect.poll(loudestDb, { timeout: 10_000 }).toBeGreaterThan(-39);
    for (const ear of await heard(2)) {
      const power = bandPowerOf(ear, 16_000);
      expect(Math.abs(levelDb(ear) - (-26 - 12))).toBeLessThan(1.5);
      expect(power(800, 1200) / power(0, 8000)).toBeGreaterThan(0.9);
      expect(power(980, 1020) / power(0, 8000)).toBeLessThan(0.5);
    }
    await fill(page, 'Volume', -32);
    await expect.poll(loudestDb, { timeout: 10_000 }).toBeLessThan(-56);
    await page.keyboard.press('Escape');
    await expect.poll(loudestDb, { timeout: 10_000 }).toBe(-Infinity);
  });

  test.each(['muted', 'unplugged'])(
    'a microphone that is %s ends in silence and a message',
    async (fate) => {
      const module = await plugInMicrophone();
      const page = await useMicrophone();
      if (fate === 'muted') await pactl('set-source-mute', 'microphone', '1');
      else await pactl('unload-module', module);
      // Firefox does not pass on the system's mute.
      const isTold = fate === 'unplugged' || !IS_FIREFOX;
      await waitForText(
        page,
        isTold
          ? /Source Silent.*The microphone was (muted|disconnected)/
          : 'No sound is coming from the microphone',
      );
      await expect.poll(loudestDb, { timeout: 10_000 }).toBeLessThan(-100);
    },
  );
});
