import { join, relative, sep } from 'node:path';
import { Option, type Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { fixed } from '../../base/phrases.ts';
import { gainToDb } from '../../dsp/levels.ts';
import type { WavOptions } from '../../formats/audio/encode-wav.ts';
import { stretchSeedsOf } from '../../scene/masker.ts';
import { MOST_LEAD_IN_SECONDS, MOST_SNR_DB } from '../../scene/scene.ts';
import type { SpeechLevel } from '../../scene/speech.ts';
import { partPathOf, PARTS } from '../clean-parts.ts';
import { isSeveral } from '../list-audio.ts';
import { printJson, reportFailure, say, sayNotice } from '../messages.ts';
import { BUNDLED_NOISES, levelOption, listNoises, type NoiseFile } from '../noise-input.ts';
import { bitsOption, integerIn, numberIn } from '../options.ts';
import { forceOption, isWavName, Outputs } from '../output.ts';
import { jobsOption, WorkerPool } from '../pool.ts';
import { planJobs } from '../process-plan.ts';
import { withProgress } from '../progress.ts';
import { addSceneOptions, partsIn, readScene, sayNoiseUse } from '../scene-options.ts';
import { STANDARD_STREAM } from '../standard-streams.ts';

interface Options extends WavOptions {
  readonly snr: number;
  readonly output: string;
  readonly leadIn: number;
  readonly tail: number;
  readonly scene?: string;
  readonly seed: number;
  readonly level: SpeechLevel;
  readonly parts?: boolean;
  readonly jobs: number;
  readonly force?: boolean;
  readonly json?: boolean;
}

interface Pairing {
  readonly speech: string;
  readonly noise: string;
  readonly output: string;
  readonly seed: number;
}

/** Each sentence with each noise. A folder of noises gives one folder of mixtures for each. */
async function pairingsOf(
  speech: string,
  noise: string,
  noises: readonly NoiseFile[],
  { output, seed }: Options,
): Promise<{ files: Pairing[]; isBatch: boolean }> {
  const hasNoises = noises[0].path !== noise;
  if (hasNoises && isWavName(output)) {
    throw new InputError(
      `${output} is a file, and several noises need a folder. Give -o a folder.`,
    );
  }
  const hasSentences = await isSeveral(speech);
  const jobs = await planJobs([speech], hasNoises ? output + sep : output, 'recordings');
  const seeds = stretchSeedsOf(
    jobs.map(({ input }) => input),
    seed,
  );
  const files = noises.flatMap(({ name, path }) =>
    jobs.map((job) => ({
      speech: job.input,
      noise: path,
      output: hasNoises ? join(output, name, relative(output, job.output)) : job.output,
      // Each sentence of a folder gets its own stretch of the noise.
      seed: hasSentences ? seeds.get(job.input)! : seed,
    })),
  );
  return { files, isBatch: hasSentences || hasNoises };
}

async function mixFiles(speech: string, noise: string, options: Options): Promise<void> {
  const { snr: snrDb, leadIn: leadInSeconds, tail: tailSeconds, level, bits } = options;
  const noises = await listNoises([noise], options.output);
  const { files, isBatch } = await pairingsOf(speech, noise, noises, options);
  const inputs = [...new Set(files.flatMap((file) => [file.speech, file.noise]))];
  const hasScene = options.scene !== undefined || Object.keys(partsIn(options)).length > 0;
  const layout = hasScene ? await readScene(options.scene, options, noises, inputs) : undefined;
  sayNoiseUse(noises, layout ? [layout] : []);
  const outputs = new Outputs({ force: options.force, inputs });
  if (options.parts && options.output === STANDARD_STREAM)
    throw new InputError('--parts writes several files, but - is one stream. Give -o a file.');
  const parts = PARTS.filter(
    (part) => options.parts && (layout !== undefined || part !== 'direct'),
  );
  const pathsOf = ({ output }: Pairing): string[] => [
    output,
    ...parts.map((part) => partPathOf(output, part)),
  ];
  await outputs.check(...files.flatMap(pathsOf));

  const jobs = Math.min(options.jobs, files.length);
  const pool = new WorkerPool<typeof import('../workers/mix.ts')>('mix', jobs);
  const reports = await withProgress('Mixing', files.length, (advance) =>
    pool.map(files, async (file) => {
      const task = {
        speechPath: file.speech,
        noisePath: file.noise,
        layout,
        options: { snrDb, leadInSeconds, tailSeconds, level, bits, seed: file.seed },
      };
      const report = await outputs
        .produce(pathsOf(file), (drafts) => pool.run('mixFile', { ...task, drafts }))
        .catch(reportFailure);
      advance();
      if (report && report.notice) sayNotice(report.notice);
      if (report && report.gain < 1) {
        const downDb = (-gainToDb(report.gain)).toFixed(1);
        say(
          `${file.output}: speech and noise were both attenuated by ${downDb} dB to prevent clipping.`,
        );
      }
      if (report && 'left' in report && Number.isFinite(report.left.snrDb) && !options.json) {
        const [left, right] = [report.left, report.right].map((ear) => fixed(ear.snrDb, 1));
        say(`${file.output}: the SNR is ${left} dB at the left ear and ${right} dB at the right.`);
      }
      return report ? [{ ...file, snrDb, ...report }] : [];
    }),
  ).finally(() => pool.close());

  const made = reports.flat();
  if (options.json && (isBatch || made.length > 0)) printJson(isBatch ? made : made[0]);
}

export default function (command: Command): void {
  command
    .description('add noise to speech at a given SNR, in one channel or in a scene')
    .argument('<speech>', 'an audio file, or a folder of them')
    .argument('<noise>', `an audio file, a folder of them, or a bundled noise: ${BUNDLED_NOISES}`)
    .requiredOption(
      '--snr <dB>',
      'the speech level relative to the RMS level of the noise during the speech, before the effects of any head or room',
      numberIn(-MOST_SNR_DB, MOST_SNR_DB),
    )
    .requiredOption('-o, --output <path>', 'the WAV file, or the folder, to write')
    .option(
      '--lead-in <seconds>',
      'noise alone before the speech',
      numberIn(0, MOST_LEAD_IN_SECONDS),
      0,
    )
    .option(
      '--tail <seconds>',
      'noise and reverberation after the speech',
      numberIn(0, MOST_LEAD_IN_SECONDS),
      0,
    )
    .option(
      '--seed <number>',
      'the random seed that selects the noise segment',
      integerIn(-(2 ** 31), 2 ** 32 - 1),
      1,
    )
    .option(
      '--parts',
      'also write NAME.speech.wav, NAME.noise.wav and, in a scene, NAME.direct.wav',
    )
    .addOption(levelOption())
    .addOption(bitsOption())
    .addOption(jobsOption())
    .addOption(forceOption())
    .option('--json', 'print the levels as JSON')
    .action(mixFiles);
  addSceneOptions(command, new Option('--scene <file>', 'a saved scene, which these flags change'));
}
