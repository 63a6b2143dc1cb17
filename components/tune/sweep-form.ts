import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { InputError } from '../../src/base/errors.ts';
import { partsOfId, type OwnFile } from '../../src/base/own-files.ts';
import { ownFileStore } from '../../src/browser/own-files/store.ts';
import type { TuningPlan } from '../../src/browser/tune/ear-study.ts';
import { namesIn, type MaterialChoice } from '../../src/browser/tune/material.ts';
import { savedSchedule } from '../../src/browser/tune/saved-schedule.ts';
import { FILE_SETTINGS, namesFile } from '../../src/chain/settings/files.ts';
import { ownNamesOf, rowOf } from '../../src/chain/settings/own.ts';
import type { ChosenSettings } from '../../src/chain/settings/resolve.ts';
import { SETTING_NAMES, SETTINGS } from '../../src/chain/settings/table.ts';
import { describeForm, formatSetting, parseSetting } from '../../src/chain/settings/values.ts';
import { expandList, parseNumberList, splitValues } from '../../src/experiments/lists.ts';
import {
  checkedSnrs,
  PAPER_LAMBDAS,
  PAPER_SNRS,
  type SweepRequest,
} from '../../src/experiments/sweep/plan.ts';
import { DEFAULT_NOISE } from '../../src/formats/bundled/catalogue.ts';
import type { SettingSpec } from '../../src/implant/setting-spec.ts';
import type { AnySettingName, SettingName } from '../../src/implant/settings.ts';
import { sceneInBrief } from '../../src/reports/scene-words.ts';
import { LAYOUT_PARTS, partNamesOf } from '../../src/scene/layout-parts.ts';
import type { Layout } from '../../src/scene/layout.ts';
import { LAMBDA_NAMES } from '../../src/strategies/sparse-nmf/lambda-names.ts';
import { strategyNamed } from '../../src/strategies/table.ts';
import { Component } from '../shared/component.ts';
import { emit } from '../shared/events.ts';
import { inputField, menuField } from '../shared/fields.ts';
import type { SettingsForm } from '../shared/settings-form.ts';
import type { MaterialPicker } from './material-picker.ts';
import { strategiesTicked } from './strategy-picker.ts';
import '../scene/optional-scene.ts';
import '../shared/settings-form.ts';
import './material-picker.ts';

/** The form has controls of its own for these, or they make no sense in a sweep. */
const OMITTED: readonly SettingName[] = [
  'strategy',
  'lambda',
  'schedule',
  'hearing',
  'residualCutoffHz',
];

/** What to sweep. It fires `run`. */
@customElement('sweep-form')
export class SweepForm extends Component {
  static override styles = css`
    button[aria-disabled='true'] {
      opacity: 0.5;
      cursor: progress;
    }
  `;

  @property({ type: Boolean }) busy = false;
  @state() choice: MaterialChoice = { speech: [], noises: [], bundledNoises: [DEFAULT_NOISE] };
  /** What all the conditions share. */
  @state() private settings: ChosenSettings = {};
  @state() private snrs = PAPER_SNRS;
  @state() private lambdas = PAPER_LAMBDAS;
  @state() private ticked: readonly string[] = ['sparse-nmf'];
  @state() private layout: Layout | undefined;
  @state() private wantedVaried = '';
  @state() private values = '';
  @query('material-picker') private picker!: MaterialPicker;
  @query('settings-form') private settingsForm!: SettingsForm;

  /** What Also vary offers: the settings of the ticked files, and then the table's. */
  private get variable(): Map<string, SettingSpec> {
    const own = strategiesTicked(this.ticked).flatMap((strategy) =>
      ownNamesOf({ strategy }).map((name) => [name, rowOf(name, { strategy })] as const),
    );
    const names = SETTING_NAMES.filter((name) => !OMITTED.includes(name));
    return new Map<string, SettingSpec>([
      ...own,
      ...names.map((name) => [name, SETTINGS[name]] as const),
    ]);
  }

  /** And, with a scene, its parts. A head is a file, and has no values to type. */
  private get parts(): string[] {
    return this.layout ? partNamesOf(this.layout).filter((name) => name !== 'head') : [];
  }

  private get varied(): string {
    const { wantedVaried: name } = this;
    return this.variable.has(name) || this.parts.includes(name) ? name : '';
  }

  /** Throws an `InputError` unless all that the form shows can be used. */
  readPlan(): TuningPlan {
    const { settingsForm, settings } = this;
    if (this.picker.isReading)
      throw new InputError('Your files are still being read. Try again when they are done.');
    if (!settingsForm.reportValidity()) {
      // The refused field can take the focus only once it is in view.
      settingsForm.closest('details')!.open = true;
      settingsForm.reportValidity();
      throw new InputError('A value under Shared settings was refused. Correct it first.');
    }
    return {
      ...namesIn(this.choice),
      snrsDb: checkedSnrs(parseNumberList(this.snrs, 'Input SNRs')),
      settings,
      layout: this.layout,
    };
  }

