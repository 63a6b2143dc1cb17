import { parse } from 'node:path';
import { InputError, naming } from '../../base/errors.ts';
import { counted, fixed } from '../../base/phrases.ts';
import { dictionaryFile } from '../../formats/dictionary-file.ts';
import { DICTIONARY_RATE_HZ } from '../../nmf/analysis.ts';
import { trainDictionary, type TrainingOptions } from '../../nmf/train.ts';
import { listAudio } from '../list-audio.ts';
import { print, printJson, sayNotice } from '../messages.ts';
import { Outputs } from '../output.ts';
import { withProgress } from '../progress.ts';
import { readRecordings } from './inputs.ts';

export interface TrainOptions extends TrainingOptions {
  readonly output: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

export async function train(inputs: readonly string[], options: TrainOptions): Promise<void> {
  const { output, name = parse(output).name } = options;
  if (!/\.json$/i.test(output))
    throw new InputError(
      `${output} does not end in .json, and a dictionary is a JSON file. End its name in .json.`,
    );
  const files = await listAudio(inputs, undefined, 'recordings');
  const outputs = new Outputs({ force: options.force, inputs: files.map(({ path }) => path) });
  await outputs.check(output);
  const recordings = (await readRecordings(files)).map(({ samples }) => samples);

  const source =
    inputs.length === 1 ? inputs[0] : `${inputs[0]} and ${counted(inputs.length - 1, 'other')}`;
  const dictionary = await withProgress('Training', 1, async (advance) => {
    let done = 0;
    const onProgress = (fraction: number): void => {
      advance(fraction - done);
      done = fraction;
    };
    return naming(source, () =>
      trainDictionary(recordings, DICTIONARY_RATE_HZ, { ...options, name, onProgress }),
    );
  });
  await outputs.write(output, dictionaryFile.write(dictionary));

  if (!options.kind)
    sayNotice('Add --kind speech or --kind noise, to say what the recordings contain.');
  const atoms = dictionary.atoms.length;
  const seconds = recordings.reduce((sum, { length }) => sum + length, 0) / DICTIONARY_RATE_HZ;
  if (options.json) printJson({ output, atoms, seconds });
  else print(`${output}: ${counted(atoms, 'atom')} from ${fixed(seconds, 1)} s of audio`);
}
