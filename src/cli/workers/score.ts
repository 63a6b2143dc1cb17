import { InputError } from '../../base/errors.ts';
import { memoise } from '../../base/memoise.ts';
import { peak } from '../../dsp/levels.ts';
import { monoOf } from '../../dsp/mono.ts';
import { resample } from '../../dsp/resampler.ts';
import type { Audio } from '../../formats/audio/audio.ts';
import { betterScoreOf, type Ear } from '../../measures/better-ear.ts';
import { findLag } from '../../measures/lag.ts';
import { score, type Scores } from '../../measures/score.ts';
import { MEASURE_NAMES } from '../../measures/table.ts';
import { readAudio } from '../input.ts';
import { findPesq, PESQ_REMEDY, PESQ_SCALE, type PesqPair } from '../pesq.ts';

/** Chosen: scoring an hour at 48 kHz takes about 5 GB. */
const MOST_SECONDS = 3600;
/** Chosen: scores of less than this share of the clean file do not stand for it. */
const LEAST_SHARE = 0.5;
/** Chosen: resampling and codecs change a length by less than this. */
const SLACK_SECONDS = 0.001;

export interface ScoreTask {
  readonly clean: string;
  readonly degraded: string;
  /** Seconds by which the degraded file is later. Without it, the lag is found. */
  readonly delay?: number;
  /** For stereo files. Without it, their channels are averaged. */
  readonly ear?: Ear;
  readonly trim?: boolean;
  readonly pesq?: boolean;
}

export type FileScores = Scores & {
  readonly lagSeconds: number;
  readonly pesq?: number | null;
  readonly pesqScale?: string;
  readonly notes: { readonly pesq?: string };
};

const installedPesq = memoise(1, findPesq);

async function withPesq(scores: FileScores, pair: PesqPair, rateHz: number): Promise<FileScores> {
  const pesq = await installedPesq();
  const [{ value, note }] = pesq
    ? await pesq([pair], rateHz)
    : [{ value: null, note: `PESQ is not available. ${PESQ_REMEDY}` }];
  return { ...scores, pesq: value, pesqScale: PESQ_SCALE, notes: { ...scores.notes, pesq: note } };
}

/** The part that both signals hold, in step. What was moved or left out goes into `warnings`. */
function aligned(
  task: ScoreTask,
  { clean, degraded }: PesqPair,
  rateHz: number,
  warnings: string[],
): PesqPair & { lagSeconds: number } {
  const found =
    task.delay === undefined ? findLag(clean, degraded, rateHz) : Math.round(task.delay * rateHz);
  const lag = found ?? 0;
  const [start, end] = [Math.max(0, -lag), Math.min(clean.length, degraded.length - lag)];
  if (end <= start)
    throw new InputError(
      `--delay is so long that nothing of ${task.degraded} is left to score. Give a shorter delay.`,
    );
  const seconds = (samples: number): string => `${Number((samples / rateHz).toFixed(4))} s`;
  const slack = SLACK_SECONDS * rateHz;

  const lengths = `${task.clean} lasts ${seconds(clean.length)} and ${task.degraded} ${seconds(degraded.length)}`;
  if (found === undefined) {
    if (!task.trim && Math.abs(clean.length - degraded.length) > slack) {
      throw new InputError(
        `${lengths}, and they are too different to be aligned. Check that they belong together, and give --delay or --trim.`,
      );
    }
    warnings.push(
      'The files are too different for a delay to be estimated, so they were scored without alignment.',
    );
  }
  if (!task.trim && end - start < LEAST_SHARE * clean.length) {
    throw new InputError(
      `${lengths}, and they overlap for only ${seconds(end - start)}. Add --trim to score that part.`,
    );
  }
  if (lag !== 0) {
    warnings.push(
      `${task.degraded} was treated as ${seconds(Math.abs(lag))} ${lag > 0 ? 'late' : 'early'}.`,
    );
  }
  if (Math.max(clean.length, degraded.length - Math.max(0, lag)) - (end - start) > slack) {
    warnings.push(`${lengths}. The ${seconds(end - start)} in which they overlap were scored.`);
  }
  return {
    clean: clean.subarray(start, end),
    degraded: degraded.subarray(start + lag, end + lag),
    lagSeconds: lag / rateHz,
  };
}

async function scoreEar(
  task: ScoreTask,
  files: Readonly<Record<'clean' | 'degraded', Audio>>,
  channel?: number,
): Promise<FileScores> {
  const warnings: string[] = [];
  const soundOf = (file: keyof typeof files): { samples: Float32Array; rateHz: number } => {
    const [path, { channels, rateHz }] = [task[file], files[file]];
    if (channel !== undefined && channels.length > 2)
      throw new InputError(`${path} has ${channels.length} channels. --ear takes mono or stereo.`);
    if (channel !== undefined) return { samples: channels[channel] ?? channels[0], rateHz };
    const { samples, notice } = monoOf(channels, path);
    if (channels.length > 1)
      warnings.push(
        notice ?? `The channels of ${path} were averaged. To score an ear, give --ear.`,
      );
    return { samples, rateHz };
  };
  const { samples: original, rateHz } = soundOf('clean');
  const processed = soundOf('degraded');
  if (processed.rateHz !== rateHz) {
    warnings.push(
      `${task.degraded} was resampled from ${processed.rateHz} Hz to the clean file’s ${rateHz} Hz.`,
    );
  }
  const pair = { clean: original, degraded: resample(processed.samples, processed.rateHz, rateHz) };
  const { clean, degraded, lagSeconds } = aligned(task, pair, rateHz, warnings);
  const own = score(clean, degraded, rateHz);
  const scores = { ...own, lagSeconds, warnings: [...warnings, ...own.warnings] };
  return task.pesq ? withPesq(scores, { clean, degraded }, rateHz) : scores;
}

export async function scoreFile(task: ScoreTask): Promise<FileScores> {
  const files = {
    clean: await readAudio(task.clean, { mostSeconds: MOST_SECONDS }),
    degraded: await readAudio(task.degraded, { mostSeconds: MOST_SECONDS }),
  };
  if (task.ear !== 'better') return scoreEar(task, files, task.ear && Number(task.ear === 'right'));
  // Silence has less error than a vocoder, so an ear that is off would win by several measures.
  const { channels } = files.degraded;
  const sounding = [0, 1].filter((ear) => peak(channels[ear] ?? channels[0]) > 0);
  if (sounding.length === 1) {
    const scores = await scoreEar(task, files, sounding[0]);
    const warning = `Only the ${sounding[0] === 0 ? 'left' : 'right'} ear of ${task.degraded} has sound, so it was used as the better ear.`;
    return { ...scores, warnings: [warning, ...scores.warnings] };
  }
  const [left, right] = [await scoreEar(task, files, 0), await scoreEar(task, files, 1)];
  const better = MEASURE_NAMES.map((name) => [name, betterScoreOf(name, left[name], right[name])]);
  return {
    ...left,
    ...Object.fromEntries(better),
    // PESQ is better when it is higher, as STOI is.
    ...(task.pesq && { pesq: betterScoreOf('stoi', left.pesq ?? null, right.pesq ?? null) }),
    warnings: [...new Set([...left.warnings, ...right.warnings])],
  };
}
