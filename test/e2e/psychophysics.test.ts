import { expect, it } from 'vitest';
import { accessibilityFaults, click, control, fill, textOf, waitForText } from '../support/app.ts';
import { storedSessions } from '../support/page-storage.ts';
import { emptiedApp } from '../support/shared-app.ts';
import { startSession } from '../support/study-page.ts';

const app = emptiedApp();

async function newStudy(fields) {
  const page = await app.open('test');
  await click(page, 'New study');
  for (const [name, value] of Object.entries(fields)) await fill(page, name, value);
  await click(page, 'Headphone check');
  return page;
}

async function begin(page) {
  await click(page, 'Save the study');
  await startSession(page);
  await click(page, 'Begin');
}

it('offers a staircase of a setting within what the conditions can take', async () => {
  const page = await newStudy({ Vary: 'channels' });
  await waitForText(page, /1 to 16[^]*At most \d+ trials/);
  expect(await accessibilityFaults(page, 'channels-form')).toEqual([]);
  await fill(page, 'First number of channels', 2.5);
  await waitForText(page, 'Use a whole number');
});

it('lights the three sounds in turn, and takes a digit as the answer', async () => {
  const page = await newStudy({ Task: 'ripple', Practice: 0 });
  await waitForText(page, 'At most 160 trials');
  expect(await accessibilityFaults(page, 'ripple-form')).toEqual([]);
  await page.evaluate(() => {
    const lit = ((window as any).lit = new Set());
    (function look() {
      for (const each of (window as any).probes.all(document))
        if (each.matches('.lit')) lit.add(each.value);
      requestAnimationFrame(look);
    })();
  });
  await begin(page);
  await waitForText(page, 'Which one was different?');
  expect(await page.evaluate('[...lit]')).toEqual(['1', '2', '3']);
  expect(await accessibilityFaults(page, 'intervals')).toEqual([]);
  await page.keyboard.press('3');
  await waitForText(page, 'Trial 2 of at most 80');
  expect((await storedSessions(page))[0].trials).toMatchObject([{ answer: '3', value: 0.25 }]);
});

it('has the listener’s left on the left of the ring, and gives feedback in words', async () => {
  const page = await newStudy({ Task: 'localisation' });
  await click(page, 'Full circle');
  expect(await textOf(page)).not.toContain('Staircase');
  expect(await accessibilityFaults(page, 'localisation-form')).toEqual([]);
  await begin(page);
  const [left, behind] = await Promise.all(
    ['90° left', '180°, behind'].map(async (name) => (await control(page, name)).boundingBox()),
  );
  expect([left.x < behind.x, left.y < behind.y]).toEqual([true, true]);
  expect(await accessibilityFaults(page, 'ring')).toEqual([]);
  for (const key of ['ArrowLeft', 'ArrowLeft', 'Enter'] as const) await page.keyboard.press(key);
  await waitForText(page, 'You gave: 30° left');
});
