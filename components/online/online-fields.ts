// The part of the protocol form that concerns participants by link.
import { html, nothing, type TemplateResult } from 'lit';
import { MOST_QUESTIONS, type Online, type Question } from '../../src/study/online.ts';
import { checkbox, inputField, linesField, menuField, type FieldWords } from '../shared/fields.ts';
import { wordsAt } from '../study/field-words.ts';
import { unlessFocused } from '../study/unless-focused.ts';

const KINDS = [
  ['text', 'Text'],
  ['number', 'A number'],
  ['choice', 'One of several choices'],
] as const;

/** Unlike the design's fields, these may be emptied. */
function line(words: FieldWords, text: string, set: (text: string) => void): TemplateResult {
  return inputField(words, { value: unlessFocused(text), onInput: set });
}

function questionFields(
  question: Question,
  number: number,
  replace: (...questions: Question[]) => void,
): TemplateResult {
  const { name, text, kind, choices, required } = question;
  const owner = `question ${number}`;
  const edit = (changes: Partial<Question>): void => replace({ ...question, ...changes });
  return html`<fieldset class="card stack">
    <legend>Question ${number}</legend>
    <div class="columns">
      ${line({ label: 'Wording', owner }, text, (typed) => edit({ text: typed }))}
      ${line({ label: 'Short name', owner, help: 'The name of its column in sessions.csv.' }, name, (typed) => edit({ name: typed }))}
      ${menuField({ label: `Answer to ${owner}` }, KINDS, kind, (chosen) => edit({ kind: chosen, choices: [] }))}
      ${
        kind === 'choice'
          ? linesField(
              { label: `Choices of ${owner}`, help: 'One per line.' },
              unlessFocused(choices.join('\n')),
              (typed) => edit({ choices: typed.split('\n').filter((choice) => choice.trim()) }),
            )
          : nothing
      }
    </div>
    <div class="row apart">
      ${checkbox({ label: `Question ${number} must be answered` }, required, (isOn) => edit({ required: isOn }))}
      <button class="danger" @click=${() => replace()}>Remove ${owner}</button>
    </div>
  </fieldset>`;
}

export function onlineFields(
  online: Online,
  fault: Error | undefined,
  set: (online: Online) => void,
): TemplateResult {
  const { consent = '', questions, idParameter, completionUrl = '' } = online;
  const edit = (changes: Partial<Online>): void => set({ ...online, ...changes });
  const added: Question = { name: '', text: '', kind: 'text', choices: [], required: false };
  return html`${linesField(wordsAt('online.consent', fault), unlessFocused(consent), (typed) => edit({ consent: typed || undefined }))}
    <div class="columns">
      ${line(wordsAt('online.idParameter', fault), idParameter, (typed) => edit({ idParameter: typed }))}
      ${line(wordsAt('online.completionUrl', fault), completionUrl, (typed) => edit({ completionUrl: typed || undefined }))}
    </div>
    ${questions.map((question, at) => questionFields(question, at + 1, (...others) => edit({ questions: questions.toSpliced(at, 1, ...others) })))}
    <div>
      <button
        ?disabled=${questions.length >= MOST_QUESTIONS}
        @click=${() => edit({ questions: [...questions, added] })}
      >
        Add a question
      </button>
    </div>`;
}
