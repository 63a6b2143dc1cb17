// One listener's sitting as plain data, and the pure steps that change it. Callers give the time.
import { z } from 'zod';
import { InputError } from '../base/errors.ts';
import { groupBy } from '../base/group-by.ts';
import { MOST_TEXT_LENGTH, nameSchema, parseFields } from './fields.ts';
import { HEADPHONE_ATTEMPTS, HEADPHONE_TRIALS, headphoneProgressOf } from './headphone-attempts.ts';
import { repliesSchema, type Replies } from './online.ts';
import { MOST_SESSION_TRIALS } from './protocol-faults.ts';
import { protocolSchema, type Protocol } from './protocol.ts';
import { taskOf } from './tasks/table.ts';
import {
  playedSchema,
  timeSchema,
  trialSchema,
  versionSchema,
  type Answer,
  type PlannedTrial,
  type Trial,
} from './trial.ts';
import { APP_VERSION } from './versions.ts';

export const METER_RANGE_DB_SPL = { min: 20, max: 120 };
export const MOST_PARTICIPANTS = 100_000;

const levelSchema = z.strictObject({
  volumeDb: z.number().max(20),
  /** A meter's reading of the level-setting noise. */
  meterDbSpl: z.number().min(METER_RANGE_DB_SPL.min).max(METER_RANGE_DB_SPL.max).optional(),
});

const lookSchema = z.strictObject({
  at: timeSchema,
  /** `results` were shown on the page. A `file` was exported, which names the conditions. */
  kind: z.enum(['results', 'file']),
  afterTrials: z.int().min(0),
});

export const sessionFieldsSchema = z.strictObject({
  id: z.string().min(1).max(80),
  /** Counts the changes, so that the newer of two copies is known. */
  revision: z.int().min(0),
  /** Who listens. Sessions with one code are one listener in the statistics. */
  listener: nameSchema,
  /** Chooses the order of conditions. */
  participant: z.int().min(1).max(MOST_PARTICIPANTS),
  startedAt: timeSchema,
  /** The version under which it was started. */
  appVersion: versionSchema,
  /** No person sat it. */
  isSimulated: z.literal(true).optional(),
  protocol: protocolSchema,
  /** Present where the listener came by a link, and consented at `startedAt`. */
  online: z.strictObject({ replies: repliesSchema.optional() }).optional(),
  level: levelSchema.optional(),
  /** Whether each answer of each attempt was right. Version 1 did not record attempts. */
  headphoneAttempts: z
    .array(
      z.strictObject({ startedAt: timeSchema, marks: z.array(z.boolean()).max(HEADPHONE_TRIALS) }),
    )
    .max(HEADPHONE_ATTEMPTS)
    .default([]),
  /** The last attempt, once the listener has passed or gone on without passing. */
  headphoneCheck: z
    .strictObject({ right: z.int(), total: z.int(), passed: z.boolean() })
    .optional(),
  // Repeats of a first sentence come on top of the protocol’s trials.
  trials: z.array(trialSchema).max(2 * MOST_SESSION_TRIALS),
  /** The trial whose sound has begun and that has no answer yet. */
  playing: playedSchema.optional(),
  breaks: z.array(
    z.strictObject({
      at: timeSchema,
      /** `stopped` by a person, or `interrupted` by a fault such as a call or a muted microphone. */
      reason: z.enum(['reopened', 'stopped', 'interrupted']),
      afterTrials: z.int().min(0),
      /** The trial that was cut short. Its item is not used again. */
      dropped: playedSchema.optional(),
    }),
  ),
  /** Each time that the tester unblinded it before its end. */
  looks: z.array(lookSchema).optional(),
});

export type Session = z.output<typeof sessionFieldsSchema>;
export type Level = z.output<typeof levelSchema>;
export type Look = z.output<typeof lookSchema>;
export type SessionStart = Pick<
  Session,
  'id' | 'listener' | 'participant' | 'startedAt' | 'appVersion' | 'online' | 'isSimulated'
>;

export function startSession(protocol: Protocol, start: SessionStart): Session {
  return parseFields(sessionFieldsSchema, {
    ...start,
    protocol,
    revision: 0,
    trials: [],
    breaks: [],
  });
}

function changed(session: Session, changes: Partial<Session>): Session {
  return { ...session, ...changes, revision: session.revision + 1 };
}

export function withReplies(session: Session, replies: Replies): Session {
  return changed(session, { online: { replies: parseFields(repliesSchema, replies) } });
}

export function withLevel(session: Session, level: Level): Session {
  return changed(session, { level: parseFields(levelSchema, level) });
}

