// The session that this tab has open. It outlasts a reload, and keeps the rest of the app out of sight.
import { audioOutput } from '../audio-output.ts';
import { focusMode } from '../focus-mode.ts';
import type { Session } from '../../study/session.ts';
import { SessionRunner } from './runner.ts';
import { listSessions, listStudies, type Study } from './store.ts';

const KEY = 'basilar-open-session';
/** The most at which setting the level starts. */
const FIRST_VOLUME_DB = -12;

let volumeBeforeDb = FIRST_VOLUME_DB;

export function openSitting(study: Study, session: Session, isNew: boolean): SessionRunner {
  sessionStorage.setItem(KEY, session.id);
  focusMode.isOn = true;
  volumeBeforeDb = audioOutput.volumeDb;
  audioOutput.stopAll();
  audioOutput.volumeDb = Math.min(volumeBeforeDb, FIRST_VOLUME_DB);
  const runner = new SessionRunner(study, session);
  runner.open(isNew);
  return runner;
}

/** Puts the volume back, since other pages play louder sounds than a trial. */
export function closeSitting(runner: SessionRunner): void {
  runner.close();
  sessionStorage.removeItem(KEY);
  audioOutput.volumeDb = volumeBeforeDb;
  focusMode.isOn = false;
}

/** The sitting that a reload interrupted, if any. */
export async function interruptedSitting(): Promise<
  { study: Study; session: Session } | undefined
> {
  const id = sessionStorage.getItem(KEY);
  if (!id) return undefined;
  for (const { study } of await listStudies()) {
    const session = (await listSessions(study.id)).find((each) => each.id === id);
    if (session) return { study, session };
  }
  return undefined;
}
