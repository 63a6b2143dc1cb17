// The course of a session, worked out afresh from its record: its tracks, and what comes next.
import { InputError } from '../base/errors.ts';
import { deriveSeed, Random } from '../base/random.ts';
import { planTracks, williamsOrder, type TrackPlan } from './counterbalance.ts';
import { itemOf, tripletAt, type Material } from './material.ts';
import { parseFields, sentenceSetsOf, warmUpCount } from './protocol.ts';
import {
  heardTrials,
  sessionFieldsSchema,
  type PlannedTrial,
  type Session,
  type Trial,
} from './session.ts';
import { startTrack, type Outcome, type Track } from './track.ts';

export interface SessionTrack extends TrackPlan {
  /** From 1, in the order played. */
  readonly number: number;
  readonly track: Track;
}

/** Percent correct counts whole triplets of digits, and keywords of sentences. */
export function outcomeOf(material: Material, { marks }: Pick<Trial, 'marks'>): Outcome {
  const right = marks.filter(Boolean).length;
  if (material.kind === 'sentences') {
    return {
      isRight: 100 * right >= material.passPercent * marks.length,
      right,
      total: marks.length,
    };
  }
  const isRight = right === marks.length;
  return { isRight, right: Number(isRight), total: 1 };
}

/** Replays the answers, and refuses a record that its own procedure could not have made. */
export function tracksOf({ protocol, participant, trials }: Session): SessionTrack[] {
  const { conditions, repeats, procedure, material, seed } = protocol;
  const tracks = planTracks(conditions.length, repeats, participant).map((plan, index) => ({
    ...plan,
    number: index + 1,
    track: startTrack(procedure, new Random(seed, 'order', participant, index)),
  }));
  for (const [index, trial] of trials.entries()) {
    if (trial.phase !== 'test') continue;
    const { track, condition } = tracks[trial.track - 1] ?? {};
    const next = track?.next;
    if (
      condition !== trial.condition ||
      next?.trial !== trial.trial ||
      next.snrDb !== trial.snrDb
    ) {
      throw damaged(index, 'does not follow from the answers before it');
    }
    track.answer(outcomeOf(material, trial));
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
  const { material, conditions } = session.protocol;
  for (const [index, { item, marks, condition }] of session.trials.entries()) {
    if (
      itemOf(material, item)?.keywords.length !== marks.length ||
      condition >= conditions.length
    ) {
      throw damaged(index, 'does not fit the protocol');
    }
  }
  tracksOf(session);
  return session;
}

type Slot = Omit<PlannedTrial, 'item' | 'seed'> & { readonly set?: number };

/** The conditions take turns, so that none gets more practice, or later practice, than another. */
function warmUpSlot({ protocol, participant, trials }: Session): Slot | undefined {
  const { conditions, practiceTrials, practiceSnrDb, procedure } = protocol;
  const done = trials.length;
  if (done >= warmUpCount(protocol) || trials.at(-1)?.phase === 'test') return undefined;
  const round = Math.floor(done / conditions.length);
  const isPractice = round < practiceTrials;
  return {
    phase: isPractice ? 'practice' : 'quiet',
    track: 0,
    trial: round + 1 - (isPractice ? 0 : practiceTrials),
    attempt: 1,
    condition: williamsOrder(conditions.length, participant)[done % conditions.length],
    snrDb: isPractice && procedure.kind !== 'live' ? practiceSnrDb : null,
  };
}

function itemFor(session: Session, slot: Slot, heard: readonly PlannedTrial[]): string | undefined {
  const { protocol, participant, trials, breaks } = session;
  const wasCutShort = breaks.some((entry) => entry.dropped && entry.afterTrials === trials.length);
  if (slot.attempt > 1 && !wasCutShort) return trials.at(-1)!.item;

  const sentences = sentenceSetsOf(protocol);
  if (!sentences) {
    const index = heard.filter(({ track }) => track === slot.track).length;
    return tripletAt(deriveSeed(protocol.seed, participant, slot.track), index);
  }
  const spent = new Set(heard.map(({ item }) => item));
  const own = slot.set === undefined ? [] : sentences.sets[slot.set];
  return [...own, ...sentences.reserve].find((id) => !spent.has(id));
}

/** Undefined at the end. A track whose sentences have all been spent on breaks is left unfinished. */
export function nextTrial(session: Session): PlannedTrial | undefined {
  const heard = heardTrials(session);
  const slots = [
    warmUpSlot(session),
    ...tracksOf(session).map(
      ({ number, condition, set, track: { next } }): Slot | undefined =>
        next && { phase: 'test', track: number, condition, set, ...next },
    ),
  ];
  for (const slot of slots) {
    const item = slot && itemFor(session, slot, heard);
    if (!slot || item === undefined) continue;
    const { phase, track, trial, attempt, condition, snrDb } = slot;
    const seed = deriveSeed(session.protocol.seed, 'trial', session.participant, heard.length);
    return { phase, track, trial, attempt, condition, item, snrDb, seed };
  }
  return undefined;
}

/** Only an `unfinished` session can be resumed. One that is `out of sentences` has lost a track for good. */
export function statusOf(session: Session): 'finished' | 'unfinished' | 'out of sentences' {
  if (session.playing || nextTrial(session)) return 'unfinished';
  return tracksOf(session).some(({ track }) => track.next) ? 'out of sentences' : 'finished';
}
