import { css, html, unsafeCSS, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { fixed } from '../../src/base/phrases.ts';
import { colourOf } from '../../src/reports/colour-map.ts';
import { Component } from '../shared/component.ts';

const STOPS = Array.from({ length: 11 }, (_, stop) => colourOf(stop / 10)).join();

@customElement('colour-bar')
export class ColourBar extends Component {
  static override styles = css`
    .row {
      flex-wrap: nowrap;
      gap: 0.4rem;
      white-space: nowrap;
    }
    .bar {
      width: min(9rem, 30vw);
      min-width: 2rem;
      height: 0.65rem;
      border-radius: 2px;
      background: linear-gradient(to right, ${unsafeCSS(STOPS)});
    }
  `;

  @property({ type: Number }) least = 0;
  @property({ type: Number }) most = 1;
  @property() unit = '';

  override render(): TemplateResult {
    return html`<div class="row help number">
      ${fixed(this.least)}<span
        class="bar"
        role="img"
        aria-label="dark purple, rising to yellow at"
      ></span
      >${fixed(this.most)} ${this.unit}
    </div>`;
  }
}
