// Whole sessions with simulated listeners, who take the very course that people do.
import { Random } from '../base/random.ts';
import { nextTrialOn, outcomeOf, tracksOf } from './course.ts';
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
  const empty = startSession(protocol, { ...start, appVersion: APP_VERSION, isSimulated: true });
  // Its trials and tracks grow in place: to copy and replay them at each step would take the square of the time.
  const session: Session = { ...empty, trials: [] };
  const tracks = tracksOf(empty);
  for (let next; (next = nextTrialOn(session, tracks));) {
    const begun = withTrialBegun(empty, next, NO_TIME, null);
    const [trial] = withAnswer(begun, answer(next), RESPONSE_MS).trials;
    session.trials.push(trial);
    if (trial.phase === 'test') tracks[trial.track - 1].track.answer(outcomeOf(protocol, trial));
  }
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
