// The orders in which conditions were really heard, in words.
import { groupBy } from '../../base/group-by.ts';
import { counted } from '../../base/phrases.ts';
import { participantsPerCycle } from '../../study/counterbalance.ts';
import { tracksOf } from '../../study/course.ts';
import { armsOf } from '../../study/plan.ts';
import type { Protocol } from '../../study/protocol.ts';
import { testTrialsOf, type Session } from '../../study/session.ts';

/** Chosen: orders that would take more names than this are counted, not listed. */
const MOST_NAMED = 16;

/** The conditions in the order in which they first came. */
function orderOf(session: Session): number[] {
  return [...new Set(testTrialsOf(session).map(({ condition }) => condition!))];
}

/** Whether any set of sentences was heard in more than one condition. */
function didSetsRotate(sessions: readonly Session[]): boolean {
  const begun = sessions.flatMap((session) =>
    tracksOf(session).filter(({ trials }) => trials.length > 0),
  );
  return [...groupBy(begun, ({ set }) => set).values()].some((tracks) =>
    tracks.some(({ condition }) => condition !== tracks[0].condition),
  );
}

function balanceText({ conditions }: Protocol, sessions: readonly Session[]): string {
  const names = (session: Session): string =>
    orderOf(session)
      .map((index) => `“${conditions[index].name}”`)
      .join(', ');
  const orders = [...groupBy(sessions, names)];
  const [[first, { length: each }]] = orders;
  const cycle = participantsPerCycle(conditions.length);
  const isBalanced =
    orders.length === cycle &&
    orders.every(([, own]) => own.length === each && orderOf(own[0]).length === conditions.length);
  if (isBalanced)
    return `The order of conditions followed a Williams design, with ${counted(each, 'session')} in each of its ${cycle} orders.`;
  if (orders.length * conditions.length > MOST_NAMED) {
    const rows = new Set(sessions.map(({ participant }) => (participant - 1) % cycle));
    return `The orders of conditions came from a Williams design, but were not fully balanced: ${counted(sessions.length, 'session')} used ${rows.size} of its ${cycle} orders.`;
  }
  if (sessions.length === 1) return `The order of conditions was ${first}.`;
  if (orders.length === 1)
    return `The order of conditions was ${first} in all ${sessions.length} sessions, so order was not counterbalanced.`;
  return `The orders of conditions were not fully balanced: ${orders.map(([order, own]) => `${order} (${counted(own.length, 'session')})`).join('; ')}.`;
}

/** Each of the sessions has a test trial. */
export function orderText(protocol: Protocol, sessions: readonly Session[]): string {
  const { conditions, order } = protocol;
  if (armsOf(protocol).length === 1) return '';
  const hasRepeats = sessions.some((session) =>
    session.trials.some(({ track }) => track > conditions.length),
  );
  const sets = didSetsRotate(sessions)
    ? 'Sentence sets were rotated across conditions.'
    : 'Each sentence set was presented in one condition only.';
  return [
    order === 'blocked'
      ? balanceText(protocol, sessions)
      : 'The conditions were interleaved, in randomly ordered rounds of one trial per condition.',
    ...(hasRepeats && order === 'blocked'
      ? ['Every second round of tracks was presented in reverse order.']
      : []),
    ...(protocol.task.kind === 'sentences' ? [sets] : []),
  ].join(' ');
}
