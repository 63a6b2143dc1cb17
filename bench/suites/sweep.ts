// The sparse-NMF paper's grid, 20 values of λ × 3 SNRs × ten 3 s sentences with every measure, in each of three ways.
import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { sweep } from '../../src/experiments/index.ts';
import { encodeWav } from '../../src/formats/audio/encode-wav.ts';
import { BUNDLED_RATE_HZ as RATE_HZ } from '../../src/formats/bundled/catalogue.ts';
import { chooseFiles, click, startApp, waitForText } from '../../test/support/app.ts';
import { speechAt } from '../streaming.ts';
import type { BenchContext, Figure } from '../suite.ts';
import { secondsOf } from '../timing.ts';

const SENTENCE_COUNT = 10;
const SENTENCE_SECONDS = 3;

async function inPage(paths: string[]): Promise<Figure[]> {
  const app = await startApp();
  try {
    const page = await app.open('tune');
    await click(page, 'Speech');
    await chooseFiles(page, 'Choose speech', paths);
    await waitForText(page, `${paths.length} files of your own`);
    await page.evaluate(`
      globalThis.longestGapMs = 0;
      let last = performance.now();
      setInterval(() => {
        longestGapMs = Math.max(longestGapMs, performance.now() - last);
        last = performance.now();
      }, 10);
    `);
    // The count changes in the same update that draws the curve.
    const first = await secondsOf(() =>
      click(page, 'Run sweep').then(() => waitForText(page, /Scored [1-9]/)),
    );
    const rest = await secondsOf(() => waitForText(page, 'Finished', 300_000));
    const gapMs = Number(await page.evaluate('longestGapMs'));
    return [
      {
        name: 'The sparse-NMF paper’s grid, Tune page',
        value: first + rest,
        unit: 's',
        atMost: 20,
      },
      { name: 'Its first curve', value: first, unit: 's', atMost: 2 },
      {
        name: 'The longest that the page did not answer meanwhile',
        value: gapMs,
        unit: 'ms',
        atMost: 200,
      },
    ];
  } finally {
    await app.close();
  }
}

export async function run(context: BenchContext): Promise<Figure[]> {
  const { scratchFolder } = context;
  const all = await speechAt(16_000, SENTENCE_COUNT * SENTENCE_SECONDS, context);
  const length = SENTENCE_SECONDS * RATE_HZ;
  const speech: Record<string, Float32Array> = {};
  for (let index = 0; index < SENTENCE_COUNT; index++) {
    const path = join(scratchFolder, `${index}.wav`);
    speech[path] = all.subarray(index * length, (index + 1) * length);
    await writeFile(path, encodeWav({ channels: [speech[path]], rateHz: RATE_HZ }));
  }
  const paths = Object.keys(speech);
  const babble = await loadBundledAudio('noise-babble-12');

  const args = [
    resolve('dist/lib/cli.js'),
    'sweep',
    '--speech',
    ...paths,
    '-o',
    join(scratchFolder, 'out'),
  ];
  const command = await secondsOf(() => promisify(execFile)(process.execPath, args));
  const library = await secondsOf(() => sweep(speech, { babble }, RATE_HZ));
  return [
    { name: 'The sparse-NMF paper’s grid, basilar sweep', value: command, unit: 's', atMost: 20 },
    { name: 'The sparse-NMF paper’s grid, library, one thread', value: library, unit: 's' },
    ...(await inPage(paths)),
  ];
}
