// The course of a session, worked out afresh from its record: its tracks, and what comes next.
import { InputError } from '../base/errors.ts';
import { groupBy } from '../base/group-by.ts';
import { deriveSeed, Random } from '../base/random.ts';
import { sum } from '../stats/statistics.ts';
import { planTracks, williamsOrder, type TrackPlan } from './counterbalance.ts';
import { parseFields } from './fields.ts';
import { armsOf, pointOf, procedureOf, warmUpCount } from './plan.ts';
import { trialsPerTrack, variedBy } from './procedures/procedure.ts';
import { startTrack, type Outcome, type Track } from './procedures/track.ts';
import type { Protocol } from './protocol.ts';
import { heardTrials, sessionFieldsSchema, type Session } from './session.ts';
import { taskOf } from './tasks/table.ts';
import type { PlannedTrial, Slot, Trial } from './trial.ts';

export interface SessionTrack extends Omit<TrackPlan, 'condition'> {
  /** From 1, in the order played. */
  readonly number: number;
  /** Null where each trial compares several. */
  readonly condition: number | null;
  readonly track: Track;
  /** Those that have been answered. */
  readonly trials: Trial[];
}

export function outcomeOf(protocol: Protocol, { marks }: Pick<Trial, 'marks'>): Outcome {
  const [right, total] = [marks.filter(Boolean).length, marks.length];
  return (
    taskOf(protocol).outcomeOf?.(protocol, marks) ?? { isRight: right === total, right, total }
  );
}

/** What percent correct counts. */
export type Counts = Pick<Outcome, 'right' | 'total'>;

export function summed(all: readonly Counts[]): Counts {
  return { right: sum(all.map(({ right }) => right)), total: sum(all.map(({ total }) => total)) };
}

export function countsOf(protocol: Protocol, trials: readonly Trial[]): Counts {
  return summed(trials.map((trial) => outcomeOf(protocol, trial)));
}

function slotOf(protocol: Protocol, entry: SessionTrack): Slot | undefined {
  const { number, condition, set, track } = entry;
  if (!track.next) return undefined;
  const { trial, attempt, level } = track.next;
  const point = pointOf(protocol, condition, level);
  return { phase: 'test', track: number, trial, attempt, condition, set, ...point };
}

/** Replays the answers, and refuses a record that its own procedure could not have made. */
export function tracksOf({ protocol, participant, trials }: Session): SessionTrack[] {
  const { repeats, seed } = protocol;
  const arms = armsOf(protocol);
  const tracks = planTracks(arms.length, repeats, participant).map((plan, index): SessionTrack => {
    const condition = arms[plan.condition];
    const order = new Random(seed, 'order', participant, index);
    const track = startTrack(procedureOf(protocol, condition), order);
    return { ...plan, condition, number: index + 1, track, trials: [] };
  });
  for (const [index, trial] of trials.entries()) {
    if (trial.phase !== 'test') continue;
    const entry = tracks[trial.track - 1];
    const slot = entry && slotOf(protocol, entry);
    const fields = ['condition', 'trial', 'snrDb', 'value'] as const;
    if (!slot || fields.some((field) => slot[field] !== trial[field]))
      throw damaged(index, 'does not follow from the answers before it');
    entry.track.answer(outcomeOf(protocol, trial));
    entry.trials.push(trial);
  }
  return tracks;
}

function damaged(index: number, problem: string): InputError {
  return new InputError(
    `Trial ${index + 1} ${problem}. Export the session again, and do not edit it.`,
  );
}

/** Checks an untrusted session, field by field and against its protocol. */
export function parseSession(raw: unknown): Session {
  const session = parseFields(sessionFieldsSchema, raw);
  const { protocol } = session;
  const [task, arms] = [taskOf(protocol), armsOf(protocol)];
  for (const [index, trial] of session.trials.entries()) {
    if (
      !arms.includes(trial.condition) ||
      task.itemOf(protocol, trial.item)?.keywords.length !== trial.marks.length ||
      task.accepts?.(protocol, trial, trial.answer) === false
    ) {
      throw damaged(index, 'does not fit the protocol');
    }
  }
  tracksOf(session);
  return session;
}

/** Practice takes an easy SNR, a staircase's start, or each fixed level in turn. */
function warmUpLevel({ procedure, practiceSnrDb }: Protocol, round: number): number | null {
  if (variedBy(procedure) === 'snr') return practiceSnrDb;
  if (procedure.kind === 'adaptive') return procedure.start;
  return procedure.kind === 'fixed' ? procedure.levels[round % procedure.levels.length] : null;
}

