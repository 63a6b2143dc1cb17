import { existsSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { print, say } from '../messages.ts';
import { integerIn } from '../options.ts';
import { HOST, serveFolder } from '../static-server.ts';

/** The browser keeps sessions and dictionaries by address, so the port never changes unasked. */
const DEFAULT_PORT = 4173;

async function serve({ port }: { port: number }): Promise<void> {
  const folder = fileURLToPath(new URL(/* @vite-ignore */ '../app', import.meta.url));
  if (!existsSync(join(folder, 'index.html')))
    throw new InputError(`The app is missing from ${folder}. Run npm run build, or install again.`);
  const server = await serveFolder(folder, port).catch(({ code }: NodeJS.ErrnoException) => {
    const cause = code === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${code})`;
    throw new InputError(`Port ${port} ${cause}. Choose another with --port.`);
  });
  print(`http://${HOST}:${(server.address() as AddressInfo).port}/`);
  say('Open this address in a browser. Ctrl-C stops the server.');
}

export default function (command: Command): void {
  command
    .description('serve the app to this computer’s browser')
    .option(
      '-p, --port <number>',
      'the port; 0 takes any free one',
      integerIn(0, 65_535),
      DEFAULT_PORT,
    )
    .action(serve);
}
