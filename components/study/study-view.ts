import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { counted } from '../../src/base/phrases.ts';
import { router } from '../../src/browser/shell/router.ts';
import { Job } from '../../src/browser/state/job.ts';
import { desk, type View } from '../../src/browser/study/desk.ts';
import { Draft } from '../../src/browser/study/draft.ts';
import { unpickedIdsOf } from '../../src/browser/study/own-files.ts';
import { faultsAmong, RecordingLoader, usableAmong } from '../../src/browser/study/recordings.ts';
import { beginSession, resumeSession } from '../../src/browser/study/start.ts';
import {
  completeStudy,
  deleteSeen,
  disclose,
  isUnderWay,
  newId,
  readStudy,
  type OpenStudy,
  type Study,
} from '../../src/browser/study/store.ts';
import {
  downloadProtocol,
  downloadResults,
  downloadSession,
} from '../../src/browser/study/transfer.ts';
import type { PickedFile } from '../../src/browser/transfer/pick-files.ts';
import { reopenOwnFiles } from '../../src/formats/reopen-own-files.ts';
import { studyWarningsOf } from '../../src/formats/study/bundled.ts';
import { participantsPerCycle } from '../../src/study/counterbalance.ts';
import { MOST_NAME_LENGTH } from '../../src/study/fields.ts';
import { versionWarningsOf } from '../../src/study/notices.ts';
import { armsOf } from '../../src/study/plan.ts';
import { ownRecordingsOf } from '../../src/study/preflight.ts';
import { hasBegunTesting, type Session } from '../../src/study/session.ts';
import '../online/publish-form.ts';
import { ask, askToDelete } from '../shared/dialogs.ts';
import { inputField } from '../shared/fields.ts';
import { progressOf } from '../shared/progress-bar.ts';
import { audioDrop } from './audio-drop.ts';
import { wordsAt } from './field-words.ts';
import { PagePart } from './page-part.ts';
import './session-list.ts';
import './study-results.ts';
import { unpickedFiles } from './unpicked-files.ts';
import { designText, downloadQuestion, lengthText, RECORDED } from './words.ts';

const EDIT_NOTE =
  'This study has sessions, so saving makes a new study and leaves them where they are.';

/** One study: its sessions, a new listener, and the results. */
@customElement('study-view')
export class StudyView extends PagePart {
  @property({ attribute: false }) view!: Extract<View, { kind: 'study' }>;
  @state() private chosenId: string | undefined;
  /** The unfinished sessions that the tester has asked to see, since this view was last out of sight. */
  @state() private unblindedIds: readonly string[] = [];
  private readonly stored = new Job('Reading the study', () => readStudy(this.view.id));
  private readonly loader = new RecordingLoader();

  protected override willUpdate(): void {
    if (router.page !== 'test') this.unblindedIds = [];
  }

  override render(): TemplateResult {
    const open = this.follow(this.stored);
    const { problem } = this.stored;
    const home = html`<button @click=${() => desk.go({ kind: 'home' })}>All studies</button>`;
    return html`<div class="stack">
      ${
        problem
          ? html`<h1 tabindex="-1">Test</h1>
              <message-box .text=${problem}></message-box>
              <div>${home}</div>`
          : nothing
      }
      ${open ? this.body(open, home) : nothing}
    </div>`;
  }

  private body(open: OpenStudy, home: TemplateResult): TemplateResult {
    const { study, sessions } = open;
    const { protocol } = study;
    const { sessionId, note } = this.view;
    const isLocked = sessions.some(hasBegunTesting);
    const shown = sessions.filter((session) => this.mayShow(session));
    const results =
      isLocked || shown.length > 0
        ? html`<study-results
            .open=${open}
            .shown=${shown}
            .chosenId=${this.chosenId ?? sessionId}
            @choose=${({ detail }: CustomEvent<string>) => (this.chosenId = detail)}
            @download=${({ detail }: CustomEvent<Session[] | null>) => this.attempt(() => (detail ? downloadResults(open, detail) : this.downloadAll()))}
          ></study-results>`
        : nothing;
    const edit = (start: Study, editNote?: string): void =>
      this.attempt(async () => {
        await reopenOwnFiles(start.ownFiles);
        desk.go({ kind: 'editor', draft: new Draft(start, editNote) });
      });
    const copy = {
      ...study,
      id: newId(),
      revision: undefined,
      protocol: { ...protocol, name: `${protocol.name} (copy)` },
    };
    return html`<div class="row apart">
        <div>
          <h1 tabindex="-1">${protocol.name}</h1>
          <p class="muted">
            ${designText(protocol)} · ${lengthText(protocol)}${isLocked ? ' · locked' : ''}
          </p>
        </div>
        <div class="row">
          ${home}
          ${isLocked ? nothing : html`<button @click=${() => edit(study, sessions.length > 0 ? EDIT_NOTE : undefined)}>Edit</button>`}
          <button @click=${() => edit(copy)}>Make a copy</button>
          <button @click=${() => downloadProtocol(protocol)}>Download the protocol</button>
          <button class="danger" @click=${() => this.deleteAll(open)}>Delete the study</button>
        </div>
      </div>
      <message-box kind="info" .text=${note}></message-box>
      ${sessionId ? results : nothing}
      <message-box .text=${this.action.problem}></message-box>
      <message-box kind="warning" .text=${versionWarningsOf(sessions)}></message-box>
      ${this.action.progress?.fraction === undefined ? nothing : progressOf(this.action)}
      <div class="with-sidebar">
        ${this.starter(open)}
        <session-list
          .open=${open}
          @resume=${({ detail }: CustomEvent<Session>) => this.attempt((context) => resumeSession(detail.id, context))}
          @look=${({ detail }: CustomEvent<Session>) => this.unblind(detail)}
          @export=${({ detail }: CustomEvent<Session>) => this.exportOne(detail)}
          @delete=${({ detail }: CustomEvent<Session>) => this.deleteOne(detail)}
        ></session-list>
      </div>
      <publish-form .study=${study}></publish-form>
      ${sessionId ? nothing : results}`;
  }

