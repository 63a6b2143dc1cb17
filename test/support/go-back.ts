import type { Page } from 'puppeteer-core';

/** The browser's Back, with a dialog open. It fails if a modal stays, which would make the whole app inert. */
export async function goBackFromDialog(page: Page) {
  await page.evaluate('history.back()');
  await page.waitForFunction('!probes.all(document).some((each) => each.matches(":modal"))');
}
