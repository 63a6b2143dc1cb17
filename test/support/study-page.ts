// Steps that the browser tests of the Test page share.
import { strFromU8, unzipSync } from 'fflate';
import type { Page } from 'puppeteer-core';
import { protocolFile, sessionFile } from '../../src/formats/study/files.ts';
import type { Protocol } from '../../src/study/protocol.ts';
import type { Session } from '../../src/study/session.ts';
import { chooseFiles, click, control, downloadOf, fill } from './app.ts';
import { workspace } from './cli.ts';
import { spokenText } from './page-storage.ts';

/** Keeps the last sound as `played`, and hurries it. While `isEndless` is set, a sound loops instead. */
export function tapSound(page: Page) {
  return page.evaluateOnNewDocument(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...given) {
      if (this.buffer && this.buffer.duration > 1) {
        Object.assign(window, { played: this.buffer, context: this.context });
        this.loop ||= Boolean((window as any).isEndless);
      }
      this.playbackRate.value = 8;
      start.apply(this, given);
    };
  });
}

/** The right answer to the round of the headphone check that was last played, from 1. */
export function oddBurst(page: Page) {
  return page.evaluate(() => {
    const [left, right] = [0, 1].map(
      (ear) => (window as any).played.getChannelData(ear) as Float32Array,
    );
    const differsAt = left.findIndex((sample, n) => Math.abs(sample - right[n]) > 0.01);
    return 1 + Math.floor((3 * differsAt) / left.length);
  });
}

export function importSessions(page: Page, ...sessions: Session[]) {
  const w = workspace();
  for (const session of sessions) w.write(`${session.id}.json`, sessionFile.write(session));
  return chooseFiles(
    page,
    'Import sessions',
    sessions.map(({ id }) => w.path(`${id}.json`)),
  );
}

export async function saveProtocol(page: Page, protocol: Protocol) {
  const w = workspace();
  w.write('protocol.json', protocolFile.write(protocol));
  await chooseFiles(page, 'Open a protocol', [w.path('protocol.json')]);
  await click(page, 'Save the study');
  await control(page, 'Start the session');
}

export async function startSession(page: Page, listener = 'AB') {
  await fill(page, 'Listener’s code', listener);
  await click(page, 'Start the session');
}

/** Answers the trial rightly, and ends at the rest that follows. */
export async function answerAndRest(page: Page) {
  const field = await control(page, 'The three digits');
  await field.type(await spokenText(page));
  await click(page, 'Pause after this trial');
  await click(page, 'Submit');
  await control(page, 'Continue');
}

export async function zipOf(page: Page, ...buttons: string[]) {
  const { name, bytes } = await downloadOf(page, async () => {
    for (const button of buttons) await click(page, button);
  });
  const files = unzipSync(bytes);
  const sessions = Object.keys(files)
    .filter((path) => /session.*json$/.test(path))
    .map((path) => sessionFile.read(files[path], path));
  return { name, bytes, sessions, text: (path: string) => strFromU8(files[path]) };
}
