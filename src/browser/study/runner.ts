import { effect, untracked } from '@preact/signals-core';
import { nextTrial, progressOf } from '../../study/course.ts';
import {
  withAnswer,
  withBreak,
  withHeadphoneAnswer,
  withHeadphoneCheckWaived,
  withLevel,
  withTrialBegun,
  type Level,
  type Session,
} from '../../study/session.ts';
import type { Answer, PlannedTrial } from '../../study/trial.ts';
import type { LiveSound } from '../live/live-sound.ts';
import { audioOutput } from '../sound/audio-output.ts';
import { Job } from '../state/job.ts';
import { tracked } from '../state/tracked.ts';
import type { StudyDatabase } from './database.ts';
import { livePresenter, RenderedPresenter, type Playable, type Presenter } from './presenters.ts';
import { checkSession, updateSession } from './saving.ts';

export type Screen =
  | { readonly kind: 'level' | 'headphones' | 'feedback' | 'finished' | 'busy' }
  /** A rest comes between parts, or after a break, whose `problem` it says. */
  | {
      readonly kind: 'rest' | 'listening' | 'answering';
      readonly trial: PlannedTrial;
      readonly problem?: string | undefined;
    }
  | { readonly kind: 'failed'; readonly problem: string };

type Step = (signal: AbortSignal) => Promise<void>;

function now(): string {
  return new Date().toISOString();
}

/** Takes a listener through a session, and saves each step before the next. */
export class SessionRunner {
  @tracked session: Session;
  /** Whether to rest after the present trial. */
  @tracked wantsRest = false;
  readonly presenter: Presenter;
  @tracked private shown: Screen = { kind: 'busy' };
  /** Each step ends the one before it, which may be waiting for a render or a sound. */
  private readonly step = new Job('One moment', (step: Step, { signal }) => step(signal));
  private readonly stopFollowing: (() => void)[];
  private savedRevision: number;
  private saving: Promise<unknown> = Promise.resolve();
  private answerableAt = 0;

  /**
   * `database` holds the session already. Reopening is logged, which also shuts out any other tab that
   * has the session open. `live` is the microphone of a live test.
   */
  constructor(
    study: Playable,
    readonly database: StudyDatabase,
    session: Session,
    isNew: boolean,
    readonly live?: LiveSound,
  ) {
    this.session = session;
    this.savedRevision = session.revision;
    this.presenter = live
      ? livePresenter(study, live)
      : new RenderedPresenter(study, nextTrial(session));
    this.stopFollowing = [
      effect(() => {
        if (live && !live.source && untracked(() => this.isInTrial))
          untracked(() => this.cutShort());
      }),
      effect(() => {
        if (database.changes > 0) untracked(() => this.checkOwnership());
      }),
    ];
    if (isNew) this.rest();
    else this.takeBreak('reopened');
  }

  get screen(): Screen {
    const { problem } = this.step;
    return problem ? { kind: 'failed', problem } : this.shown;
  }

  get isInTrial(): boolean {
    return ['listening', 'answering', 'feedback'].includes(this.screen.kind);
  }

  /** For the tester, to choose the microphone and set its gain. No condition is heard. */
  tryMicrophone(): void {
    this.live!.setSettings({ hearing: 'unprocessed' });
    void this.live!.start({ kind: 'microphone' });
  }

  setLevel(level: Level): void {
    const session = withLevel(this.session, level);
    this.saveThen(session, () => (session.protocol.headphoneCheck ? this.rest() : this.playNext()));
  }

  answerHeadphoneCheck(isRight: boolean): void {
    const session = withHeadphoneAnswer(this.session, isRight, now());
    if (session.headphoneCheck) this.saveThen(session, () => this.rest());
    else this.saveThen(session, () => undefined, this.screen);
  }

  waiveHeadphoneCheck(): void {
    this.saveThen(withHeadphoneCheckWaived(this.session), () => this.rest());
  }

