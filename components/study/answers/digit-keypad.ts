import { css, html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { valueOf } from '../../shared/events.ts';
import { AnswerView } from './answer-view.ts';

const TRIPLET = 3;

@customElement('digit-keypad')
export class DigitKeypad extends AnswerView {
  static override styles = [
    AnswerView.styles,
    css`
      .keypad {
        display: grid;
        grid-template-columns: repeat(3, 1fr);
        gap: 0.5rem;
        width: min(100%, 19rem);
        margin-inline: auto;
      }
      .keypad button {
        min-height: 3.25rem;
        padding-inline: 0;
      }
      .keypad .digit {
        font-size: 1.375rem;
      }
      .keypad input {
        grid-column: 1 / -1;
        width: 100%;
        font-size: 1.75rem;
        letter-spacing: 0.5em;
        text-align: center;
        text-indent: 0.5em;
      }
    `,
  ];

  @state() protected answer = '';
  protected readonly question = 'What did you hear?';

  protected controls(): TemplateResult {
    const key = (digit: string): TemplateResult =>
      html`<button type="button" class="digit" @click=${() => this.type(this.answer + digit)}>
        ${digit}
      </button>`;
    return html`<div class="keypad">
      <input
        aria-label="The three digits"
        inputmode="none"
        autocomplete="off"
        .value=${live(this.answer)}
        @input=${(event: Event) => this.type(valueOf(event))}
      />
      ${'123456789'.split('').map(key)}
      <button type="button" @click=${() => this.type(this.answer.slice(0, -1))}>Delete</button>
      ${key('0')}
      <button class="primary" ?disabled=${this.answer.length < TRIPLET}>Submit</button>
    </div>`;
  }

  private type(text: string): void {
    this.answer = text.normalize('NFKC').replaceAll(/\D/g, '').slice(0, TRIPLET);
    this.requestUpdate();
    this.focusFirst();
  }
}
