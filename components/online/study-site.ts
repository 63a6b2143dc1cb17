import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { readSite } from '../../src/browser/online/load-site.ts';
import { Visit, type Stage } from '../../src/browser/online/visit.ts';
import '../../src/browser/shell/theme.ts';
import { kernelFault } from '../../src/browser/shell/kernel-fault.ts';
import { audioOutput } from '../../src/browser/sound/audio-output.ts';
import { Job } from '../../src/browser/state/job.ts';
import { InputError } from '../../src/base/errors.ts';
import { onlineOf } from '../../src/study/online.ts';
import { Component } from '../shared/component.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/message-box.ts';
import { progressBar } from '../shared/progress-bar.ts';
import '../study/session-view.ts';
import { consentText } from './consent-text.ts';
import { questionForm } from './question-form.ts';

/** Chosen: long enough to read that the answers have arrived. */
const LEAVE_AFTER_MS = 4000;

function card(title: string, body: unknown): TemplateResult {
  return html`<div class="card stack">
    <h1 tabindex="-1">${title}</h1>
    ${body}
  </div>`;
}

function saveButton(save: () => void): TemplateResult {
  return html`<button @click=${save}>Save my answers as a file</button>`;
}

/** All that a participant sees. */
@customElement('study-site')
export class StudySite extends Component {
  static override styles = css`
    :host {
      max-width: 34rem;
      margin-inline: auto;
      padding: 0.6rem;
    }
    .card {
      gap: 1.1rem;
      margin-top: min(5vh, 2.5rem);
      padding: clamp(1rem, 4vw, 1.75rem);
    }
    .consent {
      white-space: pre-wrap;
    }
    .field > .check {
      min-height: 2.25rem;
      font-weight: 400;
      overflow-wrap: anywhere;
    }
    ul {
      margin: 0;
      padding-inline-start: 1.2rem;
      overflow-wrap: anywhere;
    }
    footer {
      margin-top: 1rem;
    }
  `;

  private readonly opening = new Job('Loading', async () => {
    const fault = kernelFault();
    if (fault) throw new InputError(fault);
    return new Visit(await readSite());
  });
  private shown: Stage | undefined;

  constructor() {
    super();
    void this.opening.run();
    addEventListener('keydown', (event) => event.key === 'Escape' && audioOutput.stopAll());
    addEventListener('beforeunload', (event) => {
      if (this.shown?.kind === 'sending') event.preventDefault();
    });
  }

  protected override updated(): void {
    const visit = this.opening.result?.value;
    if (!visit || visit.stage === this.shown) return;
    const stage = (this.shown = visit.stage);
    this.renderRoot.querySelector('h1')?.focus();
    const { completionUrl } = visit;
    if (stage.kind === 'done' && stage.isJustNow && completionUrl)
      setTimeout(() => stage === this.shown && location.assign(completionUrl), LEAVE_AFTER_MS);
  }

  override render(): TemplateResult {
    const visit = this.opening.result?.value;
    const problem = this.opening.problem ?? visit?.step.problem;
    const stopped = html`<message-box .text=${problem}></message-box>
      <div><button @click=${() => location.reload()}>Reload the page</button></div>`;
    return html`<main>
        ${problem ? card('The study has stopped', stopped) : visit ? this.screen(visit) : card('One moment', nothing)}
      </main>
      <footer class="row apart help">
        <a href="third-party-notices.txt" target="_blank">Credits</a>
        <button
          aria-keyshortcuts="Escape"
          ?disabled=${!audioOutput.isSounding}
          @click=${() => audioOutput.stopAll()}
        >
          ${ICONS.stop}Stop all sound
        </button>
      </footer>`;
  }

  private screen(visit: Visit): TemplateResult {
    const { stage, sender, completionUrl } = visit;
    const someoneElse =
      visit.listener !== undefined
        ? nothing
        : html`<button @click=${() => visit.startAfresh()}>I am someone else</button>`;
    const retry = html`<message-box kind="warning" .text=${sender.problem}></message-box>
      <div class="row" ?hidden=${!sender.problem}>
        <button @click=${() => sender.retryNow()}>Try again now</button>
        <span class="help">This page also tries again by itself.</span>
      </div>`;
    switch (stage.kind) {
      case 'busy':
        return card('One moment', [
          visit.loading.progress && progressBar(visit.loading.progress),
          retry,
        ]);
      case 'consent':
        return card(
          'Listening study',
          html`${consentText(visit)}
            <div class="row">
              <button class="primary" @click=${() => visit.consent()}>I agree to take part</button>
              <button @click=${() => visit.decline()}>I do not agree</button>
            </div>`,
        );
      case 'declined':
        return card(
          'You are not taking part',
          html`<p>Nothing was sent or stored. You can close this page.</p>`,
        );
      case 'who':
        return card(
          'Is this your test?',
          html`<p>Someone began this study in this browser.</p>
            <div class="row">
              ${stage.sessions.map(({ id, startedAt }) => html`<button @click=${() => visit.open(id)}>Continue my test of ${new Date(startedAt).toLocaleString()}</button>`)}
              ${someoneElse}
            </div>`,
        );
      case 'questions':
        return card(
          'A few questions',
          questionForm(onlineOf(stage.session.protocol).questions, (replies) =>
            visit.reply(stage.session, replies),
          ),
        );
      case 'session':
        return html`<session-view .runner=${stage.runner} @leave=${() => visit.leave('left')}>
          <div slot="failed">${saveButton(() => visit.download(stage.runner.session))}</div>
        </session-view>`;
      case 'left':
        return card(
          'You have left the test',
          html`<p>
              Your answers have not been sent, so the researcher knows only that you began. To stop
              completely, close this page. To continue later, open the same link in this browser.
            </p>
            <div class="row">
              <button @click=${() => visit.open()}>Return to the test</button>${someoneElse}
            </div>`,
        );
      case 'taken over':
        return card(
          'The test was continued in another tab',
          html`<p>Continue there, and close this tab.</p>
            <div><button @click=${() => visit.open()}>Continue here instead</button></div>`,
        );
      case 'sending':
        return card(
          'Sending your answers',
          html`<p>Keep this page open until they have arrived.</p>
            ${retry}
            <div class="stack" ?hidden=${!sender.problem}>
              <p>
                ${visit.store.database.isBlocked ? '' : 'Your answers are kept in this browser, and are sent when you open the link again.'}
                You can also save them, and give the file to the researcher.
              </p>
              <div>${saveButton(() => visit.download(stage.session, stage.text))}</div>
            </div>`,
        );
      case 'done':
        return card(
          'Thank you',
          html`<p>
              ${stage.isJustNow ? 'You have finished. Your answers have arrived.' : 'This study was already completed in this browser, and the answers have arrived.'}
              ${completionUrl ? '' : 'You can close this page.'}
            </p>
            <div class="row apart">
              ${completionUrl ? html`<a href=${completionUrl}>Continue to ${new URL(completionUrl).host}</a>` : nothing}
              ${someoneElse}
            </div>`,
        );
    }
  }
}
