import { css, html, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { Player, type SoundLoader } from '../../src/browser/sound/player.ts';
import type { SweepRun } from '../../src/browser/tune/sweep-run.ts';
import { renderTakes, soundsOf } from '../../src/browser/tune/workers.ts';
import type { Take } from '../../src/experiments/audition.ts';
import type { SweepCondition } from '../../src/experiments/sweep/conditions.ts';
import { seedOf } from '../../src/experiments/sweep/plan.ts';
import type { Cell } from '../../src/experiments/sweep/summary.ts';
import { SENTENCES } from '../../src/formats/bundled/catalogue.ts';
import { peakOf } from '../../src/reports/electrodogram.ts';
import { decibels } from '../../src/reports/sweep-figures.ts';
import { stretchSeedsOf } from '../../src/scene/masker.ts';
import type { Recording } from '../../src/scene/recording.ts';
import { Component } from '../shared/component.ts';
import { WHOLE_VIEW, type ElectrodogramView } from '../shared/electrodogram-plot.ts';
import { valueOf } from '../shared/events.ts';
import { hearButtons } from '../shared/hear-buttons.ts';
import '../shared/message-box.ts';

const LOOPED = { loop: true };

/** Plays one point of a sweep against its ACE baseline, with both electrodograms. */
@customElement('point-player')
export class PointPlayer extends Component {
  static override styles = css`
    electrodogram-plot {
      --plot-height: 13rem;
    }
    select {
      width: 14rem;
      max-width: 100%;
      text-overflow: ellipsis;
    }
  `;

  @property({ attribute: false }) run!: SweepRun;
  @property({ attribute: false }) cell!: Cell;
  @state() private chosen = { speech: 0, noises: 0 };
  @state() private view: ElectrodogramView = WHOLE_VIEW;
  /** Those of the present cell, sentence and noise, once they are rendered. */
  @state() private takes: readonly Take[] | undefined;
  private readonly player = new Player();
  private peak: number | undefined;
  private frame = 0;

  private get conditions(): SweepCondition[] {
    const { condition } = this.cell;
    return [condition, this.run.plan.conditions[condition.baseline]];
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.player.stop();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('cell') || changed.has('chosen')) {
      this.takes = undefined;
      void this.player.play(this.load, LOOPED);
    }
    this.peak = this.takes && (this.peak ?? peakOf(...this.takes.map(({ stages }) => stages)));
  }

  protected override updated(): void {
    cancelAnimationFrame(this.frame);
    if (this.player.positionSeconds !== undefined)
      this.frame = requestAnimationFrame(() => this.requestUpdate());
  }

  override render(): TemplateResult {
    const { cell, player } = this;
    const titles = this.conditions.map(({ name }) => name);
    return html`<div class="stack">
      <div class="row apart">
        <div class="row" role="group" aria-label="Hear at ${decibels(cell.snrDb!)}">
          <span class="label">At ${decibels(cell.snrDb!)}</span>
          ${hearButtons(player, titles, this.load, LOOPED)}
        </div>
        <div class="row">
          ${this.picker('speech', 'Sentence')} ${this.picker('noises', 'Noise')}
        </div>
      </div>
      <message-box .text=${player.problem}></message-box>
      <div class="stack" ?hidden=${!this.takes && !player.isLoading}>
        ${titles.map(
          (title, take) =>
            html`<electrodogram-plot
              .heading=${title}
              .stages=${this.takes?.[take].stages}
              .peak=${this.peak}
              .view=${this.view}
              .playheadSeconds=${take === player.heard ? player.positionSeconds : undefined}
              @view-change=${({ detail }: CustomEvent<ElectrodogramView>) => (this.view = detail)}
            ></electrodogram-plot>`,
        )}
      </div>
    </div>`;
  }

  private picker(kind: 'speech' | 'noises', label: string): TemplateResult {
    const recordings = this.run.material[kind];
    const textOf = ({ name }: Recording): string =>
      SENTENCES.find(({ id }) => id === name)?.text ?? name;
    return html`<select
      aria-label="${label} to hear"
      ?hidden=${recordings.length === 1}
      @change=${(event: Event) => (this.chosen = { ...this.chosen, [kind]: Number(valueOf(event)) })}
    >
      ${recordings.map((recording, at) => html`<option value=${at}>${textOf(recording)}</option>`)}
    </select>`;
  }

  private readonly load: SoundLoader = async (signal) => {
    const { material, plan } = this.run;
    const speech = material.speech[this.chosen.speech];
    const request = {
      speech,
      noise: material.noises[this.chosen.noises],
      snrDb: this.cell.snrDb!,
      seed: stretchSeedsOf(plan.files, seedOf(plan)).get(speech.name)!,
      settings: this.conditions.map(({ settings }) => settings),
      stages: true,
    };
    return soundsOf((this.takes ??= await renderTakes(request, signal)));
  };
}
