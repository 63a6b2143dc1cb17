import type { Command } from 'commander';
import { messageOf } from '../../base/errors.ts';
import { counted } from '../../base/phrases.ts';
import type { Outcome, Recipe } from '../../batch/process-recording.ts';
import type { StagePaths } from '../../batch/stage-outputs.ts';
import { loadResources } from '../../chain/resources.ts';
import { settingFilesOf } from '../../chain/settings/files.ts';
import { resolveEars, type ChosenSettings } from '../../chain/settings/resolve.ts';
import type { WavOptions } from '../../formats/audio/encode-wav.ts';
import { withClean } from '../clean-parts.ts';
import { print, printJson, reportFailure, say, sayNotice } from '../messages.ts';
import { bitsOption } from '../options.ts';
import { forceOption, Outputs } from '../output.ts';
import { jobsOption, WorkerPool } from '../pool.ts';
import { planJobs, type Job } from '../process-plan.ts';
import { withProgress } from '../progress.ts';
import {
  addSettingsOptions,
  flagNotices,
  readSettings,
  type SettingsOptions,
} from '../settings-options.ts';
import { processFile } from '../workers/process.ts';

/** Chosen: above the 15 to 20 % that speech at 65 dB SPL saturates on average. */
const NOTABLE_SATURATED_SHARE = 0.25;

interface Options extends SettingsOptions, StagePaths, WavOptions {
  readonly output: string;
  readonly clean?: string;
  readonly jobs: number;
  readonly force?: boolean;
  readonly json?: boolean;
}

type Done = Outcome & { readonly input: string; readonly outputs: readonly string[] };
type Failed = { readonly input: string; readonly error: string };

/** Every file that a job writes, with the sound first. */
async function outputPathsOf(
  { output, stagePaths }: Job,
  settings: ChosenSettings,
): Promise<string[]> {
  if (!stagePaths) return [output];
  const { stageFilePaths } = await import('../../batch/stage-outputs.ts');
  const paths = stageFilePaths(stagePaths, settings);
  if (stagePaths.plot !== undefined)
    await (await import('../figure-file.ts')).checkFigurePath(stagePaths.plot);
  return [output, ...paths];
}

async function runJobs(
  jobs: readonly Job[],
  recipe: Recipe,
  outputs: Outputs,
  threads: number,
): Promise<(Done | Failed)[]> {
  // A format or a setting that rules out an export does so for every file, so it is said once.
  await outputPathsOf(jobs[0], recipe.settings);
  const pool = new WorkerPool<typeof import('../workers/process.ts')>(
    'process',
    Math.min(threads, jobs.length),
    recipe,
  );
  return withProgress('Processing', jobs.length, (advance) =>
    pool.map(jobs, async (job) => {
      const { input, clean, stagePaths } = job;
      let shareDone = 0;
      const onProgress = (share: number): void => {
        advance(share - shareDone);
        shareDone = share;
      };
      try {
        const paths = await outputPathsOf(job, recipe.settings);
        const outcome = await outputs.produce(paths, (drafts) =>
          // Only this thread can follow the progress within a file.
          pool.jobs === 1
            ? processFile({ input, clean, stagePaths, drafts }, recipe, onProgress)
            : pool.run('processFile', { input, clean, stagePaths, drafts }),
        );
        return { input, outputs: paths, ...outcome };
      } catch (error) {
        reportFailure(error);
        return { input, error: messageOf(error) };
      } finally {
        onProgress(1);
      }
    }),
  ).finally(() => pool.close());
}

function summarise(done: readonly Done[], { settings }: Recipe, options: Options): void {
  const seconds = done.reduce((sum, file) => sum + file.seconds, 0);
  const saturatedShare =
    done.reduce((sum, file) => sum + file.saturatedShare * file.seconds, 0) / seconds;
  const implants = resolveEars(settings).filter((ear) => ear.hearing === 'implant');
  const where =
    done.length === 1 ? done[0].outputs[0] : `${counted(done.length, 'file')} in ${options.output}`;
  const saturation =
    implants.length > 0 ? `; ${(100 * saturatedShare).toFixed(1)} % of pulses saturate` : '';
  print(`${where}: ${seconds.toFixed(2)} s${saturation}`);

  // Plain vocoding does not pass through the current levels, so saturation does not touch it.
  const usesLevels = options.export ?? options.pulses ?? implants.some((ear) => ear.electricRange);
  const isAsIs = implants.some((ear) => ear.levelDbSpl === 'as-is');
  if (usesLevels && isAsIs && saturatedShare > NOTABLE_SATURATED_SHARE) {
    sayNotice(
      'At the input’s own level, many pulses saturate. For conversational speech, use --level-db-spl 65.',
    );
  }
}

async function run(inputs: readonly string[], options: Options): Promise<void> {
  const { settings, resources, files } = await readSettings(options);
  const recipe = {
    settings,
    resources: await loadResources(settings, resources),
    bits: options.bits,
  };
  const ownFiles = settingFilesOf(settings).map(({ id }) => id);
  const planned = await planJobs(inputs, options.output, 'toSimulate', options);
  const jobs = options.clean === undefined ? planned : await withClean(planned, options.clean);
  const outputs = new Outputs({
    force: options.force,
    inputs: [...files, ...jobs.flatMap(({ input, clean }) => (clean ? [input, clean] : input))],
  });
  const results = await runJobs(jobs, recipe, outputs, options.jobs);

  const done = results.filter((result) => 'outputs' in result);
  const failures = results.filter((result) => 'error' in result);
  const notices =
    done.length > 0
      ? [...flagNotices(options, settings), ...done.flatMap((file) => file.notices)]
      : [];
  new Set(notices).forEach(sayNotice);
  if (options.json) printJson({ files: done, failures, ...(ownFiles.length > 0 && { ownFiles }) });
  else if (done.length > 0) summarise(done, recipe, options);
  if (failures.length > 0 && jobs.length > 1)
    say(`${failures.length} of ${counted(jobs.length, 'file')} failed.`);
}

export default function (command: Command): void {
  command
    .description('simulate an implant on recordings')
    .argument('<input...>', 'audio files, or folders of them')
    .requiredOption('-o, --output <path>', 'the WAV file, or a folder for several files')
    .option(
      '--clean <path>',
      'the clean speech of the input, for a strategy that needs the speech and the noise separately',
    )
    .addOption(bitsOption())
    .option('--export <file>', 'also write every stage, as .json, .npz, .mat or .csv')
    .option('--pulses <file>', 'also write the pulse sequence, as .csv')
    .option('--plot <file>', 'also draw the electrodogram, as .svg or .png')
    .addOption(forceOption())
    .addOption(jobsOption())
    .option('--json', 'print the results as JSON');
  addSettingsOptions(command).action(run);
}
