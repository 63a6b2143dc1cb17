import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { counted } from '../../src/base/number-text.ts';
import { Job } from '../../src/browser/state/job.ts';
import { download } from '../../src/browser/transfer/download.ts';
import type { PickedFile } from '../../src/browser/transfer/pick-files.ts';
import { readSaved } from '../../src/browser/transfer/read-saved.ts';
import { DIGIT_LANGUAGES } from '../../src/formats/bundled/catalogue.ts';
import {
  describedSentenceTable,
  exampleSentenceTable,
} from '../../src/formats/study/sentence-table.ts';
import type { Material, Sentence } from '../../src/study/material.ts';
import { Component } from '../shared/component.ts';
import { emit } from '../shared/events.ts';
import { checkField, menuField } from '../shared/fields.ts';
import '../shared/file-drop.ts';
import '../shared/message-box.ts';
import { textTable } from '../shared/text-table.ts';
import { wordsAt } from './field-words.ts';
import { numberField, numberListField } from './fields.ts';

const KINDS = [
  ['digits', 'Bundled digit triplets'],
  ['sentences', 'Your own sentences'],
] as const;
const PREVIEW_ROWS = 3;

type Of<Kind> = Extract<Material, { kind: Kind }>;

/** Fires `edit` with the changed `Material`, valid or not. */
@customElement('material-form')
export class MaterialForm extends Component {
  @property({ attribute: false }) material!: Material;
  @property({ attribute: false }) fault: Error | undefined;
  private readonly reading = new Job('Reading the table', (file: File) =>
    readSaved(file, describedSentenceTable),
  );
  /** Each kind as it was last, so that a look at the other loses nothing. */
  private readonly kept: Record<Material['kind'], Material> = {
    digits: { kind: 'digits', language: 'en' },
    sentences: {
      kind: 'sentences',
      sentences: [],
      numerals: true,
      plurals: false,
      passPercent: 100,
    },
  };

  override render(): TemplateResult {
    const { material } = this;
    this.kept[material.kind] = material;
    const help =
      material.kind === 'digits'
        ? 'Equal in level but not normed: for comparing conditions only.'
        : 'They stay on this computer.';
    return html`<div class="stack">
      <div class="columns">
        ${menuField({ ...wordsAt('material.kind'), help }, KINDS, material.kind, (kind) => emit(this, 'edit', this.kept[kind]))}
        ${material.kind === 'digits' ? this.digitFields(material) : this.scoringFields(material)}
      </div>
      ${material.kind === 'sentences' ? this.table(material.sentences) : nothing}
    </div>`;
  }

  private digitFields({ language, gainsDb = [] }: Of<'digits'>): TemplateResult[] {
    return [
      menuField(wordsAt('material.language'), Object.entries(DIGIT_LANGUAGES), language, (chosen) =>
        this.edit({ language: chosen }),
      ),
      numberListField(wordsAt('material.gainsDb', this.fault), gainsDb, (values) =>
        this.edit({ gainsDb: values.length > 0 ? values : undefined }),
      ),
    ];
  }

  private scoringFields({ passPercent, numerals, plurals }: Of<'sentences'>): TemplateResult[] {
    return [
      numberField(wordsAt('material.passPercent', this.fault), passPercent, (value) =>
        this.edit({ passPercent: value }),
      ),
      checkField(wordsAt('material.numerals'), numerals, (value) => this.edit({ numerals: value })),
      checkField(wordsAt('material.plurals'), plurals, (value) => this.edit({ plurals: value })),
    ];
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
    if (table) emit(this, 'edit', { ...this.kept.sentences, sentences: table.value.sentences });
  }

  private edit(changes: Partial<Material>): void {
    emit(this, 'edit', { ...this.material, ...changes });
  }
}
