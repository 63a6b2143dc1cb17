import { css, html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { fixed } from '../../src/base/phrases.ts';
import { Component } from './component.ts';

const FLOOR_DB_FS = -70;
const SILENT_DB_FS = -100;

/** A bar and a figure for an RMS level. */
@customElement('level-meter')
export class LevelMeter extends Component {
  static override styles = css`
    :host {
      display: flex;
      flex: 1;
      align-items: center;
      gap: 0.5rem;
    }
    .track {
      flex: 1;
      height: 0.5rem;
      overflow: hidden;
      border-radius: 4px;
      background: var(--sunken);
    }
    .fill {
      height: 100%;
      background: var(--accent);
      transform-origin: left;
      transition: scale 0.1s linear;
    }
    span {
      min-width: 5.2rem;
      font-variant-numeric: tabular-nums;
      text-align: end;
    }
  `;

  @property({ attribute: false }) levelDbFs: number | undefined;

  override render(): TemplateResult {
    const { levelDbFs = -Infinity } = this;
    const share = Math.max(0, 1 - levelDbFs / FLOOR_DB_FS);
    return html`<div class="track"><div class="fill" style="scale: ${share} 1"></div></div>
      <span>${levelDbFs > SILENT_DB_FS ? `${fixed(levelDbFs, 1)} dBFS` : 'silent'}</span>`;
  }
}
