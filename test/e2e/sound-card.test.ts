// What really leaves and enters the browser, through PulseAudio. Skipped where that is not installed.
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findOnPath } from '../../scripts/find-chrome.ts';
import { click, control, fill, IS_FIREFOX, startApp, waitForText } from '../support/app.ts';
import { bandPowerOf, levelDb, tone } from '../support/signals.ts';
import { startSoundServer } from '../support/sound-server.ts';

const RAW = ['--raw', '--format=float32le', '--rate=16000', '--channels=2', '--latency-msec=50'];

/**
 * Listen, live from a stereo interface with a 1 kHz tone at −26 dBFS on its right input alone. Each
 * test has its own server and browser, since Firefox can crash when an output comes or goes.
 */
async function listenToInterface() {
  const sound = (await startSoundServer())!;
  const pactl = async (...args: string[]) =>
    (await text(sound.run('pactl', ...args).stdout)).trim();
  await pactl('load-module', 'module-null-sink', 'sink_name=feed', 'rate=48000');
  const module = await pactl(
    'load-module',
    'module-remap-source',
    'master=feed.monitor',
    'source_name=microphone',
    'source_properties=device.description=Interface',
  );
  // A stream from the default source would follow the default when this one goes.
  await pactl('set-default-source', 'in');
  await pactl('set-default-sink', 'out');
  const right = tone(1000, 120, 16_000, 0.0709);
  const frames = Float32Array.from({ length: 2 * right.length }, (_, n) => (n % 2) * right[n >> 1]);
  const player = sound.run('pacat', '--device=feed', ...RAW);
  player.stdin.on('error', () => undefined).end(Buffer.from(frames.buffer));
  const app = await startApp({ sound });
  onTestFinished(async () => {
    await app.close();
    player.kill();
    sound.stop();
    expect(app.errors).toEqual([]);
  });

  const page = await app.open('listen?v=2&strategy=ace&ears=2');
  await click(page, 'Use microphone');
  await click(page, 'I am wearing headphones');
  await page.waitForFunction('probes.control("Microphone")?.textContent.includes("Interface")');
  const menu = await control(page, 'Microphone');
  const id = await menu.evaluate(
    ({ options }) => [...options].find((option) => option.text === 'Interface').value,
  );
  await fill(page, 'Microphone', id);
  await waitForText(page, /is live.*Input −26\.0 dBFS/);

  /** The left and the right of what reaches the output. */
  const heard = async (seconds: number) => {
    const recorder = sound.run('parec', '--device=out.monitor', ...RAW);
    let bytes = Buffer.alloc(0);
    for await (const chunk of recorder.stdout) {
      bytes = Buffer.concat([bytes, chunk]);
      if (bytes.length >= seconds * 128_000) break;
    }
    recorder.kill();
    return [0, 1].map((side) =>
      Float32Array.from({ length: seconds * 16_000 }, (_, n) =>
        bytes.readFloatLE(8 * n + 4 * side),
      ),
    );
  };
  const expectLoudestDb = () =>
    expect.poll(async () => Math.max(...(await heard(0.3)).map(levelDb)), { timeout: 10_000 });
  const fates = {
    muted: () => pactl('set-source-mute', 'microphone', '1'),
    unplugged: () => pactl('unload-module', module),
  };
  return { page, heard, expectLoudestDb, fates };
}

describe.skipIf(!findOnPath('pulseaudio') || !findOnPath('pactl'))('with a sound card', () => {
  test('a microphone on one input is heard vocoded in both ears, at the volume, until Esc', async () => {
    const { page, heard, expectLoudestDb } = await listenToInterface();
    await expectLoudestDb().toBeGreaterThan(-39);
    for (const ear of await heard(2)) {
      const power = bandPowerOf(ear, 16_000);
      expect(Math.abs(levelDb(ear) - (-26 - 12))).toBeLessThan(1.5);
      expect(power(800, 1200) / power(0, 8000)).toBeGreaterThan(0.9);
      expect(power(980, 1020) / power(0, 8000)).toBeLessThan(0.5);
    }
    await fill(page, 'Volume', -32);
    await expectLoudestDb().toBeLessThan(-56);
    await page.keyboard.press('Escape');
    await expectLoudestDb().toBe(-Infinity);
  });

  test.each(['muted', 'unplugged'])(
    'a microphone that is %s ends in silence and a message',
    async (fate) => {
      const { page, expectLoudestDb, fates } = await listenToInterface();
      await fates[fate]();
      // Firefox does not pass on the system's mute.
      await waitForText(
        page,
        fate === 'muted' && IS_FIREFOX
          ? 'No sound is coming from the microphone'
          : /Source Silent.*The microphone was (muted|disconnected)/,
      );
      await expectLoudestDb().toBeLessThan(-100);
    },
  );
});
