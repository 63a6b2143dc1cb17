// The labelled controls of the protocol form. Each shows the protocol's fault if it is about its field.
import { html, noChange, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { parseNumberList } from '../../src/experiments/lists.ts';
import { isChecked, valueOf } from '../shared/events.ts';
import { FIELD_WORDS, isFaultOf, type FieldPath } from './field-words.ts';
import { unlessFocused } from './unless-focused.ts';

export interface FieldSpec {
  readonly path: FieldPath;
  readonly label: string;
  readonly unit?: string | undefined;
  readonly help?: string | undefined;
  readonly problem?: string | undefined;
}

export function specOf(path: FieldPath, fault?: Error): FieldSpec {
  const [label, unit, help] = FIELD_WORDS[path];
  return { path, label, unit, help, problem: isFaultOf(path, fault) ? fault.problem : undefined };
}

function helpOf({ path, help, problem }: FieldSpec): TemplateResult {
  return html`<p id="${path}-help" class="help ${problem ? 'error' : ''}">${problem ?? help}</p>`;
}

function field(spec: FieldSpec, control: TemplateResult): TemplateResult {
  return html`<div class="field">
    <label for=${spec.path}
      >${spec.label} ${spec.unit ? html`<span class="unit">${spec.unit}</span>` : nothing}</label
    >
    ${control}${helpOf(spec)}
  </div>`;
}

/** It is read at every key, so that a reload loses nothing. An emptied field waits until it is left. */
function input(
  spec: FieldSpec,
  type: 'text' | 'number',
  text: string | typeof noChange,
  set: (text: string) => void,
): TemplateResult {
  return field(
    spec,
    html`<input
      id=${spec.path}
      type=${type}
      step=${type === 'number' ? 'any' : nothing}
      autocomplete="off"
      aria-describedby="${spec.path}-help"
      aria-invalid=${spec.problem !== undefined}
      .value=${text === noChange ? text : unlessFocused(text)}
      @input=${(event: Event) => valueOf(event) !== '' && set(valueOf(event))}
      @change=${(event: Event) => set(valueOf(event))}
    />`,
  );
}

export function textField(
  spec: FieldSpec,
  value: string,
  set: (value: string) => void,
): TemplateResult {
  return input(spec, 'text', value, set);
}

/** An empty field gives NaN, which the protocol refuses. */
export function numberField(
  spec: FieldSpec,
  value: number,
  set: (value: number) => void,
): TemplateResult {
  return input(spec, 'number', Number.isNaN(value) ? '' : String(value), (text) =>
    set(Number.parseFloat(text)),
  );
}

export function choiceField<Choice extends string>(
  spec: FieldSpec,
  choices: Readonly<Record<Choice, string>>,
  value: Choice,
  set: (value: Choice) => void,
): TemplateResult {
  return field(
    spec,
    html`<select
      id=${spec.path}
      aria-describedby="${spec.path}-help"
      @change=${(event: Event) => set(valueOf(event) as Choice)}
    >
      ${Object.entries<string>(choices).map(([key, label]) => html`<option value=${key} .selected=${live(key === value)}>${label}</option>`)}
    </select>`,
  );
}

export function switchField(
  spec: FieldSpec,
  value: boolean,
  set: (value: boolean) => void,
): TemplateResult {
  return html`<div class="field">
    <label class="check"
      ><input
        type="checkbox"
        aria-describedby="${spec.path}-help"
        .checked=${value}
        @change=${(event: Event) => set(isChecked(event))}
      />${spec.label}</label
    >
    ${helpOf(spec)}
  </div>`;
}

/** Text that is not a list of numbers gives NaN, which the protocol refuses. */
export function numberListField(
  spec: FieldSpec,
  values: readonly number[],
  set: (values: number[]) => void,
): TemplateResult {
  const read = (text: string): number[] => {
    try {
      return text.trim() === '' ? [] : parseNumberList(text, spec.label);
    } catch {
      return [NaN];
    }
  };
  return input(spec, 'text', values.some(Number.isNaN) ? noChange : values.join(', '), (text) =>
    set(read(text)),
  );
}
