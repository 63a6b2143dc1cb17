import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { router } from '../../src/browser/shell/router.ts';
import type { OpenStudy } from '../../src/browser/study/store.ts';
import { excerptOf, type Excerpt } from '../../src/browser/study/transfer.ts';
import { download } from '../../src/browser/transfer/download.ts';
import { savedSchedule } from '../../src/browser/tune/saved-schedule.ts';
import type { TunedSchedule } from '../../src/experiments/tuned-schedule.ts';
import { tunedScheduleFile } from '../../src/formats/schedule-file.ts';
import { tidyFilesOf } from '../../src/formats/study/tables.ts';
import { inSets, withMatricesApart } from '../../src/reports/study/panels.ts';
import { summaryOf } from '../../src/reports/study/summary.ts';
import type { Session } from '../../src/study/session.ts';
import { Component } from '../shared/component.ts';
import { emit } from '../shared/events.ts';
import { menu, type Choices } from '../shared/fields.ts';
import '../shared/message-box.ts';
import { textTable } from '../shared/text-table.ts';
import './figure-set.ts';

/**
 * The results of the sessions that may be shown, or of one of them. It fires `choose` with an id,
 * and `download` with the sessions on view, or with nothing for the whole study.
 */
@customElement('study-results')
export class StudyResultsView extends Component {
  static override styles = css`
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
    /* A table of many conditions scrolls under its headings, so that the next is within reach. */
    .scroll {
      max-height: min(36rem, 80vh);
    }
    thead th {
      position: sticky;
      top: 0;
      background: var(--surface);
    }
    @media print {
      .scroll {
        max-height: none;
      }
    }
    .methods {
      max-width: 110ch;
      white-space: pre-line;
    }
  `;

  @property({ attribute: false }) open!: OpenStudy;
  @property({ attribute: false }) shown: readonly Session[] = [];
  /** Without one, all that are shown are pooled. */
  @property() chosenId: string | undefined;

  private get chosen(): readonly Session[] {
    const chosen = this.shown.filter(({ id }) => id === this.chosenId);
    return chosen.length > 0 ? chosen : this.shown;
  }

  override render(): TemplateResult {
    const { open, shown, chosen } = this;
    const hidden = open.sessions.filter((session) => !shown.includes(session));
    const blind = `The results of these unfinished sessions are hidden, to keep the test blind: ${hidden.map(({ listener }) => listener).join(', ')}. Press Unblind to include a session.`;
    const isPart = chosen.length > 0 && chosen.length < open.sessions.length;
    return html`<section class="stack" aria-labelledby="title">
      <div class="row apart">
        <div class="row">
          <h2 id="title">Results</h2>
          ${shown.length > 1 ? this.chooser(hidden.length > 0) : nothing}
        </div>
        <div class="row">
          <button class="primary" @click=${() => emit(this, 'download')}>
            Download everything
          </button>
          ${isPart ? html`<button @click=${() => emit(this, 'download', chosen)}>Download these results</button>` : nothing}
        </div>
      </div>
      <message-box kind="info" .text=${hidden.length > 0 ? blind : undefined}></message-box>
      ${chosen.length > 0 ? guard([open.sessions.length, chosen.length, ...chosen], () => this.body(excerptOf(open, chosen))) : nothing}
    </section>`;
  }

  private body({ results, prefix }: Excerpt): TemplateResult {
    const {
      statement,
      notices,
      figures,
      tables,
      trackFigures,
      trackTable,
      methods,
      files,
      schedule,
    } = summaryOf(results);
    const csv = (name: string, text: () => string): TemplateResult =>
      html`<button @click=${() => download(prefix + name, text(), 'text/csv')}>${name}</button>`;
    // Each listener's tracks show when their session is chosen.
    const tracks =
      results.sessions.length === 1
        ? trackFigures.map((figure) => ({ name: 'tracks', set: 'tracks', figure }))
        : [];
    const { leading, matrices } = withMatricesApart(figures);
    const cards = (some: typeof figures): TemplateResult =>
      html`<div class="columns">
        ${inSets(some).map((panels) => html`<figure-set .panels=${panels} .filePrefix=${prefix}></figure-set>`)}
      </div>`;
    return html`${schedule && this.scheduleButtons(schedule, prefix)}
      <div class="row">${tidyFilesOf(results, files).map(([name, text]) => csv(name, text))}</div>
      ${statement.length > 0 ? html`<div class="card stack statement">${statement.map((text) => html`<p>${text}</p>`)}</div>` : nothing}
      <message-box kind="warning" .text=${notices}></message-box>
      ${cards([...leading, ...tracks])}
      <div class="columns">
        ${tables.map((table) => html`<div class="card stack">${textTable(table)}</div>`)}
      </div>
      <div class="card">
        ${
          matrices.length > 0
            ? html`<details>
                <summary>All ${matrices.length} matrices</summary>
                ${cards(matrices)}
              </details>`
            : nothing
        }
        <details>
          <summary>Tracks and flags</summary>
          ${textTable(trackTable)}
        </details>
        <details>
          <summary>Methods text</summary>
          <p class="methods">${methods}</p>
        </details>
      </div>`;
  }

  /** The Tune page keeps the schedule, and applies it to Listen. */
  private scheduleButtons(schedule: TunedSchedule, prefix: string): TemplateResult {
    const use = (): void => {
      savedSchedule.set(schedule);
      router.open('tune');
    };
    const save = (): void =>
      download(`${prefix}schedule.json`, tunedScheduleFile.write(schedule), 'application/json');
    return html`<div class="row">
      <button class="primary" @click=${use}>Use as the schedule</button>
      <button @click=${save}>schedule.json</button>
    </div>`;
  }

  private chooser(isSomeHidden: boolean): TemplateResult {
    const choices: Choices<string> = [
      ['', isSomeHidden ? 'All that are shown' : 'All sessions'],
      ...this.shown.map(
        ({ id, participant, listener }) => [id, `${participant}: ${listener}`] as const,
      ),
    ];
    return menu({ label: 'Whose results' }, choices, this.chosenId ?? '', (id) =>
      emit(this, 'choose', id),
    );
  }
}
