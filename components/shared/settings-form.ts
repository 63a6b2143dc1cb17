import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { partsOfId } from '../../src/base/own-files.ts';
import { dictionaryStore } from '../../src/browser/dictionaries/store.ts';
import { ownFileStore } from '../../src/browser/own-files/store.ts';
import { chosenFor, editSetting, type Edit } from '../../src/chain/settings/edit.ts';
import { unmetNeedOf } from '../../src/chain/settings/effect.ts';
import { ownNamesOf, rowOf, specOf, valueIn } from '../../src/chain/settings/own.ts';
import {
  hasTwoEars,
  resolveEars,
  SIDES,
  type ChosenSettings,
  type Side,
} from '../../src/chain/settings/resolve.ts';
import { SETTING_NAMES } from '../../src/chain/settings/table.ts';
import { wordsOf } from '../../src/chain/settings/words.ts';
import { NOISE_DICTIONARY_NAMES } from '../../src/formats/bundled/catalogue.ts';
import { SETTING_GROUPS } from '../../src/implant/setting-spec.ts';
import { isOwnName, type AnySettingName, type Settings } from '../../src/implant/settings.ts';
import { Component } from './component.ts';
import { ask } from './dialogs.ts';
import { emit } from './events.ts';
import { checkField, choiceButtons } from './fields.ts';
import type { SettingControl } from './setting-control.ts';
import './message-box.ts';
import './setting-control.ts';

type Group = (typeof SETTING_GROUPS)[number];

const FOLDED_GROUPS = SETTING_GROUPS.filter((group) => group !== 'Strategy' && group !== 'Ear');
const SIDE_CHOICES = [
  [undefined, 'Both ears'],
  ['left', 'Left'],
  ['right', 'Right'],
] as const;
const TWO_EARS = {
  label: 'Two ears',
  help: 'Each ear gets its own hearing and settings, and stereo input stays stereo. If you turn this off, the left ear’s settings are kept.',
};

function folded(
  title: string,
  controls: readonly TemplateResult[],
): TemplateResult | typeof nothing {
  return controls.length === 0
    ? nothing
    : html`<details class="fold">
        <summary>${title}</summary>
        <div class="columns">${controls}</div>
      </details>`;
}

/**
 * Every setting, from the table: the Strategy group in view and the rest folded away. It fires
 * `settings-change` with new, valid `ChosenSettings`, which the owner passes back in.
 * While an entry is being typed, `settings-typing` gives those that it would make, for a draft to store.
 * `file-picked` follows the change that a file from the chooser has made.
 */
@customElement('settings-form')
export class SettingsForm extends Component {
  static override styles = css`
    .top {
      padding-bottom: 0.85rem;
    }
  `;

  @property({ attribute: false }) settings: ChosenSettings = {};
  /** Settings that the owner controls itself, for both ears. */
  @property({ attribute: false }) omit: readonly AnySettingName[] = [];
  /** Leaves out the choice of two ears. */
  @property({ type: Boolean, attribute: 'one-ear' }) oneEar = false;
  @state() private side: Side | undefined;
  @state() private refused:
    | { readonly name: AnySettingName; readonly side: Side | undefined; readonly message: string }
    | undefined;
  /** Unlike a refused entry, a file that cannot be used leaves nothing to correct. */
  @state() private badFile: typeof this.refused;
  @state() private edited: Edit | undefined;

  override willUpdate(changes: PropertyValues<this>): void {
    if (!changes.has('settings')) return;
    this.refused = this.badFile = undefined;
    if (JSON.stringify(this.settings) !== JSON.stringify(this.edited?.settings))
      this.edited = undefined;
    if (!hasTwoEars(this.settings)) this.side = undefined;
  }

  /** Whether `settings` are all that the form shows. If an entry was refused, this takes the user to it. */
  reportValidity(): boolean {
    const controls = this.renderRoot.querySelectorAll<SettingControl>('setting-control');
    const refused = this.refused && [...controls].find(({ name }) => name === this.refused!.name);
    refused?.closest('details')?.setAttribute('open', '');
    refused?.focus();
    return !refused;
  }

  override render(): TemplateResult {
    const ears = resolveEars(this.settings);
    const implants = (this.side ? [ears[SIDES.indexOf(this.side)]] : ears).filter(
      ({ hearing }) => hearing === 'implant',
    );
    const controlsOf = (group: Group): TemplateResult[] =>
      this.controls(group, implants, this.side);
    const top = controlsOf('Strategy');
    return html`
      <div class="top stack">
        ${ears.length === 2 ? this.sidePicker() : nothing}
        ${top.length > 0 ? html`<div class="columns">${top}</div>` : nothing}
        ${implants.length > 0 ? nothing : html`<p class="help">This ear has no implant. Its hearing is set under Ears.</p>`}
        <message-box kind="info" .text=${this.edited?.notice}></message-box>
      </div>
      ${FOLDED_GROUPS.map((group) => folded(group, controlsOf(group)))}
      ${folded('Ears', [...(this.oneEar ? [] : [this.earsSwitch()]), ...this.hearingControls(ears)])}
    `;
  }

