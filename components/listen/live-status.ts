import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { fixed } from '../../src/base/phrases.ts';
import type { Status } from '../../src/browser/listen/meters.ts';
import { Component } from '../shared/component.ts';
import '../shared/level-meter.ts';

/** The meters, the delay and the other readings of the live sound. */
@customElement('live-status')
export class LiveStatus extends Component {
  static override styles = css`
    dl {
      display: grid;
      grid-template-columns: auto minmax(0, 1fr);
      gap: 0.3rem 0.75rem;
      font-size: 0.875rem;
    }
    dt {
      color: var(--muted);
    }
    dd {
      display: flex;
      align-items: center;
      justify-content: end;
      gap: 0.5rem;
      text-align: end;
    }
  `;

  /** Undefined while there is no sound. */
  @property({ attribute: false }) status: Status | undefined;

  override render(): TemplateResult {
    const { status } = this;
    const row = (term: string, text: (known: Status) => string): TemplateResult =>
      html`<dt>${term}</dt>
        <dd>${status ? text(status) : '–'}</dd>`;
    return html`<dl class="number">
      ${this.meter('Input', status?.inputDbFs)} ${this.meter('Output', status?.outputDbFs)}
      ${row('Delay', ({ simulatorSeconds }) => `${fixed(1000 * simulatorSeconds, 1)} ms`)}
      ${row('Device', ({ deviceSeconds }) => (deviceSeconds === undefined ? 'not known in this browser' : `${fixed(1000 * deviceSeconds)} ms of extra output delay`))}
      ${row('Drop-outs', ({ dropOuts }) => (dropOuts === undefined ? 'not counted by this browser' : fixed(dropOuts)))}
      ${row('Saturated', ({ saturatedShare }) => (saturatedShare === undefined ? '–' : `${fixed(100 * saturatedShare)} % of pulses`))}
      ${status?.noiseDictionary ? row('Dictionary', ({ noiseDictionary }) => `${noiseDictionary}`) : nothing}
    </dl>`;
  }

  private meter(term: string, levelDbFs: number | undefined): TemplateResult {
    return html`<dt>${term}</dt>
      <dd><level-meter .levelDbFs=${levelDbFs}></level-meter></dd>`;
  }
}
