import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { studyDatabase } from '../../src/browser/study/database.ts';
import { desk, type View } from '../../src/browser/study/desk.ts';
import { Component } from '../shared/component.ts';
import './lab-session.ts';
import './protocol-editor.ts';
import './study-view.ts';
import './test-home.ts';

const BLOCKED =
  'This browser blocks the site’s storage, so a reload loses every study and session. Export each session when it ends, or let this site store data.';

function elementOf(view: View): TemplateResult {
  switch (view.kind) {
    case 'home':
      return html`<test-home .problem=${view.problem}></test-home>`;
    case 'editor':
      return html`<protocol-editor .draft=${view.draft}></protocol-editor>`;
    case 'study':
      return html`<study-view .view=${view}></study-view>`;
    case 'session':
      return html`<lab-session .view=${view}></lab-session>`;
  }
}

/** Listening tests. It shows what the desk has open. */
@customElement('test-page')
export class TestPage extends Component {
  private shown: View | undefined;

  protected override updated(): void {
    if (desk.view !== this.shown) scrollTo(0, 0);
    this.shown = desk.view;
  }

  override render(): TemplateResult {
    const { view } = desk;
    const isWarned = studyDatabase.isBlocked && view?.kind !== 'session';
    return html`<div class="stack">
      <message-box kind="warning" .text=${isWarned ? BLOCKED : undefined}></message-box>
      <div>${view ? keyed(view, elementOf(view)) : nothing}</div>
    </div>`;
  }
}