  /** An unfinished session shows only as far as its record says that it was seen. */
  private mayShow(session: Session): boolean {
    const { id, looks = [], trials } = session;
    const isRecorded = looks.some(
      ({ kind, afterTrials }) => kind === 'results' && afterTrials === trials.length,
    );
    return !isUnderWay(session) || (isRecorded && this.unblindedIds.includes(id));
  }

  private starter({ study, sessions }: OpenStudy): TemplateResult {
    const { protocol, recordings } = study;
    const [wanted, usable] = [[...ownRecordingsOf(protocol).keys()], usableAmong(recordings)];
    if (wanted.some((name) => !usable.has(name))) {
      const faults = faultsAmong(recordings);
      return html`<section class="card stack">
        <h2>Audio is missing</h2>
        ${faults.length > 0 ? html`<message-box .text=${faults}></message-box>` : html`<p>Session files do not contain audio. To test listeners on this computer, add the study’s files.</p>`}
        ${audioDrop(this.loader, wanted, usable, (files) => this.addAudio(study, files))}
      </section>`;
    }
    const unpicked = unpickedIdsOf(study);
    if (unpicked.length > 0) {
      return html`<section class="card stack">
        <h2>A file is missing</h2>
        <p>
          To test listeners on this computer, choose it. A zip of results has a copy in its folder
          own-files. A strategy is a program, so choose one only if you trust it.
        </p>
        ${unpickedFiles(unpicked, (work) => this.attempt(work))}
      </section>`;
    }
    const cycle = participantsPerCycle(armsOf(protocol).length);
    const help = `It sets the order${cycle > 1 ? `, which is balanced after every ${cycle} listeners` : ''}.`;
    const next = Math.max(0, ...sessions.map((each) => each.participant)) + 1;
    return html`<form
      class="card stack"
      @submit=${(event: SubmitEvent) => this.start(event, study)}
    >
      <h2>New session</h2>
      <message-box kind="warning" .text=${studyWarningsOf(protocol, recordings)}></message-box>
      ${inputField(wordsAt('listener'), { name: 'listener', required: true, maxLength: MOST_NAME_LENGTH })}
      ${inputField({ ...wordsAt('participant'), help }, { name: 'participant', type: 'number', required: true, min: 1, value: String(next) })}
      <div><button class="primary">Start the session</button></div>
    </form>`;
  }

  private start(event: SubmitEvent, study: Study): void {
    event.preventDefault();
    const fields = new FormData(event.target as HTMLFormElement);
    const who = {
      listener: fields.get('listener') as string,
      participant: Number(fields.get('participant')),
    };
    this.attempt((context) => beginSession(study, who, context));
  }

  private async addAudio(study: Study, files: readonly PickedFile[]): Promise<void> {
    const usable = usableAmong(study.recordings);
    const lacked = [...ownRecordingsOf(study.protocol)].filter(([name]) => !usable.has(name));
    await this.loader.load(new Map(lacked), files);
    await this.action.run(() => completeStudy({ ...study, recordings: this.loader.recordings }));
  }

  private unblind({ id, listener }: Session): void {
    this.attempt(async () => {
      const title = `Show the order, conditions and results of ${listener} so far?`;
      const question = { title, text: RECORDED, no: 'Keep it blind', yes: 'Show and record' };
      if (!(await ask(this, question))) return;
      await disclose([id], 'results');
      this.unblindedIds = [...this.unblindedIds, id];
      this.chosenId = id;
    });
  }

  private async downloadAll(): Promise<void> {
    const open = await readStudy(this.view.id);
    const hidden = open.sessions.filter((session) => !this.mayShow(session));
    const what = `the results of ${counted(hidden.length, 'unfinished session')} too`;
    if (hidden.length === 0 || (await ask(this, downloadQuestion(what))))
      await downloadResults(open, open.sessions);
  }

  private exportOne(session: Session): void {
    this.attempt(async () => {
      const question = downloadQuestion(`the unfinished session of ${session.listener}`);
      if (this.mayShow(session) || (await ask(this, question))) await downloadSession(session);
    });
  }

  private deleteOne(session: Session): void {
    this.attempt(async () => {
      const what = `the session of ${session.listener}, with its ${counted(session.trials.length, 'trial')}`;
      if (await askToDelete(this, what)) await deleteSeen([session]);
    });
  }

  private deleteAll({ study, sessions }: OpenStudy): void {
    this.attempt(async () => {
      if (!(await askToDelete(this, `this study, with its ${counted(sessions.length, 'session')}`)))
        return;
      await deleteSeen(sessions, study.id);
      desk.go({ kind: 'home' });
    });
  }
}
