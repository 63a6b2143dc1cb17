import { css, html, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { firstFew } from '../../src/base/phrases.ts';
import { Job } from '../../src/browser/state/job.ts';
import { loadMaterial } from '../../src/browser/tune/material.ts';
import { SweepRun } from '../../src/browser/tune/sweep-run.ts';
import type { Cell } from '../../src/experiments/sweep/summary.ts';
import type { TunedSchedule } from '../../src/experiments/tuned-schedule.ts';
import { Component } from '../shared/component.ts';
import '../shared/message-box.ts';
import { progressOf } from '../shared/progress-bar.ts';
import './point-player.ts';
import './schedule-editor.ts';
import './sweep-form.ts';
import type { SweepForm } from './sweep-form.ts';
import './sweep-results.ts';
import type { SweepResults } from './sweep-results.ts';

/** Sweeps λ against SNR, plays any point, and turns the outcome into a schedule for Listen. */
@customElement('tune-page')
export class TunePage extends Component {
  static override styles = css`
    point-player {
      padding-block: 0.85rem;
      border-block: 1px solid var(--line);
    }
  `;

  /** The latest sweep that could start. It stays if it is cancelled, or if the next is refused. */
  @state() private run: SweepRun | undefined;
  @state() private selected: Cell | undefined;
  @query('sweep-form') private form!: SweepForm;
  @query('sweep-results') private results!: SweepResults;
  @query('#schedule') private scheduleHeading!: HTMLElement;

  private readonly sweep = new Job('Starting the sweep', async (_: void, context) => {
    const request = this.form.readRequest(this.form.readPlan());
    const material = await loadMaterial(this.form.choice);
    context.signal.throwIfAborted();
    this.run = new SweepRun(material, request);
    this.selected = undefined;
    await this.run.score(context);
  });

  /** Tuning by ear is on show while this has a result. Its code, which is the Test page's, loads only then. */
  private readonly byEar = new Job('Opening', async () => {
    const plan = this.form.readPlan();
    await import('./ear-tuning.ts');
    this.selected = undefined;
    return { plan, own: this.form.choice };
  });

  private readonly optima = (): TunedSchedule | undefined => this.results.schedule;

  override render(): TemplateResult {
    const { run, sweep } = this;
    const byEar = this.byEar.result?.value;
    const hasOptima = run?.scored.result.variants.some(
      ({ sweepsLambda, cells }) => sweepsLambda && cells.some(([first]) => first.sentences > 0),
    );
    return html`<div class="stack">
      <div>
        <h1>Tune</h1>
        <p class="muted">
          Find the best sparsity λ for each SNR, with objective measures or by ear.
        </p>
      </div>
      ${byEar && html`<ear-tuning .plan=${byEar.plan} .own=${byEar.own} @close=${this.closeByEar}></ear-tuning>`}
      <div class="with-sidebar" ?hidden=${byEar !== undefined}>
        <section class="card stack" aria-labelledby="sweep">
          <h2 id="sweep">Sweep</h2>
          <sweep-form .busy=${sweep.isBusy} @run=${() => sweep.run()}></sweep-form>
          <message-box .text=${sweep.problem}></message-box>
        </section>
        <div class="stack">
          <section class="card stack" aria-labelledby="results">
            <div class="row apart">
              <h2 id="results">Results</h2>
              <span class="help" role="status">${sweep.isBusy ? '' : run?.outcome}</span>
            </div>
            ${progressOf(sweep)}
            ${
              run
                ? this.renderResults(run)
                : html`<p class="muted">
                    Run the sweep to score every λ at every SNR against plain ACE. The form starts
                    with the values of Hu et al. (2012), and that sweep takes a few seconds.
                  </p>`
            }
          </section>
          <section class="card stack" aria-labelledby="schedule">
            <div>
              <h2 id="schedule" tabindex="-1">Schedule</h2>
              <p class="help">
                With λ on auto, Listen estimates the SNR and reads λ off this curve.
              </p>
            </div>
            <schedule-editor
              .optima=${hasOptima ? this.optima : undefined}
              @tune-by-ear=${() => this.byEar.run()}
            >
              <message-box .text=${this.byEar.problem}></message-box>
            </schedule-editor>
          </section>
        </div>
      </div>
    </div>`;
  }

  private renderResults(run: SweepRun): TemplateResult {
    const { selected } = this;
    const { result, problems } = run.scored;
    return html`<message-box kind="warning" .text=${firstFew(problems)}></message-box>
      <sweep-results
        .result=${result}
        .remarks=${run.isFinished ? problems : [`This sweep is not complete. ${run.outcome}`, ...problems]}
        .busy=${this.sweep.isBusy}
        .selected=${selected}
        @cell-select=${({ detail }: CustomEvent<Cell>) => (this.selected = { ...detail })}
      >
        ${selected && html`<point-player .run=${run} .cell=${selected}></point-player>`}
      </sweep-results>`;
  }

  private async closeByEar(): Promise<void> {
    this.byEar.clear();
    await this.updateComplete;
    this.scheduleHeading.focus();
  }
}
