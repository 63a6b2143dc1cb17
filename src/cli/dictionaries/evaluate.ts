import { join } from 'node:path';
import {
  planEvaluation,
  type EvaluationOptions,
  type Sounds,
} from '../../experiments/dictionary-evaluation/plan.ts';
import { summariseEvaluation } from '../../experiments/dictionary-evaluation/summary.ts';
import { EVALUATION_MEASURES } from '../../experiments/dictionary-evaluation/trial.ts';
import { writeCsv } from '../../formats/csv.ts';
import { outputStems } from '../../formats/output-names.ts';
import { dictionaryReport, overallTable } from '../../reports/dictionary-report.ts';
import { listAudio, type AudioFile } from '../list-audio.ts';
import { print, printJson, sayNotice } from '../messages.ts';
import { Outputs } from '../output.ts';
import { findPesq, PESQ_REMEDY } from '../pesq.ts';
import { WorkerPool } from '../pool.ts';
import { printTable } from '../print-table.ts';
import { withProgress } from '../progress.ts';
import { readDictionaries, readRecordings } from './inputs.ts';

/** A trial holds the sentence once for each noise dictionary. */
const MOST_SENTENCE_SECONDS = 600;

export interface EvaluateOptions extends Omit<EvaluationOptions, 'speechDictionary' | 'snrsDb'> {
  readonly speech: readonly string[];
  readonly noises: readonly string[];
  readonly snr?: readonly number[];
  readonly speechDictionary?: string;
  readonly perTalker?: boolean;
  readonly pesq: boolean;
  readonly output: string;
  readonly jobs: number;
  readonly force?: boolean;
  readonly json?: boolean;
}

async function readSounds(files: readonly AudioFile[], mostSeconds?: number): Promise<Sounds> {
  const recordings = await readRecordings(files, mostSeconds);
  const stems = outputStems(recordings.map(({ name }) => name));
  return Object.fromEntries(stems.map((stem, index) => [stem, recordings[index].samples]));
}

export async function evaluate(options: EvaluateOptions): Promise<void> {
  const { output, speechDictionary } = options;
  const speechFiles = await listAudio(options.speech, output, 'cleanSpeech');
  const noiseFiles = await listAudio(options.noises, output, 'recordings');
  const named = speechDictionary === undefined ? [] : [speechDictionary];
  const paths = ['report.html', 'summary.json', 'pairs.csv'].map((name) => join(output, name));
  const outputs = new Outputs({ force: options.force, inputs: named });
  await outputs.check(...paths);

  const [given] = (await readDictionaries(named, options.analysis)).values();
  const plan = await planEvaluation(
    await readSounds(speechFiles, MOST_SENTENCE_SECONDS),
    await readSounds(noiseFiles),
    {
      ...options,
      snrsDb: options.snr,
      speechDictionary: options.perTalker ? 'per-talker' : given,
    },
  );
  const hasPesq = options.pesq && (await findPesq()) !== undefined;
  if (options.pesq && !hasPesq) sayNotice(`PESQ is not computed. ${PESQ_REMEDY}`);

  const { trials, setup } = plan;
  const pool = new WorkerPool<typeof import('../workers/dictionary.ts')>(
    'dictionary',
    Math.min(options.jobs, trials.length),
    { setup, hasPesq },
  );
  const results = await withProgress('Enhancing', trials.length, (advance) =>
    pool.map(trials, (trial) => pool.run('scoreTrial', trial).finally(advance)),
  ).finally(() => pool.close());

  const evaluation = summariseEvaluation(plan, results);
  const measures = EVALUATION_MEASURES.filter((measure) => measure in evaluation.overall);
  await outputs.writeAll({
    [paths[0]]: dictionaryReport(evaluation),
    [paths[1]]: `${JSON.stringify(evaluation, undefined, 2)}\n`,
    [paths[2]]: writeCsv(
      ['noise', 'dictionary', 'distance', 'cosine', ...measures],
      evaluation.pairs,
    ),
  });
  if (options.json) return printJson(evaluation);
  printTable(overallTable(evaluation));
  print(`\nReport: ${paths[0]}`);
}
