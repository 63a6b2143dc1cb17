import { css, html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import {
  listStoredDictionaries,
  storeChanges,
  type DictionaryEntry,
} from '../../src/browser/dictionaries/store.ts';
import { messageOf } from '../../src/dsp/errors.ts';
import { NOISE_DICTIONARY_NAMES } from '../../src/formats/bundled/catalogue.ts';
import { editSetting } from '../../src/implant/settings/edit.ts';
import { unmetNeedOf } from '../../src/implant/settings/effect.ts';
import {
  hasTwoEars,
  resolveEars,
  SIDES,
  type ChosenSettings,
  type Side,
} from '../../src/implant/settings/resolve.ts';
import {
  SETTING_GROUPS,
  SETTING_NAMES,
  SETTINGS,
  type SettingName,
  type Settings,
} from '../../src/implant/settings/table.ts';
import { emit, isChecked } from './events.ts';
import './message-box.ts';
import './setting-control.ts';
import { baseStyles } from './styles.ts';

type Group = (typeof SETTING_GROUPS)[number];

const FOLDED_GROUPS = SETTING_GROUPS.filter((group) => group !== 'Strategy' && group !== 'Ear');

function folded(
  title: string,
  controls: readonly TemplateResult[],
): TemplateResult | typeof nothing {
  return controls.length === 0
    ? nothing
    : html`<details>
        <summary>${title}</summary>
        <div class="columns">${controls}</div>
      </details>`;
}

/**
 * Every setting, from the table: the Strategy group in view and the rest folded away. It fires
 * `settings-change` with new, valid `ChosenSettings`, which the owner passes back in.
 */
@customElement('settings-form')
export class SettingsForm extends LitElement {
  static override styles = [
    baseStyles,
    css`
      details {
        border-top: 1px solid var(--line);
      }
      details > .columns,
      .top {
        padding-bottom: 0.85rem;
      }
    `,
  ];

  @property({ attribute: false }) settings: ChosenSettings = {};
  /** Settings that the owner controls itself, for both ears. */
  @property({ attribute: false }) omit: readonly SettingName[] = [];
  /** Leaves out the choice of two ears. */
  @property({ type: Boolean, attribute: 'one-ear' }) oneEar = false;
  @state() private side: Side | undefined;
  @state() private refused:
    | { readonly name: SettingName; readonly side: Side | undefined; readonly message: string }
    | undefined;
  @state() private notice: string | undefined;
  @state() private stored: readonly DictionaryEntry[] = [];
  private unsubscribe: (() => void) | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    // Where the browser allows no storage, there are only the bundled dictionaries to offer.
    const list = async (): Promise<unknown> =>
      (this.stored = await listStoredDictionaries().catch(() => []));
    this.unsubscribe = storeChanges.subscribe(() => void list());
    void list();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.unsubscribe?.();
  }

  override willUpdate(changes: PropertyValues<this>): void {
    if (!changes.has('settings')) return;
    this.refused = undefined;
    if (!hasTwoEars(this.settings)) this.side = undefined;
  }

  override render(): TemplateResult {
    const ears = resolveEars(this.settings);
    const ear = this.side
      ? ears[SIDES.indexOf(this.side)]
      : (ears.find((each) => each.hearing === 'implant') ?? ears[0]);
    const controlsOf = (group: Group): TemplateResult[] =>
      ear.hearing === 'implant' ? this.controls(group, ear, this.side) : [];
    const top = controlsOf('Strategy');
    return html`
      <div class="top stack">
        ${ears.length === 2 ? this.sidePicker() : nothing}
        ${top.length > 0 ? html`<div class="columns">${top}</div>` : nothing}
        ${ear.hearing === 'implant' ? nothing : html`<p class="help">This ear has no implant. Its hearing is set under Ears.</p>`}
        <message-box kind="info" .text=${this.notice}></message-box>
      </div>
      ${FOLDED_GROUPS.map((group) => folded(group, controlsOf(group)))}
      ${folded('Ears', [...(this.oneEar ? [] : [this.earsSwitch()]), ...this.hearingControls(ears)])}
    `;
  }

  private controls(group: Group, ear: Settings, side: Side | undefined): TemplateResult[] {
    const names = SETTING_NAMES.filter(
      (name) =>
        SETTINGS[name].group === group &&
        (side || !this.omit.includes(name)) &&
        !unmetNeedOf(name, [ear]),
    );
    return names.map(
      (name) =>
        html`<setting-control
          .name=${name}
          .value=${ear[name]}
          .names=${this.dictionaryNames(name)}
          .error=${this.refused?.name === name && this.refused.side === side ? this.refused.message : undefined}
          @edit=${({ detail }: CustomEvent<unknown>) => this.edit(name, detail, side)}
        ></setting-control>`,
    );
  }

  private dictionaryNames(setting: SettingName): string[] {
    const own = this.stored.filter(({ kind }) => setting === `${kind}Dictionary`);
    return [
      ...own.map(({ name }) => name),
      ...(setting === 'noiseDictionary' ? NOISE_DICTIONARY_NAMES : []),
    ];
  }

  /** Both ears' hearing is always in view, whichever ear the rest of the form shows. */
  private hearingControls(ears: readonly Settings[]): TemplateResult[] {
    if (ears.length === 1) return this.controls('Ear', ears[0], undefined);
    return SIDES.map(
      (side, index) =>
        html`<fieldset class="stack">
          <legend class="help">The ${side} ear</legend>
          ${this.controls('Ear', ears[index], side)}
        </fieldset>`,
    );
  }

  private sidePicker(): TemplateResult {
    const button = (side: Side | undefined, words: string): TemplateResult =>
      html`<button aria-pressed=${this.side === side} @click=${() => (this.side = side)}>
        ${words}
      </button>`;
    return html`<div class="row" role="group" aria-label="Which ear the settings change">
      ${button(undefined, 'Both ears')}${button('left', 'Left')}${button('right', 'Right')}
    </div>`;
  }

  private earsSwitch(): TemplateResult {
    return html`<div class="field">
      <label class="check"
        ><input
          type="checkbox"
          .checked=${hasTwoEars(this.settings)}
          @change=${this.switchEars}
        />Two ears</label
      >
      <p class="help">
        Gives each ear its own hearing and settings, and keeps stereo input stereo.
      </p>
    </div>`;
  }

  private switchEars(event: Event): void {
    const { left, right: _right, ...shared } = this.settings;
    emit<ChosenSettings>(
      this,
      'settings-change',
      isChecked(event) ? { ...shared, left: {}, right: {} } : { ...shared, ...left },
    );
  }

  private edit(name: SettingName, raw: unknown, side: Side | undefined): void {
    try {
      const { settings, notice } = editSetting(this.settings, name, raw, side);
      this.notice = notice;
      this.refused = undefined;
      emit(this, 'settings-change', settings);
    } catch (error) {
      this.refused = { name, side, message: messageOf(error) };
    }
  }
}
