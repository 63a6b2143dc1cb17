import { readdirSync } from 'node:fs';
import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { buildManual } from '../../scripts/manual.ts';
import { accessibilityFaults, click, control, fill, NARROW, waitForText } from '../support/app.ts';
import { lab } from '../support/online-study.ts';
import { emptiedApp } from '../support/shared-app.ts';

const app = emptiedApp();

/** Waits until this heading has the focus, and gives its distance from the window's top. */
async function reach(page: Page, heading: string) {
  const found = await page.waitForFunction(
    (text) =>
      (window as any).probes
        .visible('h1, h2, h3')
        .find((each: Element) => each.textContent === text && each.matches(':focus')),
    {},
    heading,
  );
  return found.evaluate((element) => element.getBoundingClientRect().top);
}

test.each([
  ['listen', 'Listen'],
  ['explore', 'Explore'],
  ['tune', 'Tuning λ'],
  ['test', 'Listening tests'],
  ['dictionaries', 'Dictionaries'],
  ['files', 'The Files page'],
])('%s links to its own chapter', async (route, heading) => {
  const page = await app.open(route);
  await click(page, 'Manual');
  await reach(page, heading);
});

test('links lead to headings by keyboard, and Back and reload keep the place and the settings', async () => {
  const page = await app.open('listen?lambda=0.21');
  const loaded = () =>
    page.evaluate(
      `performance.getEntriesByType('resource').some(({ name }) => name.includes('manual'))`,
    );
  expect(await loaded()).toBe(false);
  await click(page, 'Manual');
  await reach(page, 'Listen');
  expect(await loaded()).toBe(true);
  await (await control(page, 'published vocoder')).focus();
  const left = await page.evaluate('scrollY');
  expect(left).toBeGreaterThan(500);
  await page.keyboard.press('Enter');
  await reach(page, 'Published methods');
  expect(page.url()).toMatch(/#\/manual\/vocoder#published-methods$/);
  await page.evaluate('history.back()');
  await reach(page, 'Listen');
  expect(await page.evaluate('scrollY')).toBe(left);

  await page.evaluate(`location.hash = '#/manual/methods/measures#sweeps'`);
  await reach(page, 'Sweeps');
  await page.reload();
  expect(await reach(page, 'Sweeps')).toBeCloseTo(112, -1);
  await click(page, 'Listen');
  expect(await (await control(page, 'Sparsity λ')).evaluate(({ value }) => value)).toBe('0.21');
});

test('a sweep runs on while the manual is open', async () => {
  const page = await app.open('tune');
  await fill(page, 'Values of λ', '0.05,0.1');
  await click(page, 'Run sweep');
  await click(page, 'Manual');
  await reach(page, 'Tuning λ');
  await page.evaluate('history.back()');
  await waitForText(page, 'Finished', 120_000);
});

test('a listener who is being tested cannot open it', async () => {
  const page = await app.open('test');
  await click(page, 'Start the quick test');
  await control(page, 'Begin');
  await page.evaluate(`location.hash = '#/manual/listen'`);
  await page.waitForFunction(`location.hash === '#/test'`);
  expect(await page.evaluate(`probes.visible('a[href^="#/manual"], manual-page').length`)).toBe(0);
});

test('a published study does not carry it', async () => {
  const manualIn = (folder: string) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
      /manual|data-flow/.test(name),
    );
  const w = lab();
  await w.publish({ name: 'Brief', conditions: [{ name: 'ACE', settings: { strategy: 'ace' } }] });
  expect(manualIn('dist/app')).toHaveLength(2);
  expect(manualIn(w.path('site'))).toEqual([]);
});

test('every chapter fits a phone, and has its images', async () => {
  const page = await app.open('manual/nothing');
  await waitForText(page, 'The manual has no chapter “nothing”');
  await page.setViewport(NARROW);
  for (const chapter of Object.keys(buildManual().chapters)) {
    await page.evaluate(`location.hash = '#/manual/${chapter}'`);
    await page.waitForFunction(
      `probes.visible('article h1:focus:not(.seen)')[0]?.classList.toggle('seen')`,
    );
    const faults = await page.evaluate(`[
      ...probes.visible('article img').filter((image) => !image.naturalWidth).map(({ src }) => src),
      ...(document.documentElement.scrollWidth > innerWidth ? ['scrolls sideways'] : []),
    ]`);
    expect(faults, chapter).toEqual([]);
  }
});

test.each(['', 'overview', 'scenes', 'examples/onset-enhancer.js'])(
  '“%s” is accessible',
  async (chapter) => {
    const page = await app.open(`manual/${chapter}`);
    expect(await accessibilityFaults(page, `manual-${chapter.split('/')[0]}`)).toEqual([]);
  },
);
