// Exports and figures through the library and the command, and the Files page.
import { execFileSync } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { render } from '../../src/chain/render.ts';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { figureFileBytes } from '../../src/cli/figure-file.ts';
import { writeDraft } from '../../src/cli/output.ts';
import { joinChunks } from '../../src/formats/audio/audio.ts';
import { encodeWav } from '../../src/formats/audio/encode-wav.ts';
import { BUNDLED_RATE_HZ, SENTENCES } from '../../src/formats/bundled/catalogue.ts';
import { pulseFiles, stageFiles } from '../../src/formats/stages/export.ts';
import { STAGE_FORMATS } from '../../src/formats/stages/limits.ts';
import { electrodogramFigures } from '../../src/reports/electrodogram.ts';
import { chooseFiles, click, control, startApp, waitForText } from '../../test/support/app.ts';
import { peerFigures, startPeers } from '../peers.ts';
import type { BenchContext, Figure } from '../suite.ts';
import { medianSeconds, secondsOf } from '../timing.ts';

const EXPORT_SECONDS = 120;
const LONG_SECONDS = 20 * 60;
const BATCH_FILES = 1000;

function wavOf(samples: Float32Array): Uint8Array {
  return encodeWav({ channels: [samples], rateHz: BUNDLED_RATE_HZ }, { bits: 16 });
}

function repeated(speech: Float32Array, seconds: number): Float32Array {
  return new Float32Array(seconds * BUNDLED_RATE_HZ).map((_, n) => speech[n % speech.length]);
}

async function timeLibrary(speech: Float32Array, context: BenchContext): Promise<Figure[]> {
  const { stages } = await render(
    repeated(speech, EXPORT_SECONDS),
    BUNDLED_RATE_HZ,
    {},
    { stages: true },
  );
  const saving = (files: typeof stageFiles, name: string) => (): Promise<void> => {
    const [{ path, chunks }] = files(stages, join(context.scratchFolder, name));
    return writeDraft({ path, draftPath: path }, chunks);
  };
  const jobs = [
    ...STAGE_FORMATS.map((format) => [format, saving(stageFiles, `a.${format}`)] as const),
    ['pulses', saving(pulseFiles, 'pulses.csv')] as const,
    ...['svg', 'png'].map(
      (kind) => [kind, () => figureFileBytes(electrodogramFigures(stages), `a.${kind}`)] as const,
    ),
  ];
  await saving(stageFiles, 'stages.npz')();
  const peers = await startPeers(
    context,
    'export_peers.py',
    STAGE_FORMATS,
    join(context.scratchFolder, 'stages.npz'),
  );
  const figures: Figure[] = [];
  for (const [kind, job] of jobs) {
    const { seconds, peer } = await peers.race(
      kind,
      job,
      kind === 'npz' || kind === 'mat' ? 21 : 3,
    );
    figures.push({
      name: `library: ${EXPORT_SECONDS} s of stages to ${kind}`,
      value: 1000 * seconds,
      unit: 'ms',
    });
    if (peer) figures.push(...peerFigures(peer, seconds, 1));
  }
  peers.close();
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
