import { html, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { fixed } from '../../src/base/phrases.ts';
import {
  listMicrophones,
  microphoneChoice,
  type MicrophoneName,
} from '../../src/browser/sound/microphone.ts';
import { Component } from './component.ts';
import { emit } from './events.ts';
import { menuField, sliderField } from './fields.ts';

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
    const devices = this.microphones.map(({ id, label }) => [id, label] as const);
    const gain = {
      label: 'Microphone gain',
      unit: `${fixed(gainDb)} dB`,
      help: 'Set it so that speech reads about −26 dBFS on the input meter.',
    };
    return html`<div class="stack">
      ${menuField({ label: 'Microphone' }, [['', 'The system’s choice'], ...devices], deviceId ?? '', (id) => this.choose(id))}
      ${sliderField(gain, { min: -20, max: 30 }, gainDb, (db) => (microphoneChoice.gainDb = db))}
    </div>`;
  }

  private choose(id: string): void {
    microphoneChoice.deviceId = id || undefined;
    emit(this, 'device');
  }

  private readonly list = async (): Promise<void> => {
    this.microphones = await listMicrophones();
    if (!this.microphones.some(({ id }) => id === microphoneChoice.deviceId))
      microphoneChoice.deviceId = undefined;
  };
}
