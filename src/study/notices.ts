// What a reader must know about a study's sessions.
import { groupBy } from '../base/group-by.ts';
import { mixedAnalysisNotices } from './conditions.ts';
import { statusOf } from './course.ts';
import { armsOf } from './plan.ts';
import { listenerKeyOf, type Session } from './session.ts';
import { soundsOf } from './trial-sounds.ts';
import type { Trial } from './trial.ts';
import { APP_VERSION, compareVersions, soundChangesAmong } from './versions.ts';

function codesOf(sessions: readonly Session[]): string {
  return sessions.map(({ listener }) => listener).join(', ');
}

/** The versions under which answered trials were heard, oldest first. */
export function versionsOf(sessions: readonly Session[]): string[] {
  const versions = sessions.flatMap(({ trials }) => trials.map(({ appVersion }) => appVersion));
  return [...new Set(versions)].sort(compareVersions);
}

/** What differs among the versions, for these sessions' trials and the conditions that they have yet to hear. */
export function soundChangesIn(
  sessions: readonly Session[],
  versions: readonly string[] = versionsOf(sessions),
): string[] {
  if (versions.length < 2) return [];
  const [{ protocol }] = sessions;
  const trials = sessions.flatMap((session) => session.trials);
  const snrOf = ({ snrDb }: Trial): number => snrDb ?? Infinity;
  const lowest = trials.reduce((a, b) => (snrOf(b) < snrOf(a) ? b : a));
  const sounds = armsOf(protocol)
    .flatMap((condition) => soundsOf(protocol, { ...lowest, condition }))
    .map(({ recipe }) => (protocol.procedure.kind === 'live' ? { ...recipe, speech: [] } : recipe));
  return soundChangesAmong(versions, sounds);
}

function versionNotices(sessions: readonly Session[]): string[] {
  const changes = soundChangesIn(sessions);
  if (changes.length === 0) return [];
  const heard = versionsOf(sessions).map((version) => {
    const own = sessions.filter((session) => versionsOf([session]).includes(version));
    return `${version} (${codesOf(own)})`;
  });
  const [{ protocol }] = sessions;
  const isTyped = protocol.task.kind === 'sentences' && protocol.answers === 'listener';
  const marking = isTyped ? ' Each typed response was scored by the rules of its version.' : '';
  return [
    `Trials were presented by versions of Basilar that sound different: ${heard.join(' and ')}. The sound differs for ${changes.join('; ')}.${marking} The column app_version of trials.csv gives the version of each trial.`,
  ];
}

/** As if an unfinished staircase had reached its limit, which it still may. How far it has gone stays hidden. */
function blinded(session: Session): Session {
  const { procedure } = session.protocol;
  const variesSnr = procedure.kind === 'adaptive' && procedure.variable === 'snr';
  if (!variesSnr || statusOf(session) !== 'unfinished') return session;
  return {
    ...session,
    trials: session.trials.map((trial) => ({ ...trial, snrDb: procedure.min })),
  };
}

/** For the tester, before anyone else is tested or a session is resumed. */
export function versionWarningsOf(sessions: readonly Session[]): string[] {
  const others = versionsOf(sessions).filter((version) => version !== APP_VERSION);
  const changes = soundChangesIn(sessions.map(blinded), [...others, APP_VERSION]);
  if (changes.length === 0) return [];
  const advice =
    versionsOf(sessions).length === 1
      ? `To keep the sound the same, do not start or resume sessions here, and finish the study with ${others[0]}.`
      : 'The results show which version each listener heard.';
  return [
    `This study has trials from Basilar ${others.join(' and ')}, and this version, ${APP_VERSION}, sounds different for ${changes.join('; ')}. ${advice}`,
  ];
}

export function noticesOf(sessions: readonly Session[]): string[] {
  const about = (test: (session: Session) => boolean, say: (codes: string) => string): string[] => {
    const some = sessions.filter(test);
    return some.length > 0 ? [say(codesOf(some))] : [];
  };
  const repeated = <Key>(keyOf: (session: Session) => Key): Session[][] =>
    [...groupBy(sessions, keyOf).values()].filter(({ length }) => length > 1);
  const names = [...new Set(sessions.map(({ protocol }) => `“${protocol.name}”`))];
  return [
    ...(names.length > 1
      ? [`Studies with the same design but different names are pooled: ${names.join(', ')}.`]
      : []),
    ...versionNotices(sessions),
    ...mixedAnalysisNotices(sessions[0]?.protocol.conditions ?? []),
    ...about(
      ({ looks = [] }) => looks.length > 0,
      (codes) => `Viewed or exported while unfinished: ${codes}. The methods text says when.`,
    ),
    ...about(
      (session) => statusOf(session) === 'unfinished',
      (codes) => `Not finished: ${codes}. Only complete tracks are analysed.`,
    ),
    ...about(
      (session) => statusOf(session) === 'out of sentences',
      (codes) =>
        `Not finished, because interrupted trials used up the spare sentences: ${codes}. Only complete tracks are analysed.`,
    ),
    ...about(
      ({ headphoneCheck }) => headphoneCheck?.passed === false,
      (codes) => `Continued without passing the headphone check: ${codes}.`,
    ),
    ...repeated(listenerKeyOf).map(
      (own) => `The ${own.length} sessions of ${own[0].listener} are averaged as one listener.`,
    ),
    ...repeated(({ participant }) => participant).map(
      (same) =>
        `${codesOf(same)} share participant number ${same[0].participant}, and therefore have the same order of conditions.`,
    ),
  ];
}
