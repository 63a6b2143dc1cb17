import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { messageOf } from '../../src/base/errors.ts';
import { batch } from '../../src/browser/files/batch.ts';
import { conditions, PRESET_CONDITIONS } from '../../src/browser/files/conditions.ts';
import { pickFiles } from '../../src/browser/transfer/pick-files.ts';
import { strategyLabelOf, type Condition } from '../../src/chain/condition.ts';
import { PRESET_CAVEAT } from '../../src/chain/presets.ts';
import { unmetNeedOf } from '../../src/chain/settings/effect.ts';
import { settingFileIdsOf, FILE_SETTINGS } from '../../src/chain/settings/files.ts';
import { ownNamesOf, rowOf, valueIn } from '../../src/chain/settings/own.ts';
import { resolveEars, type ChosenSettings } from '../../src/chain/settings/resolve.ts';
import { SETTING_NAMES } from '../../src/chain/settings/table.ts';
import { formatSetting } from '../../src/chain/settings/values.ts';
import type { AnySettingName, Settings } from '../../src/implant/settings.ts';
import { Component } from '../shared/component.ts';
import { ask, showModal } from '../shared/dialogs.ts';
import { checkbox, inputField } from '../shared/fields.ts';
import '../shared/message-box.ts';
import { fileLabelOf } from '../shared/own-file-row.ts';
import '../shared/settings-form.ts';
import type { SettingsForm } from '../shared/settings-form.ts';

const NAME = { label: 'Name', help: 'The condition’s folders in the zip file get this name.' };

function describe(name: AnySettingName, ear: Settings): string {
  const [{ label, unit }, value] = [rowOf(name, ear), valueIn(ear, name)];
  const shownUnit = unit && typeof value === 'number' ? ` ${unit}` : '';
  return `${label}: ${formatSetting(value)}${shownUnit}`;
}

/** The strategy and the settings in force that depart from its defaults, such as “ACE · Carrier: sine”, for each ear. */
function summaryOf(settings: ChosenSettings): string {
  const ears = resolveEars(settings).map((ear) => {
    if (ear.hearing !== 'implant') return ear.hearing;
    const [usual] = resolveEars({ strategy: ear.strategy });
    const changes = SETTING_NAMES.filter(
      (name) =>
        name !== 'sparse' &&
        !FILE_SETTINGS.includes(name) &&
        !unmetNeedOf(name, [ear]) &&
        formatSetting(ear[name]) !== formatSetting(usual[name]),
    );
    const values = [...ownNamesOf(ear), ...changes].map((name) => describe(name, ear));
    return [strategyLabelOf(ear), ...settingFileIdsOf(ear).map(fileLabelOf), ...values].join(' · ');
  });
  return ears.length === 1 ? ears[0] : `Left: ${ears[0]}. Right: ${ears[1]}.`;
}

/** Ticks conditions: Listen's settings, the user's own from the form or a file, and the presets. */
@customElement('condition-picker')
export class ConditionPicker extends Component {
  static override styles = css`
    .choice {
      display: grid;
      grid-template-columns: minmax(0, 1fr) auto;
      align-items: center;
    }
    .choice label {
      overflow-wrap: anywhere;
    }
    .choice p {
      grid-column: 1 / -1;
      padding-inline-start: 1.6rem;
    }
    summary {
      padding-block: 0.7rem 0;
    }
    .fold > .stack {
      gap: 0.5rem;
      padding: 0.5rem 0 0;
    }
  `;

  @state() private draft: Condition | undefined;
  @state() private problems: readonly string[] = [];
  @query('settings-form') private form!: SettingsForm;
  @query('dialog') private dialog!: HTMLDialogElement;
  private replaced: string | undefined;

