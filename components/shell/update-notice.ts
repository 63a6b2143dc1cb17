import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { focusMode } from '../../src/browser/shell/focus-mode.ts';
import { offlineCopy } from '../../src/browser/shell/offline-copy.ts';
import { Component } from '../shared/component.ts';

/** Says that a newer version is waiting, except to a listener who is being tested. */
@customElement('update-notice')
export class UpdateNotice extends Component {
  static override styles = css`
    :host {
      display: contents;
    }
  `;

  override render(): TemplateResult | typeof nothing {
    if (!offlineCopy.hasUpdate || focusMode.isOn) return nothing;
    return html`<p class="help" role="status">
      A newer Basilar is ready. It starts after you have closed all of Basilar’s tabs.
    </p>`;
  }
}
