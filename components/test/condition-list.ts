import { css, html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { appSettings } from '../../src/browser/app-settings.ts';
import type { ChosenSettings } from '../../src/implant/settings/resolve.ts';
import {
  withConditionAdded,
  withConditionChanged,
  withConditionRemoved,
  type Conditions,
} from '../../src/study/conditions.ts';
import { MOST_CONDITIONS } from '../../src/study/protocol.ts';
import { Component } from '../shared/component.ts';
import { emit, valueOf } from '../shared/events.ts';
import '../shared/settings-form.ts';
import { baseStyles } from '../shared/styles.ts';

/** Fires `edit` with the changed `Conditions`. */
@customElement('condition-list')
export class ConditionList extends Component {
  static override styles = [
    baseStyles,
    css`
      .condition {
        padding-bottom: 0.85rem;
        border-bottom: 1px solid var(--line);
      }
      .name {
        flex: 1 1 14rem;
        max-width: 26rem;
      }
      .check {
        margin-inline: 0.4rem;
      }
    `,
  ];

  @property({ attribute: false }) value!: Conditions;
  @state() private opened: number | undefined;

  override render(): TemplateResult {
    const add = (words: string, settings: () => ChosenSettings): TemplateResult =>
      html`<button
        ?disabled=${this.value.conditions.length >= MOST_CONDITIONS}
        @click=${() => emit(this, 'edit', withConditionAdded(this.value, settings()))}
      >
        ${words}
      </button>`;
    return html`<div class="stack">
      ${this.value.conditions.map((_, index) => this.condition(index))}
      <div class="row">
        ${add('Add Listen’s settings', () => appSettings.value)}
        ${add('Add ACE', () => ({ strategy: 'ace' }))}
        ${add('Add unprocessed', () => ({ hearing: 'unprocessed' }))}
      </div>
    </div>`;
  }

  private condition(index: number): TemplateResult {
    const { value } = this;
    const { name, settings } = value.conditions[index];
    const isOpen = this.opened === index;
    const which = `condition ${index + 1}`;
    return html`<div class="condition stack">
      <div class="row">
        <input
          class="name"
          aria-label="Name of ${which}"
          .value=${name}
          @change=${(event: Event) => emit(this, 'edit', withConditionChanged(value, index, { name: valueOf(event) }))}
        />
        <label class="check"
          ><input
            type="radio"
            name="baseline"
            aria-label="Baseline: ${which}"
            .checked=${name === value.baseline}
            @change=${() => emit(this, 'edit', { ...value, baseline: name })}
          />Baseline</label
        >
        <button
          aria-label="Settings of ${which}"
          aria-expanded=${isOpen}
          @click=${() => (this.opened = isOpen ? undefined : index)}
        >
          Settings
        </button>
        <button
          class="quiet"
          aria-label="Remove ${which}"
          ?disabled=${value.conditions.length === 1}
          @click=${() => this.removeAt(index)}
        >
          Remove
        </button>
      </div>
      ${
        isOpen
          ? html`<settings-form
              .settings=${settings}
              @settings-change=${({ detail }: CustomEvent<ChosenSettings>) => emit(this, 'edit', withConditionChanged(value, index, { settings: detail }))}
            ></settings-form>`
          : ''
      }
    </div>`;
  }

  private removeAt(index: number): void {
    this.opened = undefined;
    emit(this, 'edit', withConditionRemoved(this.value, index));
  }
}
