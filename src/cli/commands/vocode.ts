import { Option, type Command } from 'commander';
import { throwNamed } from '../../base/errors.ts';
import { STAGE_NAMES, type StageName } from '../../chain/given-stages.ts';
import { vocode } from '../../chain/vocode.ts';
import { LEAST_RATE_HZ, MOST_RATE_HZ } from '../../dsp/rates.ts';
import { encodeWav, type WavOptions } from '../../formats/audio/encode-wav.ts';
import { checkStagesFileSize, readStages } from '../../formats/stages/read.ts';
import { PROCESSOR_RATE_HZ } from '../../implant/bands.ts';
import { readSaved } from '../input.ts';
import { print, printJson, sayNotice } from '../messages.ts';
import { bitsOption, integerIn } from '../options.ts';
import { checkWavName, forceOption, Outputs } from '../output.ts';
import { addSettingsOptions, readSettings, type SettingsOptions } from '../settings-options.ts';

interface Options extends SettingsOptions, WavOptions {
  readonly output: string;
  readonly from?: StageName;
  readonly sampleRate: number;
  readonly force?: boolean;
  readonly json?: boolean;
}

async function run(input: string, options: Options): Promise<void> {
  const { output, force, bits } = options;
  checkWavName(output);
  // Whether the flags conflict depends on the file's channels and rate.
  const { settings, resources, files } = await readSettings(options, { allowsConflicts: true });
  const outputs = new Outputs({ force, inputs: [input, ...files] });
  await outputs.check(output);
  const stages = await readSaved(input, {
    checkSize: checkStagesFileSize,
    read: (content, name) => readStages(content, name, settings.channels),
  });
  const { samples, rateHz, from, notices } = await vocode(stages, settings, {
    ...resources,
    from: options.from,
    rateHz: options.sampleRate,
  }).catch((error) => throwNamed(input, error));
  await outputs.write(
    output,
    encodeWav({ channels: [samples], rateHz }, { bits, mark: 'simulation' }),
  );

  notices.forEach(sayNotice);
  const seconds = samples.length / rateHz;
  if (options.json) printJson({ input, output, from, seconds, rateHz, notices });
  else print(`${output}: ${seconds.toFixed(2)} s from ${from}`);
}

export default function (command: Command): void {
  command
    .description('convert an electrodogram, or another stage, to sound')
    .argument('<file>', 'stages as .npz, .mat, JSON or CSV, or pulses as CSV')
    .requiredOption('-o, --output <file>', 'the WAV file')
    .addOption(
      new Option('--from <stage>', 'the stage to vocode, if the file contains several').choices(
        STAGE_NAMES,
      ),
    )
    .option(
      '--sample-rate <Hz>',
      'the sample rate of the sound',
      integerIn(LEAST_RATE_HZ, MOST_RATE_HZ),
      PROCESSOR_RATE_HZ,
    )
    .addOption(bitsOption())
    .addOption(forceOption())
    .option('--json', 'print the result as JSON');
  addSettingsOptions(command, { oneEar: true }).action(run);
}
