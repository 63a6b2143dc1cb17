import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { counted } from '../../../src/base/phrases.ts';
import { Job } from '../../../src/browser/state/job.ts';
import { download } from '../../../src/browser/transfer/download.ts';
import type { PickedFile } from '../../../src/browser/transfer/pick-files.ts';
import { readSaved } from '../../../src/browser/transfer/read-saved.ts';
import {
  closedSetTable,
  exampleClosedSetTable,
} from '../../../src/formats/study/closed-set-table.ts';
import type { Contours } from '../../../src/study/tasks/closed-set/contours.ts';
import { ownSetOf, type OwnSet } from '../../../src/study/tasks/closed-set/recordings.ts';
import type { Vowels } from '../../../src/study/tasks/closed-set/vowels.ts';
import { menuField } from '../../shared/fields.ts';
import '../../shared/file-drop.ts';
import '../../shared/message-box.ts';
import { textTable } from '../../shared/text-table.ts';
import { wordsAt } from '../field-words.ts';
import { numberField } from '../fields.ts';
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
  private readonly reading = new Job('Reading the table', (file: File) =>
    readSaved(file, closedSetTable),
  );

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
      <file-drop
        label="Choose the table of recordings"
        hint="a CSV file with the columns file and label, and any features. For matrix sentences, add a column slot, or give each slot a column"
        accept=".csv,.tsv,.txt"
        @files=${this.read}
      ></file-drop>
      <message-box .text=${this.reading.problem}></message-box>
      <message-box kind="info" .text=${this.reading.result?.value.columns}></message-box>
      ${
        recordings.length > 0
          ? textTable(preview)
          : html`<div>
              <button
                class="quiet"
                @click=${() => download('closed-set.csv', exampleClosedSetTable(), 'text/csv')}
              >
                Download an example table
              </button>
            </div>`
      }
      ${
        slots.length > 1
          ? html`<div class="columns">
              ${numberField({ ...wordsAt('task.passPercent', this.fault), help: 'The words that make a trial right, for a staircase: 50 is three of five.' }, passPercent, (value) => this.edit({ passPercent: value }))}
            </div>`
          : nothing
      }
    </div>`;
  }

  private async read({ detail: [{ file }] }: CustomEvent<PickedFile[]>): Promise<void> {
    const table = (await this.reading.run(file))?.value;
    if (table) this.edit({ recordings: table.recordings, sentenceSlots: table.sentenceSlots });
  }
}
