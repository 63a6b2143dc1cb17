// Exports and figures through the library and the command, and the Files page.
import { execFileSync } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { render } from '../../src/chain/render.ts';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { figureFileBytes } from '../../src/cli/figure-file.ts';
import { joinChunks } from '../../src/formats/audio/audio.ts';
import { encodeWav } from '../../src/formats/audio/encode-wav.ts';
import { BUNDLED_RATE_HZ, SENTENCES } from '../../src/formats/bundled/catalogue.ts';
import { pulseFiles, stageFiles } from '../../src/formats/stages/export.ts';
import { STAGE_FORMATS } from '../../src/formats/stages/limits.ts';
import { electrodogramFigures } from '../../src/reports/electrodogram.ts';
import { chooseFiles, click, control, startApp, waitForText } from '../../test/support/app.ts';
import type { BenchContext, Figure } from '../suite.ts';
import { medianSeconds, secondsOf } from '../timing.ts';

const EXPORT_SECONDS = 120;
const LONG_SECONDS = 20 * 60;
const BATCH_FILES = 1000;

/** Prints the best of three times for each of NumPy's and SciPy's own writers, on the same stages. */
const PEER_SCRIPT = `
import json, timeit, numpy as np, scipy.io
z = np.load('a.npz')
stages = {name: z[name] for name in ['envelopes', 'enhanced', 'selected', 'currentLevels']}
writers = {
  'json': lambda: open('b.json', 'w').write(json.dumps({k: v.tolist() for k, v in stages.items()})),
  'npz': lambda: np.savez('b.npz', **stages),
  'mat': lambda: scipy.io.savemat('b.mat', stages),
  'csv': lambda: np.savetxt('b.csv', np.vstack(list(stages.values())).T, '%.9g', ','),
}
print(json.dumps({k: min(timeit.repeat(v, number=1, repeat=3)) for k, v in writers.items()}))`;

function wavOf(samples: Float32Array): Uint8Array {
  return encodeWav({ channels: [samples], rateHz: BUNDLED_RATE_HZ }, { bits: 16 });
}

function repeated(speech: Float32Array, seconds: number): Float32Array {
  return new Float32Array(seconds * BUNDLED_RATE_HZ).map((_, n) => speech[n % speech.length]);
}

async function timeLibrary(
  speech: Float32Array,
  { scratchFolder, python, notice }: BenchContext,
): Promise<Figure[]> {
  const { stages } = await render(
    repeated(speech, EXPORT_SECONDS),
    BUNDLED_RATE_HZ,
    {},
    { stages: true },
  );
  const saving = (files: typeof stageFiles, name: string) => (): Promise<void> => {
    const [{ path, chunks }] = files(stages, join(scratchFolder, name));
    return writeFile(path, chunks);
  };
  const jobs = [
    ...STAGE_FORMATS.map((format) => [format, saving(stageFiles, `a.${format}`)] as const),
    ['pulses', saving(pulseFiles, 'pulses.csv')] as const,
    ...['svg', 'png'].map(
      (kind) => [kind, () => figureFileBytes(electrodogramFigures(stages), `a.${kind}`)] as const,
    ),
  ];
  const seconds = await medianSeconds(
    jobs.map(([, job]) => job),
    3,
  );
  const figureOf = (who: string, kind: string, time: number): Figure => ({
    name: `${who}: ${EXPORT_SECONDS} s of stages to ${kind}`,
    value: 1000 * time,
    unit: 'ms',
  });
  const figures = jobs.map(([kind], index) => figureOf('library', kind, seconds[index]));
  try {
    const peer = JSON.parse(
      execFileSync(python, ['-c', PEER_SCRIPT], { cwd: scratchFolder, encoding: 'utf8' }),
    );
    figures.push(
      ...STAGE_FORMATS.map((format) => figureOf('NumPy and SciPy', format, peer[format])),
    );
  } catch {
    notice(`${python} with NumPy and SciPy did not run, so their writers are left out`);
  }
  return figures;
}

async function timeCommand(
  sentence: Float32Array,
  { scratchFolder }: BenchContext,
): Promise<Figure[]> {
  await writeFile(join(scratchFolder, 'in.wav'), wavOf(sentence));
  const flags = ['--export x.json', '--export x.mat', '--plot x.svg', '--plot x.png'];
  const seconds = await medianSeconds(
    flags.map(
      (flag) => () =>
        execFileSync(
          process.execPath,
          [resolve('dist/lib/cli.js'), ...`process in.wav -o out.wav -f ${flag}`.split(' ')],
          { cwd: scratchFolder, stdio: 'ignore' },
        ),
    ),
    3,
  );
  return flags.map((flag, index) => ({
    name: `command: one sentence with ${flag}`,
    value: 1000 * seconds[index],
    unit: 'ms',
  }));
}

async function timePage(
  what: string,
  wavs: readonly Uint8Array[],
  folder: string,
): Promise<Figure[]> {
  await mkdir(folder);
  const paths = wavs.map((_, index) => join(folder, `${index}.wav`));
  for (const [index, path] of paths.entries()) await writeFile(path, wavs[index]);
  const app = await startApp();
  try {
    const page = await app.open('files');
    const steps = {
      'add, and show the first': async () => {
        await chooseFiles(page, 'Choose files', paths);
        await control(page, 'Download Electrodogram as SVG');
      },
      process: async () => {
        await click(page, 'Process');
        await waitForText(page, /([\d,]+) of \1 results ready/, 300_000);
      },
      zip: async () => {
        // The tests' stand-in for downloads would copy the zip into text.
        await page.evaluate('HTMLAnchorElement.prototype.click = () => (window.isZipped = true)');
        await click(page, 'Download zip');
        await page.waitForFunction('window.isZipped', { polling: 20, timeout: 300_000 });
      },
    };
    const figures: Figure[] = [];
    for (const [step, job] of Object.entries(steps)) {
      figures.push({ name: `page: ${what}: ${step}`, value: await secondsOf(job), unit: 's' });
    }
    return figures;
  } finally {
    await app.close();
  }
}

export async function run(context: BenchContext): Promise<Figure[]> {
  const sentences = await Promise.all(SENTENCES.map(({ id }) => loadBundledAudio(id)));
  const [speech] = joinChunks(sentences.map((sentence) => [sentence]));
  const wavs = sentences.map(wavOf);
  const batch = Array.from({ length: BATCH_FILES }, (_, index) => wavs[index % wavs.length]);
  const { scratchFolder } = context;
  return [
    ...(await timeLibrary(speech, context)),
    ...(await timeCommand(sentences[0], context)),
    ...(await timePage('1,000 sentences', batch, join(scratchFolder, 'batch'))),
    ...(await timePage(
      '20 minutes',
      [wavOf(repeated(speech, LONG_SECONDS))],
      join(scratchFolder, 'long'),
    )),
  ];
}
