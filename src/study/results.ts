// From sessions of one protocol to tracks, means by listener, and paired comparisons.
import { groupBy } from '../base/group-by.ts';
import { rauOf } from '../stats/rau.ts';
import { mean } from '../stats/statistics.ts';
import { anovaOf, type Anova } from './anova.ts';
import { linkNoticesOf } from './by-link.ts';
import { compareConditions, present, type Comparison, type Estimate } from './comparisons.ts';
import { defaultBaselineOf } from './conditions.ts';
import { countsOf, summed, tracksOf, type Counts, type SessionTrack } from './course.ts';
import { exclusionsOf, reasonFor, type Exclusion } from './exclusions.ts';
import {
  isScore,
  isThreshold,
  RAU,
  SCORE,
  thresholdOf,
  type Measure,
  type MeasureWords,
} from './measure.ts';
import { merged } from './merge.ts';
import { noticesOf } from './notices.ts';
import { armsOf, maskerIn, procedureOf, variableOf } from './plan.ts';
import { meanOn, onScale } from './procedures/scale.ts';
import type { TrackResult } from './procedures/track.ts';
import { SNR } from './procedures/variable.ts';
import type { Protocol } from './protocol.ts';
import { listenerKeyOf, type Session } from './session.ts';
import { taskOf } from './tasks/table.ts';

export interface TrackRecord extends SessionTrack, TrackResult {
  readonly session: Session;
  readonly counts: Counts;
  /** The threshold, where the SNR was varied. */
  readonly srtDb: number | undefined;
  /** The share of keywords right in quiet, in this track's condition. */
  readonly quietShare: number | undefined;
}

export interface MeasureResults extends MeasureWords {
  /** The protocol's or, where that cannot give this measure, the default among those that can. */
  readonly baseline: string;
  /** Each listener's mean over their unflagged tracks, in each of `conditions`. */
  readonly listeners: readonly {
    readonly listener: string;
    readonly values: readonly (number | undefined)[];
  }[];
  /** Those that can give this measure. */
  readonly conditions: readonly (Estimate & { readonly condition: string })[];
  readonly comparisons: readonly Comparison[];
  readonly anova: Anova | undefined;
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

export function trackRecordsOf(session: Session): TrackRecord[] {
  const { protocol } = session;
  const quiet = session.trials.filter(({ phase }) => phase === 'quiet');
  return tracksOf(session).map((entry) => {
    const marks = quiet.flatMap((trial) =>
      trial.condition === entry.condition ? trial.marks : [],
    );
    const quietShare = marks.length > 0 ? mean(marks.map(Number)) : undefined;
    // A low score in quiet speaks only against a track in noise.
    const isQuiet =
      entry.condition !== null && !maskerIn(protocol, protocol.conditions[entry.condition]);
    const result = entry.track.result(isQuiet ? undefined : quietShare);
    const srtDb = variableOf(protocol) === SNR ? result.threshold : undefined;
    return {
      ...entry,
      ...result,
      session,
      counts: countsOf(protocol, entry.trials),
      srtDb,
      quietShare,
    };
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

/** Of one listener's tracks. With `level`, only at that fixed level. */
type ValueOf = (
  own: readonly TrackRecord[],
  condition: number,
  level?: number,
) => number | undefined;

/** The counts of each finished track of a condition that does not adapt. */
function countsIn(...[own, condition, level]: Parameters<ValueOf>): Counts[] {
  return own
    .filter((each) => each.condition === condition && each.percentCorrect !== undefined)
    .map(({ counts, track }) => track.tallies.find((tally) => tally.level === level) ?? counts);
}

function meanOfRepeats(measure: Measure): ValueOf {
  return (own, condition, level) => {
    const values =
      level === undefined
        ? present(own.map((track) => trackValueOf(measure, track, condition)))
        : countsIn(own, condition, level).map(({ right, total }) => (100 * right) / total);
    return values.length > 0 ? meanOn(measure.scale, values) : undefined;
  };
}

const pooledRau: ValueOf = (...given) => {
  const { right, total } = summed(countsIn(...given));
  return total > 0 ? rauOf(right, total) : undefined;
};

/** The places of the conditions that can give a measure. A staircase gives no score, and one SNR no threshold. */
export function placesWith(protocol: Protocol, words: MeasureWords): number[] {
  return [...protocol.conditions.keys()].filter((at) => {
    const { kind } = procedureOf(protocol, at);
    return isScore(words) ? kind !== 'adaptive' : !isThreshold(words) || kind !== 'constant';
  });
}

/** Fixed levels are a further factor of a score, where every condition has them. */
function fixedLevelsIn(protocol: Protocol, words: MeasureWords): readonly number[] | undefined {
  const procedure = procedureOf(protocol);
  const isShared = armsOf(protocol).every((at) => procedureOf(protocol, at).kind === 'fixed');
  return isScore(words) && isShared && procedure.kind === 'fixed' ? procedure.levels : undefined;
}

function measureResults(
  protocol: Protocol,
  byListener: readonly (readonly TrackRecord[])[],
  words: MeasureWords,
  valueOf: ValueOf,
): MeasureResults {
  const places = placesWith(protocol, words);
  const conditions = places.map((at) => protocol.conditions[at]);
  const names = conditions.map(({ name }) => name);
  const baseline = names.includes(protocol.baseline)
    ? protocol.baseline
    : defaultBaselineOf(conditions);
  const listeners = byListener.map((own) => ({
    listener: own[0].session.listener,
    values: places.map((at) => valueOf(own, at)),
  }));
  const table = listeners.map(({ values }) =>
    values.map((value) => (value === undefined ? value : onScale(words.scale, value))),
  );
  const compared = {
    ...words,
    baseline,
    listeners,
    ...compareConditions(table, names, baseline, words.scale),
  };
  if (words.isRelative) return { ...compared, comparisons: [], anova: undefined };
  const levels = fixedLevelsIn(protocol, words);
  const cells = levels
    ? byListener.map((own) => places.map((at) => levels.map((level) => valueOf(own, at, level))))
    : table.map((row) => row.map((value) => [value]));
  const inner = levels && { name: variableOf(protocol)!.label, count: levels.length };
  return { ...compared, anova: anovaOf(conditions, cells, inner) };
}

function resultsByMeasure(protocol: Protocol, tracks: readonly TrackRecord[]): MeasureResults[] {
  const byListener = [...groupBy(tracks, ({ session }) => listenerKeyOf(session)).values()];
  const measures = measuresOf(protocol).map((measure) => {
    const { valueIn: _, ...words } = measure;
    return measureResults(protocol, byListener, words, meanOfRepeats(measure));
  });
  return measures.some(isScore)
    ? [...measures, measureResults(protocol, byListener, RAU, pooledRau)]
    : measures;
}

/** The listener is the unit: repeats are averaged first, and flagged thresholds are left out. */
export function analyseSessions(given: readonly Session[]): StudyResults {
  const allSessions = merged(given);
  const { protocol } = allSessions[0];
  const exclusions = exclusionsOf(allSessions);
  const sessions = allSessions.filter((session) => !reasonFor(session, exclusions));
  const tracks = sessions.flatMap(trackRecordsOf);
  const measures = resultsByMeasure(protocol, tracks);
  return {
    protocol,
    allSessions,
    exclusions,
    sessions,
    tracks,
    measures,
    notices: [...linkNoticesOf(allSessions), ...noticesOf(sessions)],
  };
}
