import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import type { Example } from '../../src/browser/dictionaries/example.ts';
import { shelf } from '../../src/browser/dictionaries/shelf.ts';
import type { PickedFile } from '../../src/browser/transfer/pick-files.ts';
import { NOISES, SENTENCES } from '../../src/formats/bundled/catalogue.ts';
import type { DictionaryKind } from '../../src/nmf/dictionary.ts';
import { fixed } from '../../src/reports/number-text.ts';
import { Component } from '../shared/component.ts';
import { emit, isChecked, valueOf } from '../shared/events.ts';
import '../shared/file-drop.ts';

const SNRS_DB = [-5, 0, 5, 10, 15];

type Choice = readonly [value: string | number, label: string];

/** Chooses what to enhance, and with what. It fires `edit` with the fields that changed. */
@customElement('example-form')
export class ExampleForm extends Component {
  @property({ attribute: false }) example!: Example;

  override render(): TemplateResult {
    const { file, noiseDictionary, isUnseen } = this.example;
    const choicesOf = (kind: DictionaryKind): Choice[] =>
      shelf.ofKind(kind).map(({ name }) => [name, name]);
    return html`<section class="stack" aria-labelledby="title">
      <h2 id="title">Take the noise out</h2>
      ${
        file
          ? html`<div class="row apart">
              <p>${file.name}</p>
              <button @click=${() => this.edit({ file: undefined })}>Back to the examples</button>
            </div>`
          : html`${this.menu(
                'sentence',
                'Sentence',
                SENTENCES.map(({ id, text }) => [id, text]),
              )}
              <div class="columns" style="grid-template-columns: minmax(0, 1fr) auto">
                ${this.menu(
                  'noise',
                  'Added noise',
                  NOISES.map(({ name, label }) => [name, label]),
                )}
                ${this.menu(
                  'snrDb',
                  'SNR',
                  SNRS_DB.map((snrDb) => [snrDb, `${fixed(snrDb)} dB`]),
                )}
              </div>`
      }
      <file-drop
        label="Choose a noisy recording"
        @files=${({ detail }: CustomEvent<PickedFile[]>) => this.edit({ file: detail[0].file })}
      ></file-drop>
      ${this.menu('speechDictionary', 'Speech dictionary', choicesOf('speech'))}
      ${this.menu('noiseDictionary', 'Noise dictionary', [['auto', 'Select by conic affinity'], ...choicesOf('noise')])}
      ${
        file || noiseDictionary !== 'auto'
          ? nothing
          : html`<div class="field">
              <label class="check"
                ><input
                  type="checkbox"
                  aria-describedby="help"
                  .checked=${isUnseen}
                  @change=${(event: Event) => this.edit({ isUnseen: isChecked(event) })}
                />Treat the noise as unseen</label
              >
              <p id="help" class="help">Leaves its own dictionary out of the pool.</p>
            </div>`
      }
    </section>`;
  }

  private menu(key: keyof Example, label: string, choices: readonly Choice[]): TemplateResult {
    const choose = (event: Event): void =>
      this.edit({ [key]: choices.find(([value]) => String(value) === valueOf(event))![0] });
    return html`<div class="field">
      <label for=${key}>${label}</label>
      <select id=${key} @change=${choose}>
        ${choices.map(([value, text]) => html`<option value=${value} .selected=${live(value === this.example[key])}>${text}</option>`)}
      </select>
    </div>`;
  }

  private edit(changes: Partial<Example>): void {
    emit(this, 'edit', changes);
  }
}
