import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { InputError } from '../../src/base/errors.ts';
import { counted } from '../../src/base/phrases.ts';
import { appSettings } from '../../src/browser/shell/app-settings.ts';
import {
  conditionsFrom,
  entriesFromList,
  entriesOf,
  uncrossed,
  type FactorEntries,
  type FactorEntry,
} from '../../src/browser/study/factor-entries.ts';
import type { PickedFile } from '../../src/browser/transfer/pick-files.ts';
import { differencesOf, strategyLabelOf } from '../../src/chain/condition.ts';
import { specOf } from '../../src/chain/settings/own.ts';
import { resolveEars, type ChosenSettings } from '../../src/chain/settings/resolve.ts';
import { wordsOf } from '../../src/chain/settings/words.ts';
import { sceneInBrief } from '../../src/reports/scene-words.ts';
import {
  aceFor,
  heardSettingsOf,
  withConditionAdded,
  withConditionChanged,
  withConditionRemoved,
  type Conditions,
  type StudyCondition,
} from '../../src/study/conditions.ts';
import { MOST_CONDITIONS } from '../../src/study/design.ts';
import { Component } from '../shared/component.ts';
import { emit } from '../shared/events.ts';
import { menuField } from '../shared/fields.ts';
import '../shared/message-box.ts';
import type { SettingsForm } from '../shared/settings-form.ts';
import { textTable } from '../shared/text-table.ts';
import { factorFields, factorMenu } from './factor-fields.ts';
import {
  audioInBrief,
  nameInput,
  noiseInBrief,
  treatmentRow,
  type Panels,
} from './treatment-row.ts';

/** With more, each has a row of the table of differences, and the table folds away. */
const MOST_COLUMNS = 6;

/**
 * Fires `edit` with the changed `Conditions`, then `files` with any audio that was picked for them, and
 * `typing` with those that an unfinished entry would make.
 */
@customElement('condition-list')
export class ConditionList extends Component implements Panels {
  static override styles = css`
    .condition {
      padding-bottom: 0.85rem;
      border-bottom: 1px solid var(--line);
    }
    .name {
      flex: 1 1 14rem;
      max-width: 26rem;
    }
    .factor {
      padding-inline-start: 0.85rem;
      border-inline-start: 3px solid var(--line);
    }
    select {
      max-width: 100%;
    }
  `;

  @property({ attribute: false }) value!: Conditions;
  @state() opened: string | undefined;
  /** Undefined for a plain list. */
  @state() private entries: FactorEntries | undefined;
  /** Why the entries make no conditions. The last that they made stand until they do. */
  @state() private problem: string | undefined;
  /** The conditions that `entries` were read from, or gave. */
  private followed: readonly StudyCondition[] = [];
  /** Those that no factor made. */
  private listed: readonly StudyCondition[] = [];

