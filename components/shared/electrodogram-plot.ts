import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { InputError } from '../../src/base/errors.ts';
import type { StageName } from '../../src/chain/given-stages.ts';
import { wordsOf } from '../../src/chain/settings/words.ts';
import type { Stages } from '../../src/implant/stages.ts';
import {
  busiestSeconds,
  electrodogramFigure,
  peakOf,
  pulseFigure,
  secondsOf,
  STAGE_LABELS,
} from '../../src/reports/electrodogram.ts';
import type { Figure } from '../../src/reports/figure.ts';
import { windowWithin, zoomed, type TimeWindow } from '../../src/reports/time-window.ts';
import { Component } from './component.ts';
import { emit } from './events.ts';
import { menu } from './fields.ts';
import './figure-plot.ts';
import './message-box.ts';

/** What a plot shows. Plots that are given each other's move together. */
export interface ElectrodogramView extends TimeWindow {
  readonly stage: StageName;
}

export const WHOLE_VIEW: ElectrodogramView = {
  stage: 'selected',
  fromSeconds: 0,
  toSeconds: Infinity,
};

const STAGES = Object.entries({ ...STAGE_LABELS, pulses: 'Pulses' });
/** Any closer than this, frames give way to their pulses. */
const PULSE_SECONDS = 0.05;
const LEAST_SECONDS = 0.0005;
const PAN_SHARE = 0.2;
/** A wheel's notch is about 100 units, which this makes a step of about 1.4. */
const WHEEL_UNITS_PER_DOUBLING = 200;

/** One implant's rendered stages, to zoom and pan down to single pulses. It fires `view-change`. */
@customElement('electrodogram-plot')
export class ElectrodogramPlot extends Component {
  static override styles = css`
    .row {
      flex-wrap: nowrap;
      min-width: 0;
    }
    select {
      min-width: 0;
    }
    .window {
      position: relative;
      height: 100%;
      overflow: hidden;
      pointer-events: auto;
      touch-action: pan-y;
      user-select: none;
      cursor: grab;
    }
    .playhead {
      position: absolute;
      width: 2px;
      height: 100%;
      background: #ffffff;
      box-shadow: 0 0 0 1px #000000;
    }
  `;

  @property({ attribute: false }) stages: Stages | undefined;
  @property() heading = 'Electrodogram';
  /** The top of the colour scale: give several plots their `peakOf`. By default, its own. */
  @property({ attribute: false }) peak: number | undefined;
  @property({ attribute: false }) view: ElectrodogramView = WHOLE_VIEW;
  @property({ attribute: false }) playheadSeconds: number | undefined;
  @property({ attribute: 'file-name' }) fileName: string | undefined;
  private figure: Figure | undefined;
  private ownPeak: number | undefined;
  private pulseFault: string | undefined;
  private grabbedAt = 0;

  private get totalSeconds(): number {
    return this.stages ? secondsOf(this.stages) : 0;
  }

  private get window(): TimeWindow {
    const { fromSeconds, toSeconds } = this.view;
    return windowWithin(this.totalSeconds, fromSeconds, toSeconds - fromSeconds);
  }

