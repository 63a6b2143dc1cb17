// Uses whatever controls are in view, in a seeded order, and checks the rules that every page keeps.
import { setTimeout as pause } from 'node:timers/promises';
import type { ElementHandle, Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { Random } from '../../src/base/random.ts';
import { settingsFromQuery } from '../../src/browser/shell/settings-query.ts';
import { resolveEars, SETTINGS } from '../../src/index.ts';
import { NARROW } from '../support/app.ts';
import { sharedApp } from '../support/shared-app.ts';

/** WALKS=30 looks further. */
const SEEDS = Array.from({ length: Number(process.env.WALKS ?? 3) }, (_, walk) => walk + 1);
const STEPS = 70;
const PAGES = ['listen', 'explore', 'tune', 'test', 'dictionaries', 'files'];
/** The only controls off Listen that may change its settings. */
const REACHES_LISTEN = /(to|in) Listen|^Delete/;
const KEEPS_SETTINGS =
  /^(Play|Hear|Show|Record|Save|Stop|Volume|SNR|Added noise|Both|Left|Right)\b/;
const CODE_NAME = new RegExp(
  `\\b(${Object.keys(SETTINGS)
    .filter((name) => /[A-Z]/.test(name))
    .join('|')})\\b|\\w\\[\\d+\\]|undefined|NaN`,
);
const app = sharedApp();

function lookAt(page: Page) {
  return page.evaluate(() => {
    const { visible } = (window as any).probes;
    const isPressed = (words) =>
      visible('button[aria-pressed=true]').some((each) => each.textContent.trim() === words);
    const [stop] = visible('[aria-keyshortcuts=Escape]');
    const [link] = visible('nav a');
    return {
      page: /^#\/(\w+)/.exec(location.hash)?.[1],
      // Links follow the settings at once, and the address bar a moment later. A listener sees neither.
      query: link?.hash.replace(/^[^?]*/, ''),
      ear: ['Left', 'Right'].findIndex(isPressed),
      isSounding: !stop.disabled,
      isLive: /Playing|Starting|is live/.test(
        (window as any).probes.all(document).find((each) => each.matches('[aria-label=Source]'))
          ?.textContent,
      ),
      alerts: visible('[role=alert]')
        .map((each) => each.textContent)
        .join(' '),
      width: document.documentElement.scrollWidth,
    };
  });
}

/** Clicks, chooses or types in one control, and returns its name. */
async function useControl(page: Page, random: Random) {
  const handle = await page.evaluateHandle((share) => {
    const { visible } = (window as any).probes;
    const [dialog] = visible('dialog[open]');
    const controls = visible(':is(button, input, select, summary):not(:disabled)').filter(
      (each) => !dialog || dialog.contains(each),
    );
    return controls[Math.floor(share * controls.length)];
  }, random.uniform());
  return (handle as ElementHandle<any>).evaluate((control, share) => {
    const name = (control.ariaLabel ?? (control.labels?.[0] ?? control).textContent).trim();
    if (!control.matches('select, input:not([type=checkbox], [type=radio])')) control.click();
    else {
      const [least, most] = [Number(control.min || 0), Math.min(Number(control.max || 24), 9000)];
      const options = [...(control.options ?? [])].filter((option) => !option.disabled);
      const step = Number(control.step) || 1;
      control.value = control.options
        ? options[Math.floor(share * options.length)].value
        : Number((least + step * Math.round((1.1 * share * (most - least)) / step)).toFixed(4));
      for (const type of ['input', 'change'])
        control.dispatchEvent(new Event(type, { bubbles: true }));
    }
    return name.replaceAll(/\s+/g, ' ');
  }, random.uniform());
}

async function takeStep(page: Page, random: Random) {
  const draw = random.integer(20);
  if (draw === 0) await page.keyboard.press('Escape');
  else if (draw === 1) await page.evaluate('navigation?.canGoBack === false || history.back()');
  else if (draw === 2) await pause(300).then(() => page.reload());
  else if (draw < 5) {
    const name = random.integer(3) === 0 ? 'listen' : PAGES[random.integer(PAGES.length)];
    await page.evaluate(`probes.visible('nav a[href^="#/${name}"]')[0]?.click()`);
  } else return useControl(page, random);
  return ['(Esc)', '(Back)', '(Reload)', '(Link)', '(Link)'][draw];
}

test.each(SEEDS)('walk %i breaks no rule', async (seed) => {
  const random = new Random(seed, 'walk');
  const page = await app.open(seed % 2 ? 'listen?v=2&ears=2&deadElectrodes=15' : 'tune');
  page.on('dialog', (dialog) => void dialog.accept());
  await page.setViewport(NARROW);
  const path: string[] = [];
  let before = await lookAt(page);
  for (let step = 0; step < STEPS; step++) {
    const name = await takeStep(page, random);
    path.push(`${before.page}: ${name}`);
    await pause(60);
    await page.waitForFunction('probes.visible("h1, h2").length > 0');
    const after = await lookAt(page);
    const rule = (value) => expect(value, path.slice(-12).join('\n'));

    rule(app.errors).toEqual([]);
    rule(after.alerts).not.toMatch(CODE_NAME);
    rule(after.width).toBeLessThanOrEqual(NARROW.width);
    if (name === '(Esc)' || (after.page !== before.page && !after.isLive))
      rule(after.isSounding).toBe(false);
    if (before.query !== undefined && after.query !== undefined) {
      const [was, is] = [before, after].map(({ query }) => resolveEars(settingsFromQuery(query)));
      const mayChange =
        before.page === 'listen'
          ? !name.startsWith('(') && !KEEPS_SETTINGS.test(name)
          : REACHES_LISTEN.test(name);
      if (!mayChange) rule(is).toEqual(was);
      const isOfOneEar =
        before.ear >= 0 &&
        Object.values(SETTINGS).some(
          ({ label, group }) => group !== 'Ear' && label !== 'Sparsity λ' && name.startsWith(label),
        );
      if (isOfOneEar) rule(is[1 - before.ear]).toEqual(was[1 - before.ear]);
    }
    before = after;
  }
});
