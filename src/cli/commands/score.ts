import { Option, type Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { groupBy } from '../../base/group-by.ts';
import { EARS } from '../../measures/better-ear.ts';
import { MEASURE_NAMES, MEASURES, measureTitle } from '../../measures/table.ts';
import { isSeveral, listAudio, type AudioFile } from '../list-audio.ts';
import { inert, print, printJson, reportFailure, say } from '../messages.ts';
import { numberIn } from '../options.ts';
import { jobsOption, WorkerPool } from '../pool.ts';
import { withProgress } from '../progress.ts';
import type { FileScores, ScoreTask } from '../workers/score.ts';

type Pair = Pick<ScoreTask, 'clean' | 'degraded'>;

interface Options extends Omit<ScoreTask, keyof Pair> {
  readonly jobs: number;
  readonly json?: boolean;
}

function stemOf({ name }: AudioFile): string {
  return name.replace(/\.[^./]*$/, '');
}

/** Each degraded file with the one clean file, or with its namesake in the clean folder. */
async function pairsOf(clean: string, degraded: string): Promise<Pair[]> {
  const files = await listAudio(degraded);
  if (!(await isSeveral(clean))) return files.map(({ path }) => ({ clean, degraded: path }));
  const originals = groupBy(await listAudio(clean, degraded, 'recordings'), stemOf);
  if (await isSeveral(degraded)) {
    const stems = new Set(files.map(stemOf));
    for (const [stem, [{ path }]] of originals) {
      if (!stems.has(stem))
        say(`warning: ${path} was not scored: ${degraded} has no file named ${stem}.`);
    }
  }
  return files.flatMap((file) => {
    const matches = originals.get(stemOf(file)) ?? [];
    if (matches.length === 1) return { clean: matches[0].path, degraded: file.path };
    reportFailure(
      new InputError(
        `${clean} has ${matches.length} files named ${stemOf(file)}, and ${file.path} needs one. Rename them to match.`,
      ),
    );
    return [];
  });
}

function printTable(scores: FileScores): void {
  const lines = MEASURE_NAMES.map((name) => [
    measureTitle(name),
    scores[name]?.toFixed(MEASURES[name].decimals),
    scores.notes[name] ?? MEASURES[name].summary,
  ]);
  if (scores.pesqScale)
    lines.push(['PESQ', scores.pesq?.toFixed(2), scores.notes.pesq ?? scores.pesqScale]);
  lines.push([
    'Lag (ms)',
    (1000 * scores.lagSeconds).toFixed(1),
    'The delay of the degraded file. It was removed before scoring.',
  ]);
  for (const [title, value = 'none', note] of lines) {
    print(`${title!.padEnd(18)} ${value.padStart(7)}  ${note}`);
  }
}

async function printCsv(scored: readonly (Pair & FileScores)[], hasPesq = false): Promise<void> {
  const { writeCsv } = await import('../../formats/csv.ts');
  const rows = scored.map((row) => ({
    ...row,
    clean: inert(row.clean),
    degraded: inert(row.degraded),
    notes: Object.entries(row.notes)
      .flatMap(([name, note]) => (note ? `${name}: ${note}` : []))
      .join(' '),
  }));
  const measures = [...MEASURE_NAMES, ...(hasPesq ? (['pesq'] as const) : [])];
  process.stdout.write(writeCsv(['clean', 'degraded', ...measures, 'notes', 'lagSeconds'], rows));
}

async function scoreFiles(clean: string, degraded: string, options: Options): Promise<void> {
  const pairs = await pairsOf(clean, degraded);
  const isBatch = await isSeveral(degraded);
  const jobs = Math.min(options.jobs, pairs.length);
  const pool = new WorkerPool<typeof import('../workers/score.ts')>('score', jobs);
  const results = await withProgress('Scoring', pairs.length, (advance) =>
    pool.map(pairs, async (pair) => {
      const scores = await pool.run('scoreFile', { ...options, ...pair }).catch(reportFailure);
      advance();
      for (const warning of scores?.warnings ?? []) {
        say(`warning: ${isBatch ? `${pair.degraded}: ` : ''}${warning}`);
      }
      return scores ? [{ ...pair, ...scores }] : [];
    }),
  ).finally(() => pool.close());

  const scored = results.flat();
  if (isBatch) return options.json ? printJson(scored) : printCsv(scored, options.pesq);
  for (const { clean: _, degraded: __, ...scores } of scored) {
    (options.json ? printJson : printTable)(scores);
  }
}

export default function (command: Command): void {
  command
    .description('compare processed speech with its clean original, by eight objective measures')
    .argument(
      '<clean>',
      'an audio file, or a folder that has a file of the same name for each degraded file',
    )
    .argument('<degraded>', 'an audio file, or a folder of them, whose scores are printed as CSV')
    .option(
      '--delay <seconds>',
      'the delay of the degraded file; 0 scores the files as they are (default: estimate it)',
      numberIn(-3600, 3600),
    )
    .addOption(
      new Option(
        '--ear <which>',
        'for stereo files: score one ear, or the better ear by each measure',
      ).choices(EARS),
    )
    .option('--trim', 'score the part where the two files overlap, even if it is short')
    .option('--pesq', 'add PESQ, from the Python module pesq if you have installed it')
    .addOption(jobsOption())
    .option('--json', 'print JSON')
    .action(scoreFiles);
}
