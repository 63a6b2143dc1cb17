import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { downloadSite } from '../../src/browser/online/publish.ts';
import { readied } from '../../src/browser/study/start.ts';
import type { Study } from '../../src/browser/study/store.ts';
import { DATAPIPE_ADDRESS } from '../../src/formats/online/address.ts';
import {
  checkPublishable,
  consentWarningOf,
  dataPipeAdviceOf,
  publicPartsOf,
} from '../../src/reports/study/publicity.ts';
import { inputField } from '../shared/fields.ts';
import { progressOf } from '../shared/progress-bar.ts';
import { PagePart } from '../study/page-part.ts';

const EXPERIMENT = {
  label: 'Experiment ID',
  help: 'Give the ID that DataPipe shows. If you collect the data yourself, any word will do.',
};
const SEND_TO = {
  label: 'Send to',
  help: `${DATAPIPE_ADDRESS} for DataPipe. Leave it empty if “basilar study collect” serves the site.`,
};

/** Makes a study's site for participants by link, as a zip. */
@customElement('publish-form')
export class PublishForm extends PagePart {
  static override styles = css`
    ul {
      max-width: 78ch;
      margin: 0;
      padding-inline-start: 1.2rem;
      overflow-wrap: anywhere;
    }
  `;

  @property({ attribute: false }) study!: Study;
  @state() private isOpen = false;

  override render(): TemplateResult {
    return html`<section class="card stack">
      <h2>Participants by link</h2>
      ${
        this.isOpen
          ? this.form()
          : html`<div class="row">
              <button @click=${this.open}>Publish the study</button>
              <span class="help"
                >This makes a website that you host yourself. Nothing is uploaded.</span
              >
            </div>`
      }
      <message-box .text=${this.action.problem}></message-box>
    </section>`;
  }

  private form(): TemplateResult {
    const { protocol } = this.study;
    return html`<form class="stack" @submit=${this.submit}>
      <p>Once you host the site, anyone who has its address can download:</p>
      <ul>
        ${publicPartsOf(this.study).map((part) => html`<li>${part}</li>`)}
      </ul>
      <message-box kind="warning" .text=${consentWarningOf(protocol)}></message-box>
      <div class="columns">
        ${inputField(EXPERIMENT, { name: 'experiment', required: true })}
        ${inputField(SEND_TO, { name: 'sendTo' })}
      </div>
      <p class="help">${dataPipeAdviceOf(protocol)}</p>
      ${this.action.isBusy ? progressOf(this.action) : nothing}
      <div><button class="primary">Download the site</button></div>
    </form>`;
  }

  private open(): void {
    this.attempt(async (context) => {
      checkPublishable(this.study.protocol);
      // A study from imported sessions gets its copies of the user's files only now, and the list must hold them.
      await readied(this.study, context);
      this.isOpen = true;
      await this.updateComplete;
      this.renderRoot.querySelector('input')?.focus();
    });
  }

  private submit(event: SubmitEvent): void {
    event.preventDefault();
    const fields = new FormData(event.target as HTMLFormElement);
    const destination = {
      experiment: fields.get('experiment') as string,
      sendTo: (fields.get('sendTo') as string).trim() || undefined,
    };
    this.attempt((context) => downloadSite(this.study, destination, context));
  }
}
