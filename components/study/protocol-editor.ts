import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { desk } from '../../src/browser/study/desk.ts';
import type { Draft } from '../../src/browser/study/draft.ts';
import { unpickedIdsOf } from '../../src/browser/study/own-files.ts';
import type { PickedFile } from '../../src/browser/transfer/pick-files.ts';
import { RETIRED_NOISES } from '../../src/formats/bundled/catalogue.ts';
import { onlineOf } from '../../src/study/online.ts';
import { armsOf, maskersOf } from '../../src/study/plan.ts';
import { ownRecordingsOf } from '../../src/study/preflight.ts';
import { variedBy } from '../../src/study/procedures/procedure.ts';
import type { Protocol } from '../../src/study/protocol.ts';
import { taskOf } from '../../src/study/tasks/table.ts';
import { onlineFields } from '../online/online-fields.ts';
import { ask, type Question } from '../shared/dialogs.ts';
import { checkField, menuField, type FieldWords } from '../shared/fields.ts';
import { audioDrop } from './audio-drop.ts';
import './condition-list.ts';
import type { ConditionList } from './condition-list.ts';
import { exclusionFields } from './exclusion-fields.ts';
import { faultInWords, wordsAt } from './field-words.ts';
import { numberField, textField } from './fields.ts';
import { maskerFields } from './masker-fields.ts';
import { PagePart } from './page-part.ts';
import './procedure-form.ts';
import './task-section.ts';
import { unpickedFiles } from './unpicked-files.ts';
import { lengthText } from './words.ts';

const ANSWERS = [
  ['listener', 'Typed by the listener'],
  ['tester', 'Spoken, and marked by a tester'],
] as const;
const ORDERS = [
  ['blocked', 'One condition at a time'],
  ['interleaved', 'Interleaved'],
] as const;
/** Where every trial holds several conditions, and no answer is right or wrong. */
const WORDS_OF_ONE_TRACK: Record<string, Partial<FieldWords>> = {
  repeats: { unit: 'tracks', help: 'Each repeat presents all the trials again.' },
  practiceTrials: {
    unit: 'trials',
    help: 'These trials introduce the range of sounds, and are not part of the results.',
  },
};
const SAVED_APART =
  'This was saved as a new study. The study that you edited is unchanged, because it has sessions or was changed in another tab.';
const DISCARD: Question = {
  title: 'Discard this draft?',
  text: 'Your changes to the protocol will be lost.',
  no: 'Keep editing',
  yes: 'Discard the draft',
  look: 'danger',
};

/** The protocol form. */
@customElement('protocol-editor')
export class ProtocolEditor extends PagePart {
  static override styles = css`
    :host {
      /* Wide enough for the longest choice of a menu. */
      --column: 18rem;
      max-width: 62rem;
      margin-inline: auto;
    }
  `;

  @property({ attribute: false }) draft!: Draft;
  @query('condition-list') private conditionList!: ConditionList;

  override render(): TemplateResult {
    const { fields, note, loader, problem } = this.draft;
    const verdict = this.draft.verdict.value;
    const { fault } = verdict;
    return html`<div class="stack">
      <div class="row apart">
        <h1 tabindex="-1">Protocol</h1>
        <button ?disabled=${loader.job.isBusy} @click=${this.leave}>All studies</button>
      </div>
      <message-box kind="info" .text=${note}></message-box>
      <message-box kind="warning" .text=${problem}></message-box>
      <section class="card columns">
        ${textField(wordsAt('name', fault), fields.name, (name) => this.edit({ name }))}
      </section>
      <section class="card stack">
        <h2>Task</h2>
        <task-section
          .fields=${fields}
          .fault=${fault}
          @edit=${({ detail }: CustomEvent) => this.edit(detail)}
          @files=${({ detail }: CustomEvent) => this.draft.edit({}, detail)}
        ></task-section>
        ${this.audio()}
      </section>
      <section class="card stack">
        <h2>Conditions</h2>
        <p class="help">
          The others are compared with the baseline. Listeners never see these names.
        </p>
        <condition-list
          .value=${fields}
          @edit=${({ detail }: CustomEvent) => this.edit(detail)}
          @files=${({ detail }: CustomEvent) => this.draft.edit({}, detail)}
          @typing=${({ detail }: CustomEvent) => (this.draft.typed = detail)}
        ></condition-list>
        ${unpickedFiles(unpickedIdsOf({ protocol: fields }), (work) => this.attempt(work))}
        <message-box kind="warning" .text=${this.draft.misfits}></message-box>
      </section>
      <section class="card stack">
        <h2>Procedure</h2>
        <procedure-form
          .fields=${fields}
          .fault=${fault}
          @edit=${({ detail }: CustomEvent) => this.edit({ procedure: detail })}
        ></procedure-form>
        ${maskersOf(fields).length > 0 ? this.masker() : nothing}
      </section>
      <section class="card stack">
        <h2>Session</h2>
        <div class="columns">${this.sessionFields(fault)}</div>
      </section>
      <details class="card" ?open=${Object.values(this.draft.start.protocol.exclude).some(Boolean)}>
        <summary>Exclusion rules</summary>
        <div class="stack">
          <p class="help">
            These listeners are excluded from the statistics and figures. They stay in the tables,
            where they are marked.
          </p>
          ${exclusionFields(fields, fault, (exclude) => this.edit({ exclude }))}
        </div>
      </details>
      <details class="card" ?open=${this.draft.start.protocol.online !== undefined}>
        <summary>Participants by link</summary>
        <div class="stack">
          ${onlineFields(onlineOf(fields), fault, (online) => this.edit({ online }))}
        </div>
      </details>
      <message-box .text=${[fault && faultInWords(fault), this.action.problem]}></message-box>
      <message-box
        kind="warning"
        .text=${verdict.fault ? undefined : verdict.warnings}
      ></message-box>
      <div class="row">
        <button
          class="primary"
          ?disabled=${fault !== undefined || loader.job.isBusy}
          @click=${this.save}
        >
          Save the study
        </button>
        <button @click=${this.cancel}>Cancel</button>
        <span class="muted">${verdict.fault ? '' : lengthText(verdict.protocol)}</span>
      </div>
    </div>`;
  }

