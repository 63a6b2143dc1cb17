import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { MOST_TEXT_LENGTH } from '../../../src/study/fields.ts';
import { valueOf } from '../../shared/events.ts';
import { AnswerView } from './answer-view.ts';

@customElement('sentence-field')
export class SentenceField extends AnswerView {
  static override styles = [
    AnswerView.styles,
    css`
      .sentence {
        min-height: 2.75rem;
        font-size: 1.125rem;
      }
    `,
  ];

  protected answer = '';
  protected readonly question = 'What did you hear?';

  protected controls(): TemplateResult {
    return html`<div class="stack">
      <input
        class="sentence"
        aria-label="The sentence"
        maxlength=${MOST_TEXT_LENGTH}
        autocomplete="off"
        autocapitalize="off"
        autocorrect="off"
        spellcheck="false"
        @input=${(event: Event) => (this.answer = valueOf(event))}
      />
      <div class="row apart">
        <span class="help">Type any words that you heard, or leave this empty.</span
        ><button class="primary">Submit</button>
      </div>
    </div>`;
  }
}
