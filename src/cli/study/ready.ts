// The ready protocols, by their names in the command.
import { statSync } from 'node:fs';
import { InputError } from '../../base/errors.ts';
import { protocolFile } from '../../formats/study/files.ts';
import { READY_STUDIES } from '../../study/presets.ts';
import { parseProtocol, type Protocol } from '../../study/protocol.ts';
import { readSaved } from '../input.ts';
import { print, printJson, say } from '../messages.ts';
import { Outputs } from '../output.ts';

interface ReadyOptions {
  readonly output?: string;
  readonly json?: boolean;
  readonly force?: boolean;
}

function readyProtocol(name: string): Protocol {
  const ready = READY_STUDIES.get(name);
  if (ready) return parseProtocol(ready.protocol);
  throw new InputError(
    `There is no ready protocol ${name}. Use one of ${[...READY_STUDIES.keys()].join(', ')}.`,
  );
}

/** A bare word that is no file is taken for a ready protocol's name. */
export async function protocolNamed(name: string): Promise<Protocol> {
  return /^[\w-]+$/.test(name) && !statSync(name, { throwIfNoEntry: false })?.isFile()
    ? readyProtocol(name)
    : readSaved(name, protocolFile);
}

export async function ready(
  name: string | undefined,
  { output, json, force }: ReadyOptions,
): Promise<void> {
  if (name !== undefined) {
    const text = protocolFile.write(readyProtocol(name));
    if (!output) return print(text.trimEnd());
    await new Outputs({ force, inputs: [] }).writeAll({ [output]: text });
    return say(`Wrote ${output}.`);
  }
  if (output) throw new InputError('Name the protocol to write. Without -o, this lists them.');
  const all = Array.from(READY_STUDIES, ([key, { about, protocol }]) => ({
    name: key,
    title: protocol.name,
    about,
  }));
  if (json) return printJson(all);
  const width = Math.max(...all.map((each) => each.name.length));
  for (const each of all) print(`${each.name.padEnd(width)}  ${each.about}`);
}
