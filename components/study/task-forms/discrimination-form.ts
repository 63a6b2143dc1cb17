import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { FieldsOf } from '../../../src/study/tasks/table.ts';
import { wordsAt } from '../field-words.ts';
import { numberField } from '../fields.ts';
import { TaskForm } from './task-form.ts';

type Fields = FieldsOf<'ripple' | 'pitch' | 'modulation'>;
type NamesIn<Each> = Each extends unknown ? Exclude<keyof Each, 'kind'> : never;

/** All their fields are numbers. The one that the procedure varies is left out. */
@customElement('discrimination-form')
export class DiscriminationForm extends TaskForm<Fields> {
  override render(): TemplateResult {
    const { kind: _, ...numbers } = this.task;
    return html`<div class="columns">
      ${Object.entries(numbers)
        .filter(([name]) => name !== this.varied)
        .map(([name, value]) =>
          numberField(wordsAt(`task.${name as NamesIn<Fields>}`, this.fault), value, (typed) =>
            this.edit({ [name]: typed }),
          ),
        )}
    </div>`;
  }
}