  override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    const { conditions } = this.value;
    if (conditions === this.followed) return;
    this.followed = conditions;
    this.entries = entriesOf(conditions);
    this.problem = undefined;
    this.listed = conditions.filter(({ levels }) => !this.entries || !levels);
  }

  override render(): TemplateResult {
    const { value, entries, listed } = this;
    const add = (words: string, settings: () => ChosenSettings): TemplateResult =>
      html`<button
        ?disabled=${value.conditions.length >= MOST_CONDITIONS || this.problem !== undefined}
        @click=${() => emit(this, 'edit', withConditionAdded(value, settings()))}
      >
        ${words}
      </button>`;
    const names = value.conditions.map(({ name }) => [name, name] as const);
    return html`<div class="stack" @focusout=${() => this.requestUpdate()}>
      ${entries ? factorFields(entries, this, (changed, files) => this.cross(changed, files)) : nothing}
      <message-box tabindex="-1" .text=${this.problem}></message-box>
      ${entries && listed.length > 0 ? html`<h3>Outside the factors</h3>` : nothing}
      ${listed.map((each) => this.condition(value.conditions.indexOf(each)))}
      <div class="row">
        ${add('Add Listen’s settings', () => appSettings.value)}
        ${add('Add ACE', () => aceFor(value))}
        ${add('Add unprocessed', () => ({ hearing: 'unprocessed' }))}
        ${factorMenu(entries?.factors ?? [], (factor) => this.addFactor(factor))}
      </div>
      ${entries ? html`<div class="columns">${menuField({ label: 'Baseline' }, names, value.baseline, (baseline) => emit(this, 'edit', { ...value, baseline }))}</div>` : nothing}
      ${entries ? this.sharedStrategy() : nothing}${this.differences()}
    </div>`;
  }

  /** Whether the conditions are all that the list shows. If something was refused, this takes the user to it. */
  reportValidity(): boolean {
    if (this.problem) this.renderRoot.querySelector<HTMLElement>('message-box')!.focus();
    return !this.problem && this.areSettingsValid();
  }

  /** A form with a refused value stays open, since Save would not see the refusal once it had closed. */
  toggle(panel: string): void {
    if (this.areSettingsValid()) this.opened = panel === this.opened ? undefined : panel;
  }

  private areSettingsValid(): boolean {
    return this.renderRoot.querySelector<SettingsForm>('settings-form')?.reportValidity() ?? true;
  }

  private addFactor(factor: FactorEntry): void {
    this.requestUpdate();
    if (!this.areSettingsValid()) return;
    const { common, factors } = this.entries ?? entriesFromList(this.listed);
    if (!this.entries) this.listed = [];
    this.cross({ common, factors: [...factors, factor] });
  }

  private cross(entries: FactorEntries, files?: readonly PickedFile[]): void {
    if (entries.factors.length === 0) {
      emit(this, 'edit', uncrossed(entries.common, this.listed, this.value.baseline));
      return;
    }
    this.entries = entries;
    try {
      const next = conditionsFrom(entries, this.listed, this.value);
      [this.followed, this.problem] = [next.conditions, undefined];
      emit(this, 'edit', next);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.problem = wordsOf(error);
    }
    if (files) emit(this, 'files', files);
  }

  /** The names of crossed conditions do not show it, and it may be only the default. */
  private sharedStrategy(): TemplateResult | typeof nothing {
    const ears = this.value.conditions.flatMap(({ settings }) => resolveEars(settings));
    const labels = new Set(
      ears.filter(({ hearing }) => hearing === 'implant').map(strategyLabelOf),
    );
    return labels.size === 1
      ? html`<p>The strategy is <strong>${[...labels]}</strong>. Change it under In common.</p>`
      : nothing;
  }

  private differences(): TemplateResult | typeof nothing {
    const { conditions } = this.value;
    const others = [
      ['Scene', ...conditions.map(({ scene }) => sceneInBrief(scene))],
      ['Noise', ...conditions.map((each) => noiseInBrief(each) || '–')],
      ['Audio', ...conditions.map((each) => audioInBrief(each) || '–')],
    ];
    const rows = [
      ...differencesOf(conditions.map(heardSettingsOf)).map(({ name, values }) => [
        specOf(name).label,
        ...values.map((value) => value ?? '–'),
      ]),
      ...others.filter((row) => new Set(row.slice(1)).size > 1),
    ];
    if (rows.length === 0) return nothing;
    const caption = 'How the conditions differ';
    const names = conditions.map(({ name }) => name.trim() || 'No name');
    if (names.length <= MOST_COLUMNS)
      return textTable({ caption, headings: ['Setting', ...names], rows });
    return html`<details>
      <summary>All ${counted(names.length, 'condition')}</summary>
      ${textTable({
        caption,
        headings: ['Condition', ...rows.map(([label]) => label)],
        rows: names.map((name, at) => [name, ...rows.map((row) => row[at + 1])]),
      })}
    </details>`;
  }

  private condition(index: number): TemplateResult {
    const { value } = this;
    const treatment = value.conditions[index];
    const { name } = treatment;
    const which = `condition ${index + 1}`;
    const change = (changes: Partial<StudyCondition>, files?: readonly PickedFile[]): void => {
      emit(this, 'edit', withConditionChanged(value, index, changes));
      if (files) emit(this, 'files', files);
    };
    const head = html`${nameInput(which, name, (typed) => change({ name: typed }))}
      <label class="check"
        ><input
          type="radio"
          name="baseline"
          aria-label="Baseline: ${which}"
          .checked=${name === value.baseline}
          @change=${() => emit(this, 'edit', { ...value, baseline: name })}
        />Baseline</label
      >`;
    return treatmentRow(
      {
        which,
        treatment,
        head,
        change,
        onTyping: (settings) =>
          emit(this, 'typing', withConditionChanged(value, index, { settings })),
        remove: value.conditions.length > 1 ? () => this.removeAt(index, which) : undefined,
      },
      this,
    );
  }

  private removeAt(index: number, which: string): void {
    if (!this.opened?.endsWith(` of ${which}`) && !this.areSettingsValid()) return;
    this.opened = undefined;
    emit(this, 'edit', withConditionRemoved(this.value, index));
  }
}
