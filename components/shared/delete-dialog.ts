import { customElement } from 'lit/decorators.js';
import { ChoiceDialog } from './choice-dialog.ts';

@customElement('delete-dialog')
export class DeleteDialog extends ChoiceDialog {
  /** Resolves to whether the user has confirmed. */
  ask(what: string): Promise<boolean> {
    return this.confirm({
      title: `Delete ${what}?`,
      text: 'This cannot be undone. Export first what you want to keep.',
      no: 'Keep it',
      yes: 'Delete for good',
      isDangerous: true,
    });
  }
}
