import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { PAPER_SCHEDULE } from '../../src/implant/schedule.ts';
import {
  accessibilityFaults,
  chooseFiles,
  click,
  control,
  downloadOf,
  fill,
  textOf,
  waitForText,
} from '../support/app.ts';
import { workspace } from '../support/cli.ts';
import { choose } from '../support/ratings-page.ts';
import { sharedApp } from '../support/shared-app.ts';

const SPEECH = ['0880', '0930'].map((name) =>
  resolve(`assets/audio/sentence-librivox-${name}.flac`),
);

const app = sharedApp();
let page: Page;

/** Each test starts with nothing stored. */
async function open(route = 'tune') {
  page = await app.open('listen');
  await page.evaluate(() => localStorage.clear());
  await page.close();
  page = await app.open(route);
}

const listenSettings = () =>
  page.evaluate(() => {
    const { href } = (window as any).probes.control('Listen');
    return Object.fromEntries(new URLSearchParams(href.split('?')[1]));
  });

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
  await open();
  await click(page, 'Speech');
  await chooseFiles(page, 'Choose speech', [...SPEECH, w.path('notes.wav')]);
  await waitForText(page, /2 files of your own.*Left out: notes\.wav/);
  await fill(page, 'Input SNRs (dB)', '0:10');
  await click(page, 'Run sweep');
  await waitForText(page, '“0:10” is not a range');
  await fill(page, 'Input SNRs (dB)', '0,10');
  await fill(page, 'Values of λ', '0.01:0.02:0.05');
  await click(page, 'Run sweep');
  await waitForText(
    page,
    /Finished.* 2 sentences \(sentence-librivox-0880.flac and .*\) in babble-12, at 0 dB and 10 dB, with the default settings/,
  );

  const { stderr } = await w.run([
    'sweep',
    '--speech',
    ...SPEECH,
    ...'--snr 0,10 --lambda 0.01:0.02:0.05 -o out'.split(' '),
  ]);
  const cellsOf = (csv: string) =>
    csv.split(/[,\n]/).map((cell) => (Number.isNaN(Number(cell)) ? cell : Number(cell)));
  expect(cellsOf(await downloaded('Rows'))).toEqual(
    cellsOf(w.readText('out/rows.csv')).map((cell) =>
      typeof cell === 'number' ? expect.closeTo(cell, 3) : cell,
    ),
  );
  expect(await downloaded('Report')).toMatch(/2 sentences \(.*\) in babble-12[^]*<svg/);

  await page.evaluate(() => (window as any).probes.visible('[role=application]')[0].focus());
  for (const key of ['Home', 'ArrowDown', 'ArrowRight', 'Enter'] as const)
    await page.keyboard.press(key);
  await waitForText(page, 'At 10 dB');
  await waitUntilPressed('Sparse NMF, λ 0.03');
  await waitForText(page, /At 10 dB.* ACE.* SVG PNG.* SVG PNG.* Report/);
  await click(page, 'ACE');
  await waitUntilPressed('ACE');
  await page.keyboard.press('Escape');

  await click(page, 'The sweep’s optima');
  const schedule = w.readJson('out/schedule.json');
  const { points, warnings } = schedule;
  expect(JSON.parse(await downloaded('Export schedule'))).toEqual(schedule);
  expect(warnings[0]).toMatch(/^At 0 dB.* is 0.05, the end of the range/);
  expect(stderr).toContain(warnings[0]);
  expect((await textOf(page)).split(warnings[0])).toHaveLength(3);
  await click(page, 'Apply to Listen');
  expect(await accessibilityFaults(page, 'tune')).toEqual([]);

  await click(page, 'Go to Listen');
  await waitForText(page, 'λ will follow the schedule');
  const query = new URLSearchParams(await page.evaluate(() => location.hash.split('?')[1]));
  expect(query.get('schedule')).toBe(`0:${points[0].lambda},10:${points[1].lambda}`);
  await click(page, 'Play example');
  await waitForText(page, /estimated SNR of −?\d+ dB/);
});

