import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { DIGIT_LANGUAGES, type DigitLanguage } from '../../../src/study/tasks/digit-languages.ts';
import type { Digits } from '../../../src/study/tasks/digits.ts';
import { menuField } from '../../shared/fields.ts';
import { wordsAt } from '../field-words.ts';
import { numberListField } from '../fields.ts';
import { TaskForm } from './task-form.ts';

@customElement('digits-form')
export class DigitsForm extends TaskForm<Digits> {
  override render(): TemplateResult {
    const { language, gainsDb = [] } = this.task;
    return html`<div class="columns">
      ${menuField(wordsAt('task.language'), Object.entries(DIGIT_LANGUAGES), language, (chosen) => this.edit({ language: chosen as DigitLanguage }))}
      ${numberListField(wordsAt('task.gainsDb', this.fault), gainsDb, (values) => this.edit({ gainsDb: values.length > 0 ? values : undefined }))}
    </div>`;
  }
}
