import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import {
  droppedFiles,
  pickFiles,
  type PickedFile,
  type PickOptions,
} from '../../src/browser/transfer/pick-files.ts';
import { Component } from './component.ts';
import { emit } from './events.ts';

/** Takes files, dropped or chosen, and fires `files` with a `PickedFile[]`. With `multiple`, folders too. */
@customElement('file-drop')
export class FileDrop extends Component {
  static override styles = css`
    .zone {
      justify-content: center;
      padding: 0.7rem;
      border: 1px dashed var(--control-line);
      border-radius: var(--radius);
      text-align: center;
    }
    .over {
      border: 1px solid var(--accent);
      background: var(--accent-wash);
    }
  `;

  /** The button's words. */
  @property() label = 'Choose a file';
  @property() hint = 'or drop it here';
  @property() accept: string | undefined;
  @property({ type: Boolean }) multiple = false;
  @state() private isOver = false;

  override render(): TemplateResult {
    const { accept, multiple } = this;
    return html`<div
      class="zone row ${this.isOver ? 'over' : ''}"
      @dragover=${this.hover}
      @dragleave=${() => (this.isOver = false)}
      @drop=${this.drop}
    >
      <button @click=${() => this.pick({ accept, multiple })}>${this.label}</button>
      ${multiple ? html`<button @click=${() => this.pick({ folder: true })}>Choose a folder</button>` : nothing}
      <span class="help">${this.hint}</span>
    </div>`;
  }

  private hover(event: DragEvent): void {
    event.preventDefault();
    this.isOver = true;
  }

  private async drop(event: DragEvent): Promise<void> {
    event.preventDefault();
    event.stopPropagation();
    this.isOver = false;
    this.offer(await droppedFiles(event));
  }

  private async pick(options: PickOptions): Promise<void> {
    this.offer(await pickFiles(options));
  }

  private offer(files: readonly PickedFile[]): void {
    if (files.length > 0) emit(this, 'files', files);
  }
}
