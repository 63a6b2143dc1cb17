import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { Component } from './component.ts';

/** A message that screen readers announce. Keep it in the page; without text it takes no room. */
@customElement('message-box')
export class MessageBox extends Component {
  static override styles = css`
    :host {
      display: contents;
    }
    div.empty {
      position: absolute;
    }
    p {
      max-width: none;
      padding: 0.6rem 0.85rem;
      border-inline-start: 3px solid var(--accent);
      border-radius: 4px;
      background: var(--accent-wash);
      white-space: pre-line;
    }
    p.error {
      border-color: var(--danger);
      background: var(--danger-wash);
      color: inherit;
    }
    p.warning {
      border-color: var(--caution);
      background: var(--caution-wash);
    }
  `;

  @property() kind: 'error' | 'warning' | 'info' = 'error';
  /** Of several messages, all that are there are shown, so that none hides another. */
  @property() text: string | undefined | readonly (string | undefined)[];

  override render(): TemplateResult {
    const text = [...new Set([this.text].flat())].filter(Boolean).join('\n');
    return html`<div
      role=${this.kind === 'error' ? 'alert' : 'status'}
      class=${text ? '' : 'empty'}
    >
      ${text ? html`<p class=${this.kind} .textContent=${text}></p>` : ''}
    </div>`;
  }
}
