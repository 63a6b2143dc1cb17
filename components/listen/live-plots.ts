import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { fixed } from '../../src/base/phrases.ts';
import { baselineOf, strategyLabelOf } from '../../src/chain/condition.ts';
import type { Readings } from '../../src/chain/live/readings.ts';
import { resolveEars, SIDES, type ChosenSettings } from '../../src/chain/settings/resolve.ts';
import type { Settings } from '../../src/implant/settings.ts';
import { LoudnessMap } from '../../src/implant/stimulation/loudness-map.ts';
import { presentationGainOf } from '../../src/implant/stimulation/presentation.ts';
import type { Factors } from '../../src/strategies/sparse-nmf/factors.ts';
import { Component } from '../shared/component.ts';
import { checkbox } from '../shared/fields.ts';
import './colour-bar.ts';
import {
  ENVELOPE_RANGE_DB,
  frequencyAxis,
  heatMap,
  levelBars,
  SCROLL_SECONDS,
  ScrollingPicture,
  shadeEnvelopes,
  type Shading,
} from './pictures.ts';
import './pixel-plot.ts';
import type { Axis, PixelPlot } from './pixel-plot.ts';

function spanAxis(title: string, values: readonly number[]): Axis {
  return {
    title,
    ticks: values.map((value, index) => ({ at: index / (values.length - 1), text: fixed(value) })),
  };
}

function countAxis(title: string, count: number): Axis {
  const ticks = Array.from({ length: count }, (_, index) => ({
    at: (index + 0.5) / count,
    text: String(index + 1),
  }));
  return { title, ticks: ticks.filter((_, index) => index % Math.ceil(count / 10) === 0) };
}

const TIME_AXIS = spanAxis(
  'Time (s)',
  Array.from({ length: SCROLL_SECONDS + 1 }, (_, second) => second - SCROLL_SECONDS),
);
const LEVEL_AXIS = spanAxis('Envelope (dBFS)', [
  ENVELOPE_RANGE_DB.least,
  (ENVELOPE_RANGE_DB.least + ENVELOPE_RANGE_DB.most) / 2,
  ENVELOPE_RANGE_DB.most,
]);

/** From a little under the lowest T level, so that the softest pulse differs from none, to the highest C level. */
function currentRangeOf({ thresholdLevels, comfortLevels }: Settings): {
  least: number;
  most: number;
} {
  const [lowest, most] = [Math.min(...thresholdLevels), Math.max(...comfortLevels)];
  return { least: Math.max(0, Math.round(lowest - (most - lowest) / 10)), most };
}

function shadeCurrents(ear: Settings): Shading {
  const map = new LoudnessMap(ear, presentationGainOf(ear, {}));
  const { least, most } = currentRangeOf(ear);
  return (values) => {
    map.toCurrentLevels(values, values);
    values.forEach((level, channel) => (values[channel] = (level - least) / (most - least)));
  };
}

interface Scroll {
  readonly picture: ScrollingPicture;
  readonly shade: Shading;
}

/** The electrodograms of the strategy and of ACE, the latest frame's levels, and the block's W and H. */
@customElement('live-plots')
export class LivePlots extends Component {
  static override styles = css`
    .scrolls {
      --plot-height: clamp(7rem, 13vw, 11.5rem);
      gap: 0.2rem;
    }
    .columns {
      --column: 11rem;
      --plot-height: 9.5rem;
    }
    colour-bar {
      justify-self: end;
      max-width: 100%;
    }
  `;

  @property({ attribute: false }) settings: ChosenSettings = {};
  @property({ type: Boolean }) playing = false;
  @state() private wantedEar = 0;
  @state() private showsCurrents = false;
  @query('#strategy') private strategyPlot!: PixelPlot | null;
  @query('#ace') private acePlot!: PixelPlot | null;
  @query('#levels') private levelsPlot!: PixelPlot | null;
  @query('#atoms') private atomsPlot!: PixelPlot | null;
  @query('#activations') private activationsPlot!: PixelPlot | null;
  /** The ears that have an implant, and the one that is shown. */
  private implanted: number[] = [];
  private ear = 0;
  private ears: readonly Settings[] = [];
  private aceEars: readonly Settings[] = [];
  private scrolls: Scroll[] = [];
  private revision = 0;

  /** Call when the sound starts anew. */
  restart(): void {
    for (const { picture } of this.scrolls) picture.restart();
  }

  show({ revision, ears }: Readings): void {
    const readings = ears.at(this.ear);
    if (!readings || this.scrolls.length === 0) return;
    if (revision !== this.revision) this.restart();
    this.revision = revision;
    // Both stop at the slower one's latest column, so that they line up.
    const endColumn = Math.min(readings.strategy.columns, readings.ace.columns);
    [readings.strategy, readings.ace].forEach((feed, index) => {
      const { picture, shade } = this.scrolls[index];
      if (feed.levels.length === picture.image.height) picture.advance(feed, endColumn, shade);
    });
    this.drawScrolls();
    this.levelsPlot?.draw(levelBars(readings.strategy));
    if (readings.factors) this.drawFactors(readings.factors);
  }

