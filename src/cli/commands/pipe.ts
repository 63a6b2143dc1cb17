import { createInterface } from 'node:readline';
import { Command, CommanderError } from 'commander';
import { z } from 'zod';
import { InputError } from '../../base/errors.ts';
import { reportFailure } from '../messages.ts';
import defineProcess from './process.ts';
import defineScore from './score.ts';
import defineVocode from './vocode.ts';

const COMMANDS = { process: defineProcess, vocode: defineVocode, score: defineScore };
const REQUEST = z.object({ args: z.array(z.string()).min(1), folder: z.string().optional() });

function requestIn(line: string): z.infer<typeof REQUEST> {
  try {
    return REQUEST.parse(JSON.parse(line));
  } catch {
    throw new InputError('Each line must be JSON such as {"args": ["score", "a.wav", "b.wav"]}.');
  }
}

async function run(line: string): Promise<void> {
  const { args, folder } = requestIn(line);
  if (folder !== undefined) process.chdir(folder);
  const program = new Command('basilar').allowExcessArguments(false).exitOverride();
  for (const [name, define] of Object.entries(COMMANDS)) define(program.command(name));
  await program.parseAsync(args, { from: 'user' });
}

/** Keeps all that is written to a stream from now on, even by a user's strategy. The result takes it. */
function capture(stream: NodeJS.WriteStream): () => string {
  const chunks: (string | Uint8Array)[] = [];
  stream.write = (chunk, ...rest: unknown[]) => {
    chunks.push(chunk);
    rest.find((argument) => typeof argument === 'function')?.();
    return true;
  };
  return () => chunks.splice(0).join('');
}

/** ASCII alone, which every encoding reads alike. */
function lineOf(reply: object): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(reply).replaceAll(/[^ -~]/g, escape)}\n`;
}

async function answerRequests(): Promise<void> {
  const send = process.stdout.write.bind(process.stdout);
  const [stdout, stderr] = [process.stdout, process.stderr].map(capture);
  for await (const line of createInterface({ input: process.stdin })) {
    await run(line).catch((error) => {
      // Commander has said what is wrong already.
      if (error instanceof CommanderError) process.exitCode = error.exitCode;
      else reportFailure(error);
    });
    send(lineOf({ code: process.exitCode ?? 0, stdout: stdout(), stderr: stderr() }));
    process.exitCode = 0;
  }
}

export default function (command: Command): void {
  command
    .description(
      'run process, vocode and score for another program, with one line of JSON for each request and each reply',
    )
    .action(answerRequests);
}
