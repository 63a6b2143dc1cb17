import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { hasEnding } from '../../src/base/own-files.ts';
import { microphoneChoice } from '../../src/browser/sound/microphone.ts';
import type { PickedFile } from '../../src/browser/transfer/pick-files.ts';
import { FILE_ENDINGS } from '../../src/chain/settings/files.ts';
import { SENTENCES } from '../../src/formats/bundled/catalogue.ts';
import { Component } from '../shared/component.ts';
import { askForHeadphones } from '../shared/dialogs.ts';
import { emit } from '../shared/events.ts';
import { checkbox, menuField } from '../shared/fields.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/file-drop.ts';
import '../shared/microphone-picker.ts';

const TALKERS: Readonly<Record<(typeof SENTENCES)[number]['talker'], string>> = {
  allison: 'Telephone announcements',
  librivox: 'A reading from a novel',
};

export type SourceChoice =
  | { readonly kind: 'example'; readonly talker: string }
  | { readonly kind: 'microphone' }
  | { readonly kind: 'file'; readonly file: File; readonly loop: boolean };

export const FIRST_EXAMPLE = { kind: 'example', talker: 'allison' } as const satisfies SourceChoice;

/** Chooses what is heard. It fires `start` with a SourceChoice, `stop`, and `own-file` with a PickedFile. */
@customElement('source-panel')
export class SourcePanel extends Component {
  /** The source that is starting or playing. */
  @property({ attribute: false }) active: SourceChoice | undefined;
  @property({ type: Boolean }) playing = false;
  @state() private talker: string = FIRST_EXAMPLE.talker;
  @state() private file: File | undefined;
  @state() private loop = true;

  /** Plays the first recording, and passes on the files that settings take. */
  take(files: readonly PickedFile[]): void {
    const own = files.filter(({ path }) => hasEnding(path, FILE_ENDINGS));
    const recording = files.find((each) => !own.includes(each));
    if (recording) {
      this.file = recording.file;
      void this.start('file');
    }
    if (own.length > 0) emit(this, 'own-file', own[0]);
  }

  override render(): TemplateResult {
    const kind = this.active?.kind;
    const toggle = (own: SourceChoice['kind']) => (): void =>
      own === kind ? emit(this, 'stop') : void this.start(own);
    return html`<div class="stack">
      <div class="row even">
        <button
          class=${kind ? '' : 'primary'}
          aria-pressed=${kind === 'example'}
          @click=${toggle('example')}
        >
          ${kind === 'example' ? ICONS.stop : ICONS.play}Play example
        </button>
        <button aria-pressed=${kind === 'microphone'} @click=${toggle('microphone')}>
          ${kind === 'microphone' ? ICONS.stop : ICONS.microphone}Use microphone
        </button>
      </div>
      ${kind === 'example' ? this.exampleOptions() : nothing}
      ${kind === 'microphone' || microphoneChoice.deviceId ? this.microphoneOptions() : nothing}
      <file-drop
        label="Play a file"
        @files=${({ detail }: CustomEvent<PickedFile[]>) => this.take(detail)}
      ></file-drop>
      ${
        this.file
          ? html`<div class="row apart">
              <button
                style="overflow-wrap: anywhere"
                aria-pressed=${kind === 'file'}
                @click=${toggle('file')}
              >
                ${kind === 'file' ? ICONS.stop : ICONS.play}${this.file.name}
              </button>
              ${checkbox({ label: 'Repeat' }, this.loop, (loop) => this.change('file', { loop }))}
            </div>`
          : nothing
      }
    </div>`;
  }

  private exampleOptions(): TemplateResult {
    return html`<div class="field">
      ${menuField({ label: 'Example' }, Object.entries(TALKERS), this.talker, (talker) => this.change('example', { talker }))}
      <details class="help">
        <summary>What is said</summary>
        ${SENTENCES.filter(({ talker }) => talker === this.talker).map(({ text }) => html`<p>${text}</p>`)}
      </details>
    </div>`;
  }

  private microphoneOptions(): TemplateResult {
    return html`<microphone-picker
      .isOpen=${this.playing}
      @device=${() => this.change('microphone', {})}
    ></microphone-picker>`;
  }

  /** Changes one of a source's options, and restarts it if it is the one playing. */
  private change(kind: SourceChoice['kind'], options: { talker?: string; loop?: boolean }): void {
    Object.assign(this, options);
    if (this.active?.kind === kind) void this.start(kind);
  }

  private async start(kind: SourceChoice['kind']): Promise<void> {
    if (kind === 'microphone' && !(await askForHeadphones(this))) return;
    const { talker, file, loop } = this;
    const options = { example: { talker }, microphone: {}, file: { file, loop } };
    emit(this, 'start', { kind, ...options[kind] });
  }
}
