import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { appSettings } from '../../src/browser/app-settings.ts';
import { pickFiles } from '../../src/browser/pick-files.ts';
import { readSaved } from '../../src/browser/read-saved.ts';
import { listStudies, type StudyEntry } from '../../src/browser/study/store.ts';
import { draftOf, importSessionFiles, newQuickSession } from '../../src/browser/study/studies.ts';
import { DIGIT_LANGUAGES } from '../../src/formats/bundled/catalogue.ts';
import { protocolFile } from '../../src/formats/study/files.ts';
import { counted } from '../../src/reports/number-text.ts';
import { newStudy, paperStudy, quickTest } from '../../src/study/presets.ts';
import type { Protocol } from '../../src/study/protocol.ts';
import { choiceField } from './fields.ts';
import { PagePart } from './page-part.ts';
import { designText, lengthText } from './words.ts';

const PAPER_NOTE =
  'The paper used BKB sentences, which Basilar may not ship: add yours under Material. With digits instead, a good listener can reach the paper’s lowest SNR of −1 dB and be flagged; lower it under Limits.';

/** The quick test, the ways to start a study, and the stored studies. */
@customElement('test-home')
export class TestHome extends PagePart {
  static override styles = [
    PagePart.styles,
    css`
      .starts {
        --column: 19rem;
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
      h3 {
        overflow-wrap: anywhere;
      }
    `,
  ];

  @state() private language =
    Object.keys(DIGIT_LANGUAGES).find((code) => navigator.language.startsWith(code)) ?? 'en';
  @state() private entries: readonly StudyEntry[] = [];

  constructor() {
    super();
    void this.refresh();
  }

  override render(): TemplateResult {
    const quick = quickTest(appSettings.value, this.language);
    const language = {
      path: 'language',
      label: 'Language of the digits',
      help: lengthText(quick),
      fault: undefined,
    };
    return html`<div class="stack">
      <h1 tabindex="-1">Test</h1>
      <p class="muted">
        Measure how much noise a listener can bear with each strategy. Use headphones in a quiet
        room.
      </p>
      <message-box .text=${this.problem}></message-box>
      <div class="starts columns">
        <section class="card">
          <h2>Quick test</h2>
          <p>
            Type three digits heard in babble. It compares ${quick.conditions[0].name} with
            <strong>${quick.conditions[1].name}</strong>, following your settings on Listen.
          </p>
          ${choiceField<string>(language, DIGIT_LANGUAGES, this.language, (code) => (this.language = code))}
          <div>
            <button
              class="primary"
              @click=${() => this.attempt(async () => this.go({ kind: 'session', isNew: true, ...(await newQuickSession(quick)) }))}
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
        <div class="row apart">
          <h2>Studies in this browser</h2>
          <button @click=${this.importSessions}>Import sessions</button>
        </div>
        ${this.entries.length > 0 ? nothing : html`<p class="muted">None yet. Sessions are saved here after every trial.</p>`}
        ${this.entries.map((entry) => this.entry(entry))}
      </section>
    </div>`;
  }

  private entry({ study, sessionCount }: StudyEntry): TemplateResult {
    const { protocol } = study;
    return html`<div class="study row apart">
      <div>
        <h3>${protocol.name}</h3>
        <p class="help">${designText(protocol)} · ${counted(sessionCount, 'session')}</p>
      </div>
      <button aria-label="Open ${protocol.name}" @click=${() => this.go({ kind: 'study', study })}>
        Open
      </button>
    </div>`;
  }

  private refresh(): Promise<void> {
    return this.reporting(async () => (this.entries = await listStudies()));
  }

  private edit(protocol: Protocol, note?: string): void {
    this.go({ kind: 'editor', study: draftOf(protocol), note });
  }

  private async openProtocol(): Promise<void> {
    const [picked] = await pickFiles({ accept: '.json' });
    if (picked)
      await this.attempt(async () => this.edit(await readSaved(picked.file, protocolFile)));
  }

  private async importSessions(): Promise<void> {
    const files = await pickFiles({ accept: '.json,.zip', multiple: true });
    await this.attempt(async () => {
      const studies = await importSessionFiles(files).finally(() => this.refresh());
      if (studies.length === 1) this.go({ kind: 'study', study: studies[0] });
    });
  }
}
