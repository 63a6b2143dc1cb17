import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { naming } from '../../src/base/errors.ts';
import { appSettings } from '../../src/browser/shell/app-settings.ts';
import { download } from '../../src/browser/transfer/download.ts';
import { pickFiles } from '../../src/browser/transfer/pick-files.ts';
import { readSaved } from '../../src/browser/transfer/read-saved.ts';
import { PRESET_CAVEAT, presetIn, PRESETS, withPreset } from '../../src/chain/presets.ts';
import type { ChosenSettings } from '../../src/chain/settings/resolve.ts';
import { wordsOf } from '../../src/chain/settings/words.ts';
import { settingsFile } from '../../src/formats/settings-file.ts';
import { Component } from '../shared/component.ts';
import { valueOf } from '../shared/events.ts';
import '../shared/message-box.ts';
import '../shared/settings-form.ts';
import type { SettingsForm } from '../shared/settings-form.ts';
import { undoButtons } from '../shared/undo-buttons.ts';

const OWN_CONTROLS = ['lambda'] as const;

/** What the last action here left behind. It holds only while the settings are still `settings`. */
interface Aftermath {
  readonly settings: ChosenSettings;
  /** The settings from before a run of presets, which None brings back. */
  readonly own?: ChosenSettings;
  readonly notice?: string | undefined;
  readonly problem?: string;
}

/** The app's settings: presets, the form, undo, and the settings file. */
@customElement('settings-panel')
export class SettingsPanel extends Component {
  @state() private latest: Aftermath | undefined;

  private get aftermath(): Aftermath | undefined {
    return this.latest?.settings === appSettings.value ? this.latest : undefined;
  }

  override render(): TemplateResult {
    const current = presetIn(appSettings.value);
    return html`<div class="stack">
      <div class="row apart">
        <h2>Settings</h2>
        <div class="row">${undoButtons(appSettings)}</div>
      </div>
      <div class="field">
        <label for="preset">Preset</label>
        <select id="preset" aria-describedby="preset-help" @change=${this.choosePreset}>
          <option value="" .selected=${live(!current)}>None</option>
          ${Object.entries(PRESETS).map(([name, preset]) => html`<option value=${name} .selected=${live(preset === current)}>${preset.label}</option>`)}
        </select>
        ${current ? html`<p role="status">${current.sentence}</p>` : nothing}
        <p id="preset-help" class="help">${PRESET_CAVEAT}</p>
      </div>
      <message-box kind="info" .text=${this.aftermath?.notice}></message-box>
      <message-box .text=${this.aftermath?.problem}></message-box>
      <settings-form
        .settings=${appSettings.value}
        .omit=${OWN_CONTROLS}
        @settings-change=${({ detail }: CustomEvent<ChosenSettings>) => appSettings.set(detail)}
      ></settings-form>
      <div class="row">
        <button aria-label="Save settings" @click=${this.save}>Save</button>
        <button aria-label="Open settings" @click=${this.open}>Open</button>
        <button aria-label="Reset settings" @click=${() => appSettings.set({})}>Reset</button>
      </div>
    </div>`;
  }

  /** Each preset starts from the user's own settings, so stepping through the menu loses none of them. */
  private choosePreset(event: Event): void {
    const preset = PRESETS[valueOf(event)];
    const own = this.aftermath?.own ?? appSettings.value;
    try {
      const { settings, notice } =
        preset || presetIn(own) ? withPreset(own, preset) : { settings: own, notice: undefined };
      appSettings.set(settings, 'preset');
      this.latest = { settings: appSettings.value, own, notice };
    } catch (error) {
      this.latest = { settings: appSettings.value, own, problem: wordsOf(error) };
    }
  }

  private save(): void {
    if (this.renderRoot.querySelector<SettingsForm>('settings-form')!.reportValidity())
      download('basilar-settings.json', settingsFile.write(appSettings.value), 'application/json');
  }

  private async open(): Promise<void> {
    const file = (await pickFiles({ accept: '.json' })).at(0)?.file;
    if (!file) return;
    try {
      const settings = await readSaved(file, settingsFile);
      naming(file.name, () => appSettings.set(settings));
      this.latest = undefined;
    } catch (error) {
      this.latest = { settings: appSettings.value, problem: wordsOf(error) };
    }
  }
}
