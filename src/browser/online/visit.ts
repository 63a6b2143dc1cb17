// One participant's way through a published study.
import { effect, untracked } from '@preact/signals-core';
import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { InputError } from '../../base/errors.ts';
import type { Site } from '../../formats/online/site-file.ts';
import { sessionFile } from '../../formats/study/files.ts';
import { statusOf } from '../../study/course.ts';
import { completionUrlOf, onlineOf, type Replies } from '../../study/online.ts';
import { startSession, withReplies, type Session } from '../../study/session.ts';
import { APP_VERSION } from '../../study/versions.ts';
import { Job } from '../state/job.ts';
import { tracked } from '../state/tracked.ts';
import type { SessionRow } from '../study/database.ts';
import type { Playable } from '../study/presenters.ts';
import { SessionRunner } from '../study/runner.ts';
import { TAKEN_OVER, updateSession } from '../study/saving.ts';
import { download } from '../transfer/download.ts';
import { identifierIn, listenerOf } from './identifier.ts';
import { loadPlayable } from './load-site.ts';
import { fileNameOf, Sender } from './sender.ts';
import { isDelivered, VisitStore } from './visit-store.ts';

export type Stage =
  | { readonly kind: 'busy' | 'consent' | 'declined' | 'left' | 'taken over' }
  /** Without an identifier, only the visitor knows whether these are theirs. */
  | { readonly kind: 'who'; readonly sessions: readonly Session[] }
  | { readonly kind: 'questions'; readonly session: Session }
  | { readonly kind: 'sending'; readonly session: Session; readonly text: string }
  | { readonly kind: 'session'; readonly runner: SessionRunner }
  | { readonly kind: 'done'; readonly isJustNow: boolean };

const ID_BYTES = 16;
const ANONYMOUS_DIGITS = 12;

function sessionOf({ file }: SessionRow): Session {
  return sessionFile.read(file, 'The stored session');
}

function stemOf(session: Session): string {
  return `session-${session.participant}-${statusOf(session) === 'unfinished' ? 'start' : 'end'}`;
}

/**
 * Two files are sent. The first, which has no trials, counts those who never finish, and shows
 * that the server takes sessions before anyone has worked for nothing.
 */
export class Visit {
  @tracked stage: Stage = { kind: 'busy' };
  readonly listener: string | undefined;
  readonly completionUrl: string | undefined;
  readonly sender: Sender;
  readonly store: VisitStore;
  readonly step = new Job('One moment', (step: () => Promise<void>) => step());
  readonly loading = new Job('Loading the sounds', (_: void, context) =>
    loadPlayable(this.site, context),
  );
  private readonly loaded = this.loading.run();
  private seen: readonly SessionRow[] = [];

  constructor(readonly site: Site) {
    const { protocol, experiment, sendTo } = site;
    const online = onlineOf(protocol);
    const identifier = identifierIn(location.search, online.idParameter);
    this.listener = identifier && listenerOf(identifier);
    this.completionUrl = completionUrlOf(online, identifier);
    this.sender = new Sender(new URL(sendTo ?? '.', location.href), experiment);
    this.store = new VisitStore(protocol, this.sender.address.href, experiment, this.listener);
    effect(() => {
      const { stage } = this;
      if (stage.kind !== 'session') return;
      const { screen } = stage.runner;
      untracked(() => {
        if (screen.kind === 'finished') this.run(() => this.resume(stage.runner.session.id, true));
        // Other faults offer the session's file, which names the conditions. Anyone can cause this one.
        else if (screen.kind === 'failed' && screen.problem === TAKEN_OVER)
          this.leave('taken over');
      });
    });
    this.open();
  }

  /** Goes on with the session of this tab, or with the one of this `id`. */
  open(id: string | undefined = history.state?.session): void {
    this.run(() => this.resume(id));
  }

  consent(): void {
    this.run(async () => {
      // Nobody takes a number whose browser cannot play the study.
      await this.playable();
      const isAlone = (await this.store.rows()).length === this.seen.length;
      const row = isAlone ? await this.store.add(await this.newSession(), this.seen) : undefined;
      await (row ? this.goOn(row, true) : this.resume(undefined));
    });
  }

  decline(): void {
    this.stage = { kind: 'declined' };
  }

  startAfresh(): void {
    this.run(async () => {
      history.replaceState(null, '');
      this.seen = await this.store.rows();
      this.stage = { kind: 'consent' };
    });
  }

  reply(asked: Session, replies: Replies): void {
    this.run(async () => {
      await updateSession(this.store.database, withReplies(asked, replies), asked.revision);
      await this.resume(asked.id, true);
    });
  }

  leave(kind: 'left' | 'taken over'): void {
    this.run(async () => void (this.stage = { kind }));
  }

  /** Under the name that it has on the server, should it arrive there too. */
  download(session: Session, text: string = sessionFile.write(session)): void {
    download(fileNameOf(stemOf(session), text), text, 'application/json');
  }

  private run(step: () => Promise<void>): void {
    if (this.stage.kind === 'session') this.stage.runner.close();
    this.stage = { kind: 'busy' };
    void this.step.run(step);
  }

  private async playable(): Promise<Playable> {
    const result = await this.loaded;
    if (result) return result.value;
    throw new InputError(this.loading.problem);
  }

  private async newSession(): Promise<Session> {
    const participant = await this.sender.takeParticipantNumber();
    const id = bytesToHex(randomBytes(ID_BYTES));
    return startSession(this.site.protocol, {
      id,
      listener: this.listener ?? `anonymous-${id.slice(0, ANONYMOUS_DIGITS)}`,
      participant,
      startedAt: new Date().toISOString(),
      appVersion: APP_VERSION,
      online: {},
    });
  }

  private async resume(id: string | undefined, isUnbroken = false): Promise<void> {
    const rows = (this.seen = await this.store.rows());
    const own = rows.find((row) => this.listener !== undefined || row.id === id);
    const open = rows.filter((row) => !isDelivered(row));
    if (own) await this.goOn(own, isUnbroken);
    else if (rows.length === 0) this.stage = { kind: 'consent' };
    else if (open.length === 0) this.stage = { kind: 'done', isJustNow: false };
    else this.stage = { kind: 'who', sessions: open.map(sessionOf) };
  }

  /** `isUnbroken` is false where the session was reopened, which its record then says. */
  private async goOn(row: SessionRow, isUnbroken: boolean): Promise<void> {
    // It outlasts a reload, but not a fresh visit to the link.
    history.replaceState({ session: row.id }, '');
    if (isDelivered(row)) return void (this.stage = { kind: 'done', isJustNow: false });
    const session = sessionOf(row);
    if (statusOf(session) !== 'unfinished') {
      this.stage = { kind: 'sending', session, text: row.file };
      await this.sender.send(stemOf(session), row.file);
      // The server has it, whatever has become of this browser's storage.
      await this.store.markSent(row, true).catch(() => undefined);
      this.stage = { kind: 'done', isJustNow: true };
    } else if (row.revision === 0 && !row.isExported) {
      await this.sender.send(stemOf(session), row.file);
      await this.goOn(await this.store.markSent(row, false), isUnbroken);
    } else if (onlineOf(session.protocol).questions.length > 0 && !session.online?.replies) {
      this.stage = { kind: 'questions', session };
    } else {
      const playable = await this.playable();
      const runner = new SessionRunner(playable, this.store.database, session, isUnbroken);
      this.stage = { kind: 'session', runner };
    }
  }
}
