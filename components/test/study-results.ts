import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { download } from '../../src/browser/download.ts';
import { downloadResults } from '../../src/browser/study/studies.ts';
import {
  columnsTable,
  sessionsTable,
  tracksTable,
  trialsTable,
} from '../../src/formats/study/tables.ts';
import { summaryOf, type StudySummary } from '../../src/reports/study/summary.ts';
import { analyseSessions, type StudyResults } from '../../src/study/results.ts';
import type { Session } from '../../src/study/session.ts';
import '../shared/figure-plot.ts';
import { valueOf } from '../shared/events.ts';
import { PagePart } from './page-part.ts';
import { textTable } from '../shared/text-table.ts';

/** The results of all the sessions, or of one, with their exports. */
@customElement('study-results')
export class StudyResultsView extends PagePart {
  static override styles = [
    PagePart.styles,
    css`
      .columns {
        --column: 28rem;
      }
      .statement {
        border-inline-start: 3px solid var(--accent);
      }
      .statement p {
        max-width: 110ch;
      }
      .statement p:not(:last-child) {
        font-size: 1.0625rem;
        font-weight: 600;
      }
      .methods {
        max-width: 110ch;
        white-space: pre-line;
      }
    `,
  ];

  @property({ attribute: false }) sessions: readonly Session[] = [];
  /** Without one, all are pooled. */
  @property() sessionId: string | undefined;
  private results!: StudyResults;
  private summary!: StudySummary;

  protected override willUpdate(changes: PropertyValues<this>): void {
    if (!changes.has('sessions') && !changes.has('sessionId')) return;
    const chosen = this.sessions.filter(({ id }) => id === this.sessionId);
    this.results = analyseSessions(chosen.length > 0 ? chosen : this.sessions);
    this.summary = summaryOf(this.results);
  }

  override render(): TemplateResult {
    const { results, summary } = this;
    const { statement, notices, figures, tables, trackFigures, trackTable, methods } = summary;
    const csv = (name: string, text: () => string): TemplateResult =>
      html`<button @click=${() => download(name, text(), 'text/csv')}>${name}</button>`;
    // Each listener's tracks show when their session is chosen.
    const tracks =
      results.sessions.length === 1
        ? trackFigures.map((figure) => ({ name: 'tracks', figure }))
        : [];
    return html`<section class="stack" aria-labelledby="title">
      <div class="row apart">
        <div class="row">
          <h2 id="title">Results</h2>
          ${this.sessions.length > 1 ? this.chooser() : nothing}
        </div>
        <div class="row">
          <button class="primary" @click=${() => this.attempt(() => downloadResults(results))}>
            Download everything
          </button>
          ${csv('trials.csv', () => trialsTable(results.sessions))}
          ${csv('tracks.csv', () => tracksTable(results))}
          ${csv('sessions.csv', () => sessionsTable(results.sessions))}
          ${csv('columns.csv', columnsTable)}
        </div>
      </div>
      <message-box .text=${this.problem}></message-box>
      ${statement.length > 0 ? html`<div class="card stack statement">${statement.map((text) => html`<p>${text}</p>`)}</div>` : nothing}
      <message-box kind="warning" .text=${notices.join('\n')}></message-box>
      <div class="columns">
        ${[...figures, ...tracks].map(
          ({ name, figure }) =>
            html`<div class="card stack">
              <figure-plot .figure=${figure} file-name=${name}></figure-plot>
              <p class="help">${figure.caption}</p>
            </div>`,
        )}
      </div>
      <div class="columns">
        ${tables.map((table) => html`<div class="card">${textTable(table)}</div>`)}
      </div>
      <div class="card">
        <details>
          <summary>Tracks and flags</summary>
          ${textTable(trackTable)}
        </details>
        <details>
          <summary>Methods text</summary>
          <p class="methods">${methods}</p>
        </details>
      </div>
    </section>`;
  }

  private chooser(): TemplateResult {
    return html`<select
      aria-label="Whose results"
      @change=${(event: Event) => (this.sessionId = valueOf(event) || undefined)}
    >
      <option value="">All sessions</option>
      ${this.sessions.map(({ id, participant, listener }) => html`<option value=${id} .selected=${id === this.sessionId}>${participant}: ${listener}</option>`)}
    </select>`;
  }
}