  /** Ignored unless a sound has ended and has no answer yet. */
  answer(given: Answer): void {
    if (this.screen.kind !== 'answering') return;
    const { trial } = this.screen;
    const session = withAnswer(
      this.session,
      given,
      Math.round(performance.now() - this.answerableAt),
    );
    const hasFeedback = trial.phase === 'practice' && session.trials.at(-1)!.marks.length > 0;
    this.saveThen(
      session,
      () => (hasFeedback ? (this.shown = { kind: 'feedback' }) : this.moveOn()),
      {
        kind: 'listening',
        trial,
      },
    );
  }

  /** From a rest or from feedback. */
  proceed(): void {
    if (this.screen.kind === 'rest') this.playNext();
    else if (this.screen.kind === 'feedback') this.moveOn();
  }

  /** Silences a trial and drops it. After a fault, it tries to save again. */
  stop(): void {
    if (this.screen.kind === 'listening' || this.screen.kind === 'failed')
      this.takeBreak('stopped');
  }

  close(): void {
    for (const stop of this.stopFollowing) stop();
    this.step.clear();
    this.shown = { kind: 'busy' };
    audioOutput.stopAll();
  }

  private cutShort(): void {
    const { problem } = this.presenter;
    this.takeBreak(problem ? 'interrupted' : 'stopped', problem);
  }

  private takeBreak(reason: Session['breaks'][number]['reason'], problem?: string): void {
    this.saveThen(withBreak(this.session, reason, now()), () => this.rest(problem));
    audioOutput.stopAll();
  }

  private moveOn(): void {
    const { session } = this;
    const [last, next] = [session.trials.at(-1)!, nextTrial(session)];
    const isSamePart =
      next?.phase === last.phase &&
      progressOf(session, next).part === progressOf(session, last).part;
    if (isSamePart && !this.wantsRest) this.playNext();
    else this.rest();
  }

  private rest(problem?: string): void {
    const { level, protocol, headphoneCheck } = this.session;
    const trial = nextTrial(this.session);
    this.wantsRest = false;
    if (level) audioOutput.volumeDb = level.volumeDb;
    if (!level) this.shown = { kind: 'level' };
    else if (protocol.headphoneCheck && !headphoneCheck) this.shown = { kind: 'headphones' };
    else this.shown = trial ? { kind: 'rest', trial, problem } : { kind: 'finished' };
    audioOutput.stopAll();
  }

  private playNext(): void {
    const trial = nextTrial(this.session)!;
    // The tester may still be trying the microphone.
    if (!this.isInTrial) audioOutput.stopAll();
    this.begin({ kind: 'listening', trial }, async (signal) => {
      const isWhole = await this.presenter.present(trial, async (outputGainDb, earSnrsDb) => {
        signal.throwIfAborted();
        await this.save(withTrialBegun(this.session, trial, now(), outputGainDb, earSnrsDb));
      });
      signal.throwIfAborted();
      if (!isWhole) return this.cutShort();
      this.answerableAt = performance.now();
      this.shown = { kind: 'answering', trial };
    });
  }

  private saveThen(
    session: Session,
    next: () => unknown,
    meanwhile: Screen = { kind: 'busy' },
  ): void {
    this.begin(meanwhile, async (signal) => {
      await this.save(session);
      signal.throwIfAborted();
      next();
    });
  }

  private begin(screen: Screen, step: Step): void {
    this.shown = screen;
    void this.step.run(step).then(() => this.step.problem && audioOutput.stopAll());
  }

  /** The session is kept even if saving fails, so that it can be downloaded or saved later. */
  private save(session: Session): Promise<void> {
    this.session = session;
    return this.inTurn(async () => {
      await updateSession(this.database, session, this.savedRevision);
      this.savedRevision = session.revision;
    });
  }

  /** Stops as soon as another tab has taken the session over, so that the two never sound at once. */
  private checkOwnership(): void {
    if (this.screen.kind === 'failed' || this.screen.kind === 'finished') return;
    this.inTurn(() => checkSession(this.database, this.session.id, this.savedRevision)).catch(
      (error: Error) => this.begin({ kind: 'busy' }, () => Promise.reject(error)),
    );
  }

  private inTurn(task: () => Promise<void>): Promise<void> {
    const done = this.saving.then(task);
    this.saving = done.catch(() => undefined);
    return done;
  }
}
