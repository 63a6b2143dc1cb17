import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { html as staticHtml } from 'lit/static-html.js';
import type { SessionRunner } from '../../src/browser/study/runner.ts';
import { progressOf } from '../../src/study/course.ts';
import { endsAtReversal } from '../../src/study/procedures/procedure.ts';
import type { Level } from '../../src/study/session.ts';
import { taskOf } from '../../src/study/tasks/table.ts';
import type { Answer, PlannedTrial } from '../../src/study/trial.ts';
import { Component } from '../shared/component.ts';
import { askForHeadphones } from '../shared/dialogs.ts';
import { emit } from '../shared/events.ts';
import '../shared/message-box.ts';
import { progressBar } from '../shared/progress-bar.ts';
import { answerTagOf } from './answers/table.ts';
import './headphone-check.ts';
import './level-setting.ts';
import { ABOUT_OPINIONS, PHASES } from './phases.ts';

/**
 * All that a listener sees, in the lab or by link. It never shows a condition, an SNR or, outside
 * practice, a score. It fires `leave`, and its host fills the slots `finished`, `failed` and `microphone`.
 */
@customElement('session-view')
export class SessionView extends Component {
  static override styles = css`
    :host {
      max-width: 32rem;
      margin: min(5vh, 2.5rem) auto 0;
    }
    .card {
      gap: 1.1rem;
      padding: clamp(1rem, 4vw, 1.75rem);
    }
    .said {
      font-size: 1.5rem;
      font-weight: 600;
    }
    .foot {
      margin-top: 0.6rem;
    }
  `;

