// Whole sessions with simulated listeners, who take the very course that people do.
import { Random } from '../base/random.ts';
import { nextTrial } from './course.ts';
import type { Protocol } from './protocol.ts';
import { startSession, withAnswer, withTrialBegun, type Session } from './session.ts';
import type { Planting } from './tasks/task.ts';
import type { Answer, PlannedTrial } from './trial.ts';
import { APP_VERSION } from './versions.ts';

const NO_TIME = new Date(0).toISOString();
/** Chosen: unhurried, so that no rule on speed excludes it. */
const RESPONSE_MS = 3000;

/** One participant's session without breaks. No sound is made. */
export function simulatedSession(
  protocol: Protocol,
  participant: number,
  answer: (trial: PlannedTrial) => Answer,
): Session {
  const listener = `simulated-${participant}`;
  const start = { id: listener, listener, participant, startedAt: NO_TIME };
  let session = startSession(protocol, { ...start, appVersion: APP_VERSION, isSimulated: true });
  for (let trial = nextTrial(session); trial; trial = nextTrial(session))
    session = withAnswer(withTrialBegun(session, trial, NO_TIME, null), answer(trial), RESPONSE_MS);
  return session;
}

export function simulatedSessions(
  protocol: Protocol,
  planting: Planting,
  listeners: number,
  seed: number,
): Session[] {
  return Array.from({ length: listeners }, (_, at) =>
    simulatedSession(protocol, at + 1, planting.listener(new Random(seed, 'listener', at))),
  );
}
