import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { MOST_TEXT_LENGTH, type Item } from '../../src/study/material.ts';
import type { Answer } from '../../src/study/session.ts';
import { Component } from '../shared/component.ts';
import { emit, valueOf } from '../shared/events.ts';

const TRIPLET = 3;

/** One trial's keypad, text field or tester's marks. It fires `answer` with an `Answer`. */
@customElement('answer-form')
export class AnswerForm extends Component {
  static override styles = css`
    [role='status'] {
      font-size: 1.125rem;
      font-weight: 600;
      text-align: center;
      color: var(--muted);
    }
    [role='status'].open {
      color: var(--accent);
    }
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
    .sentence,
    .marks button {
      min-height: 2.75rem;
      font-size: 1.125rem;
    }
    .prompt {
      font-size: 1.5rem;
      font-weight: 600;
    }
  `;

  @property() kind: 'digits' | 'sentences' | 'marks' = 'digits';
  /** What a tester marks against. */
  @property({ attribute: false }) item: Item | undefined;
  @property({ attribute: false }) isLive = false;
  /** Closed until the sound has ended. */
  @property({ attribute: false }) isOpen = false;
  @state() private text = '';
  @state() private marks: readonly boolean[] = [];
  @query('input, button') private first!: HTMLElement | null;

  protected override updated(changes: PropertyValues<this>): void {
    if (changes.has('isOpen') && this.isOpen) this.first?.focus();
  }

  override render(): TemplateResult {
    const controls = { digits: this.keypad, sentences: this.textField, marks: this.markButtons }[
      this.kind
    ];
    return html`<form class="stack" @submit=${this.submit}>
      <p role="status" class=${this.isOpen ? 'open' : ''}>${this.status}</p>
      <fieldset ?disabled=${!this.isOpen}>${controls.call(this)}</fieldset>
    </form>`;
  }

  private get status(): string {
    if (!this.isOpen) return this.isLive ? 'Get ready…' : 'Listen…';
    if (this.kind !== 'marks') return 'What did you hear?';
    return this.isLive ? 'Read this aloud, then mark the answer' : 'Mark the answer';
  }

  private keypad(): TemplateResult {
    const key = (digit: string): TemplateResult =>
      html`<button type="button" class="digit" @click=${() => this.type(this.text + digit)}>
        ${digit}
      </button>`;
    return html`<div class="keypad">
      <input
        aria-label="The three digits"
        inputmode="none"
        autocomplete="off"
        .value=${live(this.text)}
        @input=${(event: Event) => this.type(valueOf(event))}
      />
      ${'123456789'.split('').map(key)}
      <button type="button" @click=${() => this.type(this.text.slice(0, -1))}>Delete</button>
      ${key('0')}
      <button class="primary" ?disabled=${this.text.length < TRIPLET}>Submit</button>
    </div>`;
  }

  private type(text: string): void {
    this.text = text.normalize('NFKC').replaceAll(/\D/g, '').slice(0, TRIPLET);
    this.requestUpdate();
    this.first?.focus();
  }

  private textField(): TemplateResult {
    return html`<div class="stack">
      <input
        class="sentence"
        aria-label="The sentence"
        maxlength=${MOST_TEXT_LENGTH}
        autocomplete="off"
        autocapitalize="off"
        autocorrect="off"
        spellcheck="false"
        @input=${(event: Event) => (this.text = valueOf(event))}
      />
      <div class="row apart">
        <span class="help">Give any words you caught, or none.</span
        ><button class="primary">Submit</button>
      </div>
    </div>`;
  }

  private markButtons(): TemplateResult | typeof nothing {
    const { item, marks } = this;
    if (!item) return nothing;
    const mark = (isRight: (place: number) => boolean): void =>
      void (this.marks = item.keywords.map((_, place) => isRight(place)));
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

  private submit(event: SubmitEvent): void {
    event.preventDefault();
    emit<Answer>(this, 'answer', this.kind === 'marks' ? this.marks : this.text);
  }
}
