import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { studyWarningsOf } from '../../src/browser/study/draft.ts';
import { RecordingLoader } from '../../src/browser/study/recordings.ts';
import {
  completeStudy,
  deleteSession,
  deleteStudy,
  listSessions,
  type Study,
} from '../../src/browser/study/store.ts';
import {
  downloadProtocol,
  newId,
  newSession,
  nextParticipant,
  readied,
} from '../../src/browser/study/studies.ts';
import { counted } from '../../src/reports/number-text.ts';
import { participantsPerCycle } from '../../src/study/counterbalance.ts';
import { versionWarningsOf } from '../../src/study/notices.ts';
import { ownFilesOf } from '../../src/study/preflight.ts';
import { hasBegunTesting, type Session } from '../../src/study/session.ts';
import './audio-drop.ts';
import '../shared/delete-dialog.ts';
import type { DeleteDialog } from '../shared/delete-dialog.ts';
import { PagePart } from './page-part.ts';
import './session-list.ts';
import './study-results.ts';
import { designText, lengthText } from './words.ts';

const EDIT_NOTE = 'Saving discards this study’s sessions, none of which has reached a real trial.';

/** One study: its sessions, a new listener, and the results. */
@customElement('study-view')
export class StudyView extends PagePart {
  @property({ attribute: false }) study!: Study;
  /** The session whose results come first, having just ended. */
  @property() sessionId: string | undefined;
  @state() private sessions: readonly Session[] = [];

  @query('delete-dialog') private dialog!: DeleteDialog;
  private loader!: RecordingLoader;

  protected override willUpdate(): void {
    if (this.hasUpdated) return;
    this.loader = new RecordingLoader(this.study.recordings);
    void this.reporting(() => this.refresh());
  }

  override render(): TemplateResult {
    const { protocol } = this.study;
    const isLocked = this.sessions.some(hasBegunTesting);
    const results = isLocked
      ? html`<study-results
          .sessions=${this.sessions}
          .sessionId=${this.sessionId}
        ></study-results>`
      : nothing;
    return html`<div class="stack">
      <div class="row apart">
        <div>
          <h1 tabindex="-1">${protocol.name}</h1>
          <p class="muted">
            ${designText(protocol)} · ${lengthText(protocol)}${isLocked ? ' · locked' : ''}
          </p>
        </div>
        <div class="row">
          <button @click=${() => this.go({ kind: 'home' })}>All studies</button>
          ${isLocked ? nothing : html`<button @click=${() => this.go({ kind: 'editor', study: this.study, isStored: true, note: this.sessions.length > 0 ? EDIT_NOTE : undefined })}>Edit</button>`}
          <button @click=${this.copy}>Make a copy</button>
          <button @click=${() => downloadProtocol(protocol)}>Download the protocol</button>
          <button class="danger" @click=${this.deleteAll}>Delete the study</button>
        </div>
      </div>
      ${this.sessionId ? results : nothing}
      <message-box .text=${this.problem}></message-box>
      <message-box
        kind="warning"
        .text=${versionWarningsOf(this.sessions).join('\n')}
      ></message-box>
      <div class="with-sidebar">
        ${this.starter()}
        <session-list
          .sessions=${this.sessions}
          @resume=${({ detail }: CustomEvent<Session>) => this.resume(detail)}
          @delete=${({ detail }: CustomEvent<Session>) => this.deleteOne(detail)}
        ></session-list>
      </div>
      ${this.sessionId ? nothing : results}
      <delete-dialog></delete-dialog>
    </div>`;
  }

  private starter(): TemplateResult {
    const { protocol, recordings } = this.study;
    const wanted = ownFilesOf(protocol);
    if ([...wanted.keys()].some((name) => !recordings.has(name))) {
      return html`<section class="card stack">
        <h2>Audio is missing</h2>
        <p>Sessions carry no audio. To test listeners on this computer, add the study’s files.</p>
        <study-audio-drop
          .loader=${this.loader}
          .wanted=${wanted}
          @loaded=${this.addAudio}
        ></study-audio-drop>
      </section>`;
    }
    return html`<form class="card stack" @submit=${this.start}>
      <h2>New session</h2>
      <message-box
        kind="warning"
        .text=${studyWarningsOf(protocol, recordings).join('\n')}
      ></message-box>
      <div class="field">
        <label for="listener">Listener’s code</label>
        <input
          id="listener"
          name="listener"
          required
          maxlength="80"
          autocomplete="off"
          aria-describedby="listener-help"
        />
        <p id="listener-help" class="help">
          One code for each person, on every computer. Not their name.
        </p>
      </div>
      <div class="field">
        <label for="participant">Participant number</label>
        <input
          id="participant"
          name="participant"
          type="number"
          required
          min="1"
          .value=${String(nextParticipant(this.sessions))}
          aria-describedby="participant-help"
        />
        <p id="participant-help" class="help">
          It sets the order, which is balanced after every
          ${counted(participantsPerCycle(protocol.conditions.length), 'listener')}.
        </p>
      </div>
      <div><button class="primary">Start the session</button></div>
    </form>`;
  }

  private async refresh(): Promise<void> {
    this.sessions = await listSessions(this.study.id);
  }

  private start(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const fields = new FormData(event.target as HTMLFormElement);
    return this.attempt(async () => {
      const study = await readied(this.study);
      const session = await newSession(
        study,
        fields.get('listener') as string,
        Number(fields.get('participant')),
      );
      this.go({ kind: 'session', study, session, isNew: true });
    });
  }

  /** From the stored copy, which another tab may have taken further. */
  private resume({ id }: Session): Promise<void> {
    return this.attempt(async () => {
      await this.refresh();
      const session = this.sessions.find((each) => each.id === id);
      if (session)
        this.go({ kind: 'session', study: await readied(this.study), session, isNew: false });
    });
  }

  private copy(): void {
    const { protocol } = this.study;
    this.go({
      kind: 'editor',
      study: {
        ...this.study,
        id: newId(),
        protocol: { ...protocol, name: `${protocol.name} (copy)` },
      },
    });
  }

  private addAudio(): Promise<void> {
    return this.reporting(async () => {
      const study = { ...this.study, recordings: new Map(this.loader.recordings) };
      await completeStudy(study);
      this.study = study;
    });
  }

  private async deleteOne({ id, listener, trials }: Session): Promise<void> {
    if (
      !(await this.dialog.ask(
        `the session of ${listener}, with its ${counted(trials.length, 'trial')}`,
      ))
    )
      return;
    await this.attempt(async () => {
      await deleteSession(id);
      await this.refresh();
    });
  }

  private async deleteAll(): Promise<void> {
    await this.reporting(() => this.refresh());
    if (
      !(await this.dialog.ask(`this study, with its ${counted(this.sessions.length, 'session')}`))
    )
      return;
    await this.attempt(async () => {
      await deleteStudy(this.study.id);
      this.go({ kind: 'home' });
    });
  }
}