  private audio(): unknown {
    const { fields, loader } = this.draft;
    const wanted = [...ownRecordingsOf(fields).keys()];
    // Sentences may be dropped before their table.
    const takesAudio = fields.task.kind === 'sentences' && fields.procedure.kind !== 'live';
    if (wanted.length === 0 && !takesAudio) return nothing;
    return audioDrop(loader, wanted, loader.recordings, (files) => this.draft.edit({}, files));
  }

  private masker(): TemplateResult {
    const { fields, start } = this.draft;
    const retired = RETIRED_NOISES.filter(({ id }) => id === start.protocol.masker.name);
    return html`<div class="columns">
      ${maskerFields(
        wordsAt('masker'),
        'Choose a masker file',
        fields.masker,
        retired.map(({ id, label }) => [id, label]),
        (masker, files) => this.edit({ masker }, files),
      )}
    </div>`;
  }

  private sessionFields(fault: Error | undefined): unknown[] {
    const { fields } = this.draft;
    const { comparesConditions } = taskOf(fields);
    const number = (
      name: 'repeats' | 'practiceTrials' | 'practiceSnrDb' | 'quietTrials' | 'seed',
    ): TemplateResult =>
      numberField(
        { ...wordsAt(name, fault), ...(comparesConditions && WORDS_OF_ONE_TRACK[name]) },
        fields[name],
        (value) => this.edit({ [name]: value }),
      );
    const hasQuiet = comparesConditions ? fields.quietTrials > 0 : maskersOf(fields).length > 0;
    return [
      armsOf(fields).length > 1
        ? menuField(wordsAt('order', fault), ORDERS, fields.order, (order) => this.edit({ order }))
        : nothing,
      number('repeats'),
      number('practiceTrials'),
      variedBy(fields.procedure) === 'snr' ? number('practiceSnrDb') : nothing,
      hasQuiet ? number('quietTrials') : nothing,
      taskOf(fields).isSpoken && fields.procedure.kind !== 'live'
        ? menuField(wordsAt('answers'), ANSWERS, fields.answers, (answers) =>
            this.edit({ answers }),
          )
        : nothing,
      number('seed'),
      checkField(wordsAt('headphoneCheck'), fields.headphoneCheck, (headphoneCheck) =>
        this.edit({ headphoneCheck }),
      ),
    ];
  }

  private edit(changes: Partial<Protocol>, files?: readonly PickedFile[]): void {
    if (!this.action.isBusy) this.action.clear();
    this.draft.edit(changes, files);
  }

  private save(): void {
    if (!this.conditionList.reportValidity()) return;
    this.attempt(async () => {
      const { id } = await this.draft.save();
      desk.go({ kind: 'study', id, note: id === this.draft.start.id ? undefined : SAVED_APART });
    });
  }

  /** The draft stays in the list of studies, unless the browser could not store it. */
  private leave(): void {
    this.attempt(async () => {
      if (!this.draft.problem || (await ask(this, DISCARD))) desk.go({ kind: 'home' });
    });
  }

  private cancel(): void {
    this.attempt(async () => {
      if (this.draft.hasChanges && !(await ask(this, DISCARD))) return;
      const { id, revision } = this.draft.start;
      await this.draft.discard();
      desk.go(revision === undefined ? { kind: 'home' } : { kind: 'study', id });
    });
  }
}
