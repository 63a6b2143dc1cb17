import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { fixed } from '../../src/base/phrases.ts';
import { batch } from '../../src/browser/files/batch.ts';
import { conditions } from '../../src/browser/files/conditions.ts';
import type { Outcome } from '../../src/browser/files/results.ts';
import type { Source } from '../../src/browser/files/source.ts';
import { clock } from '../shared/clock.ts';
import { Component } from '../shared/component.ts';
import { emit } from '../shared/events.ts';
import { checkbox } from '../shared/fields.ts';
import { tableHead } from '../shared/text-table.ts';

const PAGE_ROWS = 6;

interface Row {
  readonly source: Source;
  readonly outcomes: readonly Outcome[];
  readonly problems: readonly string[];
}

/** The batch's recordings and how far each has got, a page at a time. It fires `inspect` with a `Source`. */
@customElement('recording-table')
export class RecordingTable extends Component {
  static override styles = css`
    tbody :is(th, td) {
      padding-block: 0.1rem;
    }
    :is(th, td):first-child {
      width: 100%;
      padding-inline: 0;
      font-weight: inherit;
      overflow-wrap: anywhere;
    }
    :is(th, td):last-child {
      padding-inline: 0;
    }
    td {
      white-space: nowrap;
    }
    thead th:nth-child(2) {
      text-align: end;
    }
    tbody button {
      min-height: 1.9rem;
      padding: 0.1rem 0.6rem;
      font-weight: 450;
      text-align: start;
    }
    th p,
    thead th:first-child {
      padding: 0.2rem 0.6rem;
    }
    th p {
      font-size: 0.8125rem;
    }
    /* A name gets a whole line, with its length and status below it. */
    @media (max-width: 30rem) {
      thead {
        display: none;
      }
      tbody tr {
        display: grid;
        grid-template-columns: auto minmax(0, 1fr) auto;
        align-items: center;
        border-bottom: 1px solid var(--line);
      }
      tbody :is(th, td) {
        border: 0;
      }
      tbody th {
        grid-column: 1 / -1;
      }
      td:last-child {
        grid-column: 3;
      }
    }
  `;

  @property({ attribute: false }) inspected: Source | undefined;
  @state() private page = 0;
  @state() private showsOnlyProblems = false;

  override render(): TemplateResult {
    const columns = conditions.chosen.map((condition) => batch.resultsOf(condition));
    const all = batch.sources.map((source): Row => {
      const outcomes = columns.map((results) => results.outcomes.get(source));
      const messages = [source.problem, ...outcomes].filter((each) => typeof each === 'string');
      return { source, outcomes, problems: [...new Set(messages)] };
    });
    const faulty = all.filter(({ problems }) => problems.length > 0);
    const rows = this.showsOnlyProblems && faulty.length > 0 ? faulty : all;
    const lastPage = Math.max(0, Math.ceil(rows.length / PAGE_ROWS) - 1);
    const page = Math.min(this.page, lastPage);
    const first = page * PAGE_ROWS;
    return html`<div class="stack">
      <table aria-label="Recordings">
        ${tableHead(['File', 'Length', 'Status'], 'Remove')}
        <tbody>
          ${rows.slice(first, first + PAGE_ROWS).map((row) => this.renderRow(row))}
        </tbody>
      </table>
      <div class="row apart" ?hidden=${all.length <= PAGE_ROWS}>
        <div class="row">
          <button ?disabled=${page === 0} @click=${() => (this.page = page - 1)}>Previous</button>
          <button ?disabled=${page === lastPage} @click=${() => (this.page = page + 1)}>
            Next
          </button>
          <span class="help number"
            >${fixed(first + 1)} to ${fixed(Math.min(rows.length, first + PAGE_ROWS))} of
            ${fixed(rows.length)}</span
          >
        </div>
        <div class="error" ?hidden=${faulty.length === 0}>
          ${checkbox({ label: `Show only the ${fixed(faulty.length)} that failed` }, this.showsOnlyProblems, (isOn) => (this.showsOnlyProblems = isOn))}
        </div>
      </div>
    </div>`;
  }

  private renderRow({ source, outcomes, problems }: Row): TemplateResult {
    const { path, seconds, problem } = source;
    const done = outcomes.filter((outcome) => typeof outcome === 'object').length;
    const status =
      done === 0 ? 'To do' : done < outcomes.length ? `${done} of ${outcomes.length}` : 'Done';
    const length = seconds < 60 ? `${fixed(seconds, 1)} s` : clock(seconds);
    return html`<tr>
      <th scope="row" colspan=${problems.length > 0 ? 3 : 1}>
        <button
          class="quiet"
          ?hidden=${problem !== undefined}
          aria-pressed=${source === this.inspected}
          @click=${() => emit(this, 'inspect', source)}
        >
          ${path}
        </button>
        ${problems.map((message) => html`<p class="error">${message}</p>`)}
      </th>
      ${
        problems.length > 0
          ? nothing
          : html`<td class="number">${length}</td>
              <td class=${done === 0 ? 'muted' : ''}>${status}</td>`
      }
      <td>
        <button
          class="quiet"
          aria-label="Remove ${path}"
          title="Remove"
          ?disabled=${batch.isBusy}
          @click=${() => batch.remove([source])}
        >
          ×
        </button>
      </td>
    </tr>`;
  }
}
