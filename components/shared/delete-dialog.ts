import { html, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { Component } from './component.ts';

@customElement('delete-dialog')
export class DeleteDialog extends Component {
  @state() private what = '';
  @query('dialog') private dialog!: HTMLDialogElement;

  /** Resolves to whether the user has confirmed. */
  async ask(what: string): Promise<boolean> {
    const { dialog } = this;
    this.what = what;
    dialog.returnValue = '';
    dialog.showModal();
    await new Promise((resolve) => dialog.addEventListener('close', resolve, { once: true }));
    return dialog.returnValue === 'delete';
  }

  override render(): TemplateResult {
    return html`<dialog aria-labelledby="title">
      <form method="dialog" class="stack">
        <h2 id="title" style="overflow-wrap: anywhere">Delete ${this.what}?</h2>
        <p>This cannot be undone. Export first what you want to keep.</p>
        <div class="row">
          <button>Keep it</button>
          <button class="danger" value="delete">Delete for good</button>
        </div>
      </form>
    </dialog>`;
  }
}
