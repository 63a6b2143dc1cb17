#!/usr/bin/env node
// The `basilar` command. Each file in commands/ is a subcommand, and only the one asked for is loaded.
import { Command } from 'commander';
import { description, version } from '../../package.json';
import { inert, logOnStderr, reportFailure } from './messages.ts';
import { prepareStandardStreams } from './standard-streams.ts';
import { expandWildcards } from './wildcards.ts';

const definitions = Object.entries(
  import.meta.glob<(command: Command) => void>('./commands/*.ts', { import: 'default' }),
).map(([file, load]) => ({ name: file.slice('./commands/'.length, -'.ts'.length), load }));

const program = new Command('basilar')
  .description(description)
  .version(version)
  .allowExcessArguments(false)
  .configureOutput({ outputError: (text, write) => write(inert(text)) })
  .hook('preAction', (_, command) => expandWildcards(command))
  .hook('preAction', (_, command) => prepareStandardStreams(command));

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') reportFailure(error);
});
// Where messages can no longer be shown, the work still goes on.
process.stderr.on('error', () => {});
logOnStderr();

// While Node has nothing else to wait for, as when a decoder compiles, it waits for V8's own threads.
// In Node 20 one of those may in turn be waiting for this one, which then hangs for good.
const keepAlive = setInterval(() => {}, 1e9);

try {
  const asked = definitions.find(({ name }) => name === process.argv[2]);
  for (const { name, load } of asked ? [asked] : definitions) (await load())(program.command(name));
  await program.parseAsync();
} catch (error) {
  reportFailure(error);
} finally {
  clearInterval(keepAlive);
}
