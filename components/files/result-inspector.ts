import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { download } from '../../src/browser/download.ts';
import { folderNameOf } from '../../src/browser/files/archive.ts';
import { batch } from '../../src/browser/files/batch.ts';
import { conditions, type Condition } from '../../src/browser/files/conditions.ts';
import { Inspection, type SoundName } from '../../src/browser/files/inspection.ts';
import type { Preview } from '../../src/browser/files/preview.ts';
import type { Source } from '../../src/browser/files/source.ts';
import { router } from '../../src/browser/router.ts';
import { outputStems } from '../../src/formats/output-names.ts';
import { SIDES } from '../../src/implant/settings/resolve.ts';
import { peakOf } from '../../src/reports/electrodogram.ts';
import { fixed } from '../../src/reports/number-text.ts';
import { Component } from '../shared/component.ts';
import { WHOLE_VIEW, type ElectrodogramView } from '../shared/electrodogram-plot.ts';
import { valueOf } from '../shared/events.ts';
import { clock } from '../shared/format.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/message-box.ts';
import { baseStyles } from '../shared/styles.ts';
import { watch } from '../shared/watch.ts';

const inspection = new Inspection();

/** Shows and plays one recording under one of the ticked conditions. */
@customElement('result-inspector')
export class ResultInspector extends Component {
  static override styles = [
    baseStyles,
    css`
      h2 {
        overflow-wrap: anywhere;
      }
      electrodogram-plot {
        --plot-height: 21rem;
      }
      [aria-busy='true'] electrodogram-plot {
        opacity: 0.4;
        transition: opacity 0s 0.2s;
      }
    `,
  ];

  @property({ attribute: false }) source!: Source;
  @state() private conditionName: string | undefined;
  @state() private view: ElectrodogramView = WHOLE_VIEW;
  private opened: { readonly source: Source; readonly settings: object } | undefined;
  private scale: { readonly preview: Preview; readonly peak: number } | undefined;
  private frame = 0;

  constructor() {
    super();
    watch(this, batch, conditions, inspection);
  }

  private get condition(): Condition | undefined {
    const { chosen } = conditions;
    return chosen.find(({ name }) => name === this.conditionName) ?? chosen.at(0);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    inspection.stop();
  }

  protected override willUpdate(): void {
    const { source, opened } = this;
    const settings = this.condition?.settings;
    if (source !== opened?.source) this.view = { ...WHOLE_VIEW, stage: this.view.stage };
    // Listen's settings change while this page is hidden, and can wait until it is seen again.
    const isDue = !opened || router.page === 'files';
    if (settings && isDue && (source !== opened?.source || settings !== opened.settings)) {
      this.opened = { source, settings };
      void inspection.open(source, settings);
    }
    const { preview } = inspection;
    if (preview !== this.scale?.preview)
      this.scale = preview && { preview, peak: peakOf(...preview.stages) };
  }

  protected override updated(): void {
    cancelAnimationFrame(this.frame);
    if (inspection.heard) this.frame = requestAnimationFrame(() => this.requestUpdate());
  }

  override render(): unknown {
    const { source, condition } = this;
    if (!condition) return nothing;
    const { preview } = inspection;
    const outcome = batch.outcomesOf(condition)(source);
    const name = `${outputStems([source.path.split('/').at(-1)!])[0]}-${folderNameOf(condition)}`;
    return html`<section
      class="stack"
      aria-labelledby="heading"
      aria-busy=${inspection.isRendering}
    >
      <h2 id="heading">${source.path}</h2>
      <div class="row">
        <select
          aria-label="Condition shown"
          @change=${(event: Event) => (this.conditionName = valueOf(event))}
        >
          ${conditions.chosen.map((each) => html`<option value=${each.name} .selected=${live(each.name === condition.name)}>${each.name}</option>`)}
        </select>
        ${this.renderPlay('result')} ${this.renderPlay('original')}
        <button
          ?hidden=${typeof outcome !== 'object'}
          @click=${() => typeof outcome === 'object' && download(`${name}.wav`, outcome.files[0].blob)}
        >
          ${ICONS.download} Download WAV
        </button>
      </div>
      <message-box .text=${inspection.problem}></message-box>
      <message-box kind="warning" .text=${preview?.notices.join('\n')}></message-box>
      ${preview ? this.renderPreview(preview, name) : inspection.isRendering ? html`<p class="muted">Rendering…</p>` : nothing}
    </section>`;
  }

  private renderPlay(sound: SoundName): TemplateResult {
    const isHeard = inspection.heard === sound;
    return html`<button
      aria-pressed=${isHeard}
      ?disabled=${!inspection.preview || (inspection.isRendering && !inspection.heard)}
      @click=${() => (isHeard ? inspection.stop() : inspection.hear(sound))}
    >
      ${isHeard ? ICONS.stop : ICONS.play} Play ${sound}
    </button>`;
  }

  private renderPreview(
    { stages, saturatedShare, cutSeconds }: Preview,
    name: string,
  ): TemplateResult {
    const headings = stages.length === 1 ? ['Electrodogram'] : ['Left ear', 'Right ear'];
    return html`${stages.map((ear, side) =>
        ear
          ? html`<electrodogram-plot
              .heading=${headings[side]}
              .fileName=${stages.length === 1 ? name : `${name}-${SIDES[side]}`}
              .stages=${ear}
              .peak=${this.scale?.peak}
              .view=${this.view}
              .playheadSeconds=${inspection.positionSeconds}
              @view-change=${({ detail }: CustomEvent<ElectrodogramView>) => (this.view = detail)}
            ></electrodogram-plot>`
          : nothing,
      )}
      <p class="help">
        ${stages.some(Boolean) ? `${fixed(100 * saturatedShare, 1)} % of the pulses are at their C level.` : 'No ear has an implant, so there is no electrodogram.'}
        Both sounds play at one level; the saved files keep their own.
        ${cutSeconds ? `This shows and plays the first ${clock(cutSeconds)}; the saved files are whole.` : nothing}
      </p>`;
  }
}
