import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { appSettings } from '../../src/browser/shell/app-settings.ts';
import { differencesOf } from '../../src/chain/condition.ts';
import { specOf } from '../../src/chain/settings/own.ts';
import type { ChosenSettings } from '../../src/chain/settings/resolve.ts';
import { sceneInBrief } from '../../src/reports/scene-words.ts';
import type { Layout } from '../../src/scene/layout.ts';
import {
  aceFor,
  heardSettingsOf,
  withConditionAdded,
  withConditionChanged,
  withConditionRemoved,
  type Conditions,
} from '../../src/study/conditions.ts';
import { MOST_CONDITIONS } from '../../src/study/design.ts';
import '../scene/optional-scene.ts';
import { Component } from '../shared/component.ts';
import { emit, valueOf } from '../shared/events.ts';
import '../shared/settings-form.ts';
import type { SettingsForm } from '../shared/settings-form.ts';
import { textTable } from '../shared/text-table.ts';
import { unlessFocused } from './unless-focused.ts';

/** Fires `edit` with the changed `Conditions`, and `typing` with those that an unfinished entry would make. */
@customElement('condition-list')
export class ConditionList extends Component {
  static override styles = css`
    .condition {
      padding-bottom: 0.85rem;
      border-bottom: 1px solid var(--line);
    }
    .name {
      flex: 1 1 14rem;
      max-width: 26rem;
    }
  `;

  @property({ attribute: false }) value!: Conditions;
  @state() private opened: number | undefined;
  @state() private openedScene: number | undefined;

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
        ${add('Add ACE', () => aceFor(this.value))}
        ${add('Add unprocessed', () => ({ hearing: 'unprocessed' }))}
      </div>
      ${this.differences()}
    </div>`;
  }

  /** Whether the conditions are all that the list shows. If a setting was refused, this takes the user to it. */
  reportValidity(): boolean {
    return this.renderRoot.querySelector<SettingsForm>('settings-form')?.reportValidity() ?? true;
  }

  private differences(): TemplateResult | typeof nothing {
    const { conditions } = this.value;
    const rows = differencesOf(conditions.map(heardSettingsOf)).map(({ name, values }) => [
      specOf(name).label,
      ...values.map((value) => value ?? '–'),
    ]);
    const scenes = conditions.map(({ scene }) => sceneInBrief(scene));
    if (new Set(scenes).size > 1) rows.push(['Scene', ...scenes]);
    const headings = ['Setting', ...conditions.map(({ name }) => name.trim() || 'No name')];
    return rows.length > 0
      ? textTable({ caption: 'How the conditions differ', headings, rows })
      : nothing;
  }

  private condition(index: number): TemplateResult {
    const { value } = this;
    const { name, settings, scene } = value.conditions[index];
    const isOpen = this.opened === index;
    const which = `condition ${index + 1}`;
    const pass =
      (type: string) =>
      ({ detail }: CustomEvent<ChosenSettings>) =>
        emit(this, type, withConditionChanged(value, index, { settings: detail }));
    return html`<div class="condition stack">
      <div class="row">
        <input
          class="name"
          aria-label="Name of ${which}"
          .value=${unlessFocused(name)}
          @blur=${() => this.requestUpdate()}
          @input=${(event: Event) => emit(this, 'edit', withConditionChanged(value, index, { name: valueOf(event) }))}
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
        <span class="small">
          <button
            aria-label="Settings of ${which}"
            aria-expanded=${isOpen}
            @click=${() => this.toggle(index)}
          >
            Settings
          </button>
          <button
            aria-label="Scene of ${which}"
            aria-expanded=${this.openedScene === index}
            @click=${() => (this.openedScene = this.openedScene === index ? undefined : index)}
          >
            Scene
          </button>
          <button
            class="quiet"
            aria-label="Remove ${which}"
            ?disabled=${value.conditions.length === 1}
            @click=${() => this.removeAt(index)}
          >
            Remove
          </button></span
        >
      </div>
      ${isOpen ? html`<settings-form .settings=${settings} @settings-change=${pass('edit')} @settings-typing=${pass('typing')}></settings-form>` : nothing}
      ${
        this.openedScene === index
          ? html`<optional-scene
              help="A room and places, heard with two ears. The SNR is that of the sources."
              chosenNoiseLabel="The study’s masker"
              .layout=${scene}
              @layout-change=${({ detail }: CustomEvent<Layout | null>) => emit(this, 'edit', withConditionChanged(value, index, { scene: detail ?? undefined }))}
            ></optional-scene>`
          : scene && html`<p class="help">${sceneInBrief(scene)}</p>`
      }
    </div>`;
  }

  /** A form with a refused value stays open, since Save would not see the refusal once it had closed. */
  private toggle(index: number): void {
    if (this.reportValidity()) this.opened = index === this.opened ? undefined : index;
  }

  private removeAt(index: number): void {
    if (index !== this.opened && !this.reportValidity()) return;
    this.opened = this.openedScene = undefined;
    emit(this, 'edit', withConditionRemoved(this.value, index));
  }
}
