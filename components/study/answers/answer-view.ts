import { css, html, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { Sounds } from '../../../src/browser/sound/playback.ts';
import type { ProtocolOf } from '../../../src/study/design.ts';
import type { TaskFields } from '../../../src/study/tasks/table.ts';
import type { Answer, PlannedTrial } from '../../../src/study/trial.ts';
import { Component } from '../../shared/component.ts';
import { emit } from '../../shared/events.ts';

/** How one trial is answered. Each trial has a new one, which fires `answer` with an `Answer`. */
export abstract class AnswerView<Fields = TaskFields> extends Component {
  static override styles: CSSResultGroup = css`
    [role='status'] {
      font-size: 1.125rem;
      font-weight: 600;
      text-align: center;
      color: var(--muted);
    }
    [role='status'].open {
      color: var(--accent);
    }
  `;

  @property({ attribute: false }) protocol!: ProtocolOf<Fields>;
  @property({ attribute: false }) sessionId!: string;
  /** The listener must see nothing that depends on its condition, level or item. */
  @property({ attribute: false }) trial!: PlannedTrial;
  /** Closed until the sound has ended or, in a self-paced trial, is ready. */
  @property({ attribute: false }) isOpen = false;
  /** Which of the trial's sounds is playing, from 0. */
  @property({ attribute: false }) sounding: number | undefined;
  /** A self-paced trial's sounds, once it is open. */
  @property({ attribute: false }) offered: Sounds | undefined;

  /** What the listener is asked once it is open. */
  protected abstract get question(): string;
  /** What a submit button gives. */
  protected abstract get answer(): Answer;
  protected abstract controls(): unknown;

  protected get waitingText(): string {
    return 'Listen…';
  }

  protected override updated(changes: PropertyValues<AnswerView>): void {
    if (changes.has('isOpen') && this.isOpen) this.focusFirst();
  }

  override render(): TemplateResult {
    return html`<form class="stack" @submit=${this.submit}>
      <p role="status" class=${this.isOpen ? 'open' : ''}>
        ${this.isOpen ? this.question : this.waitingText}
      </p>
      <fieldset ?disabled=${!this.isOpen}>${this.controls()}</fieldset>
    </form>`;
  }

  protected focusFirst(): void {
    this.renderRoot.querySelector<HTMLElement>('input, button')?.focus();
  }

  private submit(event: SubmitEvent): void {
    event.preventDefault();
    emit<Answer>(this, 'answer', this.answer);
  }
}
