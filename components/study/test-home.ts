import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { counted } from '../../src/base/number-text.ts';
import { appSettings } from '../../src/browser/shell/app-settings.ts';
import { Job } from '../../src/browser/state/job.ts';
import { desk } from '../../src/browser/study/desk.ts';
import { listDrafts, type DraftRow } from '../../src/browser/study/draft-store.ts';
import { Draft } from '../../src/browser/study/draft.ts';
import { beginQuickSession } from '../../src/browser/study/start.ts';
import { listStudies, newStudyOf, type StudyEntry } from '../../src/browser/study/store.ts';
import { importSessionFiles } from '../../src/browser/study/transfer.ts';
import { pickFiles } from '../../src/browser/transfer/pick-files.ts';
import { readSaved } from '../../src/browser/transfer/read-saved.ts';
import { protocolFile } from '../../src/formats/study/files.ts';
import {
  newStudy,
  paperStudy,
  quickTest,
  READY_STUDIES,
  spatialReleaseStudy,
} from '../../src/study/presets.ts';
import { parseProtocol, type Protocol } from '../../src/study/protocol.ts';
import { DIGIT_LANGUAGES } from '../../src/study/tasks/digit-languages.ts';
import { ask } from '../shared/dialogs.ts';
import { menuField } from '../shared/fields.ts';
import { keepingNotice } from './keeping-notice.ts';
import { PagePart } from './page-part.ts';
import { designText, lengthText } from './words.ts';

const PAPER_NOTE =
  'The paper used BKB sentences, which Basilar may not ship: add yours under Task. With digits instead, a good listener can reach the paper’s lowest SNR of −1 dB and be flagged; lower it under Limits.';

/** The quick test, the ways to start a study, and the stored studies. */
@customElement('test-home')
export class TestHome extends PagePart {
  static override styles = css`
    .starts {
      --column: 17rem;
    }
    .starts > section {
      display: flex;
      flex-direction: column;
      gap: 0.85rem;
    }
    .starts > section > :last-child {
      margin-top: auto;
    }
    .study {
      padding-top: 0.85rem;
      border-top: 1px solid var(--line);
      flex-wrap: nowrap;
    }
  `;

  /** Why what was open before a reload is not. */
  @property() problem: string | undefined;
  @state() private language =
    Object.keys(DIGIT_LANGUAGES).find((code) => navigator.language.startsWith(code)) ?? 'en';
  private readonly stored = new Job('Reading the studies', () =>
    Promise.all([listStudies(), listDrafts()]),
  );

