// What is said of the sessions that came by a link.
import { groupBy } from '../base/group-by.ts';
import { counted } from '../base/phrases.ts';
import { statusOf } from './course.ts';
import { onlineOf, type Online } from './online.ts';
import { listenerKeyOf, type Session } from './session.ts';

/** What a site sends at consent. It counts the person as having begun, and for nothing else. */
export function hasOnlyBegun({ online, trials }: Session): boolean {
  return online !== undefined && trials.length === 0;
}

/** The sessions of each person who came by a link. */
function peopleIn(sessions: readonly Session[]): Session[][] {
  const byLink = sessions.filter(({ online }) => online);
  return [...groupBy(byLink, listenerKeyOf).values()];
}

/** Someone who began twice and finished once did not stop. */
function hasStopped(own: readonly Session[]): boolean {
  return own.every((each) => statusOf(each) === 'unfinished');
}

/** Empty where nobody came by a link. Give it the excluded sessions too. */
export function attritionText(sessions: readonly Session[]): string {
  const people = peopleIn(sessions);
  if (people.length === 0) return '';
  return `Of ${counted(people.length, 'participant')} who began the study online, ${people.filter(hasStopped).length || 'none'} stopped early.`;
}

export function linkNoticesOf(sessions: readonly Session[]): string[] {
  const byLink = sessions.filter(({ online }) => online);
  if (byLink.length === 0) return [];
  const differs = (field: keyof Online): boolean =>
    new Set(byLink.map(({ protocol }) => JSON.stringify(onlineOf(protocol)[field]))).size > 1;
  const stopped = peopleIn(sessions).flatMap((own) => (hasStopped(own) ? own[0].listener : []));
  return [
    attritionText(sessions),
    ...(stopped.length > 0 ? [`Stopped early: ${stopped.join(', ')}.`] : []),
    ...(byLink.length < sessions.length
      ? [
          'Sessions from the lab and online sessions are pooled. The column “setting” of sessions.csv shows which is which.',
        ]
      : []),
    ...(differs('consent')
      ? [
          'The consent text was not the same for all participants. Each session contains the text that was shown.',
        ]
      : []),
    ...(differs('questions')
      ? [
          'The questions were not the same for all participants. Questions with the same name share a column of sessions.csv.',
        ]
      : []),
  ];
}
