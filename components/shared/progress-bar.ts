import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Progress } from '../../src/browser/state/job.ts';
import { Component } from './component.ts';
import { emit } from './events.ts';

/** Long work's progress, with a button that fires `cancel`. */
@customElement('progress-bar')
export class ProgressBar extends Component {
  static override styles = css`
    label {
      flex: 1;
    }
    progress {
      width: 100%;
      accent-color: var(--accent);
    }
  `;

  @property() label = 'Working';
  /** From 0 to 1, or undefined while it is not known. */
  @property({ type: Number }) fraction: number | undefined;

  override render(): TemplateResult {
    return html`<div class="row">
      <label class="field"
        ><span class="help number">${this.label}</span
        ><progress value=${this.fraction ?? nothing}></progress
      ></label>
      <button @click=${() => emit(this, 'cancel')}>Cancel</button>
    </div>`;
  }
}

/** A job's bar while it runs. */
export function progressOf(job: {
  readonly progress: Progress | undefined;
  cancel(): void;
}): TemplateResult | typeof nothing {
  if (!job.progress) return nothing;
  const { label, fraction } = job.progress;
  return html`<progress-bar
    label=${label}
    .fraction=${fraction}
    @cancel=${() => job.cancel()}
  ></progress-bar>`;
}
