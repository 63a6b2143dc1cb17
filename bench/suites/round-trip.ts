// The whole delay, out through the browser and back in by its microphone, on a PulseAudio loopback.
import puppeteer from 'puppeteer-core';
import { preview } from 'vite';
import { CHROME_FLAGS, findChrome } from '../../scripts/find-chrome.ts';
import type { SettingsInput } from '../../src/index.ts';
import { median } from '../../src/stats/statistics.ts';
import { centreOfEnergy } from '../../test/support/signals.ts';
import { startSoundServer } from '../../test/support/sound-server.ts';
import type { BenchContext, Figure } from '../suite.ts';

const RATE_HZ = 48_000;
const PERIOD_SAMPLES = RATE_HZ / 2;
const BURSTS = 8;

/** In the page: plays bursts, and records them as sent, as the microphone gets them, and after the simulator. */
async function recordLoop(
  module: string,
  settings: SettingsInput,
  rateHz: number,
  period: number,
  bursts: number,
): Promise<number[][]> {
  const { createSimulatorNode } = (await import(
    module
  )) as typeof import('../../src/browser/web.ts');
  const context = new AudioContext({ sampleRate: rateHz, latencyHint: 'interactive' });
  const stream = await navigator.mediaDevices.getUserMedia({
    audio: { echoCancellation: false, noiseSuppression: false, autoGainControl: false },
  });
  const microphone = context.createMediaStreamSource(stream);
  const simulator = await createSimulatorNode(context, settings);
  const buffer = context.createBuffer(1, period, rateHz);
  const burst = rateHz / 25;
  buffer
    .getChannelData(0)
    .set(
      Array.from(
        { length: burst },
        (_, n) =>
          0.3 * Math.sin((2000 * Math.PI * n) / rateHz) * Math.sin((Math.PI * n) / burst) ** 2,
      ),
    );
  const source = new AudioBufferSourceNode(context, { buffer, loop: true });
  const merger = context.createChannelMerger(3);
  [source, microphone, microphone.connect(simulator)].forEach((node, channel) =>
    node.connect(merger, 0, channel),
  );
  const tap = context.createScriptProcessor(8192, 3, 1);
  merger.connect(tap).connect(context.destination);
  source.connect(context.destination);
  source.start(context.currentTime + 2);
  const tracks: number[][] = [[], [], []];
  await new Promise<void>((resolve) => {
    tap.onaudioprocess = ({ inputBuffer }) => {
      tracks.forEach((track, channel) => track.push(...inputBuffer.getChannelData(channel)));
      if (tracks[0].length > 2 * rateHz + (bursts + 2) * period) resolve();
    };
  });
  await context.close();
  return tracks;
}

/** Each burst is found by its own start, since a busy page may lose a stretch of the recording. */
function delayMs(sent: number[], received: number[]): number {
  const starts = sent.flatMap((sample, n) =>
    sample !== 0 && sent[n - 1] === 0 && sent[n - 2] === 0 ? n : [],
  );
  const centreAfter = (start: number, track: number[]): number =>
    centreOfEnergy(Float32Array.from(track.slice(start, start + 0.9 * PERIOD_SAMPLES)));
  const delays = starts
    .slice(1, BURSTS + 1)
    .map((start) => centreAfter(start, received) - centreAfter(start, sent));
  return (1000 * median(delays)) / RATE_HZ;
}

export async function run({ notice }: BenchContext): Promise<Figure[]> {
  const sound = await startSoundServer();
  if (!sound) {
    notice('this needs pulseaudio');
    return [];
  }
  const server = await preview({
    configFile: false,
    logLevel: 'silent',
    preview: { host: '127.0.0.1', port: 0 },
  });
  const [url] = server.resolvedUrls!.local;
  const browser = await puppeteer.launch({
    executablePath: await findChrome(),
    args: [...CHROME_FLAGS, '--use-fake-ui-for-media-stream'],
    ignoreDefaultArgs: ['--mute-audio'],
    env: sound.env,
  });
  try {
    const figures: Figure[] = [];
    for (const strategy of ['ace', 'sparse-nmf'] as const) {
      const page = await browser.newPage();
      await page.goto(`${url}app/third-party-notices.txt`);
      const settings = { strategy, carrier: 'sine', maxima: 1, nmfScale: 0.5 } as const;
      const [sent, heard, processed] = await page.evaluate(
        recordLoop,
        `${url}lib/web.js`,
        settings,
        RATE_HZ,
        PERIOD_SAMPLES,
        BURSTS,
      );
      await page.close();
      const total = delayMs(sent, processed);
      figures.push(
        { name: `round trip through ${strategy}`, value: total, unit: 'ms' },
        { name: '  of which the simulator', value: total - delayMs(sent, heard), unit: 'ms' },
      );
    }
    return figures;
  } finally {
    await browser.close();
    await server.close();
    sound.stop();
  }
}
