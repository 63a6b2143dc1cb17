import { html, type TemplateResult } from 'lit';
import type { Undoable } from '../../src/browser/state/undoable.ts';

export function undoButtons(
  store: Pick<Undoable<unknown>, 'canUndo' | 'canRedo' | 'undo' | 'redo'>,
): TemplateResult {
  return html`<button ?disabled=${!store.canUndo} @click=${() => store.undo()}>Undo</button
    ><button ?disabled=${!store.canRedo} @click=${() => store.redo()}>Redo</button>`;
}
