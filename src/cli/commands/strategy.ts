import type { Command } from 'commander';
import { setOption } from '../setting-files.ts';

export default function (command: Command): void {
  command
    .description('work on a strategy of your own')
    .command('check')
    .description('test a strategy’s file, and measure its speed and memory allocation')
    .argument('<file>', 'a .js or .mjs file, or the name of a built-in strategy')
    .addOption(setOption())
    .option('--json', 'print the results as JSON')
    .action(async (path, options) =>
      (await import('../strategy-check.ts')).checkStrategy(path, options),
    );
}
