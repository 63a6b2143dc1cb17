import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { isUnderWay, type OpenStudy } from '../../src/browser/study/store.ts';
import { statusOf } from '../../src/study/course.ts';
import { trialCount } from '../../src/study/plan.ts';
import type { Session } from '../../src/study/session.ts';
import { Component } from '../shared/component.ts';
import { emit } from '../shared/events.ts';
import { tableHead } from '../shared/text-table.ts';
import { keepingNotice } from './keeping-notice.ts';

/** A study's sessions. It fires `resume`, `look`, `export` and `delete` with a `Session`. */
@customElement('session-list')
export class SessionList extends Component {
  static override styles = css`
    td .row {
      flex-wrap: nowrap;
      justify-content: end;
    }
    td {
      white-space: nowrap;
    }
    .scroll {
      position: relative;
    }
    @media (max-width: 40rem) {
      tr {
        display: grid;
        grid-template-columns: 3.5rem repeat(2, minmax(0, 1fr));
      }
      tr > :nth-child(3),
      th:last-child {
        display: none;
      }
      td {
        white-space: normal;
        overflow-wrap: anywhere;
      }
      td:not(:last-child) {
        border: 0;
      }
      td:last-child {
        grid-column: 1 / -1;
      }
      td .row {
        flex-wrap: wrap;
        justify-content: start;
      }
    }
  `;

  @property({ attribute: false }) open!: OpenStudy;

  override render(): TemplateResult {
    const rows = this.open.sessions.map((session) => this.sessionRow(session));
    return html`<section class="card stack">
      <h2>Sessions</h2>
      ${
        rows.length === 0
          ? html`<p class="muted">
              There are no sessions yet. The protocol is locked once the first test trial has begun.
            </p>`
          : html`<div class="scroll" tabindex="0" role="region" aria-label="Sessions">
                <table>
                  ${tableHead(['No.', 'Listener', 'Started', 'Progress'], 'Actions')}
                  <tbody>
                    ${rows}
                  </tbody>
                </table>
              </div>
              ${keepingNotice(this.open.unexportedIds.length)}`
      }
    </section>`;
  }

  private sessionRow(session: Session): TemplateResult {
    const { id, participant, listener, startedAt, trials, protocol } = session;
    const status = statusOf(session);
    const count = `${trials.filter(({ attempt }) => attempt === 1).length} of ${trialCount(protocol)}`;
    const progress = {
      finished: 'Finished',
      unfinished: session.online ? 'Not finished' : count,
      'out of sentences': `${count}: out of sentences`,
    };
    const button = (words: string, event: string, style: string): TemplateResult =>
      html`<button
        class=${style}
        aria-label="${words} session ${participant} of ${listener}"
        @click=${() => emit(this, event, session)}
      >
        ${words}
      </button>`;
    return html`<tr>
      <td>${participant}</td>
      <td>${listener}</td>
      <td>
        ${new Date(startedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
      </td>
      <td>
        ${progress[status]}
        ${this.open.unexportedIds.includes(id) ? html`<div class="help">Not exported</div>` : nothing}
      </td>
      <td>
        <div class="row">
          ${isUnderWay(session) ? [button('Resume', 'resume', ''), button('Unblind', 'look', 'quiet')] : nothing}
          ${button('Export', 'export', 'quiet')} ${button('Delete', 'delete', 'quiet danger')}
        </div>
      </td>
    </tr>`;
  }
}
