import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { shelf } from '../../src/browser/dictionaries/shelf.ts';
import { createDictionariesWorker } from '../../src/browser/dictionaries/workers.ts';
import { Job } from '../../src/browser/state/job.ts';
import type { Affinity } from '../../src/nmf/affinity.ts';
import type { Dictionary } from '../../src/nmf/dictionary.ts';
import { AFFINITY_LABELS, affinityFigure } from '../../src/reports/dictionary-figures.ts';
import { Component } from '../shared/component.ts';
import { choiceButtons } from '../shared/fields.ts';
import '../shared/figure-plot.ts';
import '../shared/message-box.ts';

const MEASURES = (['distance', 'cosine'] as const).map(
  (key) => [key, AFFINITY_LABELS[key]] as const,
);

/** How alike every two noise dictionaries are. */
@customElement('affinity-matrix')
export class AffinityMatrix extends Component {
  @state() private measure: keyof Affinity = 'distance';
  private readonly worker = createDictionariesWorker();
  private readonly job = new Job('Measuring', (pool: readonly Dictionary[], { signal }) =>
    this.worker.run((api) => api.affinities(pool), signal),
  );

  protected override willUpdate(): void {
    const pool = shelf.ofKind('noise');
    if (shelf.bundled.length > 0 && this.job.isNew(pool)) void this.job.run(pool);
  }

  override render(): TemplateResult {
    const { measure } = this;
    const { result, problem, isBusy } = this.job;
    const figure = guard(
      [result, measure],
      () =>
        result &&
        affinityFigure(
          result.inputs.map(({ name }) => name),
          result.value,
          measure,
        ),
    );
    return html`<section class="stack" aria-labelledby="title" aria-busy=${isBusy}>
      <div class="row apart">
        <h2 id="title">Affinity within the pool</h2>
        ${choiceButtons('Measure', MEASURES, measure, (chosen) => (this.measure = chosen))}
      </div>
      <message-box .text=${problem}></message-box>
      <figure-plot style="--plot-height: 28rem" .figure=${figure}></figure-plot>
    </section>`;
  }
}
