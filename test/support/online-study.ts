// Steps that the browser tests of published studies share. They need the built package.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { resolve, sep } from 'node:path';
import express from 'express';
import type { Page } from 'puppeteer-core';
import { expect, onTestFinished } from 'vitest';
import { sessionFile } from '../../src/formats/study/files.ts';
import { taskOf } from '../../src/study/tasks/table.ts';
import { control, NARROW, type App } from './app.ts';
import { resultOf, workspace } from './cli.ts';
import { storedSessions } from './page-storage.ts';
import { tapSound } from './study-page.ts';

export const ONE_TRIAL = {
  name: 'Brief',
  conditions: [{ name: 'ACE', settings: { strategy: 'ace' } }],
  procedure: { kind: 'fixed', levels: [5], trialsPerLevel: 1 },
  headphoneCheck: false,
  practiceTrials: 0,
  quietTrials: 0,
};

export type Lab = ReturnType<typeof lab>;

/** A researcher's folder, with the command of dist, which has the app beside it. */
export function lab() {
  const w = workspace();
  const start = (line: string) => {
    const args = [resolve('dist/lib/cli.js'), 'study', ...line.trim().split(' ')];
    const child = spawn(process.execPath, args, { cwd: w.folder });
    onTestFinished(() => void child.kill());
    return child;
  };
  const study = (line: string) => resultOf(start(line));
  return {
    ...w,
    study,
    async publish(protocol: object, flags = '', site = 'site') {
      w.write('protocol.json', JSON.stringify(protocol));
      const result = await study(`publish protocol.json --experiment abc123 -o ${site} ${flags}`);
      expect(result.code, result.stderr).toBe(0);
      return result;
    },
    async collect(port: string | number = 0) {
      const child = start(`collect site -o data --port ${port}`);
      const url = String(await once(child.stdout, 'data')).trim();
      return { url, kill: () => (child.kill('SIGKILL'), once(child, 'exit')) };
    },
    /** A plain static host of the whole folder, under a path and without compression. */
    async host() {
      const served = new Map<string, number>();
      const server = express()
        .use('/any/path', (request, response, next) => {
          response.on('finish', () => {
            const bytes = Number(response.getHeader('content-length') ?? 0);
            served.set(request.url, (served.get(request.url) ?? 0) + bytes);
          });
          next();
        })
        .use('/any/path', express.static(w.folder))
        .listen(0, '127.0.0.1');
      await once(server, 'listening');
      onTestFinished(() => server.close().closeAllConnections());
      return {
        served,
        url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/any/path/`,
      };
    },
    collected: () =>
      readdirSync(w.path('data'))
        .filter((name) => name.endsWith('.json'))
        .sort()
        .map((name) => sessionFile.read(readFileSync(w.path(`data/${name}`)), name)),
  };
}

export function siteIn(w: Lab) {
  const paths = w.list().filter((name) => /^site.*\.\w+$/.test(name));
  return Object.fromEntries(
    paths.map((path) => [path.slice(5).replaceAll(sep, '/'), readFileSync(w.path(path))]),
  );
}

/** At a phone's width. What its policy blocks counts as an error of the page. */
export function openLink(app: App, url: string) {
  return app.openFile(url, async (page) => {
    await page.setViewport(NARROW);
    await tapSound(page);
    page.on('dialog', (dialog) => void dialog.accept());
    await page.evaluateOnNewDocument(() =>
      addEventListener('securitypolicyviolation', ({ blockedURI, effectiveDirective }) =>
        reportError(new Error(`${effectiveDirective} blocked ${blockedURI}`)),
      ),
    );
  });
}

/** Reaches a control with the Tab key alone. */
export async function tabTo(page: Page, name: string) {
  const target = await control(page, name);
  const isFocused = () =>
    target.evaluate((each) => each === (each.getRootNode() as ShadowRoot).activeElement);
  const isBehind = () =>
    target.evaluate((each) => {
      const { all } = (window as any).probes;
      const order: Element[] = all(document);
      return (
        order.findLastIndex((one) => one === (one.getRootNode() as ShadowRoot).activeElement) >
        order.indexOf(each)
      );
    });
  for (let count = 0; count < 60 && !(await isFocused()); count++) {
    if (await isBehind()) await page.keyboard.down('Shift');
    await page.keyboard.press('Tab');
    await page.keyboard.up('Shift');
  }
  expect(await isFocused(), `Tab reaches ${name}`).toBe(true);
}

export async function press(page: Page, name: string) {
  await tabTo(page, name);
  await page.keyboard.press('Enter');
}

export async function typeAnswer(page: Page, field: string, text: string) {
  await tabTo(page, field);
  await page.keyboard.type(text);
  await press(page, 'Submit');
}

export function visitsIn(page: Page) {
  return storedSessions(page, 'basilar-participant');
}

/** Waits for trial `index` (from 0) to begin, passing any rest or feedback. It gives the trial, its item's text and its ideal answer. */
export async function awaitTrial(page: Page, index: number) {
  for (;;) {
    const session = (await visitsIn(page)).find(
      (each) => each.playing && each.trials.length === index,
    );
    if (session) {
      const [{ protocol }, trial, task] = [session, session.playing!, taskOf(session.protocol)];
      const { text } = task.itemOf(protocol, trial.item)!;
      return { protocol, trial, text, ideal: String(task.idealAnswer(protocol, trial)) };
    }
    const pause = await page.evaluate(() =>
      ['Continue', 'Next'].find((window as any).probes.control),
    );
    if (pause) await press(page, pause);
    await new Promise((done) => setTimeout(done, 100));
  }
}
