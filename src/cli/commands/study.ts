import { Option, type Command } from 'commander';
import { FILE_SETTINGS } from '../../chain/settings/files.ts';
import { LOOPBACK } from '../listen.ts';
import { bitsOption, integerIn, numberIn } from '../options.ts';
import { forceOption } from '../output.ts';
import { jobsOption } from '../pool.ts';
import { flagOf } from '../settings-options.ts';

// prettier-ignore
export default function (command: Command): void {
  command.description('plan, publish, collect, analyse and render listening tests');

  command
    .command('ready')
    .description('list the ready protocols, or write one as a file')
    .argument('[name]', 'the name of the protocol to write')
    .option('-o, --output <file>', 'where to write it (default: print it)')
    .option('--json', 'print the list as JSON')
    .addOption(forceOption())
    .action(async (name, options) => (await import('../study/ready.ts')).ready(name, options));

  const simulate = command
    .command('simulate')
    .description('estimate a design’s bias, precision, duration and power with simulated listeners')
    .argument('[protocol]', 'a protocol file, or the name of a ready protocol')
    .option('--traits <json>', 'the simulated listeners’ parameters, as JSON or a JSON file; run without it to see the defaults')
    .option('--listeners <count>', 'how many listeners take part', integerIn(2, 200), 10)
    .option('--studies <count>', 'how many times to simulate the study (default: 200, or fewer for a long study)', integerIn(1, 10_000))
    .option('-o, --output <folder>', 'where to write the first study’s sessions, for “study analyse”')
    .option('--seed <integer>', 'the seed of the simulated responses', integerIn(-(2 ** 31), 2 ** 32 - 1), 1)
    .option('--json', 'print JSON')
    .addOption(forceOption())
    .optionsGroup('For the precision of an SRT, instead of a whole protocol:')
    .addOption(new Option('--protocol <file>', 'take the procedure, conditions and repeats from a protocol').conflicts(['procedure', 'conditions', 'repeats']));
  const common = simulate.options.length;
  simulate
    .option('--procedure <preset>', 'digits, plomp, hint or paper (default: digits)')
    .option('--srt <dB>', 'the true SRT', numberIn(-40, 60), 0)
    .option('--slope <proportion>', 'the slope at the SRT, as the proportion of correct trials per dB', numberIn(0.001, 1), 0.18)
    .option('--tracks <count>', 'how many tracks to simulate', integerIn(2, 100_000), 1000)
    .option('--start <dB>', 'the starting SNR, instead of that of the procedure', numberIn(-40, 60))
    .option('--difference <dB>', 'for power: how much lower the SRT is in another condition', numberIn(-30, 30), 1)
    .option('--difference-sd <dB>', 'how much that difference varies among listeners', numberIn(0, 10), 0.5)
    .option('--conditions <count>', 'how many conditions, including the baseline', integerIn(2, 64), 2)
    .option('--repeats <count>', 'tracks per condition', integerIn(1, 10), 1)
    .action(async (name, options) => {
      const given = simulate.options.slice(common).filter((each) => simulate.getOptionValueSource(each.attributeName()) === 'cli');
      await (await import('../study/simulate.ts')).simulate(name, options, given.map(({ long }) => long!));
    });

  command
    .command('analyse')
    .alias('analyze')
    .description('merge sessions into statistics, a report, figures and tidy tables')
    .argument('<sessions...>', 'session files, or folders and zips that hold them')
    .option('-o, --output <folder>', 'where to write the report and tables')
    .option('--json', 'print the statistics as JSON')
    .addOption(forceOption())
    .action(async (paths, options) => (await import('../study/analyse.ts')).analyse(paths, options));

  const render = command
    .command('render')
    .description('render trials again as they were presented, or a protocol’s stimuli for other software')
    .argument('<file>', 'a session, a trials.csv or a protocol')
    .requiredOption('-o, --output <path>', 'a WAV file with --trial, otherwise a folder')
    .option('--trial <index>', 'one trial, by the index column of trials.csv', integerIn(1, 1e6))
    .option('--session <id or listener>', 'which session, if a trials.csv contains several')
    .option('--audio <paths...>', 'your sentences and masker: files or folders')
    .option('--dictionary <files...>', 'your dictionaries that the conditions name')
    .option('--participant <number>', 'for a protocol: the participant number, which sets the order and lists (default: 1)', integerIn(1, 100_000))
    .option('--snr <list>', 'for a protocol: the SNRs of each test trial, such as -6:2:6 (default: every step)')
    .option('--sentences <table>', 'for a protocol: a sentence table that replaces the task’s sentences')
    .option('--sample-rate <Hz>', 'the sample rate of the WAV files (default: 16000, or higher if shifted carriers need it)', integerIn(16_000, 192_000))
    .addOption(bitsOption())
    .addOption(jobsOption())
    .addOption(forceOption())
    .action(async (path, options) => (await import('../study/render.ts')).renderTrials(path, options));

  const publish = command
    .command('publish')
    .description('make a static site of one study, for participants who open it with a link')
    .argument('<protocol>', 'a protocol file')
    .requiredOption('--experiment <id>', 'the experiment’s ID at DataPipe, or any word for your own collector')
    .requiredOption('-o, --output <folder>', 'where to write the site')
    .option('--send-to <url>', 'the address that receives the sessions, such as https://pipe.jspsych.org (default: the server of the site)')
    .option('--consent <file>', 'a text file that replaces the protocol’s consent text')
    .option('--id-parameter <name>', 'the link’s parameter that identifies a participant (default: the protocol’s, or PROLIFIC_PID)')
    .option('--completion-url <url>', 'where participants go at the end (default: the protocol’s address); {id} stands for their identifier')
    .option('--audio <paths...>', 'your recordings: files or folders (default: the protocol’s folder)')
    .option('--dictionary <files...>', 'your dictionaries that the conditions name')
    .addOption(forceOption())
    .action(async (path, options) => (await import('../online/publish.ts')).publish(path, options));
  for (const name of FILE_SETTINGS)
    for (const each of [render, publish]) each.option(`${flagOf(name)} <files...>`, `your ${name} files that the conditions name`);

  command
    .command('collect')
    .description('serve a published study, and store the sessions that it sends')
    .argument('<site>', 'the folder that publish made')
    .requiredOption('-o, --output <folder>', 'where to store the sessions, outside the site')
    .option('-p, --port <number>', 'the port; 0 selects any free port', integerIn(0, 65_535), 8080)
    .option('--host <address>', 'the network address to listen on; 0.0.0.0 lets other computers connect', LOOPBACK)
    .option('--most-mb <MB>', 'the maximum size of the data folder', integerIn(1, 1e6), 2000)
    .action(async (path, options) => (await import('../online/collect.ts')).collect(path, options));
}
