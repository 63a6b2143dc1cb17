import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { LiveSound } from '../../src/browser/live/live-sound.ts';
import { desk, type View } from '../../src/browser/study/desk.ts';
import { isUnderWay } from '../../src/browser/study/store.ts';
import { downloadSession } from '../../src/browser/study/transfer.ts';
import { ask, askForHeadphones } from '../shared/dialogs.ts';
import { inputMeter, microphoneCheck } from './microphone-check.ts';
import { PagePart } from './page-part.ts';
import './session-view.ts';
import { downloadQuestion } from './words.ts';

/** A session on the researcher's computer: the listener's view, with the tester's controls. */
@customElement('lab-session')
export class LabSession extends PagePart {
  @property({ attribute: false }) view!: Extract<View, { kind: 'session' }>;

  override render(): TemplateResult {
    const { runner } = this.view;
    return html`<session-view .runner=${runner} @leave=${() => this.leave()}>
      ${runner.live ? this.microphone(runner.live) : nothing}
      <div slot="finished">
        <button class="primary" @click=${() => this.leave(runner.session.id)}>
          Show the results
        </button>
      </div>
      <div slot="failed" class="stack">
        <message-box .text=${this.action.problem}></message-box>
        <p>The download holds every answer so far. The tester can import it later, and resume.</p>
        <div><button @click=${this.download}>Download the session</button></div>
      </div>
    </session-view>`;
  }

  private microphone(live: LiveSound): TemplateResult {
    const { runner } = this.view;
    const start = (): void =>
      this.attempt(async () => (await askForHeadphones(this)) && runner.tryMicrophone());
    return html`<div slot="microphone" class="stack">
      ${runner.isInTrial ? inputMeter(live) : microphoneCheck(live, start)}
    </div>`;
  }

  private download(): void {
    this.attempt(async () => {
      const { session } = this.view.runner;
      const isBlind = isUnderWay(session);
      if (!isBlind || (await ask(this, downloadQuestion('this unfinished session'))))
        await downloadSession(session);
    });
  }

  private leave(sessionId?: string): void {
    desk.go({ kind: 'study', id: this.view.studyId, sessionId });
  }
}
