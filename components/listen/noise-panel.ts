import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { pickFiles } from '../../src/browser/transfer/pick-files.ts';
import { NOISES, type BundledAudioId } from '../../src/formats/bundled/catalogue.ts';
import { fixed } from '../../src/reports/number-text.ts';
import { Component } from '../shared/component.ts';
import { emit, valueOf } from '../shared/events.ts';

export interface NoiseChoice {
  readonly noise: BundledAudioId | File | undefined;
  readonly snrDb: number;
}

/** Chooses the noise that is added to the source. It fires `choose` with a NoiseChoice. */
@customElement('noise-panel')
export class NoisePanel extends Component {
  @property({ attribute: false }) choice: NoiseChoice = { noise: undefined, snrDb: 5 };

  override render(): TemplateResult {
    const { noise, snrDb } = this.choice;
    const current = noise instanceof File ? 'file' : (noise ?? '');
    const options = [
      ['', 'None'],
      ...NOISES.map(({ id, label }) => [id, label]),
      ...(noise instanceof File ? [['file', noise.name]] : []),
      ['pick', 'Your own file…'],
    ];
    return html`<div class="columns" style="--column: 13rem; row-gap: 0.5rem">
      <div class="field">
        <label for="noise">Added noise</label>
        <select id="noise" @change=${this.chooseNoise}>
          ${options.map(([value, label]) => html`<option value=${value} .selected=${live(value === current)}>${label}</option>`)}
        </select>
      </div>
      <div class="field">
        <label for="snr">SNR <span class="unit number">${fixed(snrDb)} dB</span></label>
        <input
          id="snr"
          type="range"
          min="-10"
          max="30"
          style="height: 2.25rem"
          aria-describedby="help"
          ?disabled=${!noise}
          .value=${String(snrDb)}
          @input=${(event: Event) => emit<NoiseChoice>(this, 'choose', { noise, snrDb: Number(valueOf(event)) })}
        />
      </div>
      <p id="help" class="help" style="grid-column: 1 / -1">
        The SNR is how far the speech is above the noise.
      </p>
    </div>`;
  }

  private async chooseNoise(event: Event): Promise<void> {
    const value = valueOf(event);
    const noise =
      value === 'pick'
        ? ((await pickFiles()).at(0)?.file ?? this.choice.noise)
        : (value as BundledAudioId | '') || undefined;
    emit<NoiseChoice>(this, 'choose', { ...this.choice, noise });
  }
}
