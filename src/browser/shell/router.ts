import { effect } from '@preact/signals-core';
import { wordsOf } from '../../chain/settings/words.ts';
import { tracked } from '../state/tracked.ts';
import { appSettings, SettingsNote } from './app-settings.ts';
import { focusMode } from './focus-mode.ts';

export const PAGES = ['listen', 'explore', 'tune', 'test', 'dictionaries', 'files'] as const;
export type PageName = (typeof PAGES)[number] | 'manual';

/** Browsers limit how often a page may rewrite its URL, and a dragged slider would pass that. */
const WRITE_DELAY_MS = 150;

/** The state of a history entry that the app wrote. Its settings are no news, except after a reload. */
interface Written {
  readonly settingsQuery: string;
}

/**
 * Shows the page and the settings in the URL's fragment, `#/page?settings`, which no server sees.
 * Settings are read from it on loading and from a new link. Back and Forward change only the page.
 * Explore's link holds its own choices in their place, and the manual's is `#/manual/chapter#heading`.
 * On both, the settings wait in the history entry.
 */
class Router {
  @tracked page: PageName = 'listen';
  @tracked exploreQuery = '';
  /** `chapter` or `chapter#heading`, and empty for the contents. */
  @tracked manualPlace = '';
  /** Why the link's settings were not used. That link stays in the address bar for as long. */
  readonly problem = new SettingsNote<string>();
  /** The fragment as it was last read or written. */
  private knownHash = '';

  constructor() {
    this.read(true);
    appSettings.reset(appSettings.value);
    this.write();
    addEventListener('hashchange', () => {
      if (!focusMode.isOn) this.read(history.state === null);
      this.write();
    });
    effect(() => {
      this.hrefOf(this.page);
      // On a busy page, the timer can come between a new link and its event.
      const write = (): unknown => location.hash === this.knownHash && this.write();
      const timer = setTimeout(write, focusMode.isOn ? 0 : WRITE_DELAY_MS);
      return () => clearTimeout(timer);
    });
  }

  /** As following a link does, so that Back returns, but at once. */
  open(page: PageName): void {
    if (page === this.page) return;
    history.pushState(null, '');
    this.page = page;
    this.problem.value = undefined;
    this.write();
  }

  hrefOf(page: PageName): string {
    if (page === 'manual') return `#/manual${this.manualPlace && '/'}${this.manualPlace}`;
    const own = page === 'explore' ? this.exploreQuery : appSettings.query;
    const query = focusMode.isOn ? '' : own;
    return `#/${page}${query && '?'}${query}`;
  }

  private read(takesSettings: boolean): void {
    const [, path, linked] = /^#?\/*([^?]*)\??(.*)/s.exec(location.hash)!;
    const manualPlace = /^manual(?:\/|$)(.*)/s.exec(path)?.[1];
    if (manualPlace !== undefined) this.manualPlace = manualPlace;
    // As it may be typed from a slide.
    const name = path.toLowerCase().replace(/\/$/, '');
    if (name === 'explore') this.exploreQuery = linked;
    const hasOwnLink = manualPlace !== undefined || name === 'explore';
    const query = hasOwnLink ? (history.state as Written | null)?.settingsQuery : linked;
    this.page =
      manualPlace === undefined ? (PAGES.find((page) => page === name) ?? 'listen') : 'manual';
    this.problem.value = undefined;
    // A bare link to a page keeps the settings.
    if (!takesSettings || !query || query === appSettings.query) return;
    try {
      appSettings.setQuery(query);
    } catch (error) {
      this.problem.value = `The link’s settings were not used. ${wordsOf(error)}`;
    }
  }

  private write(): void {
    const written: Written = { settingsQuery: appSettings.query };
    if (!this.problem.value || focusMode.isOn)
      history.replaceState(written, '', this.hrefOf(this.page));
    this.knownHash = location.hash;
  }
}

export const router = new Router();
