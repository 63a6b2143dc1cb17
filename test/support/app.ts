// The built app (npm run build:app) in a real browser. BASILAR_BROWSER=firefox uses Firefox.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import axe from 'axe-core';
import puppeteer, { type Browser, type ElementHandle, type Page } from 'puppeteer-core';
import { preview } from 'vite';
import { CHROME_FLAGS, findChrome, findOnPath } from '../../scripts/find-chrome.ts';
import { installPageProbes, type SavedFile } from './page-probes.ts';
import { startSoundServer, type SoundServer } from './sound-server.ts';

export const IS_FIREFOX = process.env.BASILAR_BROWSER === 'firefox';
export const WIDE = { width: 1360, height: 900 };
export const NARROW = { width: 320, height: 740 };

export interface AppOptions {
  /** A WAV file that the fake microphone loops. Firefox's fake microphone is always a tone. */
  microphoneFile?: string;
  flags?: string[];
  /** What to serve, in place of dist/app. */
  folder?: string;
  /** Real sound in and out, in place of the browser's fake microphone. */
  sound?: SoundServer;
  /** Off, the driver keeps no copy of each response in the page's process, which would look like a leak. */
  networkEnabled?: boolean;
}

/** A name for this computer that browsers do not trust, as they do not trust a lab's network. */
const INSECURE_HOST = 'lab.test';

async function launchFirefox(options: AppOptions) {
  // On a machine without a sound card, Firefox will not start an AudioContext.
  const own = options.sound ? undefined : await startSoundServer();
  const browser = await puppeteer.launch({
    env: (options.sound ?? own)?.env,
    browser: 'firefox',
    executablePath: process.env.FIREFOX_PATH ?? findOnPath('firefox', 'firefox-esr'),
    extraPrefsFirefox: {
      'media.navigator.streams.fake': !options.sound,
      'media.navigator.permission.disabled': true,
      'media.autoplay.default': 0,
      'network.dns.localDomains': INSECURE_HOST,
    },
  });
  browser.process()!.once('exit', () => own?.stop());
  return browser;
}

async function launchChrome({ microphoneFile, flags = [], sound, networkEnabled }: AppOptions) {
  const microphone = ['--use-fake-ui-for-media-stream'];
  if (!sound) microphone.push('--use-fake-device-for-media-stream');
  if (microphoneFile) microphone.push(`--use-file-for-fake-audio-capture=${microphoneFile}`);
  return puppeteer.launch({
    executablePath: await findChrome(),
    env: sound?.env,
    networkEnabled,
    args: [
      ...CHROME_FLAGS,
      `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`,
      ...microphone,
      ...flags,
    ],
    ignoreDefaultArgs: ['--mute-audio'],
  });
}

export interface App {
  browser: Browser;
  url: string;
  /** The same app on an origin that is not secure. Pass it to `openFile`. */
  insecureUrl: string;
  /** Uncaught errors of every page opened. A test should end with none. */
  errors: string[];
  /** Opens a route, such as `tune` or `listen?lambda=0.2`. `prepare` runs before the page loads. */
  open(route?: string, prepare?: (page: Page) => Promise<unknown>): Promise<Page>;
  openFile(path: string, prepare?: (page: Page) => Promise<unknown>): Promise<Page>;
  stopServer(): Promise<void>;
  close(): Promise<void>;
}

/** Serves the app under a sub-path, and starts a browser with a fresh profile. */
export async function startApp(options: AppOptions = {}): Promise<App> {
  const server = await preview({
    configFile: false,
    logLevel: 'silent',
    base: '/lab/basilar/',
    build: { outDir: options.folder ?? 'dist/app' },
    preview: { host: '127.0.0.1', port: 0, allowedHosts: [INSECURE_HOST] },
  });
  const browser = await (IS_FIREFOX ? launchFirefox(options) : launchChrome(options));
  const url = server.resolvedUrls!.local[0];
  const errors: string[] = [];
  const openFile: App['openFile'] = async (path, prepare) => {
    const page = await browser.newPage();
    page.on('pageerror', (error) => errors.push(String(error)));
    await page.setViewport(WIDE);
    // tsx, which runs the benchmark, wraps functions in a helper that the page lacks.
    await page.evaluateOnNewDocument('globalThis.__name = (f) => f');
    await page.evaluateOnNewDocument(installPageProbes);
    await prepare?.(page);
    await page.goto(new URL(path, url).href);
    return page;
  };
  return {
    browser,
    url,
    insecureUrl: url.replace('127.0.0.1', INSECURE_HOST),
    errors,
    openFile,
    async open(route = 'listen', prepare) {
      const page = await openFile(`#/${route}`, prepare);
      await page.waitForFunction(() => (window as any).probes.visible('h1').length > 0);
      return page;
    },
    stopServer: () => server.close(),
    async close() {
      await browser.close();
      await server.close();
    },
  };
}

