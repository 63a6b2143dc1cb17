import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';
import manual from 'virtual:manual';
import { router } from '../../src/browser/shell/router.ts';
import { Component } from '../shared/component.ts';
import { manualStyles } from './styles.ts';

const IMAGE_URLS = import.meta.glob<string>('/docs/images/*', {
  eager: true,
  query: '?url',
  import: 'default',
});

function withImages(chapter: string): string {
  return chapter.replaceAll(/(?<=<img src=")[^"]+/g, (path) => IMAGE_URLS[`/${path}`]);
}

/** One chapter of docs/ beside the contents, or the contents alone. */
@customElement('manual-page')
export class ManualPage extends Component {
  static override styles = manualStyles;

  /** The link that is in view, while the manual is. */
  private shown: string | undefined;
  /** How far down the reader was on leaving each link, for Back. */
  private readonly scrolls = new Map<string, number>();

  override render(): TemplateResult {
    const [chapter] = router.manualPlace.split('#');
    const isKnown = Object.hasOwn(manual.chapters, chapter);
    return html`<div class=${isKnown ? 'reading' : 'stack'} @click=${this.follow}>
      ${
        isKnown
          ? html`<a class="to-contents" href="#/manual">Contents of the manual</a>
              <article class="card">${unsafeHTML(withImages(manual.chapters[chapter]))}</article>`
          : html`<h1>Manual</h1>
              ${chapter ? html`<p role="alert">The manual has no chapter “${chapter}”. Choose one below.</p>` : nothing}`
      }
      ${this.contents(chapter, isKnown)}
    </div>`;
  }

  override updated(): void {
    const link = router.page === 'manual' ? router.hrefOf('manual') : undefined;
    if (link === this.shown) return;
    this.shown = link;
    // The shell shows this page in an update of its own, and images move the text below them.
    const images = [...this.renderRoot.querySelectorAll('img')].map((image) => image.decode());
    if (link)
      void Promise.allSettled(images).then(() => requestAnimationFrame(() => this.reveal()));
  }

  private contents(current: string, isBeside: boolean): TemplateResult {
    return html`<nav aria-label="Contents of the manual" class=${isBeside ? 'stack' : 'columns'}>
      ${manual.contents.map(
        ({ part, entries }) =>
          html`<section class=${isBeside ? '' : 'card'}>
            <h2>${part}</h2>
            <ul>
              ${entries.map(({ title, chapter }) => html`<li><a href="#/manual/${chapter}" aria-current=${chapter === current ? 'page' : nothing}>${title}</a></li>`)}
            </ul>
          </section>`,
      )}
    </nav>`;
  }

  private readonly follow = ({ target }: MouseEvent): void => {
    const link = (target as Element).closest('a')?.getAttribute('href');
    if (!link?.startsWith('#')) return;
    this.scrolls.set(this.shown!, scrollY);
    this.scrolls.delete(link);
    // A link to the present address causes no navigation.
    if (link === this.shown) this.reveal();
  };

  /** A browser finds no anchor inside a shadow root, so the page moves the view and the focus itself. */
  private reveal(): void {
    if (!this.shown) return;
    const [, anchor] = router.manualPlace.split('#');
    const anchored = [...this.renderRoot.querySelectorAll<HTMLElement>('[id]')].find(
      ({ id }) => encodeURI(id) === anchor,
    );
    const heading = anchored ?? this.renderRoot.querySelector('h1')!;
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    const left = this.scrolls.get(this.shown);
    this.scrolls.delete(this.shown);
    if (anchored && left === undefined) anchored.scrollIntoView();
    else scrollTo(0, left ?? 0);
  }
}
