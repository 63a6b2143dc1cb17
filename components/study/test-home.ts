import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { counted } from '../../src/base/phrases.ts';
import { appSettings } from '../../src/browser/shell/app-settings.ts';
import { Job } from '../../src/browser/state/job.ts';
import { desk } from '../../src/browser/study/desk.ts';
import { listDrafts, type DraftRow } from '../../src/browser/study/draft-store.ts';
import { Draft } from '../../src/browser/study/draft.ts';
import { beginQuickSession } from '../../src/browser/study/start.ts';
import { listStudies, newStudyOf, type StudyEntry } from '../../src/browser/study/store.ts';
import { importSessionFiles } from '../../src/browser/study/transfer.ts';
import { pickFiles, type PickOptions } from '../../src/browser/transfer/pick-files.ts';
import { readSaved } from '../../src/browser/transfer/read-saved.ts';
import { protocolFile } from '../../src/formats/study/files.ts';
import { MOST_CONDITIONS } from '../../src/study/design.ts';
import { newStudy, quickTest } from '../../src/study/presets.ts';
import type { Protocol } from '../../src/study/protocol.ts';
import { DIGIT_LANGUAGES } from '../../src/study/tasks/digit-languages.ts';
import { ask } from '../shared/dialogs.ts';
import { menuField } from '../shared/fields.ts';
import { keepingNotice } from './keeping-notice.ts';
import { PagePart } from './page-part.ts';
import { readyProtocols } from './ready-protocols.ts';
import { designText, lengthText } from './words.ts';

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
    .ready {
      --column: 30rem;
    }
    .ready > section {
      align-content: start;
    }
    .study > button {
      flex: none;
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
          Measure what listeners understand, distinguish, locate and prefer through a simulated
          implant, here or by a link. Use headphones in a quiet room.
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
          <h2>Your own study</h2>
          <p>
            Design a study with any task, up to ${MOST_CONDITIONS} conditions and your own
            recordings. Basilar provides the order, the blinding, the statistics and the methods
            text. You can also start from a ready protocol below.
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
          <div class="row">
            <button @click=${() => this.importSessions({ accept: '.json,.zip', multiple: true })}>
              Import sessions
            </button>
            <button @click=${() => this.importSessions({ folder: true })}>Import a folder</button>
          </div>
        </div>
        ${entries?.length === 0 && drafts.length === 0 ? html`<p class="muted">There are no studies yet. Sessions are saved here after every trial.</p>` : nothing}
        ${entries?.length ? keepingNotice(unexportedCount) : nothing}
        ${drafts.map((row) => this.draftEntry(row))}
        ${entries?.map((entry) => this.studyEntry(entry))}
      </section>
      <div class="ready columns">
        ${readyProtocols((protocol, about, note) => this.entry(protocol.name, about, 'Set up', () => this.edit(protocol, note)))}
      </div>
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

  private async importSessions(options: PickOptions): Promise<void> {
    const files = await pickFiles(options);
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
