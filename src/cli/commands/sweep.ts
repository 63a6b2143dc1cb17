import { InvalidArgumentError, Option, type Command } from 'commander';
import { PAPER_LAMBDAS, PAPER_SNRS } from '../../experiments/sweep/plan.ts';
import { CRITERIA } from '../../experiments/sweep/summary.ts';
import { DEFAULT_NOISE } from '../../formats/bundled/catalogue.ts';
import { BUNDLED_NOISES, levelOption } from '../noise-input.ts';
import { forceOption } from '../output.ts';
import { jobsOption } from '../pool.ts';
import { addSceneOptions } from '../scene-options.ts';
import { addSettingsOptions } from '../settings-options.ts';
import type { Shard } from '../sweep/logs.ts';
import type { SweepOptions } from '../sweep/run.ts';

function parseShard(text: string): Shard {
  const [, index, count] = (/^(\d{1,6})\/(\d{1,6})$/.exec(text) ?? []).map(Number);
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Write it like 2/8, counting from 1.');
}

async function sweep(options: SweepOptions): Promise<void> {
  const { mergeShards, runSweep } = await import('../sweep/run.ts');
  await (options.merge ? mergeShards(options.merge, options) : runSweep(options));
}

export default function (command: Command): void {
  command
    .description(
      'compare strategies with ACE over λ, SNR, noises and speech, and find the best λ at each SNR',
    )
    .requiredOption(
      '-o, --output <folder>',
      'the folder for the tables, the schedule and the report; repeat the command to resume',
    )
    .option(
      '--speech <paths...>',
      'a folder of sentences, or files (default: the bundled sentences)',
    )
    .addOption(
      new Option(
        '--noise <paths...>',
        `files, a folder, or bundled noises: ${BUNDLED_NOISES}`,
      ).default([DEFAULT_NOISE], DEFAULT_NOISE),
    )
    .option('--snr <list>', 'input SNRs in dB: a list, or first:step:last', PAPER_SNRS)
    .option('--lambda <list>', `values of λ, which may include auto (default: "${PAPER_LAMBDAS}")`)
    .option(
      '--strategy <list>',
      'strategies, or .js files of your own, to compare with ACE (default: sparse-nmf)',
    )
    .option(
      '--vary <setting=list...>',
      'also vary a setting (built-in or your own) or a property of the scene, as in maxima=4,8,12',
    )
    .addOption(levelOption())
    .addOption(
      new Option('--best-by <measure>', 'the measure that selects the best λ')
        .choices(CRITERIA)
        .default('stoi'),
    )
    .option(
      '--shard <i/n>',
      'run only part i of n, for example as one job of a cluster’s job array',
      parseShard,
    )
    .addOption(
      new Option('--merge <folders...>', 'combine finished shards into the results').conflicts([
        'shard',
        'speech',
        'noise',
        'snr',
        'lambda',
        'vary',
        'scene',
      ]),
    )
    .addOption(jobsOption())
    .addOption(forceOption())
    .option('--json', 'print the schedule and the files written as JSON');
  addSceneOptions(
    command,
    new Option('--scene <files...>', 'saved scenes, which these flags change'),
  );
  addSettingsOptions(command, { oneEar: true }).action(sweep);
}
