import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { downloadSession } from '../../src/browser/study/studies.ts';
import { statusOf } from '../../src/study/course.ts';
import { trialCount } from '../../src/study/protocol.ts';
import type { Session } from '../../src/study/session.ts';
import { emit } from '../shared/events.ts';
import { baseStyles } from '../shared/styles.ts';

/** A study's sessions. It fires `resume` and `delete` with a `Session`. */
@customElement('session-list')
export class SessionList extends LitElement {
  static override styles = [
    baseStyles,
    css`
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
        tr > :nth-child(3) {
          display: none;
        }
        td .row {
          flex-wrap: wrap;
        }
      }
    `,
  ];

  @property({ attribute: false }) sessions: readonly Session[] = [];
  @state() private isPersistent = false;

  constructor() {
    super();
    void navigator.storage?.persisted().then((isPersistent) => (this.isPersistent = isPersistent));
  }

  override render(): TemplateResult {
    const rows = this.sessions.map((session) => this.sessionRow(session));
    return html`<section class="card stack">
      <h2>Sessions</h2>
      ${
        rows.length === 0
          ? html`<p class="muted">None yet. The protocol locks at the first real trial.</p>`
          : html`<div class="scroll" tabindex="0" role="region" aria-label="Sessions">
                <table>
                  <thead>
                    <tr>
                      ${['No.', 'Listener', 'Started', 'Progress'].map((text) => html`<th scope="col">${text}</th>`)}
                      <th scope="col"><span class="visually-hidden">Actions</span></th>
                    </tr>
                  </thead>
                  <tbody>
                    ${rows}
                  </tbody>
                </table>
              </div>
              <p class="help">
                ${this.isPersistent ? 'Clearing this site’s data deletes them' : 'This browser may delete them when the disk runs low'},
                so export each when it ends.
              </p>`
      }
    </section>`;
  }

  private sessionRow(session: Session): TemplateResult {
    const { participant, listener, startedAt, trials, protocol } = session;
    const status = statusOf(session);
    const count = `${trials.filter(({ attempt }) => attempt === 1).length} of ${trialCount(protocol)}`;
    const progress = {
      finished: 'Finished',
      unfinished: count,
      'out of sentences': `${count}: out of sentences`,
    };
    const which = `session ${participant} of ${listener}`;
    return html`<tr>
      <td>${participant}</td>
      <td>${listener}</td>
      <td>
        ${new Date(startedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
      </td>
      <td>${progress[status]}</td>
      <td>
        <div class="row">
          ${status !== 'unfinished' ? nothing : html`<button aria-label="Resume ${which}" @click=${() => emit(this, 'resume', session)}>Resume</button>`}
          <button
            class="quiet"
            aria-label="Export ${which}"
            @click=${() => downloadSession(session)}
          >
            Export
          </button>
          <button
            class="quiet danger"
            aria-label="Delete ${which}"
            @click=${() => emit(this, 'delete', session)}
          >
            Delete
          </button>
        </div>
      </td>
    </tr>`;
  }
}
