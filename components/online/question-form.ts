import { html, nothing, type TemplateResult } from 'lit';
import { MOST_REPLY_LENGTH, type Question, type Replies } from '../../src/study/online.ts';

function fieldOf({ name, text, kind, choices, required }: Question): TemplateResult {
  const label = html`${text} ${required ? nothing : html`<span class="unit">optional</span>`}`;
  if (kind === 'choice') {
    return html`<fieldset class="field">
      <legend>${label}</legend>
      ${choices.map((choice) => html`<label class="check"><input type="radio" name="reply-${name}" value=${choice} ?required=${required} />${choice}</label>`)}
    </fieldset>`;
  }
  return html`<div class="field">
    <label for="reply-${name}">${label}</label>
    <input
      id="reply-${name}"
      name="reply-${name}"
      type=${kind}
      step=${kind === 'number' ? 'any' : nothing}
      pattern=${kind === 'text' && required ? '.*\\S.*' : nothing}
      maxlength=${MOST_REPLY_LENGTH}
      autocomplete="off"
      ?required=${required}
    />
  </div>`;
}

export function questionForm(
  questions: readonly Question[],
  reply: (replies: Replies) => unknown,
): TemplateResult {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const fields = new FormData(event.target as HTMLFormElement);
    reply(
      questions.map(({ name, kind }) => {
        const text = (fields.get(`reply-${name}`) as string | null)?.trim();
        if (!text) return null;
        return kind === 'number' ? Number(text) : text;
      }),
    );
  };
  return html`<form class="stack" @submit=${submit}>
    ${questions.map(fieldOf)}
    <div><button class="primary">Continue</button></div>
  </form>`;
}
