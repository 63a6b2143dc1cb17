import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { BeforeAndAfter } from '../../src/browser/dictionaries/dictionaries.worker.ts';
import { enhanceExample, type Example } from '../../src/browser/dictionaries/example.ts';
import { LatestJob } from '../../src/browser/dictionaries/latest-job.ts';
import { shelf } from '../../src/browser/dictionaries/shelf.ts';
import { SENTENCES } from '../../src/formats/bundled/catalogue.ts';
import { explainSelection, type Selection } from '../../src/nmf/selection.ts';
import { selectionTable } from '../../src/reports/dictionary-figures.ts';
import { Component } from '../shared/component.ts';
import '../shared/message-box.ts';
import '../shared/progress-bar.ts';
import { textTable } from '../shared/text-table.ts';
import { watch } from '../shared/watch.ts';
import './before-after.ts';
import './example-form.ts';

const FIRST_EXAMPLE: Example = {
  sentence: SENTENCES[0].id,
  noise: 'traffic',
  snrDb: 5,
  speechDictionary: 'generic',
  noiseDictionary: 'auto',
  isUnseen: true,
};

/** Enhances an example whenever it or the dictionaries change, and shows how the noise's was selected. */
@customElement('enhance-panel')
export class EnhancePanel extends Component {
  @state() private example = FIRST_EXAMPLE;
  private readonly job = new LatestJob<BeforeAndAfter>();
  private usedDictionaries: unknown;

  constructor() {
    super();
    watch(this, shelf, this.job);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (shelf.bundled.length === 0) return;
    if (!changed.has('example') && this.usedDictionaries === shelf.own) return;
    this.usedDictionaries = shelf.own;
    for (const key of ['speechDictionary', 'noiseDictionary'] as const) {
      if (!shelf.named(this.example[key]))
        this.example = { ...this.example, [key]: FIRST_EXAMPLE[key] };
    }
    const { example } = this;
    void this.job.start((api) => enhanceExample(example, api));
  }

  override render(): TemplateResult {
    const { result, problem, isBusy } = this.job;
    const isSlow = isBusy && (this.example.file !== undefined || !result);
    return html`<div class="with-sidebar">
      <example-form
        class="card"
        .example=${this.example}
        @edit=${({ detail }: CustomEvent<Partial<Example>>) => (this.example = { ...this.example, ...detail })}
      ></example-form>
      <section class="card stack" aria-labelledby="title" aria-busy=${isBusy}>
        <h2 id="title">Before and after</h2>
        ${isSlow ? html`<progress-bar label="Enhancing" @cancel=${() => this.job.cancel()}></progress-bar>` : nothing}
        <message-box .text=${problem}></message-box>
        ${result ? html`<before-after .result=${result}></before-after>` : nothing}
        ${result?.selection ? this.reasons(result.selection) : nothing}
      </section>
    </div>`;
  }

  private reasons(selection: Selection): TemplateResult {
    const [headings, ...rows] = selectionTable(selection);
    return html`<div class="field" role="status">
        <h3>Selected: ${selection.candidates[selection.index].name}</h3>
        <p class="muted">
          A few atoms were learned from the pauses, to stand for the noise.
          ${explainSelection(selection)}
        </p>
      </div>
      <details>
        <summary>Every candidate</summary>
        ${textTable({ caption: 'Affinities', headings, rows })}
      </details>`;
  }
}