test('ACE alone is plotted and tabulated against a varied setting', async () => {
  await open();
  await click(page, 'Speech');
  await chooseFiles(page, 'Choose speech', SPEECH);
  await waitForText(page, '2 files of your own');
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

test('Apply gives the sparse ear what λ was tuned with, says so, and is undone in one step', async () => {
  await open('tune?left.strategy=ace&right.lambda=0.3&channels=12');
  const before = await listenSettings();
  await click(page, 'Speech');
  await chooseFiles(page, 'Choose speech', SPEECH.slice(1));
  await waitForText(page, '1 file of your own');
  await fill(page, 'Input SNRs (dB)', '5');
  await fill(page, 'Values of λ', '0.1');
  await click(page, 'Compare ACE, Sparse NMF');
  await fill(page, 'Also vary', 'rank');
  await fill(page, 'Values to try', '3');
  await click(page, 'Shared settings');
  await click(page, 'Analysis');
  await fill(page, 'Maxima', 30);
  await click(page, 'Shared settings');
  await click(page, 'Run sweep');
  await waitForText(
    page,
    /Maxima: 30 is more than the 22 channels.*under Shared settings was refused.*Run the sweep/,
  );
  await fill(page, 'Maxima', 6);
  await click(page, 'Run sweep');
  await waitForText(page, /Finished.*with maxima 6/);
  await click(page, 'The sweep’s optima');

  await page.reload();
  await click(page, 'Apply to Listen');
  await waitForText(
    page,
    /in the right ear: sparsity λ from 0.3 to auto; schedule replaced; rank from 5 to 3; channels from 12 to 22; maxima from 8 to 6/,
  );
  expect(await listenSettings()).toEqual({
    v: '2',
    ears: '2',
    'left.strategy': 'ace',
    'left.channels': '12',
    'right.strategy': 'sparse-nmf',
    'right.lambda': 'auto',
    'right.schedule': '5:0.1',
    'right.rank': '3',
    'right.maxima': '6',
  });
  await click(page, 'Undo on Listen');
  expect(await listenSettings()).toEqual(before);
});

test('a cancelled sweep keeps what it has, and all that comes of it says so', async () => {
  await open();
  await fill(page, 'Input SNRs (dB)', '0:1:20');
  await click(page, 'Run sweep');
  await waitForText(page, /Scored [1-9]/);
  await click(page, 'Cancel');
  const [, done] = await waitForText(page, /Stopped after (\d+)/);
  const { name, bytes } = await downloadOf(page, () => click(page, 'Rows'));
  expect(name).toBe('rows-unfinished.csv');
  expect(Buffer.from(bytes).toString().trim().split('\n').length - 1).toBeGreaterThanOrEqual(21);
  expect(await downloaded('Report')).toContain(`not complete. Stopped after ${done} of`);
  await click(page, 'The sweep’s optima');
  await waitForText(page, /From the best λ.*each best λ is provisional/);
});

test('the schedule is typed, dragged, undone, imported, and kept across a reload', async () => {
  await open();
  const file = resolve('test/fixtures/schedule-v1.json');
  await chooseFiles(page, 'A file', [file]);
  await waitForText(page, 'From the best λ by STOI (Sparse NMF).');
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

test('the schedule’s rows keep their places under the keyboard, and sort once it leaves', async () => {
  await open();
  await click(page, 'Add a point');
  await page.keyboard.type('-5');
  await page.keyboard.press('Tab');
  await page.keyboard.type('0.4');
  await page.keyboard.press('Tab');
  const snrOf = async (point: number) =>
    (await control(page, `SNR of point ${point}`)).evaluate(({ value }) => value);
  expect(await snrOf(7)).toBe('-5');
  await page.keyboard.press('Tab');
  expect(await snrOf(1)).toBe('-5');
  expect(await exportedPoints()).toEqual([{ snrDb: -5, lambda: 0.4 }, ...PAPER_SCHEDULE]);
});

test('the schedule that 0.1.0 stored opens, and blocked storage on plain http is explained', async () => {
  await open();
  const stored = readFileSync('test/fixtures/schedule-v1.json', 'utf8');
  await page.evaluate((text) => localStorage.setItem('basilar-schedule', text), stored);
  await page.reload();
  expect(JSON.parse(await downloaded('Export schedule'))).toEqual(JSON.parse(stored));

  page = await app.openFile(`${app.insecureUrl}#/tune`, (tab) =>
    tab.evaluateOnNewDocument(() =>
      Object.defineProperty(window, 'localStorage', {
        get() {
          throw new DOMException('Blocked', 'SecurityError');
        },
      }),
    ),
  );
  await click(page, 'Add a point');
  await waitForText(page, 'could not store the schedule');
  expect(await exportedPoints()).toHaveLength(7);
  await click(page, 'Tuning by ear');
  await click(page, 'Start');
  await click(page, 'Begin');
  await waitForText(page, /Trial 1 of 18.*Move the control first/);
});

test('tuning by ear is a blind study, which keeps its audio and answers and gives the schedule', async () => {
  await open();
  await click(page, 'Speech');
  await chooseFiles(page, 'Choose speech', SPEECH.slice(1));
  await waitForText(page, '1 file of your own');
  await fill(page, 'Input SNRs (dB)', '3');
  await click(page, 'Tuning by ear');
  await fill(page, 'Repeats at each SNR', 1);
  expect(await accessibilityFaults(page, 'tune-by-ear')).toEqual([]);
  await click(page, 'Start');
  await click(page, 'Begin');
  await waitUntilPressed('Sound');
  expect((await textOf(page)).split('Trial 1 of 2')[1]).not.toMatch(/λ|dB|0\.\d/);
  expect(await accessibilityFaults(page, 'tuning-trial')).toEqual([]);

  // The middle of the control is λ 0.16, whichever way round it runs.
  for (const position of [0, 1, 8])
    await fill(page, 'Where is the speech easiest to follow?', position);
  await page.keyboard.press('Escape');
  await click(page, 'This is best');
  await waitForText(page, 'Trial 2 of 2');
  await click(page, 'Leave the test');
  await page.evaluate('history.back()');
  await control(page, 'Run sweep');

  page = await app.open('tune');
  await click(page, 'Tuning by ear');
  await waitForText(page, '1 of 2 trials answered');
  await click(page, 'Continue');
  await waitForText(page, 'No answer is right or wrong');
  await click(page, 'Continue');
  await choose(page, '2');
  await click(page, 'Show the results');
  await waitForText(page, /3 0\.16 0\.16 [01] of 1/);
  expect(await accessibilityFaults(page, 'tuning-results')).toEqual([]);
  expect(await downloaded('tuning-by-ear.csv')).toMatch(
    /0930.flac,3,Sparse NMF,adjust,[\d.]+,sparse-nmf,0.16,,0\r?\n.*,compare,/,
  );
  await click(page, 'Use as the schedule');
  expect(await exportedPoints()).toEqual([{ snrDb: 3, lambda: 0.16 }]);
});
