import { css, html, noChange, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { hasEnding } from '../../src/base/own-files.ts';
import { ownFileStore } from '../../src/browser/own-files/store.ts';
import { SETTINGS } from '../../src/chain/settings/table.ts';
import { formatSetting } from '../../src/chain/settings/values.ts';
import { valueInWords } from '../../src/chain/settings/words.ts';
import type { SettingForm, SettingSpec } from '../../src/implant/setting-spec.ts';
import type {
  AnySettingName,
  SettingName,
  Settings,
  StrategyName,
} from '../../src/implant/settings.ts';
import { strategyNamed } from '../../src/strategies/table.ts';
import { Component } from './component.ts';
import { emit, isChecked, valueOf } from './events.ts';
import { fileLabelOf } from './own-file-row.ts';

/**
 * The labelled control of one setting. It fires `edit` with the unchecked value, and `typing` at each key before that.
 * One that takes a file also fires `choose-file` with the endings, and `remove-file` with an id.
 */
@customElement('setting-control')
export class SettingControl extends Component {
  static override styles = css`
    .row {
      flex-wrap: nowrap;
    }
    input[type='number'] {
      flex: 1;
      min-width: 0;
    }
    .check {
      white-space: nowrap;
    }
  `;

  @property() name: AnySettingName = 'strategy';
  @property({ attribute: false }) row: SettingSpec = SETTINGS.strategy;
  /** One for each ear that it sets. Where they differ, the control shows none and says so. */
  @property({ attribute: false }) values: readonly Settings[SettingName][] = [];
  /** The names to offer, for a setting that takes a name. */
  @property({ attribute: false }) names: readonly string[] = [];
  @property() error: string | undefined;

  /** Undefined where the ears differ. */
  get value(): Settings[SettingName] | undefined {
    return new Set(this.values.map(formatSetting)).size === 1 ? this.values[0] : undefined;
  }

  override focus(): void {
    this.renderRoot.querySelector<HTMLElement>('input, select')?.focus();
  }

  override render(): TemplateResult {
    const { value } = this;
    const { label, unit, form, help } = this.row;
    const words = html`${label}${unit ? html` <span class="unit">${unit}</span>` : nothing}`;
    return html`<div class="field">
      ${
        form.kind === 'switch'
          ? html`<label class="check"
              ><input
                type="checkbox"
                aria-describedby="help"
                .checked=${live(value === true)}
                .indeterminate=${live(value === undefined)}
                @change=${(event: Event) => this.edit(isChecked(event))}
              />${words}</label
            >`
          : html`<label for="control">${words}</label>${this.control(form)}`
      }
      <p id="help" class="help">
        ${value === undefined ? this.difference() : this.name === 'strategy' ? strategyNamed(value as StrategyName).summary : help}
      </p>
      ${this.error ? html`<p class="help error" role="alert">${this.error}</p>` : nothing}
    </div>`;
  }

  private difference(): string {
    const [left, right] = this.values.map((value) => valueInWords(this.name, value));
    return `Left: ${left}. Right: ${right}. A change here sets both.`;
  }

  private control(form: SettingForm): TemplateResult {
    const text = this.value === undefined ? '' : formatSetting(this.value);
    if (form.kind === 'choice')
      return form.fileEndings
        ? this.fileMenu(form.choices, form.fileEndings)
        : this.menu(form.choices);
    if (form.kind === 'name')
      return this.menu([
        ...new Set([
          formatSetting(this.row.default),
          ...this.names,
          ...this.values.map(formatSetting),
        ]),
      ]);
    if (form.kind !== 'number') return this.input('text', text);
    const isWord = text === form.word;
    const { word, typical } = form;
    return html`<div class="row">
      ${this.input('number', isWord ? '' : text, form, isWord)}
      ${
        word
          ? html`<label class="check"
              ><input
                type="checkbox"
                aria-label="${this.row.label}: ${word}"
                .checked=${live(isWord)}
                @change=${(event: Event) => this.edit(isChecked(event) ? word : typical)}
              />${word}</label
            >`
          : nothing
      }
    </div>`;
  }

  private input(
    type: 'text' | 'number',
    text: string,
    range?: { min: number; max: number; step: number },
    disabled = false,
  ): TemplateResult {
    // A refused entry stays in the field, to be corrected rather than typed again.
    return html`<input
      id="control"
      type=${type}
      aria-describedby="help"
      placeholder=${this.value === undefined ? 'Different' : nothing}
      aria-invalid=${this.error !== undefined}
      min=${range?.min ?? nothing}
      max=${range?.max ?? nothing}
      step=${range?.step ?? nothing}
      ?disabled=${disabled}
      .value=${this.error ? noChange : live(text)}
      @input=${(event: Event) => emit(this, 'typing', valueOf(event))}
      @change=${(event: Event) => this.edit(valueOf(event))}
    />`;
  }

  private fileMenu(
    choices: readonly (string | number)[],
    endings: readonly string[],
  ): TemplateResult {
    const ids = [...ownFileStore.newest.map(({ id }) => id), ...this.values.map(formatSetting)];
    const files = [...new Set(ids)].filter((id) => hasEnding(id, endings));
    const picked = files.find((id) => id === this.value && ownFileStore.versionsOf(id).length > 0);
    const what = `${this.row.label.toLowerCase()} file`;
    return html`${this.menu(choices, files)}
      <div class="row small">
        <button @click=${() => emit(this, 'choose-file', endings)}>Choose a ${what}</button>
        ${picked ? html`<button class="quiet" aria-label="Remove the ${what}" @click=${() => emit(this, 'remove-file', picked)}>Remove</button>` : nothing}
      </div>`;
  }

  private menu(
    choices: readonly (string | number)[],
    files: readonly string[] = [],
  ): TemplateResult {
    const option = (choice: string | number, text: string): TemplateResult =>
      html`<option value=${choice} .selected=${live(choice === this.value)}>${text}</option>`;
    return html`<select
      id="control"
      aria-describedby="help"
      @change=${(event: Event) => this.edit(valueOf(event))}
    >
      <option value="" hidden disabled .selected=${live(this.value === undefined)}>
        Different
      </option>
      ${choices.map((choice) => option(choice, valueInWords(this.name, choice)))}
      ${files.map((id) => option(id, fileLabelOf(id)))}
    </select>`;
  }

  private edit(raw: unknown): void {
    emit(this, 'edit', raw);
  }
}