/** Waits for the visible, enabled control with this label or text, in any shadow root. */
export async function control(page: Page, name: string) {
  const handle = await page
    .waitForFunction((wanted) => (window as any).probes.control(wanted), { polling: 50 }, name)
    .catch(async (cause) => {
      throw new Error(`No control named "${name}" in:\n${await textOf(page)}`, { cause });
    });
  return handle as ElementHandle<HTMLInputElement>;
}

export async function click(page: Page, name: string) {
  await (await control(page, name)).click();
}

/** Sets a field, slider or menu, as finishing an edit does. */
export async function fill(page: Page, name: string, value: string | number) {
  await (
    await control(page, name)
  ).evaluate((input, text) => {
    input.value = text;
    for (const type of ['input', 'change'])
      input.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  }, String(value));
}

/** Types over a field's text, and leaves the edit unfinished. */
export async function typeInto(page: Page, name: string, text: string) {
  await (await control(page, name)).evaluate((input) => (input.focus(), input.select()));
  await page.keyboard.type(text);
}

/** All the visible text, through shadow roots. */
export function textOf(page: Page): Promise<string> {
  return page.evaluate(() => (window as any).probes.text());
}

export async function waitForText(page: Page, wanted: string | RegExp, timeout = 30_000) {
  const source =
    typeof wanted === 'string' ? wanted.replaceAll(/[.*+?^${}()|[\]\\]/g, '\\$&') : wanted.source;
  const found = await page
    .waitForFunction(
      (pattern) => new RegExp(pattern).exec((window as any).probes.text())?.slice(),
      { timeout, polling: 100 },
      source,
    )
    .catch(async (cause) => {
      throw new Error(`No text ${wanted} in:\n${await textOf(page)}`, { cause });
    });
  return (await found.jsonValue()) as string[];
}

/** Clicks a button that opens the file chooser, and chooses these files. */
export async function chooseFiles(page: Page, name: string, paths: string[]) {
  await click(page, name);
  const input = await page.waitForSelector('input[data-chooser]');
  await input!.uploadFile(...paths);
}

/** Does something that makes the app offer a file, and returns that file. */
export async function downloadOf(page: Page, action: () => Promise<unknown>) {
  await action();
  const handle = await page.waitForFunction(() => (window as any).probes.downloads.shift(), {
    polling: 50,
    timeout: 120_000,
  });
  const { name, dataUrl } = (await handle.jsonValue()) as SavedFile;
  return {
    name,
    bytes: new Uint8Array(Buffer.from(dataUrl.slice(dataUrl.indexOf('base64,') + 7), 'base64')),
  };
}

export async function setTheme(page: Page, theme: 'light' | 'dark') {
  if ((await page.evaluate(() => document.documentElement.dataset.theme)) === theme) return;
  // A published study has no such button, and follows the system.
  if (await page.$('study-site'))
    await page.evaluate((name) => (document.documentElement.dataset.theme = name), theme);
  else await (await control(page, `Use the ${theme} theme`)).evaluate((button) => button.click());
}

/** What axe finds, and sideways scrolling, in both themes, wide and at 320 px. With SCREENSHOTS=folder it also saves each view. */
export async function accessibilityFaults(page: Page, name: string) {
  const faults: string[] = [];
  await page.evaluate(axe.source);
  for (const [theme, viewport] of [
    ['light', WIDE],
    ['dark', WIDE],
    ['dark', NARROW],
    ['light', NARROW],
  ] as const) {
    await page.setViewport(viewport);
    await setTheme(page, theme);
    await new Promise((resolve) => setTimeout(resolve, 250));
    const view = `${name}-${theme}-${viewport.width}`;
    const found: string[] = await page.evaluate(async () => {
      const { violations } = await (window as any).axe.run();
      const wider =
        document.documentElement.scrollWidth > innerWidth ? ['the page scrolls sideways'] : [];
      return [
        ...wider,
        ...violations.flatMap(({ id, nodes }: any) =>
          nodes.map((node: any) => `${id}: ${node.html}`),
        ),
      ];
    });
    faults.push(...found.map((fault) => `${view}: ${fault}`));
    if (process.env.SCREENSHOTS) {
      await mkdir(process.env.SCREENSHOTS, { recursive: true });
      await page.evaluate('scrollTo(0, 0)');
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${view}.png`), fullPage: true });
    }
  }
  await page.setViewport(WIDE);
  return faults;
}