/** Each answer is stored, so that a reload gives no further attempt. A pass ends the check. */
export function withHeadphoneAnswer(session: Session, isRight: boolean, at: string): Session {
  const { attempt, isOver } = headphoneProgressOf(session.headphoneAttempts);
  if (isOver) return session;
  const { startedAt, marks } = session.headphoneAttempts[attempt - 1] ?? {
    startedAt: at,
    marks: [],
  };
  const headphoneAttempts = [
    ...session.headphoneAttempts.slice(0, attempt - 1),
    { startedAt, marks: [...marks, isRight] },
  ];
  const { last } = headphoneProgressOf(headphoneAttempts);
  return changed(session, { headphoneAttempts, ...(last?.passed && { headphoneCheck: last }) });
}

/** Goes on after the last attempt has failed. Before that it changes nothing. */
export function withHeadphoneCheckWaived(session: Session): Session {
  const { last, isOver } = headphoneProgressOf(session.headphoneAttempts);
  return isOver ? changed(session, { headphoneCheck: last }) : session;
}

/** Save this before the sound starts, so that a crash cannot hide that the item was heard. */
export function withTrialBegun(
  session: Session,
  trial: PlannedTrial,
  playedAt: string,
  outputGainDb: number | null,
  earSnrsDb?: (number | null)[],
): Session {
  if (session.playing)
    throw new InputError('A trial is still open. Answer it or log a break first.');
  return changed(session, {
    playing: {
      ...trial,
      playedAt,
      appVersion: APP_VERSION,
      outputGainDb,
      ...(earSnrsDb && { earSnrsDb }),
    },
  });
}

/** A second answer to one trial changes nothing. */
export function withAnswer(session: Session, given: Answer, responseMs: number): Session {
  const { playing, protocol } = session;
  if (!playing) return session;
  const task = taskOf(protocol);
  const answer = typeof given === 'string' ? given.slice(0, MOST_TEXT_LENGTH) : '';
  if (task.accepts?.(protocol, playing, answer) === false)
    throw new InputError(
      `“${answer}” is not a valid answer in this trial. Give one of the answers that the task offers.`,
    );
  const marks =
    typeof given === 'string'
      ? task.mark(protocol, playing, answer)
      : task.itemOf(protocol, playing.item)!.keywords.map((_, index) => given[index] ?? false);
  const trials = [...session.trials, { ...playing, answer, marks, responseMs }];
  return changed(session, { trials, playing: undefined });
}

export function withBreak(
  session: Session,
  reason: Session['breaks'][number]['reason'],
  at: string,
): Session {
  const entry = { at, reason, afterTrials: session.trials.length, dropped: session.playing };
  return changed(session, { breaks: [...session.breaks, entry], playing: undefined });
}

/** Looks can come from any tab or copy, so they are joined, the first of each kind at each trial, and make no new revision. */
export function withLooks(session: Session, more: readonly Look[] = []): Session {
  const all = [...(session.looks ?? []), ...more].sort((a, b) => a.at.localeCompare(b.at));
  const alike = groupBy(all, ({ kind, afterTrials }) => `${kind} ${afterTrials}`);
  return all.length === 0
    ? session
    : { ...session, looks: [...alike.values()].map(([first]) => first) };
}

/** Every trial whose sound began, answered or not. */
export function heardTrials({ trials, breaks, playing }: Session): readonly PlannedTrial[] {
  const unanswered = [...breaks.map(({ dropped }) => dropped), playing].filter(
    (trial) => trial !== undefined,
  );
  return unanswered.length > 0 ? [...trials, ...unanswered] : trials;
}

export function testTrialsOf({ trials }: Session): Trial[] {
  return trials.filter(({ phase }) => phase === 'test');
}

/** Whether the listener went on without passing, or has no attempt left. */
export function hasFailedHeadphoneCheck({ headphoneCheck, headphoneAttempts }: Session): boolean {
  return headphoneCheck ? !headphoneCheck.passed : headphoneProgressOf(headphoneAttempts).isOver;
}

/** From then on, the protocol must not change. */
export function hasBegunTesting(session: Session): boolean {
  return heardTrials(session).some(({ phase }) => phase === 'test');
}

/** Testers type a code in either case. A link's identifier is exact, and its space keeps it from every typed code. */
export function listenerKeyOf({ listener, online }: Pick<Session, 'listener' | 'online'>): string {
  return online ? ` ${listener}` : listener.toLowerCase();
}

export function listenerCountOf(sessions: readonly Session[]): number {
  return new Set(sessions.map(listenerKeyOf)).size;
}
