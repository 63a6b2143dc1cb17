import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { counted } from '../../../src/base/phrases.ts';
import {
  describedSentenceTable,
  exampleSentenceTable,
} from '../../../src/formats/study/sentence-table.ts';
import type { TextTable } from '../../../src/reports/text-table.ts';
import type { Sentences } from '../../../src/study/tasks/sentences/sentences.ts';
import type { Sentence } from '../../../src/study/tasks/sentences/sets.ts';
import { checkField } from '../../shared/fields.ts';
import { wordsAt } from '../field-words.ts';
import { numberField } from '../fields.ts';
import { TableDrop } from './table-drop.ts';
import { TaskForm } from './task-form.ts';

const PREVIEW_ROWS = 3;

function previewOf(sentences: readonly Sentence[]): TextTable {
  const lists = new Set(sentences.flatMap(({ list }) => list.toLowerCase() || [])).size;
  return {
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
}

@customElement('sentences-form')
export class SentencesForm extends TaskForm<Sentences> {
  private readonly table = new TableDrop({
    label: 'Choose the sentence table',
    hint: 'a CSV file with the columns file, list, text, keywords and gain',
    format: describedSentenceTable,
    example: { name: 'sentences.csv', text: exampleSentenceTable },
    take: ({ sentences }) => this.edit({ sentences }),
  });

  override render(): TemplateResult {
    const { passPercent, numerals, plurals, sentences } = this.task;
    return html`<div class="stack">
      <div class="columns">
        ${numberField(wordsAt('task.passPercent', this.fault), passPercent, (value) => this.edit({ passPercent: value }))}
        ${checkField(wordsAt('task.numerals'), numerals, (value) => this.edit({ numerals: value }))}
        ${checkField(wordsAt('task.plurals'), plurals, (value) => this.edit({ plurals: value }))}
      </div>
      ${this.table.render(previewOf(sentences))}
    </div>`;
  }
}
