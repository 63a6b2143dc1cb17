// Listening tests: how soon the next trial is ready, and how long the study commands take.
import { execFile } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { trialAudioSource } from '../../src/formats/study/bundled.ts';
import { protocolFile, sessionFile } from '../../src/formats/study/files.ts';
import { median } from '../../src/stats/statistics.ts';
import { STRATEGIES } from '../../src/strategies/table.ts';
import { nextTrial } from '../../src/study/course.ts';
import { paperStudy, READY_STUDIES } from '../../src/study/presets.ts';
import { parseProtocol, type Protocol } from '../../src/study/protocol.ts';
import { PAUSE_MS, renderStimulus } from '../../src/study/stimulus.ts';
import { recipeOf } from '../../src/study/trial-sounds.ts';
import { begin, logistic, protocolWith, sentences, sit } from '../../test/study/support.ts';
import { chooseFiles, click, fill, startApp, type App } from '../../test/support/app.ts';
import type { BenchContext, Figure } from '../suite.ts';
import { medianSeconds, secondsOf } from '../timing.ts';

const READY_WITHIN_MS = 200;
const PAGE_TRIALS = 6;
const SESSIONS = 100;

function protocolOf(strategy: string, changes = {}): Protocol {
  return protocolWith({
    name: strategy,
    conditions: [{ name: strategy, settings: { strategy } }],
    headphoneCheck: false,
    ...changes,
  });
}

async function libraryFigures(): Promise<Figure[]> {
  const longest = await loadBundledAudio('sentence-librivox-0870');
  const source = trialAudioSource(loadBundledAudio, async () => longest);
  const materials = {
    'a digit triplet': {},
    'a 7 s sentence of 5,000': { task: sentences(100, 50) },
  };
  const cases = Object.keys(STRATEGIES).flatMap((strategy) =>
    Object.entries(materials).map(([what, changes]) => ({
      name: `next trial in the library, ${strategy}, ${what}`,
      session: sit(begin(protocolOf(strategy, changes)), logistic([0], 1), 20),
    })),
  );
  const seconds = await medianSeconds(
    cases.map(
      ({ session }) =>
        () =>
          renderStimulus(recipeOf(session.protocol, nextTrial(session)!), source),
    ),
  );
  return cases.map(({ name }, index) => ({
    name,
    value: 1000 * seconds[index],
    unit: 'ms',
    atMost: READY_WITHIN_MS,
  }));
}

/** How long each of a session's first trials takes to be ready. The stop key drops each at once, so that no sound has to play out. */
async function readyMsIn(
  app: App,
  protocol: Protocol,
  trials: number,
  scratch: string,
): Promise<number[]> {
  const path = join(scratch, 'protocol.json');
  await writeFile(path, protocolFile.write(protocol));
  const page = await app.open('test');
  await chooseFiles(page, 'Open a protocol', [path]);
  await click(page, 'Save the study');
  await fill(page, 'Listener’s code', 'bench');
  await click(page, 'Start the session');
  for (let trial = 0; trial < trials; trial++) {
    await click(page, trial === 0 ? 'Begin' : 'Continue');
    await page.waitForFunction(
      (count) => performance.getEntriesByName('trial ready').length > count,
      { polling: 100 },
      trial,
    );
    await page.keyboard.press('Escape');
  }
  const readyMs = await page.evaluate(() =>
    performance.getEntriesByName('trial ready').map(({ duration }) => duration),
  );
  await page.close();
  return readyMs;
}

async function pageFigures(scratch: string): Promise<Figure[]> {
  const app = await startApp();
  const figures: Figure[] = [];
  const firstMs: number[] = [];
  try {
    for (const strategy of Object.keys(STRATEGIES)) {
      const [first, ...rest] = await readyMsIn(app, protocolOf(strategy), PAGE_TRIALS, scratch);
      firstMs.push(first);
      figures.push({
        name: `next trial in the page, ${strategy}`,
        value: median(rest),
        unit: 'ms',
        atMost: READY_WITHIN_MS,
      });
    }
    figures.push({
      name: 'first trial in the page, with loading, slowest strategy',
      value: Math.max(...firstMs),
      unit: 'ms',
    });
    for (const [name, ready] of READY_STUDIES) {
      const protocol = parseProtocol({ ...ready.protocol, headphoneCheck: false });
      const [value] = await readyMsIn(app, protocol, 1, scratch);
      figures.push({
        name: `first trial in the page, ${name}`,
        value,
        unit: 'ms',
        atMost: PAUSE_MS,
      });
    }
  } finally {
    await app.close();
  }
  return figures;
}

async function commandFigures(scratch: string): Promise<Figure[]> {
  const study = (line: string): Promise<unknown> =>
    promisify(execFile)(
      process.execPath,
      [resolve('dist/lib/cli.js'), 'study', ...line.split(' ')],
      { cwd: scratch },
    );
  const protocol = paperStudy();
  await writeFile(join(scratch, 'paper.json'), protocolFile.write(protocol));
  await mkdir(join(scratch, 'sessions'));
  for (let n = 1; n <= SESSIONS; n++) {
    const session = sit(begin(protocol, n), logistic([5, 4, 4, 4, 4], n));
    await writeFile(join(scratch, 'sessions', `${n}.json`), sessionFile.write(session));
  }
  const lines = {
    'study simulate, 1,000 tracks with power': 'simulate --tracks 1000',
    'study simulate, 100,000 tracks': 'simulate --tracks 100000',
    'study analyse, one session': 'analyse sessions/1.json -o one',
    [`study analyse, ${SESSIONS} sessions of 115 trials`]: 'analyse sessions -o all',
    'study render, one trial': 'render paper.json --trial 40 --snr 0 -o one.wav',
    'study render, the sparse-NMF paper’s study at every SNR (995 files)':
      'render paper.json -o stimuli',
  };
  const figures: Figure[] = [];
  for (const [name, line] of Object.entries(lines))
    figures.push({ name, value: await secondsOf(() => study(line)), unit: 's' });
  return figures;
}

export async function run({ scratchFolder }: BenchContext): Promise<Figure[]> {
  return [
    ...(await libraryFigures()),
    ...(await pageFigures(scratchFolder)),
    ...(await commandFigures(scratchFolder)),
  ];
}
