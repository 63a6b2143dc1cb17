// What a change of settings costs Listen's audio thread, in CPU time, from Chromium's own trace.
import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { STRATEGIES } from '../../src/strategies/table.ts';
import { click, fill, startApp, waitForText } from '../../test/support/app.ts';
import type { Figure } from '../suite.ts';

const AFTER_CHANGE_MS = 500;
const QUANTUM_MS = 128 / 48;
/** A quantum, and a message between two quanta. */
const PIECES_OF_WORK = ['RealtimeAudioDestinationHandler::Render', 'SimpleWatcher::OnHandleReady'];

/** Each is the first of its kind since the sound began, which is the dearest. */
const CHANGES = [
  ...Object.keys(STRATEGIES)
    .toReversed()
    .map((strategy) => ['Strategy', strategy]),
  ['Preset', 'bilateral'],
  ['Preset', 'shallow-insertion'],
];

interface TraceEvent {
  readonly name: string;
  readonly pid: number;
  readonly tid: number;
  /** CPU time and elapsed time, in microseconds. */
  readonly tdur?: number;
  readonly dur?: number;
}

/** In the page: sets `isHeard` when the audio thread has completed a change. */
function watchChanges(): void {
  window.AudioWorkletNode = class extends AudioWorkletNode {
    constructor(...given: ConstructorParameters<typeof AudioWorkletNode>) {
      super(...given);
      this.port.addEventListener('message', ({ data }) => {
        if (data.type === 'configured') Object.assign(window, { isHeard: true });
      });
    }
  };
}

async function change(page: Page, control: string, choice: string): Promise<void> {
  await page.evaluate('window.isHeard = false');
  await fill(page, control, choice);
  await page.waitForFunction('window.isHeard', { polling: 50 });
}

async function longestPiecePercent(page: Page, action?: () => Promise<void>): Promise<number> {
  await page.tracing.start({ categories: ['-*', 'toplevel', 'webaudio'] });
  await action?.();
  await pause(AFTER_CHANGE_MS);
  const { traceEvents } = JSON.parse(new TextDecoder().decode(await page.tracing.stop())) as {
    traceEvents: TraceEvent[];
  };
  const audio = traceEvents.find(({ name }) => name === PIECES_OF_WORK[0])!;
  // A virtual machine's thread clock can jump, and then shows more CPU time than has elapsed.
  const microseconds = traceEvents
    .filter(({ pid, tid }) => pid === audio.pid && tid === audio.tid)
    .map(({ name, tdur = 0, dur = tdur }) =>
      PIECES_OF_WORK.includes(name) ? Math.min(tdur, dur) : 0,
    );
  return (0.1 * Math.max(...microseconds)) / QUANTUM_MS;
}

export async function run(): Promise<Figure[]> {
  const app = await startApp({ networkEnabled: false });
  try {
    const page = await app.open('listen?v=2&strategy=ace', (opening) =>
      opening.evaluateOnNewDocument(watchChanges),
    );
    await click(page, 'Use microphone');
    await click(page, 'I am wearing headphones');
    await waitForText(page, 'The microphone is live');
    await pause(3000);
    const unit = '% of a quantum';
    const figures: Figure[] = [
      { name: 'the longest quantum, with no change', value: await longestPiecePercent(page), unit },
    ];
    for (const [control, choice] of CHANGES) {
      const value = await longestPiecePercent(page, () => change(page, control, choice));
      figures.push({ name: `  in a change to ${choice}`, value, unit, atMost: 100 });
    }
    return figures;
  } finally {
    await app.close();
  }
}
