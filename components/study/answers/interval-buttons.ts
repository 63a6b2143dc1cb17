import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { INTERVALS } from '../../../src/study/tasks/discrimination/odd-one-out.ts';
import { AnswerView } from './answer-view.ts';
import { OnePressView } from './one-press-view.ts';

/** One button a sound, which is lit while it plays. Its digit's key presses it too. */
@customElement('interval-buttons')
export class IntervalButtons extends OnePressView {
  static override styles = [
    AnswerView.styles,
    css`
      [role='group'] {
        display: grid;
        grid-auto-columns: 1fr;
        grid-auto-flow: column;
        gap: 0.6rem;
        outline: none;
      }
      [role='group'] button {
        min-height: 6rem;
        font-size: 1.75rem;
        touch-action: manipulation;
      }
      [role='group'] button.lit {
        border-color: var(--accent);
        background: var(--accent);
        color: var(--on-accent);
        opacity: 1;
        transition: none;
      }
    `,
  ];

  protected readonly question = 'Which one was different?';

  protected controls(): TemplateResult {
    return html`<div
      role="group"
      aria-label="The three sounds"
      tabindex="-1"
      @keydown=${this.onKey}
    >
      ${INTERVALS.map(
        (id, at) =>
          html`<button
            class=${at === this.sounding ? 'lit' : ''}
            value=${id}
            aria-label="Sound ${id}"
            aria-keyshortcuts=${id}
            @click=${this.press}
          >
            ${id}
          </button>`,
      )}
    </div>`;
  }

  private onKey(event: KeyboardEvent): void {
    const isPlain = !event.repeat && !event.ctrlKey && !event.altKey && !event.metaKey;
    if (isPlain) this.buttons[INTERVALS.indexOf(event.key)]?.click();
    this.moveFocus(event, 1);
  }
}
