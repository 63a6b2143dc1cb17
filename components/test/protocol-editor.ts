import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { pickFiles, type PickedFile } from '../../src/browser/pick-files.ts';
import { checkDraft, saveDraft, type Verdict } from '../../src/browser/study/draft.ts';
import { RecordingLoader } from '../../src/browser/study/recordings.ts';
import type { Study } from '../../src/browser/study/store.ts';
import { NOISES, RETIRED_NOISES } from '../../src/formats/bundled/catalogue.ts';
import { ownFilesOf } from '../../src/study/preflight.ts';
import { FieldError, type Protocol } from '../../src/study/protocol.ts';

import './audio-drop.ts';
import type { AudioDrop } from './audio-drop.ts';
import './condition-list.ts';
import { choiceField, numberField, switchField, textField, type FieldSpec } from './fields.ts';
import './material-form.ts';
import { PagePart } from './page-part.ts';
import './procedure-form.ts';
import { lengthText } from './words.ts';

const OWN = 'own';
const ANSWERS = { listener: 'Typed by the listener', tester: 'Spoken, and marked by a tester' };

/** The protocol form.  */
@customElement('protocol-editor')
export class ProtocolEditor extends PagePart {
  static override styles = [
    PagePart.styles,
    css`
      :host {
        max-width: 62rem;
        margin-inline: auto;
      }
    `,
  ];

  @property({ attribute: false }) study!: Study;
  @property({ attribute: false }) isStored: boolean | undefined;
  /** Something to know about the protocol that the form starts from. */
  @property() note: string | undefined;
  @state() private fields!: Protocol;
  @state() private verdict!: Verdict;
  @query('study-audio-drop') private audioDrop!: AudioDrop | null;
  private loader!: RecordingLoader;

  protected override willUpdate(): void {
    if (this.hasUpdated) return;
    this.loader = new RecordingLoader(this.study.recordings);
    this.edit(this.study.protocol);
  }

  override render(): TemplateResult {
    const { fields, verdict, fault } = this;
    return html`<div class="stack">
      <h1 tabindex="-1">Protocol</h1>
      <message-box kind="info" .text=${this.note}></message-box>
      <section class="card columns">
        ${textField(this.spec('name', 'Study name', 'It heads the report.'), fields.name, (name) => this.edit({ name }))}
      </section>
      <section class="card stack">
        <h2>Conditions</h2>
        <p class="help">
          The others are compared with the baseline. Listeners never see these names.
        </p>
        <condition-list
          .value=${fields}
          @edit=${({ detail }: CustomEvent) => this.edit(detail)}
        ></condition-list>
      </section>
      <section class="card stack">
        <h2>Procedure</h2>
        <procedure-form
          .procedure=${fields.procedure}
          .fault=${fault}
          @edit=${({ detail }: CustomEvent) => this.edit({ procedure: detail })}
        ></procedure-form>
      </section>
      <section class="card stack">
        <h2>Material</h2>
        <material-form
          .material=${fields.material}
          .fault=${fault}
          @edit=${({ detail }: CustomEvent) => this.editAudio({ material: detail })}
        ></material-form>
        ${fields.procedure.kind === 'live' ? nothing : this.audio()}
      </section>
      <section class="card stack">
        <h2>Session</h2>
        <div class="columns">${this.sessionFields()}</div>
      </section>
      <message-box .text=${verdict.fault?.message ?? this.problem}></message-box>
      <message-box
        kind="warning"
        .text=${verdict.fault ? undefined : verdict.warnings.join('\n')}
      ></message-box>
      <div class="row">
        <button class="primary" ?disabled=${verdict.fault !== undefined} @click=${this.save}>
          Save the study
        </button>
        <button
          @click=${() => this.go(this.isStored ? { kind: 'study', study: this.study } : { kind: 'home' })}
        >
          Cancel
        </button>
        <span class="muted">${verdict.fault ? '' : lengthText(verdict.protocol)}</span>
      </div>
    </div>`;
  }