/** The conditions take turns, so that none gets more practice, or later practice, than another. */
function warmUpSlot({ protocol, participant, trials }: Session): Slot | undefined {
  const { practiceTrials } = protocol;
  const [arms, done] = [armsOf(protocol), trials.length];
  if (done >= warmUpCount(protocol) || trials.at(-1)?.phase === 'test') return undefined;
  const round = Math.floor(done / arms.length);
  const isPractice = round < practiceTrials;
  const condition = arms[williamsOrder(arms.length, participant)[done % arms.length]];
  return {
    phase: isPractice ? 'practice' : 'quiet',
    track: 0,
    trial: round + 1 - (isPractice ? 0 : practiceTrials),
    attempt: 1,
    condition,
    ...pointOf(protocol, condition, warmUpLevel(protocol, round)),
    ...(!isPractice && { snrDb: null }),
  };
}

/** Interleaved tracks of one repeat take turns in shuffled rounds. A first item is repeated at once. */
function* inTurn(
  { protocol, participant }: Session,
  tracks: readonly SessionTrack[],
): Generator<SessionTrack> {
  let left = tracks.filter(({ track }) => track.next);
  if (protocol.order === 'blocked') return yield* left;
  while (left.length > 0) {
    const own = left.filter(({ repeat }) => repeat === left[0].repeat);
    const trial = Math.min(...own.map(({ track }) => track.next!.trial));
    const round = own.filter(({ track }) => track.next!.trial === trial);
    const turns = new Map(
      round.map((entry) => [
        entry,
        new Random(protocol.seed, 'turn', participant, entry.number, trial).uniform(),
      ]),
    );
    yield* round.sort((a, b) => turns.get(a)! - turns.get(b)!);
    left = left.filter((entry) => !turns.has(entry));
  }
}

/** The slot that is due, and then those that could take its place. */
function* slotsOf(session: Session, tracks: readonly SessionTrack[]): Generator<Slot> {
  const warmUp = warmUpSlot(session);
  if (warmUp) yield warmUp;
  for (const entry of inTurn(session, tracks)) yield slotOf(session.protocol, entry)!;
}

/** `nextTrial`, for a caller who keeps the session's tracks up to date, and so need not replay them. */
export function nextTrialOn(
  session: Session,
  tracks: readonly SessionTrack[],
): PlannedTrial | undefined {
  const { protocol, participant, trials: answered, breaks } = session;
  // A self-paced trial can be heard at will, so after a break it comes again as it was.
  const heard = taskOf(protocol).isSelfPaced ? answered : heardTrials(session);
  const seed = deriveSeed(protocol.seed, 'trial', participant, heard.length);
  const wasCutShort = breaks.some((each) => each.dropped && each.afterTrials === answered.length);
  for (const slot of slotsOf(session, tracks)) {
    const draw = { slot, participant, answered, heard, random: new Random(seed, 'item') };
    const isRepeat = slot.attempt > 1 && !wasCutShort;
    const item = isRepeat ? answered.at(-1)!.item : taskOf(protocol).nextItem(protocol, draw);
    const { set: _, ...planned } = slot;
    if (item !== undefined) return { ...planned, item, seed };
  }
  return undefined;
}

/** Undefined at the end. A track whose items have all been spent on breaks is left unfinished. */
export function nextTrial(session: Session): PlannedTrial | undefined {
  return nextTrialOn(session, tracksOf(session));
}

/** Only an `unfinished` session can be resumed. One that is `out of sentences` has lost a track for good. */
export function statusOf(session: Session): 'finished' | 'unfinished' | 'out of sentences' {
  if (session.playing || nextTrial(session)) return 'unfinished';
  return tracksOf(session).some(({ track }) => track.next) ? 'out of sentences' : 'finished';
}

/** Where a trial stands, in terms that a listener may see. A rest comes between parts. */
export interface Progress {
  /** From 1. Practice and the trials in quiet have 0. */
  readonly part: number;
  readonly parts: number;
  /** The trials of this part that are behind, and how many it has or may have. A count of reversals would tell right from wrong. */
  readonly done: number;
  readonly total: number;
}

/** A part is one track, or the interleaved tracks of one repeat. */
export function progressOf(session: Session, { phase, track }: PlannedTrial): Progress {
  const { protocol, trials } = session;
  const tracks = tracksOf(session);
  const key = protocol.order === 'blocked' ? 'number' : 'repeat';
  const parts = groupBy(tracks, (entry) => entry[key]);
  if (phase !== 'test') {
    const each = phase === 'practice' ? protocol.practiceTrials : protocol.quietTrials;
    const done = trials.filter((trial) => trial.phase === phase).length;
    return { part: 0, parts: parts.size, done, total: each * armsOf(protocol).length };
  }
  const part = tracks[track - 1][key];
  const own = parts.get(part)!;
  const length = trialsPerTrack(procedureOf(protocol));
  const answered = own.flatMap((entry) => entry.trials).filter(({ attempt }) => attempt === 1);
  const repeating = own.filter((entry) => (entry.track.next?.attempt ?? 1) > 1);
  const done = answered.length - repeating.length;
  return { part, parts: parts.size, done, total: length * own.length };
}
