import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { batch } from '../../src/browser/files/batch.ts';
import type { OutputOptions } from '../../src/browser/files/outputs.ts';
import { Component } from '../shared/component.ts';
import { isChecked, valueOf } from '../shared/events.ts';

const STAGE_CHOICES: Record<OutputOptions['stages'], string> = {
  none: 'None',
  npz: 'NumPy (.npz)',
  mat: 'MATLAB (.mat)',
  csv: 'CSV',
  json: 'JSON',
};

function setOptions(changes: Partial<OutputOptions>): void {
  batch.options = { ...batch.options, ...changes };
}

/** What goes into the zip beside the manifest. */
@customElement('output-options')
export class OutputOptionsForm extends Component {
  override render(): TemplateResult {
    return html`<fieldset class="stack" aria-labelledby="heading" ?disabled=${batch.working.isBusy}>
      <h2 id="heading">Output</h2>
      <div class="field">
        <label for="bits">Sound</label>
        <select
          id="bits"
          aria-describedby="bits-help"
          @change=${(event: Event) => setOptions({ bits: Number(valueOf(event)) as OutputOptions['bits'] })}
        >
          <option value="32">32-bit float WAV</option>
          <option value="24">24-bit WAV</option>
          <option value="16">16-bit WAV</option>
        </select>
        <p id="bits-help" class="help">Each has its input’s length, and is aligned with it.</p>
      </div>
      <div class="field">
        <label for="stages">Stages</label>
        <select
          id="stages"
          aria-describedby="stages-help"
          @change=${(event: Event) => setOptions({ stages: valueOf(event) as OutputOptions['stages'] })}
        >
          ${Object.entries(STAGE_CHOICES).map(([value, text]) => html`<option value=${value}>${text}</option>`)}
        </select>
        <p id="stages-help" class="help">The envelopes and current levels of every frame.</p>
      </div>
      ${this.renderSwitch('pulses', 'Pulses as CSV', 'One row a pulse, in the Nucleus Toolbox’s columns.')}
      ${this.renderSwitch('plots', 'Electrodograms as SVG', 'Envelopes, maxima and current levels against time.')}
    </fieldset>`;
  }

  private renderSwitch(option: 'pulses' | 'plots', label: string, help: string): TemplateResult {
    return html`<div class="field">
      <label class="check">
        <input
          type="checkbox"
          aria-describedby="${option}-help"
          @change=${(event: Event) => setOptions({ [option]: isChecked(event) })}
        />
        ${label}
      </label>
      <p id="${option}-help" class="help">${help}</p>
    </div>`;
  }
}
