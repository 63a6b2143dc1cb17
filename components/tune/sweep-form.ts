import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { LAMBDA_NAMES } from '../../src/experiments/lambda-names.ts';
import { expandList, parseNumberList, splitValues } from '../../src/experiments/lists.ts';
import { PAPER_LAMBDAS, PAPER_SNRS, type SweepRequest } from '../../src/experiments/sweep/plan.ts';
import type { ChosenSettings } from '../../src/implant/settings/resolve.ts';
import { SETTING_NAMES, SETTINGS, type SettingName } from '../../src/implant/settings/table.ts';
import { describeValues } from '../../src/implant/settings/values.ts';
import { STRATEGIES, type StrategyName } from '../../src/implant/strategies.ts';
import { emit, isChecked, valueOf } from '../shared/events.ts';
import '../shared/settings-form.ts';
import { baseStyles } from '../shared/styles.ts';
import { tuneStyles } from './tune-styles.ts';

/** The form has controls of its own for these, or they make no sense in a sweep. */
const OMITTED: readonly SettingName[] = [
  'strategy',
  'lambda',
  'schedule',
  'hearing',
  'residualCutoffHz',
];
const COMPARABLE = (Object.keys(STRATEGIES) as StrategyName[]).filter((name) => name !== 'ace');

/** What to sweep, with a slot for the choice of material. It fires `run`. */
@customElement('sweep-form')
export class SweepForm extends LitElement {
  static override styles = [baseStyles, tuneStyles];

  @property({ type: Boolean }) busy = false;
  /** What all the conditions share. */
  @state() settings: ChosenSettings = {};
  @state() private snrs = PAPER_SNRS;
  @state() private lambdas = PAPER_LAMBDAS;
  @state() private strategies: readonly StrategyName[] = ['sparse-nmf'];
  @state() private varied: SettingName | '' = '';
  @state() private values = '';

  /** Throws an `InputError` for a list that cannot be read. */
  get snrsDb(): number[] {
    return parseNumberList(this.snrs, 'Input SNRs');
  }

  /** Throws an `InputError` for a list that cannot be read. */
  get request(): SweepRequest {
    const { strategies, varied, values } = this;
    return {
      snrsDb: this.snrsDb,
      lambdas: expandList(this.lambdas, 'Values of λ'),
      settings: this.settings,
      vary: {
        strategy: strategies.length > 0 ? strategies : ['ace'],
        ...(varied && { [varied]: splitValues(varied, values) }),
      },
    };
  }

  override render(): TemplateResult {
    const compared = ['ACE', ...this.strategies.map((name) => STRATEGIES[name].label)];
    return html`<div class="stack">
      ${this.list('snrs', 'Input SNRs (dB)', 'A list, or first:step:last.')}
      ${this.list('lambdas', 'Values of λ', `Add auto to score ${LAMBDA_NAMES.estimate} too.`)}
      <div>
        <slot></slot>
        <details>
          <summary>Compare <span class="help">${compared.join(', ')}</span></summary>
          <div class="stack">${this.strategyChecks()} ${this.variation()}</div>
        </details>
        <details>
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

  private list(field: 'snrs' | 'lambdas' | 'values', label: string, help: string): TemplateResult {
    return html`<div class="field">
      <label for=${field}>${label}</label>
      <input
        id=${field}
        aria-describedby="${field}-help"
        autocomplete="off"
        spellcheck="false"
        .value=${this[field]}
        @input=${(event: Event) => (this[field] = valueOf(event))}
        @keydown=${({ key }: KeyboardEvent) => key === 'Enter' && this.run()}
      />
      <span class="help" id="${field}-help">${help}</span>
    </div>`;
  }

  private strategyChecks(): TemplateResult {
    const tick = (name: StrategyName, isOn: boolean): void => {
      this.strategies = COMPARABLE.filter((each) =>
        each === name ? isOn : this.strategies.includes(each),
      );
    };
    return html`<fieldset class="checks">
      <legend>Strategies beside ACE</legend>
      ${COMPARABLE.map(
        (name) =>
          html`<label class="check" title=${STRATEGIES[name].summary}
            ><input
              type="checkbox"
              .checked=${this.strategies.includes(name)}
              @change=${(event: Event) => tick(name, isChecked(event))}
            />${STRATEGIES[name].label}</label
          >`,
      )}
    </fieldset>`;
  }

  private variation(): TemplateResult {
    const { varied } = this;
    const names = SETTING_NAMES.filter((name) => !OMITTED.includes(name));
    const separator = varied && SETTINGS[varied].form.kind === 'numbers' ? 'slashes' : 'commas';
    return html`<div class="field">
        <label for="varied">Also vary</label>
        <select
          id="varied"
          @change=${(event: Event) => (this.varied = valueOf(event) as SettingName)}
        >
          <option value="">Nothing else</option>
          ${names.map((name) => html`<option value=${name}>${SETTINGS[name].label}</option>`)}
        </select>
      </div>
      ${varied ? this.list('values', 'Values to try', `Parted by ${separator}. Each is ${describeValues(varied)}.`) : nothing}`;
  }
}
