import { html, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { Component } from './component.ts';
import { showModal } from './modal.ts';

export interface Question {
  readonly title: string;
  readonly text: string;
  /** The words of the two buttons. `no` is the safe one, which Esc also gives. */
  readonly no: string;
  readonly yes: string;
  readonly isDangerous?: boolean;
}

@customElement('choice-dialog')
export class ChoiceDialog extends Component {
  @state() private question: Question | undefined;
  @query('dialog') private dialog!: HTMLDialogElement;

  /** Resolves to whether the user has said yes. */
  async confirm(question: Question): Promise<boolean> {
    this.question = question;
    await this.updateComplete;
    return (await showModal(this.dialog)) === 'yes';
  }

  override render(): TemplateResult {
    const { title, text, no, yes, isDangerous } = this.question ?? {};
    return html`<dialog aria-labelledby="title">
      <form method="dialog" class="stack" style="overflow-wrap: anywhere">
        <h2 id="title">${title}</h2>
        <p>${text}</p>
        <div class="row">
          <button>${no}</button>
          <button class=${isDangerous ? 'danger' : ''} value="yes">${yes}</button>
        </div>
      </form>
    </dialog>`;
  }
}
