import { html, type TemplateResult } from 'lit';
import { pickFiles, type PickedFile } from '../../src/browser/transfer/pick-files.ts';
import { MASKERS } from '../../src/formats/bundled/catalogue.ts';
import type { Protocol } from '../../src/study/protocol.ts';
import { menuField, type Choices, type FieldWords } from '../shared/fields.ts';

type Masker = Protocol['masker'];

const OWN = 'own';

/**
 * A menu of the bundled maskers, and a button that chooses a file. `others` lead the menu, and the one
 * that is named '' stands for no masker of its own.
 */
export function maskerFields(
  words: FieldWords,
  button: string,
  masker: Masker | undefined,
  others: Choices<string>,
  set: (masker: Masker, files?: readonly PickedFile[]) => void,
): TemplateResult {
  const isOwn = masker?.source === OWN;
  const choices: Choices<string> = [
    ...others,
    ...MASKERS.map(({ id, label }) => [id, label] as const),
    ...(isOwn ? [[OWN, masker.name] as const] : []),
  ];
  const pick = async (): Promise<void> => {
    const files = await pickFiles();
    if (files.length > 0) set({ source: OWN, name: files[0].path }, files);
  };
  return html`${menuField(words, choices, isOwn ? OWN : (masker?.name ?? ''), (name) => set({ source: 'bundled', name }))}
    <div class="field">
      <span>Your own masker</span>
      <div><button @click=${pick}>${button}</button></div>
      <p class="help">It must last from 10 s to 10 min. Silences longer than 1 s are removed.</p>
    </div>`;
}
