import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { until } from 'lit/directives/until.js';
import { capitalised, fixed } from '../../src/base/phrases.ts';
import { deletionNotice } from '../../src/browser/dictionaries/deletions.ts';
import { ownFileStore } from '../../src/browser/own-files/store.ts';
import { focusMode } from '../../src/browser/shell/focus-mode.ts';
import { kernelFault } from '../../src/browser/shell/kernel-fault.ts';
import { offlineCopy } from '../../src/browser/shell/offline-copy.ts';
import { PAGES, router, type PageName } from '../../src/browser/shell/router.ts';
import { theme } from '../../src/browser/shell/theme.ts';
import { audioOutput, VOLUME_RANGE_DB } from '../../src/browser/sound/audio-output.ts';
import { Component } from '../shared/component.ts';
import { valueOf } from '../shared/events.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/message-box.ts';
import './credits-dialog.ts';

const PAGE_MODULES = import.meta.glob('../*/*-page.ts');

const UPDATE = 'A newer Basilar is ready. It starts after you have closed all of Basilar’s tabs.';

/** The chapter of the manual that each page links to. The manual links to its contents. */
const CHAPTERS: Readonly<Record<PageName, string>> = {
  listen: '/listen',
  explore: '/explore',
  tune: '/tune',
  test: '/listening-tests',
  dictionaries: '/dictionaries',
  files: '/files',
  manual: '',
};

/** The frame around the pages: navigation, volume, the stop key and the theme. */
@customElement('basilar-app')
export class BasilarApp extends Component {
  static override styles = css`
    :host {
      display: grid;
      grid-template: auto 1fr auto / minmax(0, 1fr);
      min-height: 100dvh;
    }
    header {
      position: sticky;
      top: 0;
      z-index: 2;
      border-bottom: 1px solid var(--line);
      background: var(--surface);
    }
    .bar,
    main,
    footer {
      width: 100%;
      max-width: 90rem;
      margin-inline: auto;
      padding: 1rem;
    }
    .bar {
      gap: 0 1.25rem;
      padding-block: 0;
    }
    .brand {
      display: flex;
      align-items: center;
      gap: 0.5rem;
      min-height: 3.25rem;
      font-size: 1.125rem;
      font-weight: 700;
    }
    nav {
      display: flex;
      align-self: stretch;
    }
    nav a {
      display: flex;
      align-items: center;
      min-height: 2.75rem;
      padding-inline: 0.8rem;
      border-block: 2px solid transparent;
      color: var(--muted);
      font-weight: 550;
      text-decoration: none;
      outline-offset: -4px;
    }
    nav a:hover {
      color: var(--text);
    }
    nav a[aria-current='page'] {
      border-bottom-color: var(--accent);
      color: var(--accent);
    }
    .sound {
      display: flex;
      flex: 1;
      align-items: center;
      justify-content: end;
      gap: 0.5rem;
      min-width: 0;
      white-space: nowrap;
    }
    .sound input {
      flex: 0 1 8rem;
    }
    .manual {
      display: flex;
      flex: none;
      align-items: center;
      gap: 0.45rem;
      min-height: 2.25rem;
      padding-inline: 0.5rem;
      color: inherit;
      font-weight: 550;
      text-decoration: none;
    }
    .manual:hover,
    .manual[aria-current='page'] {
      color: var(--accent);
    }
    .manual svg {
      width: 1.2em;
    }
    .level:not(:empty) {
      min-width: 3.1rem;
    }
    /* Explore fills the screen. */
    main.fills {
      display: flex;
      flex-direction: column;
    }
    main.fills > div {
      display: grid;
      flex: 1;
    }
    footer {
      justify-content: space-between;
      padding-top: 0;
    }
    @media (max-width: 79rem) {
      .sound button {
        padding-inline: 0.5rem;
      }
      .words {
        position: absolute;
        width: 1px;
        overflow: hidden;
        clip-path: inset(50%);
      }
      kbd {
        display: none;
      }
    }
    @media (max-width: 62rem) {
      .bar {
        column-gap: 0.6rem;
      }
      .bar,
      main,
      footer {
        padding-inline: 0.6rem;
      }
      nav {
        order: 1;
        width: 100%;
        justify-content: space-between;
      }
      nav a {
        padding-inline: 0.4rem;
      }
      .sound {
        flex-basis: 0;
        gap: 0.3rem;
      }
      .sound input {
        width: 0;
      }
    }
    @media (max-width: 30rem) {
      .wide {
        display: none;
      }
      nav a {
        padding-inline: 0.15rem;
        /* So that six links stand apart. */
        font-size: min(0.875rem, 3.55vw);
        font-weight: 400;
      }
    }
    @media (max-width: 23rem) {
      .level {
        display: none;
      }
    }
  `;

