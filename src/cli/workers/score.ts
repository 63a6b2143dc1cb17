import { InputError } from '../../dsp/errors.ts';
import { memoise } from '../../dsp/memoise.ts';
import { monoOf } from '../../dsp/mono.ts';
import { score, type Scores } from '../../measures/score.ts';
import { readAudio } from '../input.ts';
import { findPesq, PESQ_REMEDY, PESQ_SCALE, type PesqPair } from '../pesq.ts';

/** Chosen: scoring an hour at 48 kHz takes about 5 GB. */
const MOST_SECONDS = 3600;

export interface ScoreTask {
  readonly clean: string;
  readonly degraded: string;
  /** Seconds to drop from the start of the degraded file. */
  readonly delay: number;
  readonly trim?: boolean;
  readonly pesq?: boolean;
}

export type FileScores = Scores & {
  readonly pesq?: number | null;
  readonly pesqScale?: string;
  readonly notes: { readonly pesq?: string };
};

const installedPesq = memoise(1, findPesq);

async function withPesq(scores: Scores, pair: PesqPair, rateHz: number): Promise<FileScores> {
  const pesq = await installedPesq();
  const [{ value, note }] = pesq
    ? await pesq([pair], rateHz)
    : [{ value: null, note: `PESQ is not available. ${PESQ_REMEDY}` }];
  return { ...scores, pesq: value, pesqScale: PESQ_SCALE, notes: { ...scores.notes, pesq: note } };
}

export async function scoreFile(task: ScoreTask): Promise<FileScores> {
  const warnings: string[] = [];
  const read = async (path: string): Promise<{ samples: Float32Array; rateHz: number }> => {
    const { channels, rateHz } = await readAudio(path, { mostSeconds: MOST_SECONDS });
    const { samples, notice } = monoOf(channels, path);
    if (channels.length > 1) warnings.push(notice ?? `The channels of ${path} were averaged.`);
    return { samples, rateHz };
  };
  const { samples: original, rateHz } = await read(task.clean);
  const processed = await read(task.degraded);
  if (processed.rateHz !== rateHz) {
    throw new InputError(
      `${task.clean} is at ${rateHz} Hz and ${task.degraded} at ${processed.rateHz} Hz. Resample one of them.`,
    );
  }

  const aligned = processed.samples.subarray(Math.round(task.delay * rateHz));
  const length = Math.min(original.length, aligned.length);
  if (task.delay > 0) warnings.push(`The first ${task.delay} s of ${task.degraded} were skipped.`);
  if (length === 0) throw new InputError(`--delay leaves nothing of ${task.degraded}. Shorten it.`);
  if (original.length !== aligned.length) {
    const lengths = `${task.clean} has ${original.length} samples and ${task.degraded} ${aligned.length}.`;
    if (!task.trim) {
      throw new InputError(
        `${lengths} Add --trim to cut the end of the longer, or --delay to skip a late start.`,
      );
    }
    warnings.push(`${lengths} The first ${length} of each were scored.`);
  }

  const [clean, degraded] = [original, aligned].map((samples) => samples.subarray(0, length));
  const own = score(clean, degraded, rateHz);
  const scores = { ...own, warnings: [...warnings, ...own.warnings] };
  return task.pesq ? withPesq(scores, { clean, degraded }, rateHz) : scores;
}
