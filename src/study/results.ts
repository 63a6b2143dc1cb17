// From sessions of one protocol to tracks, means by listener, and paired comparisons.
import { InputError } from '../base/errors.ts';
import { groupBy } from '../base/group-by.ts';
import { holm, mean, sd, tInterval, tTest, type Interval } from '../stats/statistics.ts';
import { tracksOf, type SessionTrack } from './course.ts';
import { exclusionsOf, reasonFor, type Exclusion } from './exclusions.ts';
import { SCORE, thresholdOf, type Measure, type MeasureWords } from './measure.ts';
import { noticesOf } from './notices.ts';
import { armsOf, procedureOf, variableOf } from './plan.ts';
import { fromScale, meanOn, onScale, type Scale } from './procedures/scale.ts';
import type { TrackResult } from './procedures/track.ts';
import { SNR } from './procedures/variable.ts';
import { differenceBetween, type Protocol } from './protocol.ts';
import { listenerKeyOf, withLooks, type Session } from './session.ts';
import { taskOf } from './tasks/table.ts';

export interface TrackRecord extends SessionTrack, TrackResult {
  readonly session: Session;
  /** The threshold, where the SNR was varied. */
  readonly srtDb: number | undefined;
  /** The share of keywords right in quiet, in this track's condition. */
  readonly quietShare: number | undefined;
}

export interface Estimate {
  /** The listeners that it rests on. */
  readonly n: number;
  readonly mean: number | undefined;
  readonly sd: number | undefined;
  readonly interval: Interval | undefined;
}

/** A condition minus the baseline, over the listeners who have both. */
export interface Comparison extends Estimate {
  readonly condition: string;
  readonly t: number | undefined;
  readonly p: number | undefined;
  readonly holmP: number | undefined;
}

export interface MeasureResults extends MeasureWords {
  /** Each listener's mean over their unflagged tracks, by condition. */
  readonly listeners: readonly {
    readonly listener: string;
    readonly values: readonly (number | undefined)[];
  }[];
  readonly conditions: readonly (Estimate & { readonly condition: string })[];
  readonly comparisons: readonly Comparison[];
}

export interface StudyResults {
  readonly protocol: Protocol;
  /** With those that are excluded, for the tidy tables. */
  readonly allSessions: readonly Session[];
  readonly exclusions: readonly Exclusion[];
  /** Those that count. All that follows rests on them alone. */
  readonly sessions: readonly Session[];
  readonly tracks: readonly TrackRecord[];
  readonly measures: readonly MeasureResults[];
  /** What a reader must know about the data. */
  readonly notices: readonly string[];
}

/** Whether `later` holds every answer of `earlier`, as a later export of one session does. */
export function continues(later: Session, earlier: Session): boolean {
  return earlier.trials.every(({ playedAt }, index) => later.trials[index]?.playedAt === playedAt);
}

/** Keeps the latest copy of each session, with the looks of all its copies, in the order of participants. */
function merged(given: readonly Session[]): Session[] {
  if (given.length === 0) throw new InputError('There are no sessions. Give at least one.');
  if (new Set(given.map(({ isSimulated }) => isSimulated)).size > 1) {
    throw new InputError(
      'Some of these sessions are simulated, and cannot be pooled with people’s. Analyse each kind by itself.',
    );
  }
  const latest = new Map<string, Session>();
  for (const session of given.toSorted(
    (a, b) => a.trials.length - b.trials.length || a.revision - b.revision,
  )) {
    const field = differenceBetween(given[0].protocol, session.protocol);
    if (field) {
      throw new InputError(
        `The sessions of ${given[0].listener} and ${session.listener} differ in their protocols’ ${field}, so they cannot be pooled. Analyse each protocol by itself.`,
      );
    }
    const earlier = latest.get(session.id);
    if (earlier && !continues(session, earlier)) {
      throw new InputError(
        `Two copies of the session of ${session.listener} went on separately and hold different trials. Leave one out.`,
      );
    }
    latest.set(session.id, withLooks(session, earlier?.looks));
  }
  return [...latest.values()].sort(
    (a, b) => a.participant - b.participant || a.startedAt.localeCompare(b.startedAt),
  );
}

export function trackRecordsOf(session: Session): TrackRecord[] {
  const quiet = session.trials.filter(({ phase }) => phase === 'quiet');
  return tracksOf(session).map((entry) => {
    const marks = quiet.flatMap((trial) =>
      trial.condition === entry.condition ? trial.marks : [],
    );
    const quietShare = marks.length > 0 ? mean(marks.map(Number)) : undefined;
    const result = entry.track.result(quietShare);
    const srtDb = variableOf(session.protocol) === SNR ? result.threshold : undefined;
    return { ...entry, ...result, session, srtDb, quietShare };
  });
}

