import { html, nothing, type TemplateResult } from 'lit';
import { openedFile, partsOfId } from '../../src/base/own-files.ts';
import { ownFileStore } from '../../src/browser/own-files/store.ts';

/** A file's name, saying so where it is not the newest that was picked. */
export function fileLabelOf(id: string): string {
  const { name } = partsOfId(id);
  const newest = ownFileStore.versionsOf(id).at(0);
  if (!openedFile(id)) return `${name} (not picked)`;
  return newest && newest.id !== id ? `${name} (earlier version)` : name;
}

/** A user's file, with its hash and the button that reads it again. One that is not open can only be chosen. */
export function ownFileRow(id: string, reload: () => unknown): TemplateResult {
  const { name, hash } = partsOfId(id);
  const verb = openedFile(id) ? 'Reload' : 'Choose';
  return html`<div class="row apart small">
    <span style="overflow-wrap: anywhere"
      >${fileLabelOf(id)} ${hash ? html`<span class="help number">#${hash}</span>` : nothing}</span
    >
    <button aria-label="${verb} ${name}" @click=${reload}>${verb}</button>
  </div>`;
}
