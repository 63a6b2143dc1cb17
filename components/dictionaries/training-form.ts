import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import {
  MOST_MINUTES,
  RECORDING_SECONDS,
  Training,
  type TrainingRequest,
} from '../../src/browser/dictionaries/training.ts';
import type { PickedFile } from '../../src/browser/transfer/pick-files.ts';
import { gainToDb } from '../../src/dsp/levels.ts';
import {
  DICTIONARY_KINDS,
  MOST_ATOMS,
  MOST_NAME_LENGTH,
  type DictionaryKind,
} from '../../src/nmf/dictionary.ts';
import type { Beta } from '../../src/nmf/factorisation.ts';
import { DEFAULT_ATOMS } from '../../src/nmf/train.ts';
import { Component } from '../shared/component.ts';
import { checkField, inputField, menuField } from '../shared/fields.ts';
import '../shared/file-drop.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/level-meter.ts';
import '../shared/message-box.ts';
import { progressOf } from '../shared/progress-bar.ts';

const SUBJECTS: Readonly<Record<DictionaryKind, string>> = { noise: 'room', speech: 'talker' };
const ATOMS = {
  label: 'Atoms',
  help: `The default is ${DEFAULT_ATOMS.noise} for noise and ${DEFAULT_ATOMS.speech} for speech. Papadopoulos et al. use 257.`,
};
const DIVERGENCE = {
  label: 'Divergence',
  help: 'Training minimises this measure of error. Papadopoulos et al. use the Euclidean distance.',
};
const DIVERGENCES = [
  [1, 'Kullback–Leibler (β = 1)'],
  [2, 'Euclidean (β = 2)'],
] as const;
const PRUNE = { label: 'Prune', help: 'This removes the atoms that are sums of other atoms.' };

@customElement('training-form')
export class TrainingForm extends Component {
  static override styles = css`
    .sources {
      gap: 0.45rem;
    }
  `;

  @state() private fileKind: DictionaryKind = 'noise';
  @state() private beta: Beta = 1;
  @state() private prune = false;
  @query('form') private form!: HTMLFormElement;
  private readonly training = new Training();

  override render(): TemplateResult {
    const { job, outcome, warnings } = this.training;
    return html`<form
      class="stack"
      aria-labelledby="title"
      @submit=${(event: Event) => event.preventDefault()}
    >
      <h2 id="title" tabindex="-1">Train a dictionary</h2>
      ${inputField({ label: 'Name' }, { name: 'name', maxLength: MOST_NAME_LENGTH, placeholder: 'Optional' })}
      ${job.isBusy ? this.progress() : this.sources()}
      <message-box .text=${job.problem}></message-box>
      <message-box kind="info" .text=${outcome}></message-box>
      <message-box kind="warning" .text=${warnings}></message-box>
      ${this.options()}
    </form>`;
  }

  private sources(): TemplateResult {
    return html`<div class="field sources">
        <span>From the microphone</span>
        ${(['noise', 'speech'] as const).map(
          (kind) =>
            html`<button type="button" @click=${() => this.record(kind)}>
              ${ICONS.microphone}Record this ${SUBJECTS[kind]}
            </button>`,
        )}
        <p class="help">
          Record ${RECORDING_SECONDS.noise} s of a room, or ${RECORDING_SECONDS.speech} s of a
          talker in quiet. Only the dictionary is kept, and not the recording.
        </p>
      </div>
      <fieldset class="field sources">
        <legend>From files of</legend>
        <div class="row">
          ${DICTIONARY_KINDS.toReversed().map(
            (kind) =>
              html`<label class="check"
                ><input
                  type="radio"
                  name="kind"
                  .checked=${kind === this.fileKind}
                  @change=${() => (this.fileKind = kind)}
                />${kind === 'noise' ? 'A noise' : 'Clean speech'}</label
              >`,
          )}
        </div>
        <file-drop
          multiple
          label="Choose files"
          hint="or drop them here: up to ${MOST_MINUTES} minutes"
          @files=${this.read}
        ></file-drop>
      </fieldset>`;
  }

  private progress(): TemplateResult {
    const { job, recorder } = this.training;
    return html`${progressOf(job)}
    ${
      recorder
        ? html`<div class="row help">
              Peak<level-meter .levelDbFs=${gainToDb(recorder.recentPeak)}></level-meter>
            </div>
            <button type="button" class="primary" @click=${() => recorder.stop()}>
              ${ICONS.stop}Stop and train
            </button>`
        : nothing
    }`;
  }

  private options(): TemplateResult {
    return html`<details>
      <summary>Training options</summary>
      <div class="stack">
        ${inputField(ATOMS, { name: 'atoms', type: 'number', min: 1, max: MOST_ATOMS })}
        ${menuField(DIVERGENCE, DIVERGENCES, this.beta, (beta) => (this.beta = beta))}
        ${checkField(PRUNE, this.prune, (prune) => (this.prune = prune))}
      </div>
    </details>`;
  }

  /** Nothing, if an option is wrong: that must show before anybody records in vain. */
  private request(kind: DictionaryKind, usualName: string): TrainingRequest | undefined {
    const { form, beta, prune } = this;
    if (!form.checkValidity()) form.querySelector('details')!.open = true;
    if (!form.reportValidity()) return undefined;
    // The button that has the focus is about to give way to the progress bar.
    form.querySelector('h2')!.focus();
    const { name, atoms } = Object.fromEntries(new FormData(form)) as Record<string, string>;
    return {
      name: name.trim() || usualName.slice(0, MOST_NAME_LENGTH),
      kind,
      atoms: atoms ? Number(atoms) : undefined,
      beta,
      prune,
    };
  }

  private record(kind: DictionaryKind): void {
    const request = this.request(kind, `my ${SUBJECTS[kind]}`);
    if (request) void this.training.start(request);
  }

  private read({ detail: files }: CustomEvent<readonly PickedFile[]>): void {
    const request = this.request(this.fileKind, files[0].path.replace(/\/.*|(?<=.)\.[^./]*$/, ''));
    if (request) void this.training.start(request, files);
  }
}