/** The task's own, or else a score from tracks that do not adapt and a threshold from those that vary something. */
export function measuresOf(protocol: Protocol): Measure[] {
  const own = taskOf(protocol).measuresOf?.(protocol);
  if (own) return own;
  const procedures = armsOf(protocol).map((condition) => procedureOf(protocol, condition));
  const hasScore = procedures.some(({ kind }) => kind !== 'adaptive');
  const varying = procedures.find(
    (each) => each.kind === 'adaptive' || (each.kind === 'fixed' && each.levels.length > 1),
  );
  const hasThreshold = varying && 'variable' in varying;
  return [
    ...(hasScore ? [SCORE] : []),
    ...(hasThreshold ? [thresholdOf(variableOf(protocol)!, varying)] : []),
  ];
}

/** What one track says of one condition. */
export function trackValueOf(
  measure: Measure,
  track: TrackRecord,
  condition: number,
): number | undefined {
  const holdsIt = (track.condition ?? condition) === condition && !track.track.next;
  return holdsIt ? measure.valueIn(track, condition) : undefined;
}

function present(values: readonly (number | undefined)[]): number[] {
  return values.filter((value) => value !== undefined);
}

/** The values are on the scale, and the estimate is back in the measure's unit. */
function estimateOf(values: readonly number[], scale: Scale): Estimate {
  const [n, interval] = [values.length, tInterval(values)];
  const back = (value: number): number => fromScale(scale, value);
  return {
    n,
    mean: n > 0 ? back(mean(values)) : undefined,
    sd: n > 1 ? back(sd(values)) : undefined,
    interval: interval && { low: back(interval.low), high: back(interval.high) },
  };
}

/** The statistics of a table of listeners by conditions, in which a cell may be missing. Its values are on `scale` already. */
export function compareConditions(
  table: readonly (readonly (number | undefined)[])[],
  names: readonly string[],
  baseline: string,
  scale?: Scale,
): Pick<MeasureResults, 'conditions' | 'comparisons'> {
  const base = names.indexOf(baseline);
  const conditions = names.map((condition, column) => ({
    condition,
    ...estimateOf(present(table.map((row) => row[column])), scale),
  }));
  const tests = names.flatMap((condition, column) => {
    if (column === base) return [];
    const pairs = table.map((row) => present([row[column], row[base]]));
    const differences = pairs.filter(({ length }) => length === 2).map(([a, b]) => a - b);
    const { t, p } = tTest(differences) ?? {};
    return { condition, ...estimateOf(differences, scale), t, p };
  });
  // A comparison that cannot be tested stays in the family: it was planned.
  const corrected = holm(tests.map(({ p }) => p ?? 1));
  const comparisons = tests.map((test, index) => ({
    ...test,
    holmP: test.p === undefined ? undefined : corrected[index],
  }));
  return { conditions, comparisons };
}

function measureResults(
  protocol: Protocol,
  tracks: readonly TrackRecord[],
  measure: Measure,
): MeasureResults {
  const names = protocol.conditions.map(({ name }) => name);
  const listeners = [...groupBy(tracks, ({ session }) => listenerKeyOf(session)).values()].map(
    (own) => ({
      listener: own[0].session.listener,
      values: names.map((_, condition) => {
        const values = present(own.map((track) => trackValueOf(measure, track, condition)));
        return values.length > 0 ? meanOn(measure.scale, values) : undefined;
      }),
    }),
  );
  const table = listeners.map(({ values }) =>
    values.map((value) => (value === undefined ? value : onScale(measure.scale, value))),
  );
  const { valueIn: _, ...words } = measure;
  return {
    ...words,
    listeners,
    ...compareConditions(table, names, protocol.baseline, measure.scale),
    ...(measure.isRelative && { comparisons: [] }),
  };
}

/** The listener is the unit: repeats are averaged first, and flagged thresholds are left out. */
export function analyseSessions(given: readonly Session[]): StudyResults {
  const allSessions = merged(given);
  const { protocol } = allSessions[0];
  const exclusions = exclusionsOf(allSessions);
  const sessions = allSessions.filter((session) => !reasonFor(session, exclusions));
  const tracks = sessions.flatMap(trackRecordsOf);
  const measures = measuresOf(protocol).map((measure) => measureResults(protocol, tracks, measure));
  return {
    protocol,
    allSessions,
    exclusions,
    sessions,
    tracks,
    measures,
    notices: noticesOf(sessions),
  };
}
