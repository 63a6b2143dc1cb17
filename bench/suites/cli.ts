// `basilar process` as a user runs it: a fresh process each time, start-up included.
import { execFile } from 'node:child_process';
import { copyFile, mkdir, open, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { readAudio } from '../../src/cli/input.ts';
import { resample } from '../../src/dsp/resampler.ts';
import { encodeWav, WavEncoder } from '../../src/formats/audio/encode-wav.ts';
import { BUNDLED_RATE_HZ, SENTENCES } from '../../src/formats/bundled/catalogue.ts';
import type { BenchContext, Figure } from '../suite.ts';
import { medianSeconds, secondsOf } from '../timing.ts';

const CLI = resolve('dist/lib/cli.js');
const SENTENCE_COUNT = 1000;
/**
 * Makes the command print its peak memory, in kB, as it exits. On Linux that peak starts at the
 * parent's size, so a small process stands between it and the benchmark.
 */
const REPORT_MEMORY = [
  '--eval',
  'child_process.execFileSync(process.execPath, process.argv.slice(1), { stdio: "inherit" })',
  '--',
  '--import',
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))',
];

/** A module that does nothing. */
const BARE = ['--input-type=module', '--eval=;'];

async function runNode(args: readonly string[], cwd?: string): Promise<string> {
  return (await promisify(execFile)(process.execPath, args, { cwd })).stderr;
}

function runProcess(input: string, output: string, nodeFlags: string[] = []): Promise<string> {
  return runNode([...nodeFlags, CLI, 'process', input, '-o', output, '--force']);
}

async function startUpFigures(scratch: string): Promise<Figure[]> {
  await copyFile(`assets/audio/${SENTENCES[0].id}.flac`, join(scratch, 'in.flac'));
  const commands = [
    '--help',
    'mix in.flac babble-12 --snr 5 -o mixed.wav -f',
    'score in.flac mixed.wav',
    'enhance mixed.wav -o enhanced.wav -f',
  ];
  const jobs = {
    'bare Node': BARE,
    'importing the library': [resolve('dist/lib/index.js')],
    ...Object.fromEntries(commands.map((line) => [`basilar ${line}`, [CLI, ...line.split(' ')]])),
  };
  const seconds = await medianSeconds(
    Object.values(jobs).map((args) => () => runNode(args, scratch)),
  );
  return Object.keys(jobs).map((name, at) => ({ name, value: 1000 * seconds[at], unit: 'ms' }));
}

async function writeSentences(
  folder: string,
  format: 'wav' | 'flac',
  rateHz: number,
): Promise<void> {
  await mkdir(folder);
  for (const [first, { id }] of SENTENCES.entries()) {
    const samples = resample(await loadBundledAudio(id), BUNDLED_RATE_HZ, rateHz);
    const wav = encodeWav({ channels: [samples], rateHz }, { bits: 16 });
    for (let index = first; index < SENTENCE_COUNT; index += SENTENCES.length) {
      const path = join(folder, `${index}.${format}`);
      await (format === 'wav' ? writeFile(path, wav) : copyFile(`assets/audio/${id}.flac`, path));
    }
  }
}

async function sentenceFigures(
  scratch: string,
  format: 'wav' | 'flac',
  rateHz: number,
): Promise<Figure[]> {
  const [input, output] = [join(scratch, 'sentences'), join(scratch, 'processed')];
  const kind = `${format.toUpperCase()} at ${rateHz / 1000} kHz`;
  await writeSentences(input, format, rateHz);
  const [bareSeconds, oneSeconds] = await medianSeconds(
    [() => runNode(BARE), () => runProcess(join(input, `0.${format}`), join(scratch, 'one.wav'))],
    15,
  );
  const allSeconds = await secondsOf(() => runProcess(input, output));
  for (const folder of [input, output]) await rm(folder, { recursive: true });
  return [
    { name: `process one sentence, ${kind}`, value: 1000 * oneSeconds, unit: 'ms' },
    { name: '  against bare Node', value: oneSeconds / bareSeconds, unit: '× the time', atMost: 2 },
    { name: `process 1,000 sentences, ${kind}`, value: allSeconds, unit: 's', atMost: 10 },
  ];
}

async function writeLongWav(path: string, hours: number): Promise<void> {
  const babble = await loadBundledAudio('noise-babble-12');
  const length = Math.round(hours * 3600 * BUNDLED_RATE_HZ);
  const encoder = new WavEncoder(BUNDLED_RATE_HZ, 1, length, { bits: 16 });
  const file = await open(path, 'w');
  await file.write(encoder.header);
  for (let at = 0; at < length; at += babble.length)
    await file.write(encoder.encode([babble.subarray(0, length - at)]));
  await file.write(encoder.header, 0, undefined, 0);
  await file.close();
}

async function streamingFigures(scratch: string, shortHours: number): Promise<Figure[]> {
  const [input, output] = [join(scratch, 'long.wav'), join(scratch, 'long-processed.wav')];
  const runs = [];
  for (const hours of [shortHours, 10 * shortHours]) {
    await writeLongWav(input, hours);
    const start = performance.now();
    const peakKb = Number(
      (await runProcess(input, output, REPORT_MEMORY)).trim().split('\n').at(-1),
    );
    runs.push({ hours, peakKb, seconds: (performance.now() - start) / 1000 });
    await rm(output);
  }
  const [short, long] = runs;
  const what = `process ${long.hours} h of WAV at 16 kHz`;
  return [
    { name: what, value: (3600 * long.hours) / long.seconds, unit: '× real time' },
    {
      name: `${what}, against ${short.hours} h`,
      value: long.seconds / short.seconds,
      unit: '× the time',
      atMost: 11,
    },
    { name: `${what}, peak memory`, value: long.peakKb * 0.001024, unit: 'MB', atMost: 250 },
  ];
}

async function decodingFigures(scratch: string): Promise<Figure[]> {
  const [flac, wav] = ['assets/audio/noise-babble-12.flac', join(scratch, 'babble.wav')];
  const audio = await readAudio(flac);
  await writeFile(wav, encodeWav(audio, { bits: 16 }));
  const times = await medianSeconds([
    () => readAudio(wav),
    () => readAudio(flac),
    () => encodeWav(audio),
  ]);
  return ['decode WAV', 'decode FLAC', 'encode WAV'].map((name, index) => ({
    name: `${name}, mono at 16 kHz`,
    value: audio.channels[0].length / audio.rateHz / times[index],
    unit: '× real time',
  }));
}

export async function run({ scratchFolder, long, notice }: BenchContext): Promise<Figure[]> {
  if (!long) notice('--long streams ten hours in place of one');
  return [
    ...(await startUpFigures(scratchFolder)),
    ...(await sentenceFigures(scratchFolder, 'wav', 16_000)),
    ...(await sentenceFigures(scratchFolder, 'wav', 44_100)),
    ...(await sentenceFigures(scratchFolder, 'flac', BUNDLED_RATE_HZ)),
    ...(await streamingFigures(scratchFolder, long ? 1 : 0.1)),
    ...(await decodingFigures(scratchFolder)),
  ];
}
