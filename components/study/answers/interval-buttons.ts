import type { TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { INTERVALS } from '../../../src/study/tasks/discrimination/odd-one-out.ts';
import { AnswerView } from './answer-view.ts';
import { intervalRow, intervalRowStyles } from './interval-row.ts';
import { OnePressView } from './one-press-view.ts';

@customElement('interval-buttons')
export class IntervalButtons extends OnePressView {
  static override styles = [AnswerView.styles, intervalRowStyles];

  protected readonly question = 'Which one was different?';

  protected controls(): TemplateResult {
    return intervalRow({
      noun: 'Sound',
      count: INTERVALS.length,
      sounding: this.sounding,
      onClick: (event) => this.press(event),
      onKey: (event) => this.moveFocus(event, 1),
    });
  }
}