  override render(): TemplateResult {
    const { listen, own, chosen } = conditions;
    const presetCount = PRESET_CONDITIONS.filter((preset) => chosen.includes(preset)).length;
    const unsaved = this.draft ? [] : conditions.unsaved;
    return html`<fieldset class="stack" aria-labelledby="heading" ?disabled=${batch.working.isBusy}>
        <h2 id="heading">Conditions</h2>
        ${this.renderChoice(listen, summaryOf(listen.settings))}
        ${own.map((condition) => this.renderChoice(condition, summaryOf(condition.settings), this.ownButtons(condition)))}
        <div class="row">
          <button @click=${() => this.edit()}>New condition</button>
          <button @click=${this.open}>Open settings</button>
        </div>
        <message-box .text=${[...this.problems, conditions.problem]}></message-box>
        <message-box
          kind="info"
          .text=${unsaved.map(({ replaced, name }) => `“${replaced ?? name}” has unsaved changes. ${replaced ? 'Edit' : 'New condition'} opens them again.`)}
        ></message-box>
        <details class="fold">
          <summary>
            Presets <span class="help">${presetCount > 0 ? `${presetCount} ticked` : ''}</span>
          </summary>
          <div class="stack">
            <p class="help">${PRESET_CAVEAT}</p>
            ${PRESET_CONDITIONS.map((preset) => this.renderChoice(preset, preset.sentence))}
          </div>
        </details>
      </fieldset>
      <dialog aria-labelledby="dialog-heading">
        ${this.draft ? this.renderForm(this.draft) : nothing}
      </dialog>`;
  }

  private ownButtons(condition: Condition): TemplateResult {
    const button = (verb: string, act: () => unknown): TemplateResult =>
      html`<button class="quiet" aria-label="${verb} ${condition.name}" @click=${act}>
        ${verb}
      </button>`;
    return html`<span class="small">
      ${button('Edit', () => this.edit(condition))}
      ${button('Remove', () => this.askToRemove(condition))}
    </span>`;
  }

  private renderChoice(
    { name }: Condition,
    help: string,
    buttons?: TemplateResult,
  ): TemplateResult {
    const isTicked = conditions.chosen.some((each) => each.name === name);
    return html`<div class="choice">
      ${checkbox({ label: name }, isTicked, (isOn) => conditions.tick(name, isOn))} ${buttons}
      <p class="help">${help}</p>
    </div>`;
  }

  private renderForm(draft: Condition): TemplateResult {
    return html`<div class="stack">
      <h2 id="dialog-heading">${this.replaced ? 'Edit the condition' : 'New condition'}</h2>
      ${inputField(NAME, { maxLength: 60, value: draft.name, onInput: (name) => this.change({ name }) })}
      <settings-form
        .settings=${draft.settings}
        @settings-change=${({ detail }: CustomEvent<ChosenSettings>) => this.change({ settings: detail })}
        @settings-typing=${({ detail }: CustomEvent<ChosenSettings>) => conditions.keepUnsaved(this.replaced, { ...draft, settings: detail })}
      ></settings-form>
      <div class="row">
        <button class="primary" ?disabled=${draft.name.trim() === ''} @click=${this.save}>
          Save condition
        </button>
        <button @click=${() => this.dialog.close('done')}>Discard</button>
      </div>
    </div>`;
  }

  private async edit(condition?: Condition): Promise<void> {
    const replaced = (this.replaced = condition?.name);
    const start = condition ?? {
      ...conditions.listen,
      name: `Condition ${conditions.own.length + 1}`,
    };
    this.draft = conditions.unsaved.find((each) => each.replaced === replaced) ?? start;
    await this.updateComplete;
    if (await showModal(this.dialog)) conditions.keepUnsaved(replaced);
    this.draft = undefined;
  }

  private change(changes: Partial<Condition>): void {
    this.draft = { ...this.draft!, ...changes };
    conditions.keepUnsaved(this.replaced, this.draft);
  }

  private async askToRemove({ name }: Condition): Promise<void> {
    const isSure = await ask(this, {
      title: `Remove “${name}”?`,
      text: 'This browser forgets the condition. That cannot be undone.',
      no: 'Keep it',
      yes: 'Remove for good',
      look: 'danger',
    });
    if (isSure) conditions.remove(name);
  }

  private save(): void {
    if (!this.form.reportValidity()) return;
    const { name, settings } = this.draft!;
    conditions.save({ name: name.trim(), settings }, this.replaced);
    this.dialog.close('done');
  }

  private async open(): Promise<void> {
    const problems: string[] = [];
    for (const { file } of await pickFiles({ accept: '.json', multiple: true })) {
      await conditions.open(file).catch((error: unknown) => problems.push(messageOf(error)));
    }
    this.problems = problems;
  }
}
