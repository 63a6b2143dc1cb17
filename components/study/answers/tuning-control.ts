import { css, html, type PropertyValues, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import {
  isComparison,
  LAMBDAS,
  startIn,
  type Tuning,
} from '../../../src/study/tasks/ratings/tuning.ts';
import { valueOf } from '../../shared/events.ts';
import type { AnswerView } from './answer-view.ts';
import { PairView } from './pair-view.ts';

/** An unlabelled control over λ or, in the later trials, a pair. */
@customElement('tuning-control')
export class TuningControl extends PairView<Tuning> {
  static override styles = [
    PairView.styles,
    css`
      input[type='range'] {
        height: 3.25rem;
      }
    `,
  ];

  protected get question(): string {
    return isComparison(this.trial)
      ? 'In which is the speech easier to follow?'
      : 'Where is the speech easiest to follow?';
  }

  protected override willUpdate(changes: PropertyValues<AnswerView>): void {
    super.willUpdate(changes);
    if (isComparison(this.trial)) return;
    if (!this.hasUpdated) this.chosen = startIn(this.trial);
    if (changes.has('isOpen') && this.isOpen) this.hear(this.chosen);
  }

  protected override controls(): TemplateResult {
    if (isComparison(this.trial)) return super.controls();
    const { chosen, heard } = this;
    const canAnswer = heard.size > 1 && heard.has(chosen);
    return html`<div class="stack">
      <input
        type="range"
        aria-label=${this.question}
        max=${LAMBDAS.length - 1}
        .value=${String(chosen)}
        @input=${(event: Event) => this.hear((this.chosen = Number(valueOf(event))))}
      />
      <div class="pair">
        ${this.soundButton(chosen, 'Sound')}
        <button class="primary" ?disabled=${!canAnswer}>This is best</button>
      </div>
      <p class="help">${canAnswer ? '' : 'Move the control first.'}</p>
    </div>`;
  }
}
