import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import {
  accessibilityFaults,
  chooseFiles,
  click,
  control,
  downloadOf,
  fill,
  startApp,
  textOf,
  waitForText,
  type App,
} from '../support/app.ts';
import { workspace } from '../support/cli.ts';

const SPEECH = ['0880', '0930'].map((name) =>
  resolve(`assets/audio/sentence-librivox-${name}.flac`),
);

let app: App;
let page: Page;
beforeAll(async () => void (app = await startApp()));
afterEach(async () => {
  await page.close();
  expect(app.errors).toEqual([]);
});
afterAll(() => app.close());

async function downloaded(button: string) {
  return Buffer.from((await downloadOf(page, () => click(page, button))).bytes).toString();
}

const exportedPoints = async () => JSON.parse(await downloaded('Export schedule')).points;

async function waitUntilPressed(name: string) {
  const button = await control(page, name);
  await page.waitForFunction((own) => own.getAttribute('aria-pressed') === 'true', {}, button);
}

test('a sweep of own speech matches the command’s, is heard, and ends as Listen’s schedule', async () => {
  const w = workspace();
  w.write('notes.wav', 'not audio');
  page = await app.open('tune');
  await click(page, 'Speech');
  await chooseFiles(page, 'Choose speech', [...SPEECH, w.path('notes.wav')]);
  await waitForText(page, /2 files of your own.*Left out: notes\.wav/);
  await fill(page, 'Input SNRs (dB)', '0:10');
  await click(page, 'Run sweep');
  await waitForText(page, '“0:10” is not a range');
  await fill(page, 'Input SNRs (dB)', '0,10');
  await fill(page, 'Values of λ', '0.05:0.1:0.25');
  await click(page, 'Run sweep');
  await waitForText(page, 'Finished');

  await w.run([
    'sweep',
    '--speech',
    ...SPEECH,
    ...'--snr 0,10 --lambda 0.05:0.1:0.25 -o out'.split(' '),
  ]);
  const cellsOf = (csv: string) =>
    csv.split(/[,\n]/).map((cell) => (Number.isNaN(Number(cell)) ? cell : Number(cell)));
  expect(cellsOf(await downloaded('Rows'))).toEqual(
    cellsOf(w.readText('out/rows.csv')).map((cell) =>
      typeof cell === 'number' ? expect.closeTo(cell, 3) : cell,
    ),
  );
  expect(await downloaded('Report')).toMatch(/2 sentences in babble-12[^]*<svg/);

  await page.evaluate(() => (window as any).probes.visible('[role=application]')[0].focus());
  for (const key of ['Home', 'ArrowDown', 'ArrowRight', 'Enter'] as const)
    await page.keyboard.press(key);
  await waitForText(page, 'At 10 dB');
  await waitUntilPressed('Sparse NMF, λ 0.15');
  await click(page, 'ACE');
  await waitUntilPressed('ACE');
  await page.keyboard.press('Escape');

  await click(page, 'The sweep’s optima');
  const { points } = w.readJson('out/schedule.json');
  expect(await exportedPoints()).toEqual(points);
  expect(await accessibilityFaults(page, 'tune')).toEqual([]);

  await click(page, 'Apply to Listen');
  await waitForText(page, 'λ will follow the schedule');
  const query = new URLSearchParams(await page.evaluate(() => location.hash.split('?')[1]));
  expect(query.get('schedule')).toBe(`0:${points[0].lambda},10:${points[1].lambda}`);
  await click(page, 'Play example');
  await waitForText(page, /estimated SNR of −?\d+ dB/);
});

test('ACE alone is plotted and tabulated against a varied setting', async () => {
  page = await app.open('tune');
  await click(page, 'Speech');
  await chooseFiles(page, 'Choose speech', SPEECH);
  await fill(page, 'Input SNRs (dB)', '5');
  await click(page, 'Compare ACE, Sparse NMF');
  await click(page, 'Sparse NMF');
  await fill(page, 'Also vary', 'channels');
  await fill(page, 'Values to try', '4,8,22');
  await click(page, 'Run sweep');
  await waitForText(page, 'Finished');
  await click(page, 'Summary in numbers');
  await waitForText(
    page,
    /Mean scores against channels.*ACE 5 dB 4 0\.\d{3} – .*ACE Quiet 22 0\.\d{3} \+0/,
  );
  expect(await accessibilityFaults(page, 'tune-varied')).toEqual([]);
});

test('a cancelled sweep keeps what it has, and its report says so', async () => {
  page = await app.open('tune');
  await fill(page, 'Input SNRs (dB)', '0:1:20');
  await click(page, 'Run sweep');
  await waitForText(page, /Scored [1-9]/);
  await click(page, 'Cancel');
  const [, done] = await waitForText(page, /Stopped after (\d+)/);
  expect((await downloaded('Rows')).trim().split('\n').length - 1).toBeGreaterThanOrEqual(21);
  expect(await downloaded('Report')).toContain(`not complete. Stopped after ${done} of`);
});

test('the schedule is typed, dragged, undone, imported, and kept across a reload', async () => {
  page = await app.open('tune');
  const file = resolve('test/fixtures/schedule-v1.json');
  await chooseFiles(page, 'A file', [file]);
  await waitForText(page, 'From schedule-v1.json.');
  const [first, second] = JSON.parse(readFileSync(file, 'utf8')).points;
  await fill(page, 'SNR of point 2', 0);
  await waitForText(page, 'That change was not made');
  await fill(page, 'λ of point 2', 0.05);
  await click(page, 'Add a point');
  await click(page, 'Undo');

  const area = await page.evaluate(() => {
    const [element] = (window as any).probes.visible('.area');
    element.scrollIntoView({ block: 'center' });
    return element.getBoundingClientRect().toJSON();
  });
  const moveTo = (snrDb: number, lambda: number) =>
    page.mouse.move(
      area.left + (area.width * (snrDb + 10)) / 40,
      area.bottom - (area.height * lambda) / 0.3,
    );
  await moveTo(first.snrDb, first.lambda);
  await page.mouse.down();
  await moveTo(-5, 0.25);
  await page.mouse.up();

  await page.reload();
  expect(await exportedPoints()).toEqual([
    { snrDb: -5, lambda: 0.25 },
    { ...second, lambda: 0.05 },
  ]);
});

test('tuning by ear shows no λ or SNR, and its medians become the schedule', async () => {
  page = await app.open('tune');
  await fill(page, 'Input SNRs (dB)', '3');
  await click(page, 'Tuning by ear');
  await fill(page, 'Repeats at each SNR', 1);
  await click(page, 'Start');
  await control(page, 'Pause');
  expect((await textOf(page)).split('Trial 1 of 2')[1]).not.toMatch(/λ|dB|0\.\d/);
  expect(await accessibilityFaults(page, 'tune-by-ear')).toEqual([]);

  // The middle of the control is λ 0.16, whichever way round it runs.
  for (const position of [0, 1, 8])
    await fill(page, 'Where is the speech easiest to follow?', position);
  await click(page, 'This is best');
  await waitForText(page, 'Trial 2 of 2');
  await control(page, 'Pause');
  await click(page, 'Sound 2');
  await click(page, 'Sound 2 is better');
  await waitForText(page, /3 dB 0\.16 0\.16 [01] of 1/);
  await click(page, 'Use as the schedule');
  expect(await exportedPoints()).toEqual([{ snrDb: 3, lambda: 0.16 }]);
});
