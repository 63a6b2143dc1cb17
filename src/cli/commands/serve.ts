import type { Command } from 'commander';
import { appFolder } from '../app-folder.ts';
import { listen } from '../listen.ts';
import { print, say } from '../messages.ts';
import { integerIn } from '../options.ts';
import { folderServer } from '../static-server.ts';

/** The browser keeps sessions and dictionaries by address, so the port never changes unasked. */
const DEFAULT_PORT = 4173;

async function serve({ port }: { port: number }): Promise<void> {
  print(await listen(folderServer(appFolder()), port));
  say('Open this address in a browser. Ctrl-C stops the server.');
}

export default function (command: Command): void {
  command
    .description('serve the app to this computer’s browser')
    .option(
      '-p, --port <number>',
      'the port; 0 selects any free port',
      integerIn(0, 65_535),
      DEFAULT_PORT,
    )
    .action(serve);
}
