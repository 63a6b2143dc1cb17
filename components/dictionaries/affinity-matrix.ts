import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { LatestJob } from '../../src/browser/dictionaries/latest-job.ts';
import { shelf } from '../../src/browser/dictionaries/shelf.ts';
import type { Affinity } from '../../src/nmf/affinity.ts';
import { AFFINITY_LABELS, affinityFigure } from '../../src/reports/dictionary-figures.ts';
import { Component } from '../shared/component.ts';
import '../shared/figure-plot.ts';
import '../shared/message-box.ts';
import { watch } from '../shared/watch.ts';

/** How alike every two noise dictionaries are. */
@customElement('affinity-matrix')
export class AffinityMatrix extends Component {
  @state() private measure: keyof Affinity = 'distance';
  private readonly job = new LatestJob<{ names: string[]; matrix: Affinity[][] }>();
  private measured: unknown;

  constructor() {
    super();
    watch(this, shelf, this.job);
  }

  protected override willUpdate(): void {
    const pool = shelf.ofKind('noise');
    if (pool.length === 0 || this.measured === shelf.own) return;
    this.measured = shelf.own;
    void this.job.start(async (api) => ({
      names: pool.map(({ name }) => name),
      matrix: await api.affinities(pool),
    }));
  }

  override render(): TemplateResult {
    const { measure } = this;
    const { result, problem, isBusy } = this.job;
    const figure = guard(
      [result, measure],
      () => result && affinityFigure(result.names, result.matrix, measure),
    );
    return html`<section class="stack" aria-labelledby="title" aria-busy=${isBusy}>
      <div class="row apart">
        <h2 id="title">Affinity within the pool</h2>
        <div class="row" role="group" aria-label="Measure">
          ${(['distance', 'cosine'] as const).map(
            (key) =>
              html`<button aria-pressed=${key === measure} @click=${() => (this.measure = key)}>
                ${AFFINITY_LABELS[key]}
              </button>`,
          )}
        </div>
      </div>
      <message-box .text=${problem}></message-box>
      <figure-plot style="--plot-height: 28rem" .figure=${figure}></figure-plot>
    </section>`;
  }
}
