import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { PickedFile } from '../../src/browser/pick-files.ts';
import {
  readRecordings,
  type Material,
  type MaterialChoice,
} from '../../src/browser/tune/material.ts';
import { isCancellation } from '../../src/browser/worker-pool.ts';
import { messageOf } from '../../src/dsp/errors.ts';
import { NOISES, SENTENCES, type NoiseName } from '../../src/formats/bundled/catalogue.ts';
import { counted } from '../../src/reports/number-text.ts';
import { emit, isChecked } from '../shared/events.ts';
import '../shared/file-drop.ts';
import '../shared/message-box.ts';
import '../shared/progress-bar.ts';
import { baseStyles } from '../shared/styles.ts';
import { listed } from './listed.ts';
import { tuneStyles } from './tune-styles.ts';

/** The choice of speech and noise. It fires `material-change` with a new `MaterialChoice`. */
@customElement('material-picker')
export class MaterialPicker extends LitElement {
  static override styles = [
    baseStyles,
    tuneStyles,
    css`
      .notes.filled {
        padding-bottom: 0.85rem;
      }
    `,
  ];

  @property({ attribute: false }) choice!: MaterialChoice;
  @state() private reading: { control: AbortController; fraction: number } | undefined;
  @state() private problem: string | undefined;

  override render(): TemplateResult {
    const { choice, reading } = this;
    const { length } = choice.speech;
    const speech =
      length > 0
        ? `${counted(length, 'file')} of your own`
        : `${SENTENCES.length} bundled sentences`;
    const noises = [...choice.bundledNoises, ...choice.noises.map(({ name }) => name)];
    return html`<details>
        <summary>Speech <span class="help">${speech}</span></summary>
        <div class="stack">
          <p class="help">One sentence a file, recorded in quiet. Files stay on this computer.</p>
          ${this.ownFiles('speech', 'Choose speech', 'Use the bundled speech')}
        </div>
      </details>
      <details>
        <summary>Noise <span class="help">${listed(noises, ', ') || 'none'}</span></summary>
        <div class="stack">
          <fieldset class="checks" aria-label="Bundled noises">
            ${NOISES.map(
              ({ name, label }) =>
                html`<label class="check"
                  ><input
                    type="checkbox"
                    .checked=${choice.bundledNoises.includes(name)}
                    @change=${(event: Event) => this.tick(name, isChecked(event))}
                  />${label}</label
                >`,
            )}
          </fieldset>
          ${this.ownFiles('noises', 'Choose noises', 'Remove your noises')}
        </div>
      </details>
      <div class="stack notes ${reading || this.problem ? 'filled' : ''}">
        ${
          reading &&
          html`<progress-bar
            label="Reading files"
            .fraction=${reading.fraction}
            @cancel=${() => reading.control.abort()}
          ></progress-bar>`
        } <message-box kind="warning" .text=${this.problem}></message-box>
      </div>`;
  }

  private ownFiles(kind: keyof Material, label: string, undoLabel: string): TemplateResult {
    return html`<file-drop
        multiple
        label=${label}
        hint="or drop them here"
        @files=${({ detail }: CustomEvent<PickedFile[]>) => this.read(kind, detail)}
      ></file-drop>
      ${
        this.choice[kind].length > 0
          ? html`<button @click=${() => this.change({ [kind]: [] })}>${undoLabel}</button>`
          : nothing
      }`;
  }

  private change(changes: Partial<MaterialChoice>): void {
    emit(this, 'material-change', { ...this.choice, ...changes });
  }

  private tick(name: NoiseName, isOn: boolean): void {
    const others = this.choice.bundledNoises.filter((other) => other !== name);
    this.change({ bundledNoises: isOn ? [...others, name] : others });
  }

  private async read(kind: keyof Material, files: readonly PickedFile[]): Promise<void> {
    this.reading?.control.abort();
    const control = new AbortController();
    const show = (fraction: number): void => {
      if (!control.signal.aborted) this.reading = { control, fraction };
    };
    show(0);
    this.problem = undefined;
    try {
      const { recordings, problems, notices } = await readRecordings(
        files,
        kind,
        control.signal,
        show,
      );
      const leftOut = problems.length > 0 ? `\nLeft out:\n${listed(problems, '\n')}` : '';
      this.problem = (listed(notices, '\n') + leftOut).trim() || undefined;
      if (recordings.length === 0) return;
      // Someone who brings a noise means to hear it, not to average it with the bundled babble.
      this.change(
        kind === 'speech' ? { speech: recordings } : { noises: recordings, bundledNoises: [] },
      );
    } catch (error) {
      if (!isCancellation(error)) this.problem = messageOf(error);
    } finally {
      if (this.reading?.control === control) this.reading = undefined;
    }
  }
}
