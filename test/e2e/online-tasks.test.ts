import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { parseProtocol } from '../../src/study/protocol.ts';
import { trialCount } from '../../src/study/plan.ts';
import { isComparison } from '../../src/study/tasks/ratings/tuning.ts';
import { sentences } from '../study/support.ts';
import { control, textOf, waitForText } from '../support/app.ts';
import { chooseByKeyboard } from '../support/closed-sets.ts';
import { awaitTrial, lab, openLink, press, typeAnswer, type Lab } from '../support/online-study.ts';
import { adjust, choose, rate } from '../support/ratings-page.ts';
import { sharedApp } from '../support/shared-app.ts';
import { speech } from '../support/signals.ts';

interface Row {
  /** Fields of a protocol with a few trials, which replace those of `BRIEF`. */
  readonly protocol: object;
  /** Writes the files that it names. */
  prepare?(folder: Lab): Promise<void>;
  /** Gives the task's ideal answer, by keyboard. */
  answer(page: Page, open: Awaited<ReturnType<typeof awaitTrial>>): Promise<void>;
}

const BRIEF = {
  name: 'Secret name',
  conditions: [
    { name: 'Secret ACE', settings: { strategy: 'ace' } },
    { name: 'Secret NMF', settings: { strategy: 'sparse-nmf' } },
  ],
  procedure: { kind: 'fixed', levels: [5], trialsPerLevel: 2 },
  headphoneCheck: false,
  practiceTrials: 0,
  quietTrials: 0,
};

const WORDS = ['a0', 'a1', 'b0', 'b1'].map((label) => ({
  file: `${label}.wav`,
  label,
  slot: label[0],
}));

/** One row for each task. */
const ROWS: Record<string, Row> = {
  digits: {
    protocol: { practiceTrials: 1 },
    answer: (page, { ideal }) => typeAnswer(page, 'The three digits', ideal),
  },
  sentences: {
    protocol: { task: sentences(3, 2) },
    async prepare(folder) {
      for (const { file } of sentences(3, 2).sentences)
        folder.writeWav(`audio/${file}`, await speech('librivox-0880'));
    },
    answer: (page, { text }) => typeAnswer(page, 'The sentence', text),
  },
  ...Object.fromEntries(
    ['vowels', 'contours'].map((kind): [string, Row] => [
      kind,
      {
        protocol: {
          task: { kind },
          conditions: BRIEF.conditions.slice(0, 1),
          procedure: { kind: 'constant', trials: 1 },
        },
        answer: (page, { text }) => press(page, text),
      },
    ]),
  ),
  matrix: {
    protocol: { task: { kind: 'closed-set', recordings: WORDS } },
    async prepare(folder) {
      for (const { file } of WORDS)
        folder.writeWav(`audio/${file}`, await loadBundledAudio('digit-en-1'));
    },
    answer: (page, { text }) =>
      chooseByKeyboard(
        page,
        text.split(' ').map((word) => Number(word[1])),
      ),
  },
  ripple: {
    protocol: { task: { kind: 'ripple' }, procedure: { kind: 'constant', trials: 2 } },
    answer: (page, { text }) => press(page, text),
  },
  localisation: {
    protocol: {
      task: { kind: 'localisation', azimuthsDeg: [-60, 150] },
      procedure: { kind: 'constant', trials: 2 },
    },
    answer: (page, { text }) => press(page, text),
  },
  mushra: {
    protocol: {
      task: { kind: 'mushra', recordings: [{ source: 'bundled', name: 'sentence-librivox-0880' }] },
    },
    answer: (page, { ideal }) => rate(page, ideal),
  },
  preference: {
    protocol: { task: { kind: 'preference' } },
    answer: (page, { ideal }) => choose(page, ideal),
  },
  tuning: {
    protocol: { task: { kind: 'tuning' }, conditions: BRIEF.conditions.slice(1) },
    answer: (page, { trial }) => (isComparison(trial) ? choose(page, '1') : adjust(page)),
  },
};

const app = sharedApp();

test.each(Object.entries(ROWS))(
  '%s: from link to figure, at phone width and by keyboard, with a reload and a dead server',
  async (_, row) => {
    const w = lab();
    const protocol = { ...BRIEF, ...row.protocol };
    await row.prepare?.(w);
    await w.publish(protocol);
    const collector = await w.collect();
    const page = await openLink(app, `${collector.url}?PROLIFIC_PID=p1`);
    await press(page, 'I agree to take part');
    await press(page, 'Begin');

    const count = trialCount(parseProtocol(protocol));
    for (let index = 0; index < count; index++) {
      if (index === 1) {
        await awaitTrial(page, index);
        await page.reload();
        await control(page, 'Continue');
        await collector.kill();
      }
      const open = await awaitTrial(page, index);
      expect(`${await page.title()} ${page.url()} ${await textOf(page)}`).not.toContain('Secret');
      expect(await page.evaluate('document.documentElement.scrollWidth <= innerWidth')).toBe(true);
      await row.answer(page, open);
    }
    await waitForText(page, 'cannot be reached');
    expect(await textOf(page)).not.toMatch(/Thank you|done/);
    await w.collect(new URL(collector.url).port);
    await waitForText(page, 'You have finished');

    const [end, start] = w.collected();
    expect(start).toMatchObject({ id: end.id, trials: [] });
    expect(end).toMatchObject({ listener: 'p1', breaks: [{ reason: 'reopened', afterTrials: 1 }] });
    expect(end.trials.map(({ marks }) => marks.includes(false))).toEqual(Array(count).fill(false));
    const analysis = await w.study('analyse data -o results');
    expect(analysis.stderr).toMatch(/^Wrote [^\n]*\n$/);
    expect(w.list().filter((name) => /^results.*\.svg$/.test(name))).not.toEqual([]);
    // It refuses a trial whose gain is not the one that the browser logged.
    w.write('end.json', w.readText(w.list().find((name) => /^data.*-end-/.test(name))!));
    expect(await w.study('render end.json --audio . -o again')).toMatchObject({ code: 0 });
  },
);
