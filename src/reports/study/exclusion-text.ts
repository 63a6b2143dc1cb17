// Who was excluded and why, in words.
import { counted } from '../../base/phrases.ts';
import type { StudyResults } from '../../study/results.ts';
import { listenerCountOf, type Session } from '../../study/session.ts';
import type { TextTable } from '../text-table.ts';

/** Empty without rules. It counts sessions where one listener's sessions had different fates. */
export function exclusionText({ sessions, exclusions }: StudyResults): string {
  if (exclusions.length === 0) return '';
  const fates = [sessions, ...exclusions.map((each) => each.sessions)];
  const byListener =
    fates.reduce((total, own) => total + listenerCountOf(own), 0) === listenerCountOf(fates.flat());
  const countOf = (some: readonly Session[]): number =>
    byListener ? listenerCountOf(some) : some.length;
  const [all, left] = [countOf(fates.flat()), countOf(sessions)];
  const rules = exclusions.map(({ rule, sessions: own }) => `${rule} (${countOf(own)})`);
  return (
    `According to rules that were set in the protocol${rules.length > 1 ? ' and applied in this order' : ''}, ${byListener ? 'listeners were excluded if they' : 'sessions were excluded if the listener'} ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(rules)}. ` +
    `After the exclusions, ${left} of ${counted(all, byListener ? 'listener' : 'session')} remained.`
  );
}

export function exclusionTables({ exclusions }: StudyResults): TextTable[] {
  const rows = exclusions.flatMap(({ rule, sessions }) =>
    sessions.map(({ listener, participant }) => [listener, String(participant), rule]),
  );
  const headings = ['Listener', 'Participant', 'Reason'];
  return rows.length > 0 ? [{ caption: 'Excluded', headings, rows }] : [];
}
