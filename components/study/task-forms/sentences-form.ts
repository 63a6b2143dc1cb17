import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { counted } from '../../../src/base/phrases.ts';
import { Job } from '../../../src/browser/state/job.ts';
import { download } from '../../../src/browser/transfer/download.ts';
import type { PickedFile } from '../../../src/browser/transfer/pick-files.ts';
import { readSaved } from '../../../src/browser/transfer/read-saved.ts';
import {
  describedSentenceTable,
  exampleSentenceTable,
} from '../../../src/formats/study/sentence-table.ts';
import type { Sentences } from '../../../src/study/tasks/sentences/sentences.ts';
import type { Sentence } from '../../../src/study/tasks/sentences/sets.ts';
import { checkField } from '../../shared/fields.ts';
import '../../shared/file-drop.ts';
import '../../shared/message-box.ts';
import { textTable } from '../../shared/text-table.ts';
import { wordsAt } from '../field-words.ts';
import { numberField } from '../fields.ts';
import { TaskForm } from './task-form.ts';

const PREVIEW_ROWS = 3;

@customElement('sentences-form')
export class SentencesForm extends TaskForm<Sentences> {
  private readonly reading = new Job('Reading the table', (file: File) =>
    readSaved(file, describedSentenceTable),
  );

  override render(): TemplateResult {
    const { passPercent, numerals, plurals, sentences } = this.task;
    return html`<div class="stack">
      <div class="columns">
        ${numberField(wordsAt('task.passPercent', this.fault), passPercent, (value) => this.edit({ passPercent: value }))}
        ${checkField(wordsAt('task.numerals'), numerals, (value) => this.edit({ numerals: value }))}
        ${checkField(wordsAt('task.plurals'), plurals, (value) => this.edit({ plurals: value }))}
      </div>
      ${this.table(sentences)}
    </div>`;
  }

  private table(sentences: readonly Sentence[]): TemplateResult {
    const lists = new Set(sentences.flatMap(({ list }) => list.toLowerCase() || [])).size;
    const preview = {
      caption: `${counted(sentences.length, 'sentence')}${lists > 0 ? ` in ${counted(lists, 'list')}` : ''}, beginning with`,
      headings: ['File', 'List', 'Text', 'Keywords', 'Gain (dB)'],
      rows: sentences
        .slice(0, PREVIEW_ROWS)
        .map(({ file, list, text, keywords, gainDb }) => [
          file,
          list,
          text,
          keywords.join(' · '),
          String(gainDb),
        ]),
    };
    return html`<file-drop
        label="Choose the sentence table"
        hint="a CSV file with the columns file, list, text, keywords and gain"
        accept=".csv,.tsv,.txt"
        @files=${this.read}
      ></file-drop>
      <message-box .text=${this.reading.problem}></message-box>
      <message-box kind="info" .text=${this.reading.result?.value.columns}></message-box>
      ${
        sentences.length > 0
          ? textTable(preview)
          : html`<div>
              <button
                class="quiet"
                @click=${() => download('sentences.csv', exampleSentenceTable(), 'text/csv')}
              >
                Download an example table
              </button>
            </div>`
      }`;
  }

  private async read({ detail: [{ file }] }: CustomEvent<PickedFile[]>): Promise<void> {
    const table = await this.reading.run(file);
    if (table) this.edit({ sentences: table.value.sentences });
  }
}
