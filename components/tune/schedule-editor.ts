import { css, html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { download } from '../../src/browser/download.ts';
import { pickFiles } from '../../src/browser/pick-files.ts';
import { readSaved } from '../../src/browser/read-saved.ts';
import { PAPER_SOURCE, savedSchedule } from '../../src/browser/tune/saved-schedule.ts';
import { messageOf } from '../../src/dsp/errors.ts';
import { scheduleFile } from '../../src/formats/schedule-file.ts';
import { PAPER_SCHEDULE, type Schedule } from '../../src/implant/schedule.ts';
import { LAMBDA_RANGE } from '../../src/implant/settings/table.ts';
import { Component } from '../shared/component.ts';
import { emit } from '../shared/events.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/message-box.ts';
import { baseStyles } from '../shared/styles.ts';
import { watch } from '../shared/watch.ts';
import './schedule-plot.ts';

/** Where a new point goes, after the last. */
const NEW_POINT_STEP_DB = 5;
const EDITED = ', edited';

/** The saved schedule, as a curve and a table. It fires `use-optima`, `tune-by-ear` and `apply`. */
@customElement('schedule-editor')
export class ScheduleEditor extends Component {
  static override styles = [
    baseStyles,
    css`
      .editor {
        display: flex;
        flex-wrap: wrap;
        gap: 0.85rem 1.5rem;
      }
      schedule-plot {
        flex: 3 1 22rem;
      }
      .points {
        flex: 0 1 16rem;
        gap: 0.4rem;
        justify-items: start;
      }
      th,
      td {
        padding: 0.15rem 0.4rem 0.15rem 0;
        border: 0;
      }
      table {
        width: auto;
      }
      td input {
        width: 6rem;
      }
      td input[type='number'],
      td button {
        min-height: 1.9rem;
        padding-block: 0;
      }
    `,
  ];

  @property({ type: Boolean }) hasOptima = false;
  @state() private problem: string | undefined;

  constructor() {
    super();
    watch(this, savedSchedule);
  }

  override render(): TemplateResult {
    const { points, source, canUndo } = savedSchedule;
    return html`<div class="stack">
      <div class="row" role="group" aria-label="Start the schedule from">
        <span>Start from</span>
        <button @click=${() => this.set(PAPER_SCHEDULE, PAPER_SOURCE)}>The paper’s</button>
        <button ?disabled=${!this.hasOptima} @click=${() => emit(this, 'use-optima')}>
          The sweep’s optima
        </button>
        <button @click=${() => emit(this, 'tune-by-ear')}>Tuning by ear</button>
        <button @click=${this.import}>A file</button>
      </div>
      <div class="editor">
        <schedule-plot
          .schedule=${points}
          @schedule-change=${({ detail }: CustomEvent<Schedule>) => this.set(detail)}
        ></schedule-plot>
        <div class="stack points">
          <table>
            <thead>
              <tr>
                <th scope="col">SNR (dB)</th>
                <th scope="col">λ</th>
                <th scope="col"><span class="visually-hidden">Remove</span></th>
              </tr>
            </thead>
            <tbody>
              ${points.map((_, at) => this.row(at))}
            </tbody>
          </table>
          <div class="row">
            <button @click=${this.add}>Add a point</button>
            <button ?disabled=${!canUndo} @click=${() => savedSchedule.undo()}>Undo</button>
          </div>
        </div>
      </div>
      <message-box .text=${this.problem ?? savedSchedule.problem}></message-box>
      <div class="row">
        <button class="primary" @click=${() => emit(this, 'apply')}>Apply to Listen</button>
        <button
          @click=${() => download('schedule.json', savedSchedule.fileText, 'application/json')}
        >
          ${ICONS.download} Export schedule
        </button>
        <span class="help" role="status">From ${source}. This browser keeps it.</span>
      </div>
    </div>`;
  }

  private row(at: number): TemplateResult {
    const { points } = savedSchedule;
    const edit =
      (field: 'snrDb' | 'lambda') =>
      ({ target }: Event): void =>
        this.set(
          points.with(at, { ...points[at], [field]: (target as HTMLInputElement).valueAsNumber }),
        );
    return html`<tr>
      <td>
        <input
          type="number"
          step="any"
          aria-label="SNR of point ${at + 1}"
          .value=${live(String(points[at].snrDb))}
          @change=${edit('snrDb')}
        />
      </td>
      <td>
        <input
          type="number"
          min=${LAMBDA_RANGE.min}
          max=${LAMBDA_RANGE.max}
          step=${LAMBDA_RANGE.step}
          aria-label="λ of point ${at + 1}"
          .value=${live(String(points[at].lambda))}
          @change=${edit('lambda')}
        />
      </td>
      <td>
        <button
          class="quiet"
          aria-label="Remove point ${at + 1}"
          ?disabled=${points.length === 1}
          @click=${() => this.set(points.toSpliced(at, 1))}
        >
          ×
        </button>
      </td>
    </tr>`;
  }

  private set(points: Schedule, source = savedSchedule.source.replace(EDITED, '') + EDITED): void {
    try {
      savedSchedule.set(points, source);
      this.problem = undefined;
    } catch {
      this.problem = `That change was not made. Each point needs an SNR of its own, and a λ from ${LAMBDA_RANGE.min} to ${LAMBDA_RANGE.max}.`;
      this.requestUpdate();
    }
  }

  private add(): void {
    const { points } = savedSchedule;
    const { snrDb, lambda } = points.at(-1)!;
    this.set([...points, { snrDb: snrDb + NEW_POINT_STEP_DB, lambda }]);
  }

  private async import(): Promise<void> {
    const [picked] = await pickFiles({ accept: '.json' });
    if (!picked) return;

    try {
      this.set(await readSaved(picked.file, scheduleFile), picked.path);
    } catch (error) {
      this.problem = messageOf(error);
    }
  }
}
