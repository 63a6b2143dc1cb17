import { html, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import {
  listMicrophones,
  microphoneChoice,
  type MicrophoneName,
} from '../../src/browser/sound/microphone.ts';
import { fixed } from '../../src/reports/number-text.ts';
import { Component } from './component.ts';
import { emit, valueOf } from './events.ts';

/** Edits the app's choice of microphone and its gain. It fires `device` when an open microphone should be opened anew. */
@customElement('microphone-picker')
export class MicrophonePicker extends Component {
  /** Devices have names only once one has been opened. */
  @property({ type: Boolean }) isOpen = false;
  @state() private microphones: readonly MicrophoneName[] = [];

  override connectedCallback(): void {
    super.connectedCallback();
    navigator.mediaDevices?.addEventListener('devicechange', this.list);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    navigator.mediaDevices?.removeEventListener('devicechange', this.list);
  }

  override willUpdate(changes: PropertyValues<this>): void {
    if (changes.has('isOpen')) void this.list();
  }

  override render(): TemplateResult {
    const { deviceId, gainDb } = microphoneChoice;
    return html`<div class="stack">
      <div class="field">
        <label for="device">Microphone</label>
        <select id="device" @change=${this.choose}>
          <option value="" .selected=${live(!deviceId)}>The system’s choice</option>
          ${this.microphones.map(({ id, label }) => html`<option value=${id} .selected=${live(id === deviceId)}>${label}</option>`)}
        </select>
      </div>
      <div class="field">
        <label for="gain"
          >Microphone gain <span class="unit number">${fixed(gainDb)} dB</span></label
        >
        <input
          id="gain"
          type="range"
          min="-20"
          max="30"
          aria-describedby="help"
          .value=${String(gainDb)}
          @input=${(event: Event) => (microphoneChoice.gainDb = Number(valueOf(event)))}
        />
        <p id="help" class="help">Set it so that speech reads about −26 dBFS on the input meter.</p>
      </div>
    </div>`;
  }

  private choose(event: Event): void {
    microphoneChoice.deviceId = valueOf(event) || undefined;
    emit(this, 'device');
  }

  private readonly list = async (): Promise<void> => {
    this.microphones = await listMicrophones();
    if (!this.microphones.some(({ id }) => id === microphoneChoice.deviceId))
      microphoneChoice.deviceId = undefined;
  };
}
