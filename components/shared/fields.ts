// Labelled controls. Each shows the value that it is given, and reports a change to its owner.
import { html, noChange, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { isChecked, valueOf } from './events.ts';

export interface FieldWords {
  /** No two fields of a component share one, unless they have owners. */
  readonly label: string;
  /** Tells apart fields that have one label, as in “Azimuth of the talker”. It is not drawn. */
  readonly owner?: string;
  readonly unit?: string | undefined;
  readonly help?: string | undefined;
  /** Shown in place of the help. */
  readonly problem?: string | undefined;
}

export type Choices<Value, Text = string> = readonly (readonly [value: Value, text: Text])[];
type Setter<Value> = (value: NoInfer<Value>) => unknown;

interface InputOptions {
  readonly type?: 'number';
  readonly name?: string;
  readonly min?: number;
  readonly max?: number;
  readonly step?: 'any';
  readonly maxLength?: number;
  readonly required?: boolean;
  readonly placeholder?: string;
  /** Text, or a directive that gives it. Without one, the field keeps what is typed. */
  readonly value?: unknown;
  readonly onInput?: (text: string) => unknown;
  readonly onChange?: (text: string) => unknown;
}

function idOf({ label, owner }: FieldWords): string {
  return (owner ? `${label} ${owner}` : label).replaceAll(' ', '-');
}

function helpIdOf(words: FieldWords): string | typeof nothing {
  return (words.problem ?? words.help) ? `${idOf(words)}-help` : nothing;
}

function withHelp(words: FieldWords, content: TemplateResult): TemplateResult {
  const text = words.problem ?? words.help;
  return html`<div class="field">
    ${content}
    ${text ? html`<p id=${helpIdOf(words)} class="help ${words.problem ? 'error' : ''}">${text}</p>` : nothing}
  </div>`;
}

function field(words: FieldWords, control: TemplateResult): TemplateResult {
  const unit = words.unit ? html`<span class="unit number">${words.unit}</span>` : nothing;
  return withHelp(words, html`<label for=${idOf(words)}>${words.label} ${unit}</label>${control}`);
}

/** Its label is for screen readers alone. */
export function menu<Value extends string | number>(
  words: FieldWords,
  choices: Choices<Value>,
  value: NoInfer<Value>,
  set: Setter<Value>,
): TemplateResult {
  return html`<select
    id=${idOf(words)}
    aria-label=${words.label}
    aria-describedby=${helpIdOf(words)}
    @change=${({ target }: Event) => set(choices[(target as HTMLSelectElement).selectedIndex][0])}
  >
    ${choices.map(([each, text]) => html`<option value=${each} .selected=${live(each === value)}>${text}</option>`)}
  </select>`;
}

export const menuField: typeof menu = (words, ...rest) => field(words, menu(words, ...rest));

export function checkbox(
  words: FieldWords,
  isOn: boolean,
  set: Setter<boolean>,
  disabled = false,
): TemplateResult {
  return html`<label class="check"
    ><input
      type="checkbox"
      aria-describedby=${helpIdOf(words)}
      ?disabled=${disabled}
      .checked=${live(isOn)}
      @change=${(event: Event) => set(isChecked(event))}
    />${words.label}</label
  >`;
}

export const checkField: typeof checkbox = (words, ...rest) =>
  withHelp(words, checkbox(words, ...rest));

/** Give the present value as the `unit`, such as “5 dB”. */
export function sliderField(
  words: FieldWords,
  { min, max, disabled }: { min: number; max: number; disabled?: boolean },
  value: number,
  set: Setter<number>,
): TemplateResult {
  const slider = html`<input
    id=${idOf(words)}
    type="range"
    min=${min}
    max=${max}
    aria-valuetext=${words.unit ?? nothing}
    aria-describedby=${helpIdOf(words)}
    ?disabled=${disabled}
    .value=${String(value)}
    @input=${(event: Event) => set(Number(valueOf(event)))}
  />`;
  return field(words, slider);
}

export function inputField(words: FieldWords, options: InputOptions): TemplateResult {
  const input = html`<input
    id=${idOf(words)}
    aria-label=${words.owner ? `${words.label} of ${words.owner}` : nothing}
    type=${options.type ?? 'text'}
    name=${options.name ?? nothing}
    min=${options.min ?? nothing}
    max=${options.max ?? nothing}
    step=${options.step ?? nothing}
    maxlength=${options.maxLength ?? nothing}
    placeholder=${options.placeholder ?? nothing}
    ?required=${options.required}
    autocomplete="off"
    spellcheck="false"
    aria-describedby=${helpIdOf(words)}
    aria-invalid=${words.problem ? 'true' : nothing}
    .value=${options.value ?? noChange}
    @input=${(event: Event) => options.onInput?.(valueOf(event))}
    @change=${(event: Event) => options.onChange?.(valueOf(event))}
  />`;
  return field(words, input);
}

/** `value` is text, or a directive that gives it. */
export function linesField(words: FieldWords, value: unknown, set: Setter<string>): TemplateResult {
  const area = html`<textarea
    id=${idOf(words)}
    rows="5"
    aria-describedby=${helpIdOf(words)}
    aria-invalid=${words.problem ? 'true' : nothing}
    .value=${value}
    @input=${(event: Event) => set(valueOf(event))}
  ></textarea>`;
  return field(words, area);
}

/** A row of buttons, of which the chosen one is pressed. */
export function choiceButtons<Value>(
  label: string,
  choices: Choices<Value, string | TemplateResult>,
  value: NoInfer<Value>,
  set: Setter<Value>,
): TemplateResult {
  return html`<div class="row" role="group" aria-label=${label}>
    ${choices.map(([each, text]) => html`<button aria-pressed=${each === value} @click=${() => set(each)}>${text}</button>`)}
  </div>`;
}
