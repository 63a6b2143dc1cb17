import { html, type TemplateResult } from 'lit';
import { customElement, query } from 'lit/decorators.js';
import { Component } from './component.ts';
import { showModal } from './modal.ts';

let isConfirmed = false;

/** Asks, once a visit, for headphones before the microphone is played back. */
@customElement('headphones-dialog')
export class HeadphonesDialog extends Component {
  @query('dialog') private dialog!: HTMLDialogElement;

  /** Resolves to whether the user has confirmed. */
  async ask(): Promise<boolean> {
    if (!isConfirmed) await showModal(this.dialog);
    return isConfirmed;
  }

  override render(): TemplateResult {
    return html`<dialog aria-labelledby="title">
      <form method="dialog" class="stack">
        <h2 id="title">Put on headphones first</h2>
        <p>
          Through loudspeakers, the microphone hears the output and howls. The sound starts quietly,
          and <kbd>Esc</kbd> stops it.
        </p>
        <div class="row">
          <button class="primary" @click=${() => (isConfirmed = true)}>
            I am wearing headphones
          </button>
          <button>Cancel</button>
        </div>
      </form>
    </dialog>`;
  }
}
