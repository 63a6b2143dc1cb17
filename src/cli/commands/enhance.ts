import type { Command } from 'commander';
import { messageOf } from '../../base/errors.ts';
import type { WavOptions } from '../../formats/audio/encode-wav.ts';
import { resolveDictionaries } from '../../nmf/enhance.ts';
import type { SeparationOptions } from '../../nmf/separator.ts';
import { listDictionaries, readDictionaries } from '../dictionaries/inputs.ts';
import { betaOption, resynthesisOption, speechDictionaryOption } from '../dictionaries/options.ts';
import { print, printJson, reportFailure } from '../messages.ts';
import { bitsOption } from '../options.ts';
import { forceOption, Outputs } from '../output.ts';
import { jobsOption, WorkerPool } from '../pool.ts';
import { planJobs } from '../process-plan.ts';
import { withProgress } from '../progress.ts';

interface Options extends SeparationOptions, WavOptions {
  readonly output: string;
  readonly speechDictionary?: string;
  readonly noiseDictionary: string;
  readonly pool?: readonly string[];
  readonly jobs: number;
  readonly force?: boolean;
  readonly json?: boolean;
}

async function run(inputs: readonly string[], options: Options): Promise<void> {
  const { speechDictionary = 'generic', noiseDictionary, beta, resynthesis, bits } = options;
  const isAuto = noiseDictionary === 'auto';
  const noiseNames = isAuto ? await listDictionaries(options.pool ?? []) : [noiseDictionary];
  const given = await readDictionaries([speechDictionary, ...noiseNames]);
  const dictionaries = await resolveDictionaries({
    speech: given.get(speechDictionary),
    pool: noiseNames.length > 0 ? noiseNames.map((name) => given.get(name)!) : undefined,
  });
  const noise = isAuto ? undefined : dictionaries.pool[0];

  const jobs = await planJobs(inputs, options.output, 'toEnhance');
  const outputs = new Outputs({
    force: options.force,
    inputs: [...given.keys(), ...jobs.map((job) => job.input)],
  });
  const pool = new WorkerPool<typeof import('../workers/enhance.ts')>(
    'enhance',
    Math.min(options.jobs, jobs.length),
    { ...dictionaries, noise, beta, resynthesis, bits },
  );
  const results = await withProgress('Enhancing', jobs.length, (advance) =>
    pool.map(jobs, ({ input, output }) =>
      outputs
        .produce([output], ([draft]) => pool.run('enhanceFile', { input, draft }))
        .then(
          (enhanced) => ({ input, output, ...enhanced }),
          (error) => {
            reportFailure(error);
            return { input, error: messageOf(error) };
          },
        )
        .finally(advance),
    ),
  ).finally(() => pool.close());

  const files = results.filter((result) => 'output' in result);
  if (options.json)
    return printJson({ files, failures: results.filter((result) => 'error' in result) });
  for (const file of files)
    print(`${file.output}: noise dictionary ${file.noiseDictionary ?? 'not needed'}`);
}

export default function (command: Command): void {
  command
    .description('reduce the noise in speech with NMF dictionaries')
    .argument('<input...>', 'audio files, or folders of them')
    .requiredOption('-o, --output <path>', 'the WAV file, or a folder for several files')
    .addOption(speechDictionaryOption())
    .option(
      '--noise-dictionary <file|name|auto>',
      'auto selects one for each file by conic affinity',
      'auto',
    )
    .option('--pool <dictionaries...>', 'the candidates for auto (default: the bundled noises)')
    .addOption(betaOption())
    .addOption(resynthesisOption())
    .addOption(bitsOption())
    .addOption(forceOption())
    .addOption(jobsOption())
    .option('--json', 'print the results as JSON')
    .action(run);
}