  @property({ attribute: false }) runner!: SessionRunner;
  private shown: unknown;

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('keydown', this.onKey, { capture: true });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener('keydown', this.onKey, { capture: true });
  }

  /** A held Enter would answer one trial after another. The stop key also works between two sounds. */
  private readonly onKey = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && event.repeat) event.preventDefault();
    if (event.key === 'Escape' && this.runner.screen.kind === 'listening') this.runner.stop();
  };

  protected override updated(): void {
    const { screen } = this.runner;
    if (screen === this.shown) return;
    this.shown = screen;
    if (screen.kind === 'listening' || screen.kind === 'answering') return;
    const owner = screen.kind === 'finished' ? this : this.renderRoot;
    (owner.querySelector<HTMLElement>('.primary') ?? this.renderRoot.querySelector('h1'))?.focus();
  }

  override render(): TemplateResult {
    const { runner } = this;
    const { kind } = runner.screen;
    const { isInTrial, live } = runner;
    const saving = runner.database.isBlocked
      ? 'Do not reload: nothing is stored.'
      : 'Every answer is saved in this browser.';
    return html`<div class="card stack">
        ${this.screen()}${live && isInTrial ? html`<slot name="microphone"></slot>` : nothing}
      </div>
      <div class="foot row apart">
        ${
          isInTrial && !taskOf(runner.session.protocol).isSelfPaced
            ? html`<button
                class="quiet"
                aria-pressed=${runner.wantsRest}
                @click=${() => (runner.wantsRest = !runner.wantsRest)}
              >
                Pause after this trial
              </button>`
            : html`<button
                class="quiet"
                ?hidden=${kind === 'finished'}
                @click=${() => emit(this, 'leave')}
              >
                Leave the test
              </button>`
        }
        <span class="help">${kind === 'failed' ? '' : saving}</span>
      </div>`;
  }

  private screen(): TemplateResult {
    const { runner } = this;
    const { screen, session } = runner;
    const instructions = taskOf(session.protocol).instructionsOf(session.protocol);
    const heading = (text: string): TemplateResult => html`<h1 tabindex="-1">${text}</h1>`;
    switch (screen.kind) {
      case 'busy':
        return heading('One moment');
      case 'level':
        return html`${heading('Before you begin')}
          <p>${instructions}</p>
          ${this.microphone()}
          <level-setting
            .offersMeter=${!session.online}
            @done=${({ detail }: CustomEvent<Level>) => this.withHeadphones(() => runner.setLevel(detail))}
          ></level-setting>`;
      case 'headphones':
        return html`${heading('Headphone check')}<headphone-check
            .attempts=${session.headphoneAttempts}
            .isRequired=${session.protocol.exclude.failedHeadphoneCheck}
            @answer=${({ detail }: CustomEvent<boolean>) => runner.answerHeadphoneCheck(detail)}
            @waive=${() => runner.waiveHeadphoneCheck()}
          ></headphone-check>`;
      case 'rest':
        return html`${heading(this.titleOf(screen.trial))} ${this.progress(screen.trial)}
          <p>${this.aboutOf(screen.trial)} ${instructions}</p>
          ${this.microphone(screen.problem)}
          <div>
            <button class="primary" @click=${() => this.withHeadphones(() => runner.proceed())}>
              Continue
            </button>
          </div>`;
      case 'listening':
      case 'answering':
        return html`${heading(this.titleOf(screen.trial))} ${this.progress(screen.trial)}
        ${this.answerView(screen.trial, screen.kind === 'answering')}`;
      case 'feedback':
        return html`${heading(PHASES.practice.title)} ${this.feedback()}`;
      case 'finished':
        return html`${heading('Thank you')}
          <p>The test is over. You can take off the headphones.</p>
          <slot name="finished"></slot>`;
      case 'failed':
        // No button is primary, and so focused: the listener may be about to press Enter.
        return html`${heading('The test has stopped')}
          <message-box .text=${screen.problem}></message-box>
          <slot name="failed"></slot>
          <div><button @click=${() => runner.stop()}>Try again</button></div>`;
    }
  }

  /** Says also why the last sound stopped. */
  private microphone(problem?: string): TemplateResult {
    const { live } = this.runner;
    return html`<message-box .text=${live ? live.problem : problem}></message-box>
      <slot name="microphone"></slot>`;
  }

  private aboutOf({ phase, item }: PlannedTrial): string {
    const { protocol } = this.runner.session;
    const isMarked = taskOf(protocol).itemOf(protocol, item)!.keywords.length > 0;
    return isMarked || phase === 'quiet' ? PHASES[phase].about : ABOUT_OPINIONS[phase];
  }

  private titleOf(trial: PlannedTrial): string {
    const { part, parts } = progressOf(this.runner.session, trial);
    return trial.phase === 'test' && parts > 1
      ? `Part ${part} of ${parts}`
      : PHASES[trial.phase].title;
  }

  private progress(trial: PlannedTrial): TemplateResult {
    const { done, total } = progressOf(this.runner.session, trial);
    const number = Math.min(total, done + 1);
    const { procedure } = this.runner.session.protocol;
    const most = trial.phase === 'test' && endsAtReversal(procedure) ? 'at most ' : '';
    return progressBar({
      label: `Trial ${number} of ${most}${total}`,
      fraction: (number - 1) / total,
    });
  }

  private answerView(trial: PlannedTrial, isOpen: boolean): unknown {
    const { session, presenter } = this.runner;
    const tag = answerTagOf(session.protocol);
    return keyed(
      trial.seed,
      staticHtml`<${tag}
        .protocol=${session.protocol}
        .sessionId=${session.id}
        .trial=${trial}
        .isOpen=${isOpen}
        .sounding=${presenter.sounding}
        .offered=${isOpen ? presenter.offered : undefined}
        @answer=${({ detail }: CustomEvent<Answer>) => this.runner.answer(detail)}
      ></${tag}>`,
    );
  }

  private feedback(): TemplateResult {
    const { trials, protocol } = this.runner.session;
    const trial = trials.at(-1)!;
    return html`<div id="feedback" class="stack">
        <p>${trial.marks.every(Boolean) ? 'Right.' : 'Not quite.'} It was:</p>
        <p class="said">${taskOf(protocol).itemOf(protocol, trial.item)!.text}</p>
        ${trial.answer ? html`<p class="muted">You gave: ${taskOf(protocol).answerTextOf?.(trial.answer) ?? trial.answer}</p>` : nothing}
      </div>
      <div>
        <button class="primary" aria-describedby="feedback" @click=${() => this.runner.proceed()}>
          Next
        </button>
      </div>`;
  }

  private async withHeadphones(action: () => void): Promise<void> {
    if (!this.runner.live || (await askForHeadphones(this))) action();
  }
}
