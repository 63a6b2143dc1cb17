import { css, html, nothing, svg, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { answerOf, type ResponseSlot } from '../../../src/study/tasks/closed-set/set.ts';
import { closedSetOf, type ClosedSetFields } from '../../../src/study/tasks/closed-set/table.ts';
import { AnswerView } from './answer-view.ts';
import { OnePressView } from './one-press-view.ts';

/** What fits across a phone, with room for two letters around each label. */
const LINE_LETTERS = 32;

/** Near a square, with full rows if it can. The screen plays no part, so that all listeners have one layout. */
function columnsOf({ labels, shapes }: ResponseSlot): number {
  const letters = shapes ? 0 : Math.max(...labels.map(({ length }) => length));
  const fitting = Math.max(1, Math.floor(LINE_LETTERS / (letters + 3)));
  const most = Math.min(fitting, Math.ceil(Math.sqrt(labels.length)));
  const full = [most, most - 1, most - 2].find((count) => count > 1 && labels.length % count === 0);
  return full ?? most;
}

function shapeOf(heights: readonly number[]): TemplateResult {
  const middle = Math.max(...heights) / 2;
  return html`<svg viewBox="0 -14 59 28" aria-hidden="true">
    ${heights.map((height, at) => svg`<rect x=${12 * at} y=${5.5 * (middle - height) - 2} width="11" height="4" rx="2" />`)}
  </svg>`;
}

/** One slot is answered by one press. Several are answered by one choice in each, and Submit. */
@customElement('label-grid')
export class LabelGrid extends OnePressView<ClosedSetFields> {
  static override styles = [
    AnswerView.styles,
    css`
      .grid {
        display: grid;
        grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
        gap: 0.4rem;
      }
      .grid button {
        flex-direction: column;
        min-height: 3.25rem;
        padding-inline: 0.15rem;
        font-size: 1.125rem;
        overflow-wrap: anywhere;
        touch-action: manipulation;
      }
      .grid svg {
        width: min(80%, 4.5rem);
        height: auto;
        margin-top: 0.3rem;
        fill: currentColor;
      }
      .grid svg + bdi {
        font-size: 0.75rem;
      }
      .slots {
        display: flex;
        flex-wrap: wrap;
        gap: 1rem 0.2rem;
      }
      /* Five slots of usual words just fit a phone. */
      @media (max-width: 30rem) {
        .slots {
          column-gap: 0.1rem;
          margin-inline: -0.7rem;
          font-size: max(0.75rem, 3.4vw);
        }
      }
      .slots > div {
        display: grid;
        flex: 1 1 auto;
        align-content: start;
        gap: 0.2rem;
      }
      label {
        position: relative;
        display: grid;
        place-items: center;
        min-height: 2.25rem;
        padding-inline: 0.1rem;
        border: 1px solid var(--control-line);
        border-radius: 6px;
        overflow-wrap: anywhere;
      }
      label input[type='radio'] {
        position: absolute;
        inset: 0;
        width: 100%;
        height: 100%;
        border-radius: inherit;
        appearance: none;
        cursor: pointer;
      }
      label:has(:checked) {
        outline: 1px solid var(--accent);
        background: var(--accent);
        color: var(--on-accent);
      }
      fieldset:disabled label {
        opacity: 0.5;
      }
    `,
  ];

  @state() private choices: readonly (number | undefined)[] = [];
  protected readonly question = 'What did you hear?';

  protected controls(): TemplateResult {
    const { slots } = closedSetOf(this.protocol.task);
    return slots.length > 1 ? this.sentence(slots) : this.grid(slots[0]);
  }

  private grid(slot: ResponseSlot): TemplateResult {
    const columns = columnsOf(slot);
    return html`<div
      class="grid"
      role="group"
      aria-label="Answers"
      tabindex="-1"
      style=${styleMap({ '--columns': columns })}
      @keydown=${(event: KeyboardEvent) => this.moveFocus(event, 0, columns)}
    >
      ${slot.labels.map(
        (label, at) =>
          html`<button value=${this.answerFor([at])} @click=${this.press}>
            ${slot.shapes ? shapeOf(slot.shapes[at]) : nothing}<bdi>${label}</bdi>
          </button>`,
      )}
    </div>`;
  }

  private sentence(slots: readonly ResponseSlot[]): TemplateResult {
    const { choices } = this;
    const choose = (slot: number, label: number): void => {
      this.choices = slots.map((_, at) => (at === slot ? label : choices[at]));
      if (!this.choices.includes(undefined)) this.answer = this.answerFor(this.choices as number[]);
    };
    return html`<div class="stack">
      <div class="slots" dir="auto" role="group" aria-label="Answers" tabindex="-1">
        ${slots.map(
          ({ name, labels }, slot) =>
            html`<div role="radiogroup" aria-label=${name}>
              ${labels.map(
                (label, at) =>
                  html`<label>
                    <input type="radio" name=${slot} @change=${() => choose(slot, at)} />${label}
                  </label>`,
              )}
            </div>`,
        )}
      </div>
      <button class="primary" ?disabled=${slots.some((_, at) => choices[at] === undefined)}>
        Submit
      </button>
    </div>`;
  }

  private answerFor(choices: number[]): string {
    return answerOf(closedSetOf(this.protocol.task), choices);
  }
}
