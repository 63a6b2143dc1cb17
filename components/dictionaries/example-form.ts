import { html, nothing, type TemplateResult } from 'lit';
import { fixed } from '../../src/base/phrases.ts';
import type { Example } from '../../src/browser/dictionaries/example.ts';
import { shelf } from '../../src/browser/dictionaries/shelf.ts';
import type { PickedFile } from '../../src/browser/transfer/pick-files.ts';
import { NOISES, SENTENCES } from '../../src/formats/bundled/catalogue.ts';
import type { DictionaryKind } from '../../src/nmf/dictionary.ts';
import { checkField, menuField, type Choices } from '../shared/fields.ts';
import '../shared/file-drop.ts';

const SENTENCE_CHOICES = SENTENCES.map(({ id, text }) => [id, text] as const);
const NOISE_CHOICES = NOISES.map(({ name, label }) => [name, label] as const);
const SNR_CHOICES = [-5, 0, 5, 10, 15].map((snrDb) => [snrDb, `${fixed(snrDb)} dB`] as const);
const UNSEEN = {
  label: 'Treat the noise as unseen',
  help: 'The dictionary that was trained on this noise cannot be selected.',
};

/** Chooses what to enhance, and with what. */
export function exampleForm(
  example: Example,
  edit: (changes: Partial<Example>) => unknown,
): TemplateResult {
  const { file, noiseDictionary, isUnseen } = example;
  const choicesOf = (kind: DictionaryKind): Choices<string> =>
    shelf.ofKind(kind).map(({ name }) => [name, name]);
  const choice = (
    key: Exclude<keyof Example, 'file' | 'isUnseen'>,
    label: string,
    choices: Choices<string | number>,
  ): TemplateResult =>
    menuField({ label }, choices, example[key], (value) => edit({ [key]: value }));
  return html`<section class="card stack" aria-labelledby="example">
    <h2 id="example">Take the noise out</h2>
    ${
      file
        ? html`<div class="row apart">
            <p>${file.name}</p>
            <button @click=${() => edit({ file: undefined })}>Back to the examples</button>
          </div>`
        : html`${choice('sentence', 'Sentence', SENTENCE_CHOICES)}
            <div class="columns" style="grid-template-columns: minmax(0, 1fr) auto">
              ${choice('noise', 'Added noise', NOISE_CHOICES)}
              ${choice('snrDb', 'SNR', SNR_CHOICES)}
            </div>`
    }
    <file-drop
      label="Choose a noisy recording"
      @files=${({ detail }: CustomEvent<PickedFile[]>) => edit({ file: detail[0].file })}
    ></file-drop>
    ${choice('speechDictionary', 'Speech dictionary', choicesOf('speech'))}
    ${choice('noiseDictionary', 'Noise dictionary', [['auto', 'Select by conic affinity'], ...choicesOf('noise')])}
    ${file || noiseDictionary !== 'auto' ? nothing : checkField(UNSEEN, isUnseen, (isOn) => edit({ isUnseen: isOn }))}
  </section>`;
}