  override render(): TemplateResult {
    const quick = quickTest(appSettings.value, this.language);
    const [entries, drafts = []] = this.follow(this.stored) ?? [];
    const unexportedCount = entries?.reduce((sum, entry) => sum + entry.unexportedCount, 0) ?? 0;
    const language = { label: 'Language of the digits', help: lengthText(quick) };
    return html`<div class="stack">
      <div>
        <h1 tabindex="-1">Test</h1>
        <p class="muted">
          Measure how much noise a listener can bear with each strategy. Use headphones in a quiet
          room.
        </p>
      </div>
      <message-box .text=${[this.problem, this.stored.problem, this.action.problem]}></message-box>
      <div class="starts columns">
        <section class="card">
          <h2>Quick test</h2>
          <p>
            Type three digits heard in babble. It compares ${quick.conditions[0].name} with
            <strong>${quick.conditions[1].name}</strong>, following your settings on Listen.
          </p>
          ${menuField(language, Object.entries(DIGIT_LANGUAGES), this.language, (code) => (this.language = code))}
          <div>
            <button
              class="primary"
              @click=${() => this.attempt((context) => beginQuickSession(quick, context))}
            >
              Start the quick test
            </button>
          </div>
        </section>
        <section class="card">
          <h2>The paper’s study</h2>
          <p>
            The sparse-NMF paper’s four conditions: λ of 0.08, 0.13 and 0.18, and λ by true SNR. It
            adds the ACE baseline that the paper lacked.
          </p>
          <div>
            <button @click=${() => this.edit(paperStudy(), PAPER_NOTE)}>
              Set up the paper’s study
            </button>
          </div>
        </section>
        <section class="card">
          <h2>Spatial release from masking</h2>
          <p>
            Two implants hear digits from ahead, with the noise ahead, to the left or to the right.
            It measures what head shadow is worth.
          </p>
          <div>
            <button @click=${() => this.edit(spatialReleaseStudy())}>Set up spatial release</button>
          </div>
        </section>
        <section class="card">
          <h2>Your own study</h2>
          <p>
            Any conditions, with digits or your own sentences: adaptive, at fixed SNRs, or live from
            the microphone. Order and blinding are taken care of.
          </p>
          <div class="row">
            <button @click=${() => this.edit(newStudy(appSettings.value))}>New study</button>
            <button @click=${this.openProtocol}>Open a protocol</button>
          </div>
        </section>
      </div>
      <section class="card stack">
        <h2>Ready protocols</h2>
        ${Array.from(READY_STUDIES.values(), ({ about, protocol }) =>
          this.entry(protocol.name, about, 'Set up', () => this.edit(parseProtocol(protocol))),
        )}
      </section>
      <section class="card stack">
        <div class="row apart">
          <h2>Studies in this browser</h2>
          <button @click=${this.importSessions}>Import sessions</button>
        </div>
        ${entries?.length === 0 && drafts.length === 0 ? html`<p class="muted">None yet. Sessions are saved here after every trial.</p>` : nothing}
        ${entries?.length ? keepingNotice(unexportedCount) : nothing}
        ${drafts.map((row) => this.draftEntry(row))}
        ${entries?.map((entry) => this.studyEntry(entry))}
      </section>
    </div>`;
  }

  private entry(name: string, about: string, verb: string, open: () => void): TemplateResult {
    return html`<div class="study row apart">
      <div>
        <h3>${name}</h3>
        <p class="help">${about}</p>
      </div>
      <button aria-label="${verb} ${name}" @click=${open}>${verb}</button>
    </div>`;
  }

  private studyEntry({
    study: { id, protocol },
    sessionCount,
    unexportedCount,
  }: StudyEntry): TemplateResult {
    const about = `${designText(protocol)} · ${counted(sessionCount, 'session')}${unexportedCount > 0 ? `, ${unexportedCount} not exported` : ''}`;
    return this.entry(protocol.name, about, 'Open', () => desk.go({ kind: 'study', id }));
  }

  private draftEntry(row: DraftRow): TemplateResult {
    return this.entry(
      row.study.protocol.name || 'No name',
      'A draft, not yet saved',
      'Continue',
      () => this.attempt(async () => desk.go({ kind: 'editor', draft: await Draft.reopen(row) })),
    );
  }

  private edit(protocol: Protocol, note?: string): void {
    desk.go({ kind: 'editor', draft: new Draft(newStudyOf(protocol), note) });
  }

  private async openProtocol(): Promise<void> {
    const [picked] = await pickFiles({ accept: '.json' });
    if (picked) this.attempt(async () => this.edit(await readSaved(picked.file, protocolFile)));
  }

  private async importSessions(): Promise<void> {
    const files = await pickFiles({ accept: '.json,.zip', multiple: true });
    const askToPool = (name: string, withName: string): Promise<boolean> =>
      ask(this, {
        title: `Pool “${name}” with “${withName}”?`,
        text: 'The two studies have one design but different names, as a pilot and its main study may. Pooled sessions share their statistics.',
        no: 'Keep them apart',
        yes: 'Pool them',
      });
    this.attempt(async ({ signal }) => {
      const ids = await importSessionFiles(files, askToPool);
      if (ids.length === 1 && !signal.aborted) desk.go({ kind: 'study', id: ids[0] });
    });
  }
}
