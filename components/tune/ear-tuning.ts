import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { listed } from '../../src/base/number-text.ts';
import { Job } from '../../src/browser/state/job.ts';
import { download } from '../../src/browser/transfer/download.ts';
import { earSession } from '../../src/browser/tune/ear-session.ts';
import { loadMaterial, type Material } from '../../src/browser/tune/material.ts';
import { savedSchedule } from '../../src/browser/tune/saved-schedule.ts';
import {
  earResults,
  earSchedule,
  earTrialCount,
  nextEarTrial,
  type EarAnswer,
  type EarTrial,
} from '../../src/experiments/ear-tuning.ts';
import { earAnswersCsv, type EarSession } from '../../src/formats/ear-tuning-file.ts';
import { decibels } from '../../src/reports/sweep-figures.ts';
import { materialWords, settingsWords } from '../../src/reports/tuning-words.ts';
import { Component } from '../shared/component.ts';
import { ask, askToDelete } from '../shared/dialogs.ts';
import { emit } from '../shared/events.ts';
import { menuField } from '../shared/fields.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/message-box.ts';
import { textTable } from '../shared/text-table.ts';
import './ear-trial.ts';
import type { TuningPlan } from './sweep-form.ts';

const REPEATS = [1, 3, 5, 7].map((count) => [count, String(count)] as const);

function planWords({ speech, noises, settings, snrsDb }: TuningPlan): string {
  return `${materialWords(speech, noises)}, at ${listed(snrsDb.map(decibels))}, with ${settingsWords(settings)}`;
}

/** Blind tuning, from instructions to result. It shows the stored tuning if there is one, and fires `close`. */
@customElement('ear-tuning')
export class EarTuning extends Component {
  static override styles = css`
    :host {
      max-width: 44rem;
    }
  `;

  @property({ attribute: false }) plan: TuningPlan | undefined;
  /** The user's own recordings that are open. */
  @property({ attribute: false }) own!: Material;
  @state() private repeats = 3;
  /** The session whose next trial was asked for here. One that another tab has moved on makes no sound. */
  @state() private presented: EarSession | undefined;
  @query('h2') private heading!: HTMLElement | null;
  private readonly loading = new Job('Loading the sound', (session: EarSession) =>
    loadMaterial(this.own, session),
  );

  protected override updated(changed: PropertyValues): void {
    if (changed.has('presented') || changed.has('own')) this.heading?.focus();
  }

  override render(): TemplateResult {
    const session = earSession.value;
    const trial = session && nextEarTrial(session.design, session.answers);
    const step = !session
      ? this.renderStart()
      : trial && session === this.presented
        ? this.renderTrial(session, trial)
        : this.renderAnswers(session, !trial);
    return html`<section class="card stack">
      ${step}
      <message-box .text=${[this.loading.problem, earSession.problem]}></message-box>
    </section>`;
  }

  private backButton(label = 'Back'): TemplateResult {
    return html`<button @click=${() => emit(this, 'close')}>${label}</button>`;
  }

  private renderStart(): TemplateResult {
    const { plan, repeats } = this;
    if (!plan)
      return html`<p>These answers were discarded in another tab.</p>
        <div class="row">${this.backButton()}</div>`;
    return html`<h2 tabindex="-1">Tune λ by ear</h2>
      <p>
        You will hear ${planWords(plan)}. Move an unlabelled control to where the speech is easiest
        to follow. Afterwards you compare your choices with plain ACE, without knowing which is
        which. All sounds are matched in level. Use headphones.
      </p>
      <div class="row">
        ${menuField({ label: 'Repeats at each SNR', help: `${earTrialCount({ ...plan, repeats })} short trials` }, REPEATS, repeats, (count) => (this.repeats = count))}
      </div>
      <div class="row">
        <button class="primary" @click=${() => this.start(plan)}>Start</button>${this.backButton()}
      </div>`;
  }

  private renderTrial(session: EarSession, trial: EarTrial): TemplateResult {
    const answer = ({ detail }: CustomEvent<EarAnswer>): void =>
      this.present({ ...session, answers: [...session.answers, detail] });
    return html`<h2 tabindex="-1">
        Trial ${session.answers.length + 1} of ${earTrialCount(session.design)}
      </h2>
      ${keyed(
        session,
        html`<ear-trial
          .session=${session}
          .trial=${trial}
          .material=${this.loading.result!.value}
          @answer=${answer}
        >
          ${this.backButton('Stop for now')}
        </ear-trial>`,
      )}`;
  }

  /** An unfinished tuning shows no λ, so that the rest of it stays blind. */
  private renderAnswers(session: EarSession, isFinished: boolean): TemplateResult {
    const { design, answers } = session;
    return html`<h2 tabindex="-1">
        ${isFinished ? 'Your λ at each SNR' : `${answers.length} of ${earTrialCount(design)} trials answered`}
      </h2>
      <p>${planWords({ ...session, ...design })}.</p>
      ${isFinished ? this.renderResults(session) : nothing}
      <div class="row">
        <button
          class="primary"
          @click=${() => (isFinished ? this.use(session) : this.resume(session))}
        >
          ${isFinished ? 'Use as the schedule' : 'Continue'}
        </button>
        <button @click=${() => this.downloadAnswers(session, isFinished)}>
          ${ICONS.download} Answers
        </button>
        ${this.backButton()}
        <button class="quiet" @click=${this.discard}>Discard</button>
      </div>
      <p class="help">To tune afresh, discard these answers first.</p>`;
  }

  private renderResults({ design, answers }: EarSession): TemplateResult {
    return html`${textTable({
        caption: 'Results',
        headings: ['SNR', 'Median λ', 'Your choices', 'Preferred to ACE'],
        rows: earResults(design, answers).map(({ snrDb, lambda, choices, preferred }) => [
          decibels(snrDb),
          lambda.toFixed(2),
          choices.map((choice) => choice.toFixed(2)).join(', '),
          `${preferred} of ${design.repeats}`,
        ]),
      })}
      <p class="help">
        This is a preference, and so few comparisons can fall one way by chance. The Test page
        measures what you understand.
      </p>`;
  }

  private start({ snrsDb, ...plan }: TuningPlan): Promise<void> {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const [sentenceCount, noiseCount] = [plan.speech.length, plan.noises.length];
    const design = { snrsDb, repeats: this.repeats, sentenceCount, noiseCount, seed };
    return this.resume({ ...plan, design, answers: [] });
  }

  private async resume(session: EarSession): Promise<void> {
    const stored = earSession.value;
    const isLoaded = await this.loading.run(session);
    if (isLoaded && this.isConnected && earSession.value === stored) this.present(session);
  }

  private present(session: EarSession): void {
    earSession.value = this.presented = session;
  }

  private use({ design, answers, speech, noises, settings }: EarSession): void {
    savedSchedule.set({
      source: `tuning by ear, on ${materialWords(speech, noises)}`,
      settings,
      points: earSchedule(earResults(design, answers)),
    });
    emit(this, 'close');
  }

  private async downloadAnswers(session: EarSession, isFinished: boolean): Promise<void> {
    const question = {
      title: 'Download the answers so far?',
      text: 'The file shows the λ of each answer. If you read it, the rest of the tuning is not blind.',
      no: 'Keep it blind',
      yes: 'Download anyway',
    };
    if (isFinished || (await ask(this, question)))
      download('tuning-by-ear.csv', earAnswersCsv(session), 'text/csv');
  }

  private async discard(): Promise<void> {
    if (!(await askToDelete(this, 'your answers by ear'))) return;
    earSession.value = undefined;
    emit(this, 'close');
  }
}
