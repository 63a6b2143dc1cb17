import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { HeadphoneRun } from '../../src/browser/study/set-up-sounds.ts';
import {
  HEADPHONE_ATTEMPTS,
  HEADPHONE_TRIALS,
  headphoneProgressOf,
} from '../../src/study/headphone-attempts.ts';
import { EXAMPLE_TARGET, HEADPHONE_INTERVALS } from '../../src/study/headphone-check.ts';
import type { Session } from '../../src/study/session.ts';
import { Component } from '../shared/component.ts';
import { emit } from '../shared/events.ts';
import '../shared/message-box.ts';
import { intervalRow, intervalRowStyles } from './answers/interval-row.ts';

/** Fires `answer` with whether each was right, and `waive` when the listener goes on without passing. */
@customElement('headphone-check')
export class HeadphoneCheck extends Component {
  static override styles = intervalRowStyles;

  @property({ attribute: false }) attempts: Session['headphoneAttempts'] = [];
  /** Whether the protocol excludes those who fail. */
  @property({ attribute: false }) isRequired = false;
  private readonly run = new HeadphoneRun();

  protected override updated(): void {
    if (!this.shadowRoot!.activeElement)
      this.renderRoot.querySelector<HTMLElement>('.primary, .intervals :enabled')?.focus();
  }

  override render(): TemplateResult {
    const { run } = this;
    const { attempt, round, last, isOver } = headphoneProgressOf(this.attempts);
    if (isOver) {
      return html`<div class="stack">
        <p role="status">
          ${last!.right} of ${last!.total} were correct, so you did not pass the check. That was the
          last attempt. If a researcher is with you, ask whether to continue.
          ${this.isRequired ? 'If you continue, this study will not use your answers in its results.' : 'The results will say that the check was not passed.'}
        </p>
        <div>
          <button class="primary" @click=${() => emit(this, 'waive')}>Take the test anyway</button>
        </div>
      </div>`;
    }
    const mayStart = run.hasHeardExample || this.attempts.length > 0;
    return html`<div class="stack">
      ${last && round === 1 ? html`<p role="alert">${last.right} of ${last.total} were correct. To pass, all must be correct. Wear headphones on both ears, and turn off mono audio and spatial audio on your device. A hearing loss can also hide the tone.</p>` : nothing}
      <p>
        You will hear three bursts of noise. One of them contains a quiet tone. Choose that one.
        ${round === 1 ? `In the example, the tone is louder and is in burst ${EXAMPLE_TARGET + 1}.` : ''}
      </p>
      <p role="status" class="help">
        Attempt ${attempt} of ${HEADPHONE_ATTEMPTS}. Round ${round} of
        ${HEADPHONE_TRIALS}${run.stage === 'playing' ? ': listen…' : ''}
      </p>
      ${
        run.stage === 'idle'
          ? html`<div class="row">
              ${round === 1 ? html`<button class=${mayStart ? '' : 'primary'} @click=${() => run.playExample()}>Play the example</button>` : nothing}
              <button
                class=${mayStart ? 'primary' : ''}
                ?disabled=${!mayStart}
                @click=${() => run.play()}
              >
                Play the bursts
              </button>
            </div>`
          : html`<fieldset ?disabled=${run.stage === 'playing'}>
              ${intervalRow({ noun: 'Burst', count: HEADPHONE_INTERVALS, sounding: run.sounding, onClick: (_, at) => this.choose(at) })}
            </fieldset>`
      }
      <message-box .text=${run.player.problem}></message-box>
    </div>`;
  }

  private choose(interval: number): void {
    const { run } = this;
    if (run.stage !== 'answering') return;
    const { round } = headphoneProgressOf(this.attempts);
    emit(this, 'answer', run.answer(interval));
    if (round < HEADPHONE_TRIALS) void run.play();
  }
}
