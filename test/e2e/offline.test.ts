import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Page } from 'puppeteer-core';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { click, fill, IS_FIREFOX, startApp, waitForText, type App } from '../support/app.ts';

const SOUNDING = /Output −[1-4]\d\.\d dBFS/;

let app: App;
let folder: string;
beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), 'basilar-app-'));
  cpSync('dist/app', folder, { recursive: true });
  app = await startApp({ folder });
});
afterEach(async () => {
  await app.close();
  rmSync(folder, { recursive: true });
});

const keptOffline = (page: Page) =>
  page.waitForFunction('navigator.serviceWorker.controller?.state === "activated"', {
    timeout: 60_000,
    polling: 200,
  });

test('the first sound needs at most 300 kB of compressed script, and nothing from elsewhere', async () => {
  const page = await app.open();
  await click(page, 'Play example');
  await waitForText(page, SOUNDING);
  const urls = await page.evaluate(() =>
    performance.getEntriesByType('resource').map(({ name }) => name),
  );
  expect(urls.filter((url) => !url.startsWith(app.url) && !url.startsWith('blob:'))).toEqual([]);

  const scripts = [...new Set(urls.filter((url) => /\.(js|wasm)$/.test(url)))].map((url) =>
    readFileSync(join(folder, url.slice(app.url.length))),
  );
  expect(scripts.some((script) => script.includes('registerProcessor('))).toBe(true);
  const compressedBytes = scripts.reduce((sum, script) => sum + gzipSync(script).length, 0);
  expect(compressedBytes).toBeLessThan(300_000);
});

test('after one visit, every page and strategy works with the server gone', async () => {
  const first = await app.open();
  await keptOffline(first);
  if (!IS_FIREFOX) {
    const { installabilityErrors } = await (
      await first.createCDPSession()
    ).send('Page.getInstallabilityErrors');
    expect(installabilityErrors).toEqual([]);
  }
  await app.stopServer();

  const page = await app.open('listen?strategy=dictionary-nmf');
  await fill(page, 'Added noise', 'noise-babble-12');
  await click(page, 'Play example');
  await waitForText(page, SOUNDING);
  await fill(page, 'Strategy', 'neural');
  await waitForText(page, 'Hear Neural');
  for (const name of ['Tune', 'Test', 'Dictionaries', 'Files']) {
    await click(page, name);
    await page.waitForFunction(
      (tag) => (window as any).probes.visible(tag).length === 1,
      {},
      `${name.toLowerCase()}-page`,
    );
  }
  const explore = await app.open('explore?place=restaurant&reduction=on');
  for (const sound of ['Music', 'Man']) {
    await click(explore, sound);
    await explore.waitForFunction(
      `probes.visible('.lights g g').some(({ style }) => style.opacity > 0.3)`,
    );
  }
  const manual = await app.open('manual/overview');
  await manual.waitForFunction(`probes.visible('article img')[0]?.naturalWidth > 0`);
  expect(app.errors).toEqual([]);
});

test('an update waits, and never reloads a page that is open', async () => {
  const page = await app.open('test');
  await keptOffline(page);
  appendFileSync(join(folder, 'sw.js'), '\n// A newer version.');
  await page.evaluate(
    'window.studyInProgress = true; navigator.serviceWorker.ready.then((registration) => registration.update()).then(() => {})',
  );
  await waitForText(page, 'A newer Basilar is ready');
  await (await app.open()).close();
  expect(
    await page.evaluate(
      'navigator.serviceWorker.ready.then(({ waiting }) => [window.studyInProgress, waiting.state])',
    ),
  ).toEqual([true, 'installed']);
});
