import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { formatSetting, parseSetting } from '../../src/chain/settings/values.ts';
import type { Schedule } from '../../src/implant/schedule.ts';
import { LAMBDA_RANGE } from '../../src/strategies/sparse-nmf/settings.ts';
import { Component } from '../shared/component.ts';
import { emit } from '../shared/events.ts';
import '../shared/message-box.ts';
import { tableHead } from '../shared/text-table.ts';

/** Where a new point goes, after the last. */
const NEW_POINT_STEP_DB = 5;
const REFUSAL = `That change was not made. Each point needs a different SNR, and a λ from ${LAMBDA_RANGE.min} to ${LAMBDA_RANGE.max}.`;

/**
 * A schedule's points, to type in. Its rows keep their places for as long as the focus is among them.
 * It fires `schedule-change` with a valid `Schedule`. Its slot lies beside Add a point.
 */
@customElement('schedule-table')
export class ScheduleTable extends Component {
  static override styles = css`
    .stack {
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
  `;

  @property({ attribute: false }) schedule!: Schedule;
  /** The schedule's points in the order on show. */
  @state() private rows: Schedule = [];
  @state() private isRefused = false;

  protected override willUpdate(changed: PropertyValues): void {
    if (!changed.has('schedule')) return;
    this.isRefused = false;
    const sorted = this.rows.toSorted((a, b) => a.snrDb - b.snrDb);
    if (formatSetting(sorted) !== formatSetting(this.schedule)) this.rows = this.schedule;
  }

  override render(): TemplateResult {
    return html`<div class="stack">
      <table @focusout=${this.sortIfLeft}>
        ${tableHead(['SNR (dB)', 'λ'], 'Remove')}
        <tbody>
          ${this.rows.map((_, at) => this.row(at))}
        </tbody>
      </table>
      <message-box .text=${this.isRefused ? REFUSAL : undefined}></message-box>
      <div class="row"><button @click=${this.add}>Add a point</button><slot></slot></div>
    </div>`;
  }

  private row(at: number): TemplateResult {
    const point = this.rows[at];
    const cell = (
      field: keyof typeof point,
      label: string,
      range?: typeof LAMBDA_RANGE,
    ): TemplateResult => {
      const edit = ({ target }: Event): void => {
        const input = target as HTMLInputElement;
        if (!this.change(this.rows.with(at, { ...point, [field]: input.valueAsNumber })))
          input.valueAsNumber = point[field];
      };
      return html`<td>
        <input
          type="number"
          min=${range?.min ?? nothing}
          max=${range?.max ?? nothing}
          step=${range?.step ?? 'any'}
          aria-label="${label} of point ${at + 1}"
          .value=${String(point[field])}
          @change=${edit}
        />
      </td>`;
    };
    return html`<tr>
      ${cell('snrDb', 'SNR')} ${cell('lambda', 'λ', LAMBDA_RANGE)}
      <td>
        <button
          class="quiet"
          aria-label="Remove point ${at + 1}"
          ?disabled=${this.rows.length === 1}
          @click=${() => this.change(this.rows.toSpliced(at, 1))}
        >
          ×
        </button>
      </td>
    </tr>`;
  }

  /** A field that is still active has only lost the window, and will get the keys again. */
  private sortIfLeft({ currentTarget, relatedTarget }: FocusEvent): void {
    const next = (relatedTarget as Node | null) ?? this.shadowRoot!.activeElement;
    if (!(currentTarget as Node).contains(next))
      this.rows = this.rows.toSorted((a, b) => a.snrDb - b.snrDb);
  }

  /** Gives whether the rows were taken. */
  private change(rows: Schedule): boolean {
    try {
      emit(this, 'schedule-change', parseSetting('schedule', rows));
      Object.assign(this, { rows, isRefused: false });
    } catch {
      this.isRefused = true;
    }
    return !this.isRefused;
  }

  private async add(): Promise<void> {
    const { snrDb, lambda } = this.schedule.at(-1)!;
    if (!this.change([...this.rows, { snrDb: snrDb + NEW_POINT_STEP_DB, lambda }])) return;
    await this.updateComplete;
    const input = this.renderRoot.querySelector<HTMLInputElement>('tbody tr:last-child input')!;
    input.focus();
    input.select();
  }
}
