import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { counted } from '../../../src/base/phrases.ts';
import {
  closedSetTable,
  exampleClosedSetTable,
} from '../../../src/formats/study/closed-set-table.ts';
import type { Contours } from '../../../src/study/tasks/closed-set/contours.ts';
import { ownSetOf, type OwnSet } from '../../../src/study/tasks/closed-set/recordings.ts';
import type { Vowels } from '../../../src/study/tasks/closed-set/vowels.ts';
import { menuField } from '../../shared/fields.ts';
import { wordsAt } from '../field-words.ts';
import { numberField } from '../fields.ts';
import { TableDrop } from './table-drop.ts';
import { TaskForm } from './task-form.ts';

const VOICES = [
  ['both', 'A man’s and a woman’s'],
  ['man', 'A man’s'],
  ['woman', 'A woman’s'],
] as const;

@customElement('vowels-form')
export class VowelsForm extends TaskForm<Vowels> {
  override render(): TemplateResult {
    return html`<div class="columns">
      ${menuField(wordsAt('task.voices'), VOICES, this.task.voices, (voices) => this.edit({ voices }))}
    </div>`;
  }
}

@customElement('contours-form')
export class ContoursForm extends TaskForm<Contours> {
  override render(): TemplateResult {
    return html`<div class="columns">
      ${(['rootHz', 'spacingSemitones'] as const).map((name) => numberField(wordsAt(`task.${name}`, this.fault), this.task[name], (value) => this.edit({ [name]: value })))}
    </div>`;
  }
}

@customElement('closed-set-form')
export class ClosedSetForm extends TaskForm<OwnSet> {
  private readonly table = new TableDrop({
    label: 'Choose the table of recordings',
    hint: 'a CSV file with the columns file and label, and any features. For matrix sentences, add a column slot, or give each slot a column',
    format: closedSetTable,
    example: { name: 'closed-set.csv', text: exampleClosedSetTable },
    take: ({ recordings, sentenceSlots }) => this.edit({ recordings, sentenceSlots }),
  });

  override render(): TemplateResult {
    const { recordings, passPercent } = this.task;
    const { slots } = ownSetOf(this.task);
    const first = slots.length > 1 ? 0 : 1;
    const preview = {
      caption: counted(recordings.length, 'recording'),
      headings: ['Slot', 'Buttons, in order', 'Features'].slice(first),
      rows: slots.map(({ name, labels, features }) =>
        [name, labels.join(' · '), features.map((each) => each.name).join(', ') || 'none'].slice(
          first,
        ),
      ),
    };
    return html`<div class="stack">
      ${this.table.render(preview)}
      ${
        slots.length > 1
          ? html`<div class="columns">
              ${numberField({ ...wordsAt('task.passPercent', this.fault), help: 'In a staircase, a trial is correct if at least this percentage of its words is correct. 50 means three of five.' }, passPercent, (value) => this.edit({ passPercent: value }))}
            </div>`
          : nothing
      }
    </div>`;
  }
}
