import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { download } from '../../src/browser/download.ts';
import type { PickedFile } from '../../src/browser/pick-files.ts';
import { readSaved } from '../../src/browser/read-saved.ts';
import { messageOf } from '../../src/dsp/errors.ts';
import { DIGIT_LANGUAGES } from '../../src/formats/bundled/catalogue.ts';
import {
  describedSentenceTable,
  exampleSentenceTable,
} from '../../src/formats/study/sentence-table.ts';
import { counted } from '../../src/reports/number-text.ts';
import type { Material, Sentence } from '../../src/study/material.ts';
import type { FieldError } from '../../src/study/protocol.ts';
import { emit } from '../shared/events.ts';
import '../shared/file-drop.ts';
import '../shared/message-box.ts';
import { baseStyles } from '../shared/styles.ts';
import {
  choiceField,
  numberField,
  numberListField,
  switchField,
  type FieldSpec,
} from './fields.ts';
import { textTable } from '../shared/text-table.ts';

const KINDS = { digits: 'Bundled digit triplets', sentences: 'Your own sentences' };
const PREVIEW_ROWS = 3;

type Of<Kind> = Extract<Material, { kind: Kind }>;

/** Fires `edit` with the changed `Material`, valid or not. */
@customElement('material-form')
export class MaterialForm extends LitElement {
  static override styles = baseStyles;

  @property({ attribute: false }) material!: Material;
  @property({ attribute: false }) fault: FieldError | undefined;
  @state() private problem: string | undefined;
  @state() private columns: string | undefined;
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
        ${choiceField(this.spec('kind', 'Speech', help), KINDS, material.kind, (kind) => emit(this, 'edit', this.kept[kind]))}
        ${material.kind === 'digits' ? this.digitFields(material) : this.scoringFields(material)}
      </div>
      ${material.kind === 'sentences' ? this.table(material.sentences) : nothing}
    </div>`;
  }

  private digitFields({ language, gainsDb = [] }: Of<'digits'>): TemplateResult[] {
    const gains = {
      ...this.spec(
        'gainsDb',
        'Digit gains',
        'Optional: ten values, for 0 to 9, from your own norming.',
      ),
      unit: 'dB',
    };
    return [
      choiceField<string>(
        this.spec('language', 'Language', 'One talker speaks each.'),
        DIGIT_LANGUAGES,
        language,
        (chosen) => this.edit({ language: chosen }),
      ),
      numberListField(gains, gainsDb, (values) =>
        this.edit({ gainsDb: values.length > 0 ? values : undefined }),
      ),
    ];
  }

  private scoringFields({ passPercent, numerals, plurals }: Of<'sentences'>): TemplateResult[] {
    const pass = {
      ...this.spec(
        'passPercent',
        'Pass mark',
        'The keywords that make a trial right: 66 is two of three.',
      ),
      unit: '%',
    };
    return [
      numberField(pass, passPercent, (value) => this.edit({ passPercent: value })),
      switchField(
        this.spec('numerals', 'Accept numerals', '“2” earns “two”, in English.'),
        numerals,
        (value) => this.edit({ numerals: value }),
      ),
      switchField(
        this.spec('plurals', 'Accept plurals', '“dogs” earns “dog” and the reverse, in English.'),
        plurals,
        (value) => this.edit({ plurals: value }),
      ),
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
      <message-box .text=${this.problem}></message-box>
      <message-box kind="info" .text=${this.columns}></message-box>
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
    try {
      const { sentences, columns } = await readSaved(file, describedSentenceTable);
      this.edit({ sentences });
      this.columns = columns;
      this.problem = undefined;
    } catch (error) {
      this.problem = messageOf(error);
    }
  }

  private spec(name: string, label: string, help: string): FieldSpec {
    return { path: `material.${name}`, label, help, fault: this.fault };
  }

  private edit(changes: Partial<Material>): void {
    emit(this, 'edit', { ...this.material, ...changes });
  }
}