  /** The controls of the settings that act on any of these ears. */
  private controls(group: Group, ears: Settings[], side: Side | undefined): TemplateResult[] {
    const actedOn = (name: AnySettingName): Settings[] =>
      ears.filter((ear) =>
        isOwnName(name) ? ownNamesOf(ear).includes(name) : !unmetNeedOf(name, [ear]),
      );
    const names = [...SETTING_NAMES, ...new Set(ears.flatMap(ownNamesOf))].filter(
      (name) =>
        specOf(name).group === group &&
        (side || !this.omit.includes(name)) &&
        actedOn(name).length > 0,
    );
    return names.map(
      (name) =>
        html`<setting-control
          .name=${name}
          .row=${rowOf(name, actedOn(name)[0])}
          .values=${actedOn(name).map((ear) => valueIn(ear, name))}
          .names=${this.dictionaryNames(name)}
          .error=${[this.refused, this.badFile].find((each) => each?.name === name && each.side === side)?.message}
          @edit=${({ detail }: CustomEvent<unknown>) => this.edit(name, detail, side)}
          @choose-file=${({ detail }: CustomEvent<string[]>) => this.chooseFile(name, detail, side)}
          @remove-file=${({ detail }: CustomEvent<string>) => this.removeFile(name, detail, side)}
          @typing=${({ detail }: CustomEvent<string>) => emit(this, 'settings-typing', this.withEntry(name, detail, side))}
        ></setting-control>`,
    );
  }

  private dictionaryNames(setting: AnySettingName): string[] {
    const own = dictionaryStore.dictionaries.filter(({ kind }) => setting === `${kind}Dictionary`);
    return [
      ...own.map(({ name }) => name),
      ...(setting === 'noiseDictionary' ? NOISE_DICTIONARY_NAMES : []),
    ];
  }

  /** Both ears' hearing is always in view, whichever ear the rest of the form shows. */
  private hearingControls(ears: readonly Settings[]): TemplateResult[] {
    if (ears.length === 1) return this.controls('Ear', [ears[0]], undefined);
    return SIDES.map(
      (side, index) =>
        html`<fieldset class="stack">
          <legend class="help">The ${side} ear</legend>
          ${this.controls('Ear', [ears[index]], side)}
        </fieldset>`,
    );
  }

  private sidePicker(): TemplateResult {
    return choiceButtons('Which ear the settings change', SIDE_CHOICES, this.side, (side) =>
      Object.assign(this, { side, refused: undefined }),
    );
  }

  private earsSwitch(): TemplateResult {
    const { settings } = this;
    return checkField(TWO_EARS, hasTwoEars(settings), (isOn) =>
      emit<ChosenSettings>(
        this,
        'settings-change',
        isOn ? { ...settings, left: {}, right: {} } : chosenFor(settings, 'left'),
      ),
    );
  }

  /** An unfinished entry is not applied: the “1” of “12” channels would cost the choice of maxima. */
  private withEntry(name: AnySettingName, text: string, side: Side | undefined): ChosenSettings {
    try {
      return editSetting(this.settings, name, text, side).settings;
    } catch {
      return this.settings;
    }
  }

  private async chooseFile(
    name: AnySettingName,
    endings: readonly string[],
    side: Side | undefined,
  ): Promise<void> {
    this.badFile = undefined;
    try {
      const file = await ownFileStore.choose(endings);
      if (!file) return;
      this.edit(name, file.id, side);
      if (!this.refused) emit(this, 'file-picked');
    } catch (error) {
      this.badFile = { name, side, message: wordsOf(error) };
    }
  }

  private async removeFile(
    name: AnySettingName,
    id: string,
    side: Side | undefined,
  ): Promise<void> {
    const isSure = await ask(this, {
      title: `Remove ${partsOfId(id).name}?`,
      text: 'This browser forgets the file and its earlier versions. Your own file, and the copies in saved studies, stay.',
      no: 'Keep it',
      yes: 'Remove the file',
      look: 'danger',
    });
    if (!isSure) return;
    this.edit(name, rowOf(name, resolveEars(this.settings)[0]).default, side);
    await ownFileStore.remove(id);
  }

  private edit(name: AnySettingName, raw: unknown, side: Side | undefined): void {
    try {
      this.edited = editSetting(this.settings, name, raw, side);
      this.refused = undefined;
      emit(this, 'settings-change', this.edited.settings);
    } catch (error) {
      this.refused = { name, side, message: wordsOf(error) };
    }
  }
}
