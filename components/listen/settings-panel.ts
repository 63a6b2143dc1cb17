import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { appSettings } from '../../src/browser/app-settings.ts';
import { download } from '../../src/browser/download.ts';
import { pickFiles } from '../../src/browser/pick-files.ts';
import { readSaved } from '../../src/browser/read-saved.ts';
import { messageOf } from '../../src/dsp/errors.ts';
import { settingsFile } from '../../src/formats/settings-file.ts';
import { PRESET_CAVEAT, PRESETS } from '../../src/implant/presets.ts';
import { resolveEars, type ChosenSettings } from '../../src/implant/settings/resolve.ts';
import { valueOf } from '../shared/events.ts';
import '../shared/message-box.ts';
import '../shared/settings-form.ts';
import { baseStyles } from '../shared/styles.ts';
import { watch } from '../shared/watch.ts';

const OWN_CONTROLS = ['lambda'] as const;

/** The app's settings: presets, the form, and the settings file. */
@customElement('settings-panel')
export class SettingsPanel extends LitElement {
  static override styles = baseStyles;
  @state() private problem: string | undefined;

  constructor() {
    super();
    watch(this, appSettings);
  }

  override render(): TemplateResult {
    const inForce = JSON.stringify(resolveEars(appSettings.value));
    const current = Object.values(PRESETS).find(
      ({ settings }) => JSON.stringify(resolveEars(settings)) === inForce,
    );
    return html`<div class="stack">
      <div class="field">
        <label for="preset">Preset</label>
        <select
          id="preset"
          aria-describedby="preset-help"
          @change=${(event: Event) => this.apply(() => PRESETS[valueOf(event)]?.settings ?? {})}
        >
          <option value="" .selected=${live(!current)}>None</option>
          ${Object.entries(PRESETS).map(([name, preset]) => html`<option value=${name} .selected=${live(preset === current)}>${preset.label}</option>`)}
        </select>
        ${current ? html`<p role="status">${current.sentence}</p>` : nothing}
        <p id="preset-help" class="help">${PRESET_CAVEAT}</p>
      </div>
      <settings-form
        .settings=${appSettings.value}
        .omit=${OWN_CONTROLS}
        @settings-change=${({ detail }: CustomEvent<ChosenSettings>) => this.apply(() => detail)}
      ></settings-form>
      <div class="row">
        <button
          aria-label="Save settings"
          @click=${() => download('basilar-settings.json', settingsFile.write(appSettings.value), 'application/json')}
        >
          Save
        </button>
        <button aria-label="Open settings" @click=${this.open}>Open</button>
        <button aria-label="Reset settings" @click=${() => this.apply(() => ({}))}>Reset</button>
      </div>
      <message-box .text=${this.problem}></message-box>
    </div>`;
  }

  private async open(): Promise<void> {
    const file = (await pickFiles({ accept: '.json' })).at(0)?.file;
    if (!file) return;
    await this.apply(() => readSaved(file, settingsFile));
  }

  private async apply(settings: () => ChosenSettings | Promise<ChosenSettings>): Promise<void> {
    try {
      appSettings.set(await settings());
      this.problem = undefined;
    } catch (error) {
      this.problem = messageOf(error);
    }
  }
}
