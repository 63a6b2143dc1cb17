// The flags that several dictionary commands share. Each gives the library's option of its name.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { ANALYSES, type AnalysisName } from '../../nmf/analysis.ts';
import { MOST_ATOMS } from '../../nmf/dictionary.ts';
import { RESYNTHESES } from '../../nmf/separator.ts';
import { MOST_ITERATIONS } from '../../nmf/train.ts';
import { integerIn } from '../options.ts';

export function betaOption(): Option {
  return new Option(
    '--beta <1|2>',
    'the divergence: 1 is Kullback–Leibler, and 2 is Euclidean as in Papadopoulos et al. (default: 1)',
  ).argParser(integerIn(1, 2));
}

export function resynthesisOption(): Option {
  return new Option(
    '--resynthesis <kind>',
    'mask the noisy spectrum (the default), or reconstruct the speech from its atoms as in Papadopoulos et al.',
  ).choices(RESYNTHESES);
}

export function speechDictionaryOption(): Option {
  return new Option('--speech-dictionary <file>', 'a talker’s dictionary (default: generic)');
}

export function addTrainingOptions(command: Command, defaultAtoms: string): Command {
  return command
    .option(
      '--atoms <count>',
      `how many atoms to learn; Papadopoulos et al. use 257 (default: ${defaultAtoms})`,
      integerIn(1, MOST_ATOMS),
    )
    .addOption(betaOption())
    .option(
      '--iterations <count>',
      'more iterations fit the audio more closely, but separate speech from noise less well (default: 128 / atoms, at least 4)',
      integerIn(1, MOST_ITERATIONS),
    )
    .option(
      '--analysis <causal|paper>',
      'the spectral analysis; only causal works in real time (default: causal)',
      (name) => {
        if (!Object.hasOwn(ANALYSES, name)) throw new InvalidArgumentError('Use causal or paper.');
        return ANALYSES[name as AnalysisName];
      },
    )
    .option('--seed <integer>', 'the random seed (default: 1)', integerIn(0, 2 ** 32 - 1));
}
