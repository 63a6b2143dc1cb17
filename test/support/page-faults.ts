// Slow work and blocked storage, brought about on purpose so that no test depends on timing.
import type { Page } from 'puppeteer-core';
import { control } from './app.ts';

export const holdWorkers = {
  /** Pass it to `app.open`. */
  install: (page: Page) =>
    page.evaluateOnNewDocument(() => {
      const post = Worker.prototype.postMessage as (...values: unknown[]) => void;
      Worker.prototype.postMessage = function (this: Worker, ...values: unknown[]) {
        const { held } = window as any;
        if (held) held.push(() => post.apply(this, values));
        else post.apply(this, values);
      };
    }),

  /** Work that the page gives its workers meanwhile starts only afterwards. */
  async during(page: Page, action: () => Promise<unknown>) {
    await page.evaluate('window.held = []');
    await action();
    await page.evaluate('held.forEach((post) => post()); window.held = undefined');
  },
};

/** As a browser does that blocks all cookies. Pass it to `app.open`. */
export function blockStorage(page: Page) {
  return page.evaluateOnNewDocument(() => {
    for (const name of ['localStorage', 'indexedDB'])
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Access is denied.', 'SecurityError');
        },
      });
  });
}

export async function isPressed(page: Page, name: string) {
  return (await control(page, name)).evaluate((button) => button.ariaPressed === 'true');
}
