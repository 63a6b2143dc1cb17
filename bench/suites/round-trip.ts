// The whole delay, out through the browser and back in by its microphone, on a PulseAudio loopback.
// The browser's share differs from one audio context to the next, so Listen and an empty worklet share one.
import { median } from '../../src/stats/statistics.ts';
import { click, startApp, waitForText, type App } from '../../test/support/app.ts';
import { centreOfEnergy } from '../../test/support/signals.ts';
import { startSoundServer } from '../../test/support/sound-server.ts';
import type { BenchContext, Figure } from '../suite.ts';

const PERIOD_SECONDS = 0.5;
const MOST_ADDED_MS = 3;

interface Loop {
  readonly rateHz: number;
  readonly dropOuts: number;
  /** The bursts as sent, after the empty worklet, and after Listen. */
  readonly tracks: number[][];
}

/** In the page: gives the app a context whose output is recorded and not played, since the microphone would hear it. */
function tapContext(hint: number | undefined, periodSeconds: number): void {
  window.AudioContext = class extends AudioContext {
    private readonly output = this.createGain();
    private microphone: AudioNode | undefined;

    constructor(options?: AudioContextOptions) {
      super(hint === undefined ? options : { ...options, latencyHint: hint });
      Object.assign(window, { tapped: this });
    }

    override get destination(): AudioDestinationNode {
      return this.output as AudioNode as AudioDestinationNode;
    }

    override createMediaStreamSource(stream: MediaStream): MediaStreamAudioSourceNode {
      return (this.microphone = super.createMediaStreamSource(stream));
    }

    async recordLoop(seconds: number): Promise<Loop> {
      const rateHz = this.sampleRate;
      const text = `registerProcessor('empty', class extends AudioWorkletProcessor {
        process([input], [output]) { if (input[0]) output[0].set(input[0]); return true; } })`;
      await this.audioWorklet.addModule(
        URL.createObjectURL(new Blob([text], { type: 'text/javascript' })),
      );
      const empty = new AudioWorkletNode(this, 'empty', { outputChannelCount: [1] });
      const buffer = this.createBuffer(1, periodSeconds * rateHz, rateHz);
      const [samples, burst] = [buffer.getChannelData(0), rateHz / 25];
      for (let n = 0; n < burst; n++)
        samples[n] =
          0.1 * Math.sin((2000 * Math.PI * n) / rateHz) * Math.sin((Math.PI * n) / burst) ** 2;
      const source = new AudioBufferSourceNode(this, { buffer, loop: true });
      const merger = this.createChannelMerger(3);
      [source, this.microphone!.connect(empty), this.output].forEach((node, channel) =>
        node.connect(merger, 0, channel),
      );
      const tap = this.createScriptProcessor(8192, 3, 1);
      merger.connect(tap).connect(super.destination);
      source.connect(super.destination);
      source.start(this.currentTime + 1);
      const { playbackStats } = this as unknown as { playbackStats: { underrunEvents: number } };
      const dropOutsBefore = playbackStats.underrunEvents;
      const tracks: number[][] = [[], [], []];
      await new Promise<void>((resolve) => {
        tap.onaudioprocess = ({ inputBuffer }) => {
          tracks.forEach((track, channel) => track.push(...inputBuffer.getChannelData(channel)));
          if (tracks[0].length > (1 + seconds) * rateHz) resolve();
        };
      });
      return { rateHz, tracks, dropOuts: playbackStats.underrunEvents - dropOutsBefore };
    }
  };
}

/** Each burst is found by its own start, since a busy page may lose a stretch of the recording. */
function delayMs(sent: number[], received: number[], rateHz: number): number {
  const starts = sent.flatMap((sample, n) =>
    sample !== 0 && sent[n - 1] === 0 && sent[n - 2] === 0 ? n : [],
  );
  const centreAfter = (start: number, track: number[]): number =>
    centreOfEnergy(Float32Array.from(track.slice(start, start + 0.9 * PERIOD_SECONDS * rateHz)));
  const delays = starts
    .slice(1, -1)
    .map((start) => centreAfter(start, received) - centreAfter(start, sent));
  return (1000 * median(delays)) / rateHz;
}

async function figuresOf(
  app: App,
  strategy: string,
  seconds: number,
  hint?: number,
): Promise<Figure[]> {
  const page = await app.open(`listen?v=2&strategy=${strategy}&carrier=sine&maxima=1`, (opening) =>
    opening.evaluateOnNewDocument(tapContext, hint, PERIOD_SECONDS),
  );
  await click(page, 'Use microphone');
  await click(page, 'I am wearing headphones');
  await waitForText(page, 'The microphone is live');
  const { rateHz, dropOuts, tracks } = (await page.evaluate(
    `tapped.recordLoop(${seconds})`,
  )) as Loop;
  const chainMs = Number((await waitForText(page, /Delay ([\d.]+) ms/))[1]);
  await page.close();
  const [bareMs, totalMs] = tracks.slice(1).map((track) => delayMs(tracks[0], track, rateHz));
  const name = hint === undefined ? strategy : `${strategy}, with a latencyHint of ${hint}`;
  return [
    { name: `round trip through Listen: ${name}`, value: totalMs, unit: 'ms' },
    { name: '  through an empty worklet', value: bareMs, unit: 'ms' },
    { name: '  the chain’s delay, as the page gives it', value: chainMs, unit: 'ms' },
    { name: '  the rest', value: totalMs - bareMs - chainMs, unit: 'ms', atMost: MOST_ADDED_MS },
    { name: `  drop-outs in ${seconds} s`, value: dropOuts, unit: '' },
  ];
}

export async function run({ notice, long }: BenchContext): Promise<Figure[]> {
  const sound = await startSoundServer();
  if (!sound) {
    notice('this needs pulseaudio');
    return [];
  }
  const app = await startApp({ sound });
  const seconds = long ? 30 : 8;
  try {
    return [
      ...(await figuresOf(app, 'ace', seconds)),
      ...(await figuresOf(app, 'sparse-nmf', seconds)),
      // The app's `interactive` is the device's own buffer. Only 0 gets a smaller one from Chromium on PulseAudio.
      ...(await figuresOf(app, 'ace', seconds, 0)),
    ];
  } finally {
    await app.close();
    sound.stop();
  }
}