  /** A page is kept once opened, so that its work survives a look at another. */
  private readonly pages = new Map<PageName, Promise<HTMLElement | TemplateResult>>();
  /** The last page shown, other than the manual. Its sound or recording goes on behind the manual. */
  private shown: PageName | undefined;

  constructor() {
    super();
    addEventListener('keydown', (event) => event.key === 'Escape' && audioOutput.stopAll(), {
      capture: true,
    });
    // A file dropped beside its target would replace the page, and all that is in it.
    for (const type of ['dragover', 'drop'])
      addEventListener(type, (event) => event.preventDefault());
  }

  override willUpdate(): void {
    document.title = `${capitalised(router.page)} · Basilar`;
    if (router.page !== this.shown && router.page !== 'manual') {
      audioOutput.leavePage();
      this.shown = router.page;
    }
    if (!this.pages.has(router.page)) this.pages.set(router.page, this.load(router.page));
  }

  override render(): TemplateResult {
    return html`
      <header>
        <div class="bar row">
          <span class="brand"><img src="icon.svg" alt="" width="26" height="26" />Basilar</span>
          ${focusMode.isOn ? nothing : this.navigation()}
          <div class="sound">
            ${focusMode.isOn ? nothing : this.volume()}
            <button
              aria-keyshortcuts="Escape"
              ?disabled=${!audioOutput.isSounding}
              @click=${() => audioOutput.stopAll()}
            >
              ${ICONS.stop}<span class="words">Stop all sound</span>
              <kbd aria-hidden="true">Esc</kbd>
            </button>
            ${focusMode.isOn ? nothing : this.manualLink()}
            <button
              class="quiet"
              aria-label="Use the ${theme.isDark ? 'light' : 'dark'} theme"
              @click=${() => theme.toggle()}
            >
              ${ICONS.theme}
            </button>
          </div>
        </div>
      </header>
      <main class="stack ${router.page === 'explore' ? 'fills' : ''}">
        <message-box .text=${router.problem.value}></message-box>
        <message-box
          kind="info"
          .text=${router.page === 'listen' ? deletionNotice.value : undefined}
        ></message-box>
        ${offlineCopy.hasUpdate && !focusMode.isOn ? html`<p class="help" role="status">${UPDATE}</p>` : nothing}
        ${[...this.pages].map(([page, element]) => html`<div ?hidden=${page !== router.page}>${until(element, html`<p class="muted">Loading…</p>`)}</div>`)}
      </main>
      <footer class="row help" ?hidden=${focusMode.isOn}>
        <span>A research simulation, not a medical device. Nothing leaves this computer.</span>
        <credits-dialog></credits-dialog>
      </footer>
    `;
  }

  private navigation(): TemplateResult {
    return html`<nav aria-label="Pages">
      ${PAGES.map((page) => html`<a href=${router.hrefOf(page)} aria-current=${page === router.page ? 'page' : nothing}>${capitalised(page)}</a>`)}
    </nav>`;
  }

  private manualLink(): TemplateResult {
    return html`<a
      class="manual"
      href="#/manual${CHAPTERS[router.page]}"
      title="Manual"
      aria-current=${router.page === 'manual' ? 'page' : nothing}
      >${ICONS.manual}<span class="words">Manual</span></a
    >`;
  }

  private volume(): TemplateResult {
    // Explore is for people who do not know decibels.
    const level = router.page === 'explore' ? nothing : `${fixed(audioOutput.volumeDb)} dB`;
    return html`<span class="help wide" aria-hidden="true">Volume</span>
      <input
        type="range"
        aria-label="Volume"
        aria-valuetext=${level}
        min=${VOLUME_RANGE_DB.min}
        max=${VOLUME_RANGE_DB.max}
        .value=${String(audioOutput.volumeDb)}
        @input=${(event: Event) => (audioOutput.volumeDb = Number(valueOf(event)))}
      />
      <span class="level help number" aria-hidden="true">${level}</span>`;
  }

  private async load(page: PageName): Promise<HTMLElement | TemplateResult> {
    const fault = page !== 'manual' && kernelFault();
    if (fault) return html`<message-box text=${fault}></message-box>`;
    try {
      const path = Object.keys(PAGE_MODULES).find((each) => each.endsWith(`/${page}-page.ts`))!;
      await Promise.all([PAGE_MODULES[path](), ownFileStore.loading]);
      return document.createElement(`${page}-page`);
    } catch {
      return html`<message-box
        text="This page did not load. Check the connection, then reload."
      ></message-box>`;
    }
  }
}