  private get seconds(): number {
    return this.window.toSeconds - this.window.fromSeconds;
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('stages')) this.ownPeak = undefined;
    // The play head moves every frame, and must not cause a redrawing.
    if (changed.size === 1 && changed.has('playheadSeconds')) return;
    this.pulseFault = undefined;
    this.figure = this.stages && this.figureOf(this.stages);
  }

  private figureOf(stages: Stages): Figure {
    const { heading: title, window } = this;
    try {
      if (this.seconds < PULSE_SECONDS) {
        return pulseFigure(stages, window.fromSeconds, window.toSeconds, title);
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.pulseFault = wordsOf(error);
    }
    const peak = this.peak ?? (this.ownPeak ??= peakOf(stages));
    return electrodogramFigure(stages, { ...this.view, ...window, title, peak });
  }

  override render(): TemplateResult {
    const { heading, seconds, playheadSeconds } = this;
    const showsPulses = this.figure?.kind === 'plot';
    const across = ((playheadSeconds ?? Number.NaN) - this.window.fromSeconds) / seconds;
    const isWhole = seconds >= this.totalSeconds;
    const zoom = (sign: string, words: string, factor: number): TemplateResult =>
      html`<button
        aria-label="${words} ${heading}"
        title="${words} ${heading}"
        @click=${() => this.zoom(factor)}
      >
        ${sign}
      </button>`;
    return html`<figure-plot passive .figure=${this.figure} .fileName=${this.fileName}>
        <div slot="controls" class="row small">
          ${menu({ label: `Stage shown in ${heading}` }, STAGES, showsPulses ? 'pulses' : this.view.stage, (stage) => this.chooseStage(stage))}
          ${zoom('+', 'Zoom in on', 1 / 2)} ${zoom('−', 'Zoom out of', 2)}
          ${zoom('All', 'All of', Infinity)}
        </div>
        <div
          slot="overlay"
          class="window"
          style=${styleMap({ cursor: isWhole ? 'zoom-in' : null })}
          role="application"
          tabindex="0"
          aria-label="${heading}. Plus and minus zoom, arrow keys pan, and 0 shows it all."
          title="Double-click or Ctrl+scroll to zoom; drag to pan"
          @keydown=${this.press}
          @wheel=${this.wheel}
          @dblclick=${(event: MouseEvent) => this.zoom(1 / 4, this.anchorOf(event))}
          @pointerdown=${this.grab}
          @pointermove=${this.drag}
        >
          ${across >= 0 && across <= 1 ? html`<div class="playhead" style=${styleMap({ left: `${100 * across}%` })}></div>` : nothing}
        </div>
      </figure-plot>
      <span class="visually-hidden" aria-live="polite">${isWhole ? '' : this.figure?.caption}</span>
      <message-box kind="warning" .text=${this.pulseFault}></message-box>`;
  }

  private change(changes: Partial<ElectrodogramView>): void {
    this.view = { ...this.view, ...changes };
    emit(this, 'view-change', this.view);
  }

  private zoom(factor: number, anchor = 0.5): void {
    const seconds = Math.max(LEAST_SECONDS, this.seconds * factor);
    this.change(
      seconds >= this.totalSeconds
        ? { fromSeconds: 0, toSeconds: Infinity }
        : zoomed(this.totalSeconds, this.window, seconds, anchor),
    );
  }

  /** Moves by a share of the window's length. */
  private pan(share: number): void {
    const { totalSeconds, seconds } = this;
    if (seconds >= totalSeconds) return;
    this.change(windowWithin(totalSeconds, this.window.fromSeconds + share * seconds, seconds));
  }

  private chooseStage(stage: string): void {
    const isClose = this.seconds < PULSE_SECONDS;
    if (stage === 'pulses' && this.stages) {
      const start = busiestSeconds(this.stages, this.window.fromSeconds, this.window.toSeconds);
      return this.change(windowWithin(this.totalSeconds, start, PULSE_SECONDS / 10));
    }
    if (isClose) this.zoom((10 * PULSE_SECONDS) / this.seconds);
    this.change({ stage: stage as StageName });
  }

  private press(event: KeyboardEvent): void {
    const actions: Record<string, (() => void) | undefined> = {
      '+': () => this.zoom(1 / 2),
      '=': () => this.zoom(1 / 2),
      '-': () => this.zoom(2),
      '0': () => this.zoom(Infinity),
      ArrowLeft: () => this.pan(-PAN_SHARE),
      ArrowRight: () => this.pan(PAN_SHARE),
      Home: () => this.pan(-Infinity),
      End: () => this.pan(Infinity),
    };
    if (!actions[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    actions[event.key]!();
  }

  private anchorOf({ currentTarget, clientX }: MouseEvent): number {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    return (clientX - left) / width;
  }

  // A bare wheel scrolls the page. A pinch on a touchpad arrives as a wheel with Ctrl.
  private wheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.zoom(2 ** (event.deltaY / WHEEL_UNITS_PER_DOUBLING), this.anchorOf(event));
  }

  private grab(event: PointerEvent): void {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.grabbedAt = this.anchorOf(event);
  }

  private drag(event: PointerEvent): void {
    if (!(event.currentTarget as Element).hasPointerCapture(event.pointerId)) return;
    const anchor = this.anchorOf(event);
    this.pan(this.grabbedAt - anchor);
    this.grabbedAt = anchor;
  }
}
