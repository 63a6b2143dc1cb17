import { css, html, LitElement, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { SweepRun } from '../../src/browser/tune/sweep-run.ts';
import { TakePlayer } from '../../src/browser/tune/take-player.ts';
import { conditionTitle } from '../../src/experiments/sweep/conditions.ts';
import { seedOf } from '../../src/experiments/sweep/plan.ts';
import { stretchSeedsOf } from '../../src/scene/masker.ts';
import type { Recording } from '../../src/scene/recording.ts';
import type { Cell } from '../../src/experiments/sweep/summary.ts';
import { SENTENCES } from '../../src/formats/bundled/catalogue.ts';
import { peakOf } from '../../src/reports/electrodogram.ts';
import { decibels } from '../../src/reports/sweep-figures.ts';
import { WHOLE_VIEW, type ElectrodogramView } from '../shared/electrodogram-plot.ts';
import { valueOf } from '../shared/events.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/message-box.ts';
import { baseStyles } from '../shared/styles.ts';
import { watch } from '../shared/watch.ts';

/** Plays one point of a sweep against its ACE baseline, with both electrodograms. */
@customElement('point-player')
export class PointPlayer extends LitElement {
  static override styles = [
    baseStyles,
    css`
      electrodogram-plot {
        --plot-height: 13rem;
      }
      select {
        width: 14rem;
        text-overflow: ellipsis;
      }
    `,
  ];

  @property({ attribute: false }) run!: SweepRun;
  @property({ attribute: false }) cell!: Cell;
  @state() private chosen = { speech: 0, noises: 0 };
  @state() private view: ElectrodogramView = WHOLE_VIEW;
  private readonly player = new TakePlayer();
  private peak: number | undefined;
  private frame = 0;

  constructor() {
    super();
    watch(this, this.player);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.player.stop();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('cell') || changed.has('chosen')) this.open();
    const { takes } = this.player;
    this.peak =
      takes.length > 0 ? (this.peak ?? peakOf(...takes.map(({ stages }) => stages))) : undefined;
  }

  protected override updated(): void {
    cancelAnimationFrame(this.frame);
    if (this.player.playback) this.frame = requestAnimationFrame(() => this.requestUpdate());
  }

  override render(): TemplateResult {
    const { cell, player } = this;
    const { conditions } = this.run.result.plan;
    const titles = [cell.condition, conditions[cell.condition.baseline]].map(conditionTitle);
    const heard = player.playback ? player.selected : undefined;
    return html`<div class="stack">
      <div class="row apart">
        <div class="row" role="group" aria-label="Hear at ${decibels(cell.snrDb!)}">
          <span class="label">At ${decibels(cell.snrDb!)}</span>
          ${titles.map(
            (title, take) =>
              html`<button aria-pressed=${take === heard} @click=${() => this.toggle(take)}>
                ${take === heard ? ICONS.stop : ICONS.play} ${title}
              </button>`,
          )}
        </div>
        <div class="row">
          ${this.picker('speech', 'Sentence')} ${this.picker('noises', 'Noise')}
        </div>
      </div>
      <message-box .text=${player.problem}></message-box>
      <div class="stack">
        ${titles.map(
          (title, take) =>
            html`<electrodogram-plot
              .heading=${title}
              .stages=${player.takes[take]?.stages}
              .peak=${this.peak}
              .view=${this.view}
              .playheadSeconds=${take === heard ? player.playback?.positionSeconds : undefined}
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

  private toggle(take: number): void {
    const { player } = this;
    if (player.takes.length === 0) this.open(take);
    else if (player.playback && player.selected === take) player.stop();
    else void player.hear(take);
  }

  private open(take = 0): void {
    const { material, result } = this.run;
    const { condition, snrDb } = this.cell;
    const speech = material.speech[this.chosen.speech];
    void this.player.open(
      {
        speech,
        noise: material.noises[this.chosen.noises],
        snrDb: snrDb!,
        seed: stretchSeedsOf(result.plan.files, seedOf(result.plan)).get(speech.name)!,
        settings: [condition.settings, result.plan.conditions[condition.baseline].settings],
        stages: true,
      },
      take,
    );
  }
}
