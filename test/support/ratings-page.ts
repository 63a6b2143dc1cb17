// Answering self-paced trials by keyboard.
import type { Page } from 'puppeteer-core';
import { waitForText } from './app.ts';
import { press, tabTo } from './online-study.ts';

const LETTERS = 'ABCDEFGHIJKL';

/** `answer` holds multiples of ten. */
export async function rate(page: Page, answer: string) {
  await press(page, 'Reference');
  await waitForText(page, 'Still to rate');
  for (const [at, rating] of answer.split(' ').entries()) {
    await press(page, LETTERS[at]);
    await tabTo(page, `Rating of ${LETTERS[at]}`);
    await page.keyboard.press('End');
    for (let left = 100; left > Number(rating); left -= 10) await page.keyboard.press('PageDown');
  }
  await press(page, 'Submit');
}

export async function choose(page: Page, answer: string) {
  await press(page, 'Sound 1');
  await waitForText(page, 'Hear sound 2 first');
  await press(page, 'Sound 2');
  await press(page, `Choose ${answer}`);
}

/** Moves the control of tuning by ear to its first place. */
export async function adjust(page: Page) {
  await tabTo(page, 'Where is the speech easiest to follow?');
  while (!(await page.evaluate("Boolean(probes.control('This is best'))")))
    for (const key of ['End', 'Home'] as const) await page.keyboard.press(key);
  await press(page, 'This is best');
}