  override willUpdate(changes: PropertyValues): void {
    this.ears = resolveEars(this.settings);
    this.aceEars = resolveEars(baselineOf(this.settings));
    this.implanted = this.ears.flatMap((ear, index) => (ear.hearing === 'implant' ? [index] : []));
    this.ear = this.implanted.includes(this.wantedEar) ? this.wantedEar : (this.implanted[0] ?? 0);
    // A picture that has stopped would stay for good, under the titles and scales of the new settings.
    const isStale = changes.has('settings') && !this.playing;
    const isNewView = isStale || changes.has('wantedEar') || changes.has('showsCurrents');
    if (isNewView)
      for (const plot of [this.levelsPlot, this.atomsPlot, this.activationsPlot])
        plot?.draw(new ImageData(1, 1));
    this.scrolls = [this.ears[this.ear], this.aceEars[this.ear]].map((ear, index) => {
      const old = this.scrolls.at(index)?.picture;
      const picture =
        old?.image.height === ear.channels && !isNewView ? old : new ScrollingPicture(ear.channels);
      return { picture, shade: this.showsCurrents ? shadeCurrents(ear) : shadeEnvelopes };
    });
  }

  override async updated(): Promise<void> {
    await this.acePlot?.updateComplete;
    this.drawScrolls();
  }

  override render(): TemplateResult {
    if (this.implanted.length === 0)
      return html`<p class="card muted">
        No ear has an implant, so there is no stimulation to show.
      </p>`;
    const ear = this.ears[this.ear];
    const bands = frequencyAxis(ear);
    const range = this.showsCurrents ? currentRangeOf(ear) : ENVELOPE_RANGE_DB;
    const label = strategyLabelOf(ear);
    return html`<div class="stack">
      <section class="card stack scrolls" aria-label="Electrodograms">
        <div class="row apart">
          <h2>Electrodograms</h2>
          <div class="row">
            ${this.implanted.length === 2 ? SIDES.map((side, index) => html`<button aria-pressed=${index === this.ear} @click=${() => (this.wantedEar = index)}>Show ${side}</button>`) : nothing}
            ${checkbox({ label: 'Current levels' }, this.showsCurrents, (isOn) => (this.showsCurrents = isOn))}
            <colour-bar
              .least=${range.least}
              .most=${range.most}
              unit=${this.showsCurrents ? 'current level' : 'dBFS'}
            ></colour-bar>
          </div>
        </div>
        <pixel-plot
          id="strategy"
          heading=${label}
          description="The channels that ${label} stimulates, over time"
          .x=${{ ...TIME_AXIS, title: '' }}
          .y=${bands}
        ></pixel-plot>
        <pixel-plot
          id="ace"
          heading="Plain ACE"
          description="The channels that plain ACE stimulates, over time"
          .x=${TIME_AXIS}
          .y=${frequencyAxis(this.aceEars[this.ear])}
        ></pixel-plot>
      </section>
      <section class="card stack scrolls" aria-label="This moment">
        <div class="columns">
          <pixel-plot
            id="levels"
            heading="Levels (maxima thick)"
            description="Each channel’s envelope now, with the selected maxima marked"
            .x=${LEVEL_AXIS}
            .y=${bands}
          ></pixel-plot>
          ${
            ear.sparse
              ? html`<pixel-plot
                    id="atoms"
                    heading="W: spectral shapes"
                    description="The atoms of the current block"
                    .x=${countAxis('Atom', ear.rank)}
                    .y=${bands}
                  ></pixel-plot>
                  <pixel-plot
                    id="activations"
                    heading="H: activations"
                    description="How strongly each atom is used in each frame of the block"
                    .x=${countAxis('Frame', ear.blockFrames)}
                    .y=${countAxis('Atom', ear.rank)}
                  ></pixel-plot>`
              : nothing
          }
        </div>
        ${ear.sparse ? html`<colour-bar unit="(W, and H on λ’s scale)"></colour-bar>` : nothing}
      </section>
    </div>`;
  }

  private drawScrolls(): void {
    this.strategyPlot?.draw(this.scrolls[0].picture.image);
    this.acePlot?.draw(this.scrolls[1].picture.image);
  }

  private drawFactors({ rank, frames, atoms, activations }: Factors): void {
    const channels = atoms.length / rank;
    this.atomsPlot?.draw(
      heatMap(rank, channels, (atom, channel) => atoms[atom * channels + channel]),
    );
    this.activationsPlot?.draw(
      heatMap(frames, rank, (frame, atom) => activations[atom * frames + frame]),
    );
  }
}
