import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Figure } from '../../src/reports/figure.ts';
import type { Findings } from '../../src/reports/study/findings.ts';
import { Component } from '../shared/component.ts';
import { menu } from '../shared/fields.ts';
import '../shared/figure-plot.ts';

/** The conditions that it shows or, where a factor is on its axis, its title. */
function subjectOf({ title, x }: Figure): string {
  return x.label === 'Condition' ? x.categories!.join('; ') : title;
}

/** A card with one figure and its caption. Of several panels, it shows the one that its menu chooses. */
@customElement('figure-set')
export class FigureSet extends Component {
  static override styles = css`
    :host {
      display: grid;
      grid-template-columns: minmax(0, 1fr);
    }
    select {
      width: 100%;
    }
  `;

  @property({ attribute: false }) panels!: Findings['figures'];
  /** Of the downloads' names. */
  @property({ attribute: false }) filePrefix = '';
  @state() private chosen = 0;

  override render(): TemplateResult {
    const { panels } = this;
    const chosen = this.chosen < panels.length ? this.chosen : 0;
    const { name, figure } = panels[chosen];
    const choices = panels.map(
      (panel, at) =>
        [at, `Panel ${at + 1} of ${panels.length}: ${subjectOf(panel.figure)}`] as const,
    );
    return html`<div class="card stack">
      ${panels.length > 1 ? menu({ label: 'Panel' }, choices, chosen, (at) => (this.chosen = at)) : nothing}
      <figure-plot .figure=${figure} file-name=${this.filePrefix + name}></figure-plot>
      <p class="help">${figure.caption}</p>
    </div>`;
  }
}
