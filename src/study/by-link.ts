// What is said of the sessions that came by a link.
import { groupBy } from '../base/group-by.ts';
import { counted } from '../base/number-text.ts';
import { statusOf } from './course.ts';
import { onlineOf, type Online } from './online.ts';
import { listenerKeyOf, type Session } from './session.ts';

/** Empty where nobody came by a link. Someone who began twice and finished once did not stop. */
export function attritionText(sessions: readonly Session[]): string {
  const byLink = sessions.filter(({ online }) => online);
  const people = [...groupBy(byLink, listenerKeyOf).values()];
  if (people.length === 0) return '';
  const stopped = people.filter((own) => own.every((each) => statusOf(each) === 'unfinished'));
  return `Of ${counted(people.length, 'participant')} who began by link, ${stopped.length || 'none'} stopped early.`;
}

export function linkNoticesOf(sessions: readonly Session[]): string[] {
  const byLink = sessions.filter(({ online }) => online);
  if (byLink.length === 0) return [];
  const differs = (field: keyof Online): boolean =>
    new Set(byLink.map(({ protocol }) => JSON.stringify(onlineOf(protocol)[field]))).size > 1;
  return [
    attritionText(sessions),
    ...(byLink.length < sessions.length
      ? [
          'Sessions in the lab and by link are pooled. The column setting of sessions.csv tells them apart.',
        ]
      : []),
    ...(differs('consent')
      ? ['The consent text was not the same for all. Each session holds its own.']
      : []),
    ...(differs('questions')
      ? [
          'The questions were not the same for all. Those of one name share a column of sessions.csv.',
        ]
      : []),
  ];
}
