import { css, html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { clamp } from '../../src/dsp/levels.ts';
import { lambdaAt, PAPER_SCHEDULE, type Schedule } from '../../src/implant/schedule.ts';
import type { Plot, Point } from '../../src/reports/figure.ts';
import { LAMBDA_RANGE } from '../../src/strategies/sparse-nmf/settings.ts';
import { Component } from '../shared/component.ts';
import { emit } from '../shared/events.ts';
import '../shared/figure-plot.ts';

/** A schedule's curve, with points that can be dragged. It fires `schedule-change` when one is let go. */
@customElement('schedule-plot')
export class SchedulePlot extends Component {
  static override styles = css`
    figure-plot {
      --plot-height: 17rem;
    }
    .area {
      position: relative;
      height: 100%;
    }
    .handle {
      position: absolute;
      width: 24px;
      height: 24px;
      border-radius: 50%;
      translate: -50% 50%;
      background: radial-gradient(var(--accent) 5px, var(--surface) 6px 7px, transparent 8px);
      pointer-events: auto;
      touch-action: none;
      cursor: grab;
    }
    .handle:hover {
      outline: 2px solid var(--accent);
      outline-offset: -3px;
    }
  `;

  @property({ attribute: false }) schedule: Schedule = PAPER_SCHEDULE;
  @state() private dragged: Schedule | undefined;

  /** From the schedule as it was before a drag, so that the axes hold still under the pointer. */
  private get range(): { fromDb: number; toDb: number; most: number } {
    const { schedule } = this;
    const isHigh = schedule.some(({ lambda }) => lambda >= 0.3);
    return {
      fromDb: Math.min(-10, 5 * Math.floor(schedule[0].snrDb / 5)),
      toDb: Math.max(30, 5 * Math.ceil(schedule.at(-1)!.snrDb / 5)),
      most: isHigh ? LAMBDA_RANGE.max : 0.3,
    };
  }

  override render(): TemplateResult {
    const points = this.dragged ?? this.schedule;
    const { fromDb, toDb, most } = this.range;
    return html`<figure-plot passive file-name="schedule" .figure=${this.figureOf(points)}>
      <div slot="overlay" class="area">
        ${points.map(
          ({ snrDb, lambda }, at) =>
            html`<div
              class="handle"
              title="Drag this point"
              style=${styleMap({ left: `${(100 * (snrDb - fromDb)) / (toDb - fromDb)}%`, bottom: `${(100 * lambda) / most}%` })}
              @pointerdown=${this.grab}
              @pointermove=${(event: PointerEvent) => this.drag(event, at)}
              @lostpointercapture=${this.release}
            ></div>`,
        )}
      </div>
    </figure-plot>`;
  }

  private figureOf(points: Schedule): Plot {
    const { fromDb, toDb, most } = this.range;
    const lineOf = (schedule: Schedule): Point[] =>
      [fromDb, ...schedule.map(({ snrDb }) => snrDb), toDb].map((x) => ({
        x,
        y: lambdaAt(schedule, x),
      }));
    return {
      kind: 'plot',
      title: 'λ against SNR',
      x: { label: 'SNR (dB)', min: fromDb, max: toDb },
      y: { label: 'Sparsity λ', min: 0, max: most },
      series: [
        { kind: 'line', label: 'This schedule', points: lineOf(points), marker: 'none' },
        // prettier-ignore
        { kind: 'line', label: 'Hu et al.', points: lineOf(PAPER_SCHEDULE), marker: 'none', colour: 'faint', dashed: true, inLegend: true },
      ],
    };
  }

  private grab(event: PointerEvent): void {
    event.preventDefault();
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
  }

  private drag({ currentTarget, pointerId, clientX, clientY }: PointerEvent, at: number): void {
    const handle = currentTarget as Element;
    if (!handle.hasPointerCapture(pointerId)) return;
    const { schedule } = this;
    const { fromDb, toDb, most } = this.range;
    const { left, bottom, width, height } = handle.parentElement!.getBoundingClientRect();
    const wantedDb = clamp(
      Math.round(fromDb + ((toDb - fromDb) * (clientX - left)) / width),
      fromDb,
      toDb,
    );
    // A point cannot pass its neighbours.
    const fits = !(schedule[at - 1]?.snrDb >= wantedDb || schedule[at + 1]?.snrDb <= wantedDb);
    this.dragged = schedule.with(at, {
      snrDb: fits ? wantedDb : (this.dragged ?? schedule)[at].snrDb,
      lambda: Number(clamp((most * (bottom - clientY)) / height, 0, most).toFixed(2)),
    });
  }

  private release(): void {
    if (this.dragged) emit(this, 'schedule-change', this.dragged);
    this.dragged = undefined;
  }
}
