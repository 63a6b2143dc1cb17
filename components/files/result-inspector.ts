import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { fixed } from '../../src/base/phrases.ts';
import { folderNameOf } from '../../src/browser/files/archive.ts';
import { batch } from '../../src/browser/files/batch.ts';
import { conditions } from '../../src/browser/files/conditions.ts';
import { Inspection, type Inspected } from '../../src/browser/files/inspection.ts';
import type { Preview } from '../../src/browser/files/preview.ts';
import type { Source } from '../../src/browser/files/source.ts';
import { router } from '../../src/browser/shell/router.ts';
import type { JobResult } from '../../src/browser/state/job.ts';
import { download } from '../../src/browser/transfer/download.ts';
import type { Condition } from '../../src/chain/condition.ts';
import { SIDES } from '../../src/chain/settings/resolve.ts';
import { outputStems } from '../../src/formats/output-names.ts';
import { peakOf } from '../../src/reports/electrodogram.ts';
import { clock } from '../shared/clock.ts';
import { Component } from '../shared/component.ts';
import { WHOLE_VIEW, type ElectrodogramView } from '../shared/electrodogram-plot.ts';
import { menu } from '../shared/fields.ts';
import { hearButtons } from '../shared/hear-buttons.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/message-box.ts';

function fileNameOf({ path }: Source, condition: Condition): string {
  return `${outputStems([path.split('/').at(-1)!])[0]}-${folderNameOf(condition)}`;
}

/** Shows and plays one recording under one of the ticked conditions. */
@customElement('result-inspector')
export class ResultInspector extends Component {
  @property({ attribute: false }) source!: Source;
  @state() private conditionName: string | undefined;
  @state() private view: ElectrodogramView = WHOLE_VIEW;
  private readonly inspection = new Inspection();

  private get condition(): Condition | undefined {
    const { chosen } = conditions;
    return chosen.find(({ name }) => name === this.conditionName) ?? chosen.at(0);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.inspection.close();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const { source, condition } = this;
    if (changed.has('source')) this.view = { ...WHOLE_VIEW, stage: this.view.stage };
    // What changes while this page is hidden can wait until it is seen again.
    if (condition && router.page === 'files')
      this.inspection.show(source, condition, batch.options.scene);
  }

  override render(): unknown {
    const { source, condition } = this;
    if (!condition) return nothing;
    const { job, player, sounds } = this.inspection;
    const outcome = batch.resultsOf(condition).outcomes.get(source);
    const wav = typeof outcome === 'object' ? outcome.files[0].blob : undefined;
    const names = conditions.chosen.map(({ name }) => [name, name] as const);
    return html`<section class="stack" aria-labelledby="heading" aria-busy=${job.isBusy}>
      <h2 id="heading">${source.path}</h2>
      <div class="row">
        ${menu({ label: 'Condition shown' }, names, condition.name, (name) => (this.conditionName = name))}
        ${job.problem ? nothing : hearButtons(player, ['Play result', 'Play original'], sounds)}
        <button
          ?hidden=${!wav}
          @click=${() => download(`${fileNameOf(source, condition)}.wav`, wav!)}
        >
          ${ICONS.download} Download WAV
        </button>
        <span class="muted" ?hidden=${!job.isBusy}>Rendering…</span>
      </div>
      <message-box .text=${[job.problem, player.problem]}></message-box>
      ${job.result ? html`<div class="stack" style="--plot-height: 21rem" ?inert=${job.isBusy}>${this.renderPreview(job.result)}</div>` : nothing}
    </section>`;
  }

  private renderPreview({ inputs, value }: JobResult<Inspected, Preview>): TemplateResult {
    const { stages, saturatedShare, cutSeconds, notices, earSnrsDb } = value;
    const name = fileNameOf(inputs.source, inputs);
    const headings = stages.length === 1 ? ['Electrodogram'] : ['Left ear', 'Right ear'];
    return html`<message-box kind="warning" .text=${notices}></message-box>
      ${stages.map((ear, side) =>
        ear
          ? html`<electrodogram-plot
              .heading=${headings[side]}
              .fileName=${stages.length === 1 ? name : `${name}-${SIDES[side]}`}
              .stages=${ear}
              .peak=${guard([stages], () => peakOf(...stages))}
              .view=${this.view}
              .playheadSeconds=${this.inspection.player.positionSeconds}
              @view-change=${({ detail }: CustomEvent<ElectrodogramView>) => (this.view = detail)}
            ></electrodogram-plot>`
          : nothing,
      )}
      <p class="help">
        ${stages.some(Boolean) ? `${fixed(100 * saturatedShare, 1)} % of the pulses are at their C level.` : 'No ear has an implant, so there is no electrodogram.'}
        ${earSnrsDb?.every(Number.isFinite) ? `Before processing, the SNR is ${fixed(earSnrsDb[0], 1)} dB at the left ear and ${fixed(earSnrsDb[1], 1)} dB at the right.` : nothing}
        Both sounds play at the same level. The saved files keep their own level.
        ${cutSeconds ? `This preview shows and plays only the first ${clock(cutSeconds)}. The saved files are complete.` : nothing}
      </p>`;
  }
}
