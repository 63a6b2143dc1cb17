import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { InputError } from '../../src/base/errors.ts';
import { appSettings } from '../../src/browser/shell/app-settings.ts';
import { router } from '../../src/browser/shell/router.ts';
import { Job } from '../../src/browser/state/job.ts';
import { download } from '../../src/browser/transfer/download.ts';
import { pickFiles } from '../../src/browser/transfer/pick-files.ts';
import { readSaved } from '../../src/browser/transfer/read-saved.ts';
import { FIRST_SCHEDULE, savedSchedule } from '../../src/browser/tune/saved-schedule.ts';
import { withSchedule, type TunedSchedule } from '../../src/experiments/tuned-schedule.ts';
import { tunedScheduleFile } from '../../src/formats/schedule-file.ts';
import type { Schedule } from '../../src/implant/schedule.ts';
import { changesWords, settingsWords } from '../../src/reports/tuning-words.ts';
import { Component } from '../shared/component.ts';
import { emit } from '../shared/events.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/message-box.ts';
import { undoButtons } from '../shared/undo-buttons.ts';
import './schedule-plot.ts';
import './schedule-table.ts';

const EDITED = ', edited';

/** The saved schedule: where it starts from, its curve and table, and its way to Listen. It fires `tune-by-ear`. */
@customElement('schedule-editor')
export class ScheduleEditor extends Component {
  static override styles = css`
    .editor {
      display: flex;
      flex-wrap: wrap;
      gap: 0.85rem 1.5rem;
    }
    schedule-plot {
      flex: 3 1 22rem;
    }
    schedule-table {
      flex: 0 1 19rem;
    }
  `;

  /** Gives the optima of the sweep on show. Absent while there is no such sweep. */
  @property({ attribute: false }) optima: (() => TunedSchedule | undefined) | undefined;

  private readonly replacing = new Job(
    'Opening the schedule',
    async (get: () => TunedSchedule | Promise<TunedSchedule>) => savedSchedule.set(await get()),
  );

  private readonly applying = new Job('Applying', async (schedule: TunedSchedule) => {
    const { settings, changes } = withSchedule(appSettings.value, schedule);
    appSettings.set(settings);
    return { settings: appSettings.value, changes };
  });

  override render(): TemplateResult {
    const schedule = savedSchedule.value;
    const { points, source, settings, warnings } = schedule;
    return html`<div class="stack">
      <div class="row" role="group" aria-label="Start the schedule from">
        <span>Start from</span>
        <button @click=${() => this.replacing.run(() => FIRST_SCHEDULE)}>
          The paper’s (Hu et al.)
        </button>
        <button ?disabled=${!this.optima} @click=${this.useOptima}>The sweep’s optima</button>
        <button @click=${() => emit(this, 'tune-by-ear')}>Tuning by ear</button>
        <button @click=${this.import}>A file</button>
      </div>
      <slot></slot>
      <message-box .text=${[this.replacing.problem, savedSchedule.problem]}></message-box>
      <div class="editor">
        <schedule-plot .schedule=${points} @schedule-change=${this.edit}></schedule-plot>
        <schedule-table .schedule=${points} @schedule-change=${this.edit}
          >${undoButtons(savedSchedule)}</schedule-table
        >
      </div>
      <p class="help" role="status">
        From ${source}. ${settings && `It was tuned with ${settingsWords(settings)}.`}
        ${savedSchedule.problem ? '' : 'This browser keeps it.'}
      </p>
      <message-box kind="warning" .text=${warnings}></message-box>
      <div class="row">
        <button class="primary" @click=${() => this.applying.run(schedule)}>Apply to Listen</button>
        <button
          @click=${() => download('schedule.json', tunedScheduleFile.write(schedule), 'application/json')}
        >
          ${ICONS.download} Export schedule
        </button>
      </div>
      <message-box .text=${this.applying.problem}></message-box>
      ${this.renderApplied()}
    </div>`;
  }

  /** What the last Apply did, for as long as that is how the schedule and Listen stand. */
  private renderApplied(): TemplateResult {
    const { inputs, value } = this.applying.result ?? {};
    const changes =
      inputs === savedSchedule.value && value?.settings === appSettings.value
        ? value.changes
        : undefined;
    const lead = `Listen ${changes?.length ? 'now' : 'already'} follows this schedule.`;
    return html`<message-box
        kind="info"
        .text=${changes && [lead, ...changesWords(changes)]}
      ></message-box>
      ${
        changes
          ? html`<div class="row">
              <a href=${router.hrefOf('listen')}>Go to Listen</a>
              <button ?hidden=${changes.length === 0} @click=${() => appSettings.history.undo()}>
                Undo on Listen
              </button>
            </div>`
          : nothing
      }`;
  }

  private edit({ detail: points }: CustomEvent<Schedule>): void {
    const { value } = savedSchedule;
    this.replacing.clear();
    savedSchedule.set({ ...value, source: value.source.replace(EDITED, '') + EDITED, points });
  }

  private useOptima(): void {
    void this.replacing.run(() => {
      const schedule = this.optima?.();
      if (schedule) return schedule;
      throw new InputError(
        'The selected measure has no best λ at any SNR. Choose another, such as STOI.',
      );
    });
  }

  private async import(): Promise<void> {
    const [picked] = await pickFiles({ accept: '.json' });
    if (!picked) return;
    await this.replacing.run(async () => {
      const schedule = await readSaved(picked.file, tunedScheduleFile);
      return { ...schedule, source: schedule.source || picked.path };
    });
  }
}
