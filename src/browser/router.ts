import { messageOf } from '../dsp/errors.ts';
import { appSettings } from './app-settings.ts';
import { focusMode } from './focus-mode.ts';
import { Observable } from './observable.ts';
import { settingsFromQuery, settingsToQuery } from './settings-query.ts';

export const PAGES = ['listen', 'tune', 'test', 'dictionaries', 'files'] as const;
export type PageName = (typeof PAGES)[number];

/** Browsers limit how often a page may rewrite its URL, and a dragged slider would pass that. */
const WRITE_DELAY_MS = 150;

/** Keeps the page and the settings in the URL's fragment, `#/page?settings`, which no server sees. */
class Router extends Observable {
  page: PageName = 'listen';
  /** Why the link's settings were not used. */
  problem: string | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    super();
    this.read();
    addEventListener('hashchange', () => this.read());
    focusMode.subscribe(() => this.write());
    appSettings.subscribe(() => {
      this.problem = undefined;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.write(), WRITE_DELAY_MS);
      this.changed();
    });
  }

  hrefOf(page: PageName): string {
    const query = focusMode.isOn ? '' : settingsToQuery(appSettings.value);
    return `#/${page}${query && '?'}${query}`;
  }

  private read(): void {
    if (!focusMode.isOn) {
      const { pathname, search } = new URL(location.hash.replace(/^#\/*/, ''), 'route:/');
      this.page = PAGES.find((page) => pathname === `/${page}`) ?? 'listen';
      try {
        // A bare link to a page keeps the settings.
        if (search) appSettings.set(settingsFromQuery(search));
      } catch (error) {
        this.problem = `The link’s settings were not used. ${messageOf(error)}`;
      }
    }
    if (!this.problem || focusMode.isOn) this.write();
    this.changed();
  }

  private write(): void {
    history.replaceState(null, '', this.hrefOf(this.page));
  }
}

export const router = new Router();
