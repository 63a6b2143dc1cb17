import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import {
  enhanceExample,
  enhancementOf,
  type Example,
} from '../../src/browser/dictionaries/example.ts';
import { shelf } from '../../src/browser/dictionaries/shelf.ts';
import { Job } from '../../src/browser/state/job.ts';
import { SENTENCES } from '../../src/formats/bundled/catalogue.ts';
import { explainSelection, type Selection } from '../../src/nmf/selection.ts';
import { selectionTable } from '../../src/reports/dictionary-figures.ts';
import { Component } from '../shared/component.ts';
import '../shared/message-box.ts';
import { progressOf } from '../shared/progress-bar.ts';
import { textTable } from '../shared/text-table.ts';
import './before-after.ts';
import { exampleForm } from './example-form.ts';

/** Enhances an example whenever it or its dictionaries change, and shows how the noise's was selected. */
@customElement('enhance-panel')
export class EnhancePanel extends Component {
  @state() private example: Example = {
    sentence: SENTENCES[0].id,
    noise: 'traffic',
    snrDb: 5,
    speechDictionary: 'generic',
    noiseDictionary: 'auto',
    isUnseen: true,
  };
  private readonly job = new Job('Enhancing', enhanceExample);

  protected override willUpdate(): void {
    if (shelf.bundled.length > 0 && this.job.isNew(enhancementOf(this.example))) this.enhance();
  }

  override render(): unknown {
    if (shelf.bundled.length === 0) return nothing;
    const { result, problem, isBusy } = this.job;
    return html`<div class="with-sidebar">
      ${exampleForm(enhancementOf(this.example), (changes) => (this.example = { ...this.example, ...changes }))}
      <section class="card stack" aria-labelledby="title" aria-busy=${isBusy}>
        <h2 id="title">Before and after</h2>
        ${result ? nothing : progressOf(this.job)}
        <message-box .text=${problem}></message-box>
        ${result || isBusy ? nothing : html`<div><button @click=${this.enhance}>Try again</button></div>`}
        ${result ? html`<before-after .result=${result} ?inert=${isBusy}></before-after>` : nothing}
        ${result?.value.selection ? this.reasons(result.value.selection) : nothing}
      </section>
    </div>`;
  }

  /** A bundled example takes a moment, so the last result keeps its room. A recording can take long. */
  private enhance(): void {
    if (this.example.file) this.job.clear();
    void this.job.run(enhancementOf(this.example));
  }

  private reasons(selection: Selection): TemplateResult {
    const [headings, ...rows] = selectionTable(selection);
    return html`<div class="field" role="status">
        <h3>Selected: ${selection.candidates[selection.index].name}</h3>
        <p class="muted">
          A few atoms were learned from the pauses, to represent the noise.
          ${explainSelection(selection)}
        </p>
      </div>
      <details>
        <summary>Every candidate</summary>
        ${textTable({ caption: 'Affinities', headings, rows })}
      </details>`;
  }
}
