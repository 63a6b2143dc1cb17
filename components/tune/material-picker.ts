import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { counted, firstFew } from '../../src/base/phrases.ts';
import { Job } from '../../src/browser/state/job.ts';
import type { PickedFile } from '../../src/browser/transfer/pick-files.ts';
import type { ReadRecordings } from '../../src/browser/transfer/picked-audio.ts';
import {
  namesOf,
  readMaterial,
  type Material,
  type MaterialChoice,
} from '../../src/browser/tune/material.ts';
import { MASKERS, SENTENCES, type NoiseName } from '../../src/formats/bundled/catalogue.ts';
import { Component } from '../shared/component.ts';
import { emit } from '../shared/events.ts';
import { checkbox } from '../shared/fields.ts';
import '../shared/file-drop.ts';
import '../shared/message-box.ts';
import { progressOf } from '../shared/progress-bar.ts';

function readerOf(kind: keyof Material): Job<readonly PickedFile[], ReadRecordings> {
  return new Job('Reading files', (files, context) => readMaterial(files, kind, context));
}

/** The choice of speech and noise. It fires `material-change` with a new `MaterialChoice`. */
@customElement('material-picker')
export class MaterialPicker extends Component {
  static override styles = css`
    .notes.filled {
      padding-bottom: 0.85rem;
    }
  `;

  @property({ attribute: false }) choice!: MaterialChoice;
  /** One each, so that choosing noises does not cancel the reading of the speech. */
  private readonly readers = { speech: readerOf('speech'), noises: readerOf('noises') };

  get isReading(): boolean {
    return Object.values(this.readers).some(({ isBusy }) => isBusy);
  }

  override render(): TemplateResult {
    const { choice } = this;
    const readers = Object.values(this.readers);
    const notes = readers.flatMap(({ problem, result }) => {
      const { notices = [], problems = [] } = result?.value ?? {};
      return [
        problem ?? [],
        firstFew(notices),
        problems.length > 0 ? ['Left out:', ...firstFew(problems)].join('\n') : [],
      ].flat();
    });
    const { length } = choice.speech;
    const speech =
      length > 0
        ? `${counted(length, 'file')} of your own`
        : `${SENTENCES.length} bundled sentences`;
    const noises = [...choice.bundledNoises, ...namesOf(choice.noises)];
    return html`<details class="fold">
        <summary>Speech <span class="help">${speech}</span></summary>
        <div class="stack">
          <p class="help">
            Use one sentence per file, recorded in quiet. Files stay on this computer.
          </p>
          ${this.ownFiles('speech', 'Choose speech', 'Use the bundled speech')}
        </div>
      </details>
      <details class="fold">
        <summary>Noise <span class="help">${firstFew(noises).join(', ') || 'none'}</span></summary>
        <div class="stack">
          <fieldset class="checks" aria-label="Bundled noises">
            ${MASKERS.map(({ name, label }) => checkbox({ label }, choice.bundledNoises.includes(name), (isOn) => this.tick(name, isOn)))}
          </fieldset>
          ${this.ownFiles('noises', 'Choose noises', 'Remove your noises')}
        </div>
      </details>
      <div class="stack notes ${this.isReading || notes.length > 0 ? 'filled' : ''}">
        ${readers.map(progressOf)}
        <message-box kind="warning" .text=${notes}></message-box>
      </div>`;
  }

  private ownFiles(kind: keyof Material, label: string, undoLabel: string): TemplateResult {
    return html`<file-drop
        multiple
        label=${label}
        hint="or drop them here"
        @files=${({ detail }: CustomEvent<PickedFile[]>) => this.read(kind, detail)}
      ></file-drop>
      <button ?hidden=${this.choice[kind].length === 0} @click=${() => this.forget(kind)}>
        ${undoLabel}
      </button>`;
  }

  private change(changes: Partial<MaterialChoice>): void {
    emit(this, 'material-change', { ...this.choice, ...changes });
  }

  private tick(name: NoiseName, isOn: boolean): void {
    const others = this.choice.bundledNoises.filter((other) => other !== name);
    this.change({ bundledNoises: isOn ? [...others, name] : others });
  }

  private forget(kind: keyof Material): void {
    this.readers[kind].clear();
    this.change({ [kind]: [] });
  }

  private async read(kind: keyof Material, files: readonly PickedFile[]): Promise<void> {
    const recordings = (await this.readers[kind].run(files))?.value.recordings;
    if (!recordings?.length) return;
    // Someone who brings a noise means to hear it, not to average it with the bundled babble.
    this.change(
      kind === 'speech' ? { speech: recordings } : { noises: recordings, bundledNoises: [] },
    );
  }
}