  /** The plan's sweep. Throws an `InputError` for a list that cannot be read. */
  readRequest({ snrsDb, settings, layout }: TuningPlan): SweepRequest {
    const { varied, values } = this;
    const strategies = strategiesTicked(this.ticked);
    const withHash = (value: string): string =>
      ownFileStore.newest.find(({ id }) => partsOfId(id).name === value)?.id ?? value;
    const lambdas = expandList(this.lambdas, 'Values of λ').map((text) =>
      parseSetting('lambda', text),
    );
    const tried = (): string[] =>
      this.parts.includes(varied)
        ? expandList(values, 'Values to try')
        : splitValues(varied as AnySettingName, values).map(withHash);
    return {
      snrsDb,
      lambdas,
      scenes: layout && { scene: layout },
      settings: {
        ...settings,
        ...(lambdas.includes('auto') && { schedule: savedSchedule.value.points }),
      },
      vary: {
        strategy: strategies.length > 0 ? strategies : ['ace'],
        ...(varied && { [varied]: tried() }),
      },
    };
  }

  override render(): TemplateResult {
    const compared = [
      'ACE',
      ...strategiesTicked(this.ticked).map((name) => strategyNamed(name).label),
    ];
    return html`<div class="stack" @keydown=${this.runOnEnter}>
      ${this.list('snrs', 'Input SNRs (dB)', 'A list, or first:step:last.')}
      ${this.list('lambdas', 'Values of λ', `Add auto to score ${LAMBDA_NAMES.estimate} too.`)}
      <div>
        <material-picker
          .choice=${this.choice}
          @material-change=${({ detail }: CustomEvent<MaterialChoice>) => (this.choice = detail)}
        ></material-picker>
        <details class="fold">
          <summary>Scene <span class="help">${sceneInBrief(this.layout)}</span></summary>
          <div class="stack">
            <optional-scene
              help="A scene places the talker and the maskers in a room. Each ear is scored separately."
              chosenNoiseLabel="The sweep’s noise"
              .layout=${this.layout}
              @layout-change=${({ detail }: CustomEvent<Layout | null>) => (this.layout = detail ?? undefined)}
            ></optional-scene>
          </div>
        </details>
        <details class="fold">
          <summary>Compare <span class="help">${compared.join(', ')}</span></summary>
          <div class="stack">
            <strategy-picker
              .ticked=${this.ticked}
              @ticked=${({ detail }: CustomEvent<string[]>) => (this.ticked = detail)}
              @file-picked=${({ detail }: CustomEvent<OwnFile>) => this.varyBy(detail)}
            ></strategy-picker
            >${this.variation()}
          </div>
        </details>
        <details class="fold">
          <summary>Shared settings</summary>
          <settings-form
            one-ear
            .omit=${OMITTED}
            .settings=${this.settings}
            @settings-change=${({ detail }: CustomEvent<ChosenSettings>) => (this.settings = detail)}
          ></settings-form>
        </details>
      </div>
      <button class="primary" aria-disabled=${this.busy} @click=${this.run}>Run sweep</button>
    </div>`;
  }

  private run(): void {
    if (!this.busy) emit(this, 'run');
  }

  private runOnEnter({ key, target }: KeyboardEvent): void {
    if (key === 'Enter' && (target as Element).matches('input[type=text]')) this.run();
  }

  private list(field: 'snrs' | 'lambdas' | 'values', label: string, help: string): TemplateResult {
    return inputField(
      { label, help },
      { value: this[field], onInput: (text) => (this[field] = text) },
    );
  }

  /** A file of data, such as weights, is compared with its setting's default. */
  private varyBy({ id }: OwnFile): void {
    const name = FILE_SETTINGS.find((each) => this.variable.has(each) && namesFile(each, id));
    const { name: fileName } = partsOfId(id);
    if (!name || (name === this.varied && this.values.includes(fileName))) return;
    this.values = `${name === this.varied ? this.values : formatSetting(SETTINGS[name].default)}, ${fileName}`;
    this.wantedVaried = name;
  }

  private variation(): TemplateResult {
    const { varied, variable } = this;
    const choices = [
      ...this.parts.map((name) => [name, LAYOUT_PARTS[name].label] as const),
      ...Array.from(variable, ([name, { label }]) => [name, label] as const),
    ];
    const form = variable.get(varied)?.form;
    const help = form
      ? `Separate the values with ${form.kind === 'numbers' ? 'slashes' : 'commas'}. Each is ${describeForm(form)}.`
      : `Separate the values with commas, as in ${LAYOUT_PARTS[varied]?.examples}.`;
    return html`${menuField<string>({ label: 'Also vary' }, [['', 'Nothing else'], ...choices], varied, (name) => (this.wantedVaried = name))}
    ${varied ? this.list('values', 'Values to try', help) : nothing}`;
  }
}
