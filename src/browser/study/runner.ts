import { messageOf } from '../../dsp/errors.ts';
import { nextTrial } from '../../study/course.ts';
import {
  withAnswer,
  withBreak,
  withHeadphoneAnswer,
  withHeadphoneCheckWaived,
  withLevel,
  withTrialBegun,
  type Answer,
  type Level,
  type PlannedTrial,
  type Session,
} from '../../study/session.ts';
import { audioOutput } from '../audio-output.ts';
import { Observable } from '../observable.ts';
import { livePresenter, renderedPresenter, type Presenter } from './presenters.ts';
import { updateSession, type Study } from './store.ts';

/** Far longer than any condition takes to render, so that the wait tells the listener nothing. */
const PAUSE_MS = 700;

export type Screen =
  | { readonly kind: 'level' | 'headphones' | 'feedback' | 'finished' | 'busy' }
  /** Between parts, or after a break. */
  | { readonly kind: 'rest' | 'listening' | 'answering'; readonly trial: PlannedTrial }
  | { readonly kind: 'failed'; readonly message: string };

function now(): string {
  return new Date().toISOString();
}

/** Takes a listener through a session, and saves each step before the next. */
export class SessionRunner extends Observable {
  screen: Screen = { kind: 'busy' };
  /** Whether to rest after the present trial. */
  wantsRest = false;
  private readonly presenter: Presenter;
  private savedRevision: number;
  private saving: Promise<unknown> = Promise.resolve();
  /** Each step ends the one before it, which may be waiting for a render or a sound. */
  private step = new AbortController();
  private answerableAt = 0;

  constructor(
    readonly study: Study,
    public session: Session,
  ) {
    super();
    this.savedRevision = session.revision;
    this.presenter =
      session.protocol.procedure.kind === 'live'
        ? livePresenter(study, (problem) => this.liveStopped(problem))
        : renderedPresenter(study);
  }

  /** Reopening is logged, which also shuts out any other tab that has the session open. */
  open(isNew: boolean): void {
    if (isNew) this.rest();
    else this.takeBreak('reopened');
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
    const hasFeedback = trial.phase === 'practice';
    this.saveThen(session, () => (hasFeedback ? this.show({ kind: 'feedback' }) : this.moveOn()), {
      kind: 'listening',
      trial,
    });
  }

  /** From a rest or from feedback. */
  proceed(): void {
    if (this.screen.kind === 'rest') this.playNext();
    else if (this.screen.kind === 'feedback') this.moveOn();
  }

  toggleRest(): void {
    this.wantsRest = !this.wantsRest;
    this.changed();
  }

  /** Silences a trial and drops it. After a fault, it tries to save again. */
  stop(): void {
    if (this.screen.kind === 'listening' || this.screen.kind === 'failed')
      this.takeBreak('stopped');
  }

  close(): void {
    this.step.abort();
    this.screen = { kind: 'busy' };
    audioOutput.stopAll();
  }

  private liveStopped(problem: string | undefined): void {
    if (problem) this.fail(problem);
    else if (this.screen.kind === 'answering') this.takeBreak('stopped');
  }

  private takeBreak(reason: 'reopened' | 'stopped'): void {
    this.saveThen(withBreak(this.session, reason, now()), () => this.rest());
    audioOutput.stopAll();
  }

  private moveOn(): void {
    const [last, next] = [this.session.trials.at(-1)!, nextTrial(this.session)];
    if (next?.phase === last.phase && next.track === last.track && !this.wantsRest) this.playNext();
    else this.rest();
  }

  private rest(): void {
    const { level, protocol, headphoneCheck } = this.session;
    const trial = nextTrial(this.session);
    this.wantsRest = false;
    if (level) audioOutput.volumeDb = level.volumeDb;
    if (!level) this.show({ kind: 'level' });
    else if (protocol.headphoneCheck && !headphoneCheck) this.show({ kind: 'headphones' });
    else this.show(trial ? { kind: 'rest', trial } : { kind: 'finished' });
    audioOutput.stopAll();
  }

  private playNext(): void {
    const trial = nextTrial(this.session)!;
    this.begin({ kind: 'listening', trial }, async (signal) => {
      const [ready] = await Promise.all([
        this.presenter(trial),
        new Promise((resolve) => setTimeout(resolve, PAUSE_MS)),
      ]);
      signal.throwIfAborted();
      await this.save(withTrialBegun(this.session, trial, now(), ready.outputGainDb));
      signal.throwIfAborted();
      const ending = await ready.present();
      signal.throwIfAborted();
      if (ending === 'stopped') return this.stop();
      this.answerableAt = performance.now();
      this.show({ kind: 'answering', trial });
    });
  }

  private saveThen(session: Session, next: () => void, meanwhile: Screen = { kind: 'busy' }): void {
    this.begin(meanwhile, async (signal) => {
      await this.save(session);
      signal.throwIfAborted();
      next();
    });
  }

  private begin(screen: Screen, job: (signal: AbortSignal) => Promise<void>): void {
    this.step.abort();
    this.step = new AbortController();
    const { signal } = this.step;
    this.show(screen);
    job(signal).catch((error: unknown) => signal.aborted || this.fail(messageOf(error)));
  }

  /** The session is kept even if saving fails, so that it can be downloaded or saved later. */
  private save(session: Session): Promise<void> {
    this.session = session;
    const saved = this.saving.then(async () => {
      await updateSession(session, this.savedRevision);
      this.savedRevision = session.revision;
    });
    this.saving = saved.catch(() => undefined);
    return saved;
  }

  private fail(message: string): void {
    this.step.abort();
    this.show({ kind: 'failed', message });
    audioOutput.stopAll();
  }

  private show(screen: Screen): void {
    this.screen = screen;
    this.changed();
  }
}
