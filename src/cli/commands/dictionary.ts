import { Option, type Command } from 'commander';
import { EVALUATION_ATOMS } from '../../experiments/dictionary-evaluation/plan.ts';
import { parseNumberList } from '../../experiments/lists.ts';
import { DICTIONARY_KINDS } from '../../nmf/dictionary.ts';
import { DEFAULT_ATOMS, STARTS } from '../../nmf/train.ts';
import {
  addTrainingOptions,
  resynthesisOption,
  speechDictionaryOption,
} from '../dictionaries/options.ts';
import { forceOption } from '../output.ts';
import { jobsOption } from '../pool.ts';

const JSON_FLAG = ['--json', 'print the results as JSON'] as const;
const DICTIONARY = 'a dictionary file, or a bundled dictionary’s name';

function defineTrain(command: Command): void {
  command
    .description('learn a dictionary from recordings of a talker or a noise')
    .argument('<audio...>', 'audio files, or folders of them')
    .requiredOption('-o, --output <file>', 'the dictionary, as .json')
    .addOption(new Option('--kind <kind>', 'what the recordings contain').choices(DICTIONARY_KINDS))
    .option('--name <name>', 'the name that the app shows (default: the file’s name)');
  addTrainingOptions(command, `${DEFAULT_ATOMS.speech}, or ${DEFAULT_ATOMS.noise} for noise`)
    .addOption(
      new Option(
        '--start <from>',
        'the initialisation: frames (the default) gives better dictionaries, and peaks reaches a low cost sooner',
      ).choices(STARTS),
    )
    .option('--prune', 'remove the atoms that are inside the cone of the others')
    .addOption(forceOption())
    .option(...JSON_FLAG)
    .action(async (inputs, options) =>
      (await import('../dictionaries/train.ts')).train(inputs, options),
    );
}

function defineAffinity(command: Command): void {
  command
    .description('measure the distance from A’s atoms to B’s cone, and their cosine affinity')
    .argument('<a>', DICTIONARY)
    .argument('<b>', DICTIONARY)
    .option(...JSON_FLAG)
    .action(async (a, b, options) =>
      (await import('../dictionaries/compare.ts')).printAffinity(a, b, options),
    );
}

function defineSelect(command: Command): void {
  command
    .description('choose a noise dictionary by conic affinity, and show why')
    .argument('<noise>', 'the noise’s own dictionary, or a recording in that noise')
    .argument('[pool...]', 'the candidates: files, folders or names (default: the bundled noises)')
    .addOption(speechDictionaryOption())
    .option(...JSON_FLAG)
    .action(async (noise, pool, options) =>
      (await import('../dictionaries/compare.ts')).printSelection(noise, pool, options),
    );
}

function defineEvaluate(command: Command): void {
  command
    .description('repeat the experiment of Papadopoulos et al. (2018) on your speech and noises')
    .requiredOption('--speech <paths...>', 'clean sentences: files or folders')
    .requiredOption('--noises <paths...>', 'at least three noises: files or folders')
    .requiredOption(
      '-o, --output <folder>',
      'the folder for report.html, summary.json and pairs.csv',
    )
    .option('--snr <list>', 'the SNRs in dB: a list, or first:step:last (default: 0,5)', (list) =>
      parseNumberList(list, '--snr'),
    )
    .addOption(speechDictionaryOption().conflicts('perTalker'))
    .option(
      '--per-talker',
      'test each talker’s last sentence, with a dictionary trained on their other sentences',
    );
  addTrainingOptions(command, String(EVALUATION_ATOMS))
    .addOption(resynthesisOption())
    .option('--no-pesq', 'skip PESQ even if it is installed, which is much faster')
    .addOption(forceOption())
    .addOption(jobsOption())
    .option(...JSON_FLAG)
    .action(async (options) => (await import('../dictionaries/evaluate.ts')).evaluate(options));
}

export default function (command: Command): void {
  command.description('train, compare, select and evaluate NMF dictionaries');
  defineTrain(command.command('train'));
  defineAffinity(command.command('affinity'));
  defineSelect(command.command('select'));
  defineEvaluate(command.command('evaluate'));
}
