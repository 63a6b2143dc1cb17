import { html, type TemplateResult } from 'lit';
import { notPickedError } from '../../src/base/own-files.ts';
import { ownFileStore } from '../../src/browser/own-files/store.ts';
import { ownFileRow } from '../shared/own-file-row.ts';
import '../shared/message-box.ts';

/** Asks for the strategies and weights that a protocol or an imported study names. `attempt` shows a failure. */
export function unpickedFiles(
  ids: readonly string[],
  attempt: (work: () => unknown) => void,
): TemplateResult[] {
  return ids.map((id) => {
    const hasOtherVersion = ownFileStore.versionsOf(id).length > 0;
    return html`${ownFileRow(id, () => attempt(() => ownFileStore.reload(id)))}
      <message-box
        kind="warning"
        .text=${hasOtherVersion ? notPickedError(id).message : undefined}
      ></message-box>`;
  });
}