  private get fault(): FieldError | undefined {
    return this.verdict.fault instanceof FieldError ? this.verdict.fault : undefined;
  }

  private audio(): TemplateResult {
    const { masker, material } = this.fields;
    const isOwn = masker.source === OWN;
    const retired = RETIRED_NOISES.filter(({ id }) => id === this.study.protocol.masker.name);
    const choices = {
      ...Object.fromEntries([...NOISES, ...retired].map(({ id, label }) => [id, label])),
      ...(isOwn && { [OWN]: masker.name }),
    };
    const spec = this.spec('masker', 'Masker', 'Each trial takes a fresh excerpt.');
    return html`<study-audio-drop
        ?hidden=${material.kind === 'digits' && !isOwn}
        .loader=${this.loader}
        .wanted=${ownFilesOf(this.fields)}
        @loaded=${() => this.edit({})}
      ></study-audio-drop>
      <div class="columns">
        ${choiceField<string>(spec, choices, isOwn ? OWN : masker.name, (name) => this.edit({ masker: { source: 'bundled', name } }))}
        <div class="field">
          <span>Your own masker</span>
          <div><button @click=${this.pickMasker}>Choose a masker file</button></div>
          <p class="help">From 10 s to 10 min. Silence of over 1 s is cut out.</p>
        </div>
      </div>`;
  }

  private sessionFields(): unknown[] {
    const { fields } = this;
    const number = (
      name: 'repeats' | 'practiceTrials' | 'practiceSnrDb' | 'quietTrials' | 'seed',
      label: string,
      unit: string,
      help: string,
    ): TemplateResult =>
      numberField({ ...this.spec(name, label, help), unit }, fields[name], (value) =>
        this.edit({ [name]: value }),
      );
    const isLive = fields.procedure.kind === 'live';
    return [
      number(
        'repeats',
        'Repeats',
        'tracks a condition',
        'Every second round runs in reverse order.',
      ),
      number(
        'practiceTrials',
        'Practice',
        'trials a condition',
        'With feedback. Listeners learn vocoded speech fast.',
      ),
      isLive
        ? nothing
        : [
            number('practiceSnrDb', 'SNR of practice', 'dB', 'Easy enough to learn from.'),
            number(
              'quietTrials',
              'In quiet',
              'trials a condition',
              'A score under 70 % flags that condition’s tracks.',
            ),
            choiceField(
              this.spec(
                'answers',
                'Answers',
                'A tester needs a screen that the listener cannot see.',
              ),
              ANSWERS,
              fields.answers,
              (answers) => this.edit({ answers }),
            ),
          ],
      number('seed', 'Seed', '', 'With the participant number, it decides every stimulus.'),
      switchField(
        this.spec(
          'headphoneCheck',
          'Headphone check',
          'Six trials that need headphones and two hearing ears.',
        ),
        fields.headphoneCheck,
        (headphoneCheck) => this.edit({ headphoneCheck }),
      ),
    ];
  }

  private spec(path: string, label: string, help: string): FieldSpec {
    return { path, label, help, fault: this.fault };
  }

  private edit(changes: Partial<Protocol>): void {
    this.fields = { ...this.fields, ...changes };
    this.verdict = checkDraft(this.fields, this.loader.recordings);
  }

  private async editAudio(
    changes: Partial<Protocol>,
    files: readonly PickedFile[] = [],
  ): Promise<void> {
    this.edit(changes);
    await this.updateComplete;
    await this.audioDrop?.load(files);
  }

  private async pickMasker(): Promise<void> {
    const files = await pickFiles();
    if (files.length > 0)
      await this.editAudio({ masker: { source: OWN, name: files[0].path } }, files);
  }

  private save(): Promise<void> {
    const { verdict, study, loader } = this;
    return this.attempt(async () => {
      if (verdict.fault) return;
      this.go({
        kind: 'study',
        study: await saveDraft({
          ...study,
          protocol: verdict.protocol,
          recordings: loader.recordings,
        }),
      });
    });
  }
}
