import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { taskOf } from '../../../src/study/tasks/table.ts';
import { AnswerView } from './answer-view.ts';

/** For a tester, who marks each keyword of a spoken answer. */
@customElement('tester-marks')
export class TesterMarks extends AnswerView {
  static override styles = [
    AnswerView.styles,
    css`
      .marks button {
        min-height: 2.75rem;
        font-size: 1.125rem;
      }
      .prompt {
        font-size: 1.5rem;
        font-weight: 600;
      }
    `,
  ];

  @state() protected answer: readonly boolean[] = [];

  private get isLive(): boolean {
    return this.protocol.procedure.kind === 'live';
  }

  protected get question(): string {
    return this.isLive ? 'Read this aloud, then mark the answer' : 'Mark the answer';
  }

  protected override get waitingText(): string {
    return this.isLive ? 'Get ready…' : super.waitingText;
  }

  protected controls(): TemplateResult | typeof nothing {
    const { protocol, trial, answer: marks } = this;
    if (!this.isOpen) return nothing;
    const item = taskOf(protocol).itemOf(protocol, trial.item)!;
    const mark = (isRight: (place: number) => boolean): void =>
      void (this.answer = item.keywords.map((_, place) => isRight(place)));
    return html`<div class="stack">
      <p class="prompt">${item.text}</p>
      <div class="row marks" role="group" aria-label="The words that were right">
        ${item.keywords.map(
          (keyword, index) =>
            html`<button
              type="button"
              aria-pressed=${marks[index] ?? false}
              @click=${() => mark((place) => Boolean(marks[place]) !== (place === index))}
            >
              <span aria-hidden="true">${marks[index] ? '✓' : '✗'}</span>${keyword}
            </button>`,
        )}
      </div>
      <div class="row apart">
        <button type="button" @click=${() => mark(() => true)}>All right</button>
        <button class="primary">Submit</button>
      </div>
    </div>`;
  }
}
