// Copies of sessions from several computers or exports, made into one set.
import { InputError } from '../base/errors.ts';
import { differenceBetween } from './protocol.ts';
import { withLooks, type Session } from './session.ts';

/** Whether `later` holds every answer of `earlier`, as a later export of one session does. */
export function continues(later: Session, earlier: Session): boolean {
  return earlier.trials.every(({ playedAt }, index) => later.trials[index]?.playedAt === playedAt);
}

/** Keeps the latest copy of each session, with the looks of all its copies, in the order of participants. */
export function merged(given: readonly Session[]): Session[] {
  if (given.length === 0) throw new InputError('There are no sessions. Give at least one.');
  if (new Set(given.map(({ isSimulated }) => isSimulated)).size > 1) {
    throw new InputError(
      'Some of these sessions are simulated, and cannot be pooled with those of real listeners. Analyse each kind separately.',
    );
  }
  const latest = new Map<string, Session>();
  for (const session of given.toSorted(
    (a, b) => a.trials.length - b.trials.length || a.revision - b.revision,
  )) {
    const field = differenceBetween(given[0].protocol, session.protocol);
    if (field) {
      throw new InputError(
        `The sessions of ${given[0].listener} and ${session.listener} differ in their protocols’ ${field}, so they cannot be pooled. Analyse each protocol separately.`,
      );
    }
    const earlier = latest.get(session.id);
    if (earlier && !continues(session, earlier)) {
      throw new InputError(
        `Two copies of the session of ${session.listener} were continued separately and contain different trials. Leave one out.`,
      );
    }
    latest.set(session.id, withLooks(session, earlier?.looks));
  }
  return [...latest.values()].sort(
    (a, b) => a.participant - b.participant || a.startedAt.localeCompare(b.startedAt),
  );
}
