import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { appSettings } from '../../src/browser/app-settings.ts';
import { router } from '../../src/browser/router.ts';
import { loadMaterial, type MaterialChoice } from '../../src/browser/tune/material.ts';
import { savedSchedule } from '../../src/browser/tune/saved-schedule.ts';
import { SweepRun } from '../../src/browser/tune/sweep-run.ts';
import { messageOf } from '../../src/dsp/errors.ts';
import { checkedSnrs } from '../../src/experiments/sweep/plan.ts';
import { scheduleOf, type Cell } from '../../src/experiments/sweep/summary.ts';
import { DEFAULT_NOISE } from '../../src/formats/bundled/catalogue.ts';
import type { Schedule } from '../../src/implant/schedule.ts';
import { resolveEars } from '../../src/implant/settings/resolve.ts';
import { scheduleSource } from '../../src/reports/sweep-figures.ts';
import { Component } from '../shared/component.ts';
import '../shared/message-box.ts';
import '../shared/progress-bar.ts';
import { baseStyles } from '../shared/styles.ts';
import { watch } from '../shared/watch.ts';
import './ear-tuning.ts';
import type { EarTuningSetup } from './ear-tuning.ts';
import './material-picker.ts';
import './point-player.ts';
import './schedule-editor.ts';
import './sweep-form.ts';
import type { SweepForm } from './sweep-form.ts';
import './sweep-results.ts';
import type { SweepResults } from './sweep-results.ts';
import { listed } from './listed.ts';

/** Sweeps λ against SNR, plays any point, and turns the outcome into a schedule for Listen. */
@customElement('tune-page')
export class TunePage extends Component {
  static override styles = [
    baseStyles,
    css`
      point-player {
        padding-block: 0.85rem;
        border-block: 1px solid var(--line);
      }
    `,
  ];

  @state() private choice: MaterialChoice = {
    speech: [],
    noises: [],
    bundledNoises: [DEFAULT_NOISE],
  };
  @state() private run: SweepRun | undefined;
  @state() private isLoading = false;
  @state() private selected: Cell | undefined;
  @state() private earTuning: EarTuningSetup | undefined;
  @state() private problems: { sweep?: string; schedule?: string } = {};
  @query('sweep-form') private form!: SweepForm;
  @query('sweep-results') private results!: SweepResults;
  @query('#schedule') private scheduleHeading!: HTMLElement;

  constructor() {
    super();
    watch(this, savedSchedule);
  }

  override render(): TemplateResult {
    const { run, earTuning } = this;
    const hasOptima = run?.result.variants.some(
      ({ sweepsLambda, cells }) => sweepsLambda && cells[0][0].sentences > 0,
    );
    return html`<div class="stack">
      <div>
        <h1>Tune</h1>
        <p class="muted">Find the sparsity λ that suits each SNR, by measure or by ear.</p>
      </div>
      ${earTuning && html`<ear-tuning .setup=${earTuning} @finish=${this.finishEarTuning}></ear-tuning>`}
      <div class="with-sidebar" ?hidden=${earTuning !== undefined}>
        <section class="card stack" aria-labelledby="sweep">
          <h2 id="sweep">Sweep</h2>
          <sweep-form .busy=${this.isLoading || run?.status === 'running'} @run=${this.start}>
            <material-picker
              .choice=${this.choice}
              @material-change=${({ detail }: CustomEvent<MaterialChoice>) => (this.choice = detail)}
            ></material-picker>
          </sweep-form>
          <message-box .text=${this.problems.sweep}></message-box>
        </section>
        <div class="stack">
          <section class="card stack" aria-labelledby="results">${this.renderResults()}</section>
          <section class="card stack" aria-labelledby="schedule">
            <div>
              <h2 id="schedule" tabindex="-1">Schedule</h2>
              <p class="help">
                With λ on auto, Listen estimates the SNR and reads λ off this curve.
              </p>
            </div>
            <schedule-editor
              .hasOptima=${hasOptima ?? false}
              @use-optima=${this.useOptima}
              @tune-by-ear=${this.startEarTuning}
              @apply=${this.apply}
            ></schedule-editor>
            <message-box .text=${this.problems.schedule}></message-box>
          </section>
        </div>
      </div>
    </div>`;
  }

  private renderResults(): TemplateResult {
    const { run, selected } = this;
    return html`<div class="row apart">
        <h2 id="results">Results</h2>
        <span class="help" role="status"
          >${run && run.status !== 'running' ? run.description : ''}</span
        >
      </div>
      ${
        run
          ? html`${
                run.status === 'running'
                  ? html`<progress-bar
                      label=${run.description}
                      .fraction=${run.fraction}
                      @cancel=${() => run.cancel()}
                    ></progress-bar>`
                  : nothing
              }
              <message-box kind="warning" .text=${listed(run.problems, '\n')}></message-box>
              <sweep-results
                .result=${run.result}
                .remarks=${run.remarks}
                .selected=${selected}
                @cell-select=${({ detail }: CustomEvent<Cell>) => (this.selected = { ...detail })}
              >
                ${selected && html`<point-player .run=${run} .cell=${selected}></point-player>`}
              </sweep-results>`
          : html`<p class="muted">
              Run the sweep to score every λ at every SNR against plain ACE. The form starts with
              the paper’s grid, which takes a few seconds.
            </p>`
      }`;
  }

  /** Runs what a button asked for, and shows beside it why that failed. */
  private async attempt(place: 'sweep' | 'schedule', action: () => unknown): Promise<void> {
    this.problems = {};
    try {
      await action();
    } catch (error) {
      this.problems = { [place]: messageOf(error) };
    }
  }

  private async start(): Promise<void> {
    this.isLoading = true;
    await this.attempt('sweep', async () => {
      const { request } = this.form;
      const settings = { ...request.settings, schedule: savedSchedule.points };
      this.run = new SweepRun(await loadMaterial(this.choice), { ...request, settings });
      this.run.subscribe(() => this.requestUpdate());
      this.selected = undefined;
    });
    this.isLoading = false;
  }

  private useOptima(): Promise<void> {
    const { curve, criterion } = this.results;
    return this.attempt('schedule', () =>
      savedSchedule.set(scheduleOf(curve!, criterion), scheduleSource(curve!, criterion)),
    );
  }

  private startEarTuning(): Promise<void> {
    return this.attempt('schedule', async () => {
      const snrsDb = checkedSnrs(this.form.snrsDb);
      this.earTuning = {
        snrsDb,
        settings: this.form.settings,
        material: await loadMaterial(this.choice),
      };
      this.selected = undefined;
    });
  }

  private async finishEarTuning({ detail }: CustomEvent<Schedule | null>): Promise<void> {
    if (detail) savedSchedule.set(detail, 'tuning by ear');
    this.earTuning = undefined;
    await this.updateComplete;
    this.scheduleHeading.focus();
  }

  /** A λ means what it did here only with the settings that it was tuned with, so they go along. */
  private apply(): Promise<void> {
    return this.attempt('schedule', () => {
      const settings = { ...appSettings.value, ...this.form.settings };
      const [{ strategy, sparse }] = resolveEars(settings);
      appSettings.set({
        ...settings,
        ...(!sparse && { strategy: strategy === 'ace' ? 'sparse-nmf' : strategy, sparse: true }),
        lambda: 'auto',
        schedule: savedSchedule.points,
      });
      location.hash = router.hrefOf('listen');
    });
  }
}
