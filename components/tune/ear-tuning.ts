import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { listed } from '../../src/base/phrases.ts';
import { router } from '../../src/browser/shell/router.ts';
import { Job, type JobContext } from '../../src/browser/state/job.ts';
import { desk } from '../../src/browser/study/desk.ts';
import { resumeSession } from '../../src/browser/study/start.ts';
import {
  beginTuning,
  lastTuning,
  type StoredTuning,
  type TuningPlan,
} from '../../src/browser/tune/ear-study.ts';
import type { Material } from '../../src/browser/tune/material.ts';
import { sceneInBrief } from '../../src/reports/scene-words.ts';
import { decibels } from '../../src/reports/sweep-figures.ts';
import { materialWords, settingsWords } from '../../src/reports/tuning-words.ts';
import { statusOf } from '../../src/study/course.ts';
import { trialCount } from '../../src/study/plan.ts';
import { emit } from '../shared/events.ts';
import { menuField } from '../shared/fields.ts';
import { PagePart } from '../study/page-part.ts';

const REPEATS = [1, 3, 5, 7].map((count) => [count, String(count)] as const);

/** Starts a tuning by ear, or leads back to the last. The Test page runs it. It fires `close`. */
@customElement('ear-tuning')
export class EarTuning extends PagePart {
  static override styles = css`
    :host {
      max-width: 44rem;
    }
  `;

  @property({ attribute: false }) plan!: TuningPlan;
  /** The user's own recordings that are open. */
  @property({ attribute: false }) own!: Material;
  @state() private repeats = 3;
  private readonly stored = new Job('Reading the studies', lastTuning);

  protected override firstUpdated(): void {
    this.renderRoot.querySelector('h2')!.focus();
  }

  override render(): TemplateResult {
    const { plan, repeats } = this;
    const { speech, noises, settings, snrsDb, layout } = plan;
    const last = this.follow(this.stored);
    return html`<section class="card stack">
      <h2 tabindex="-1">Tune λ by ear</h2>
      ${last ? this.renderLast(last) : nothing}
      <p>
        The trials are drawn from ${materialWords(speech, noises.slice(0, 2 * repeats))}, at
        ${listed(snrsDb.map(decibels))}, with ${settingsWords(settings)}.
        ${layout && `Scene: ${sceneInBrief(layout)}.`} Move an unlabelled control to where the
        speech is easiest to follow. Afterwards you compare your choices with plain ACE, without
        knowing which is which. Use headphones. It is kept as a study on the Test page.
      </p>
      <div class="row">
        ${menuField({ label: 'Repeats at each SNR', help: `${2 * repeats * snrsDb.length} short trials` }, REPEATS, repeats, (count) => (this.repeats = count))}
      </div>
      <message-box .text=${[this.action.problem, this.stored.problem]}></message-box>
      <div class="row">
        <button
          class="primary"
          ?disabled=${this.action.isBusy}
          @click=${() => this.leaveFor((context) => beginTuning(plan, this.own, repeats, context))}
        >
          Start
        </button>
        <button @click=${() => emit(this, 'close')}>Back</button>
      </div>
    </section>`;
  }

  private renderLast({ study, session }: StoredTuning): TemplateResult {
    const show = (): void => {
      desk.go({ kind: 'study', id: study.id, sessionId: session.id });
      router.open('test');
    };
    return html`<div class="row apart">
      <p>
        ${study.protocol.name}: ${session.trials.length} of ${trialCount(study.protocol)} trials
        answered.
      </p>
      ${
        statusOf(session) === 'unfinished'
          ? html`<button
              @click=${() => this.leaveFor((context) => resumeSession(session.id, context))}
            >
              Continue
            </button>`
          : html`<button @click=${() => this.leaveFor(async () => show())}>
              Show the results
            </button>`
      }
    </div>`;
  }

  /** On the way back, the page shows the schedule. */
  private leaveFor(work: (context: JobContext) => Promise<void>): void {
    this.attempt(async (context) => {
      await work(context);
      emit(this, 'close');
    });
  }
}
