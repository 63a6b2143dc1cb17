// Which recordings `process`, `enhance` and `mix` read, and where they put what they make of each.
import { extname, join } from 'node:path';
import { InputError } from '../base/errors.ts';
import type { StagePaths } from '../batch/stage-outputs.ts';
import type { FolderUse } from '../formats/audio/folder-use.ts';
import { outputStems } from '../formats/output-names.ts';
import { isFolder } from './input.ts';
import { isSeveral, listAudio, type AudioFile } from './list-audio.ts';
import { sayNotice } from './messages.ts';
import { checkWavName, isWavName } from './output.ts';
import { STANDARD_STREAM } from './standard-streams.ts';

const USUAL_EXTENSIONS = { export: '.json', pulses: '.csv', plot: '.svg' } as const;

export interface Job {
  readonly input: string;
  /** The input's name within its folder, without the extension. */
  readonly stem: string;
  /** The input's clean speech. */
  readonly clean?: string;
  readonly output: string;
  readonly stagePaths: StagePaths | undefined;
}

function stagePathsOf(
  given: StagePaths,
  pathOf: (path: string, usualExtension: string) => string,
): StagePaths | undefined {
  const entries = Object.entries(USUAL_EXTENSIONS).flatMap(([kind, usualExtension]) => {
    const path = given[kind as keyof StagePaths];
    return path === undefined ? [] : [[kind, pathOf(path, usualExtension)]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** For many recordings, `stages.npz` stands for `stages/<name>.npz`. */
function pathInFolder(given: string, stem: string, usualExtension: string): string {
  const extension = /\.[a-z]+$/i.exec(extname(given))?.[0] ?? '';
  return join(
    given.slice(0, given.length - extension.length),
    stem + (extension || usualExtension),
  );
}

/** Says which input is which, wherever an output could not keep its input's name. */
function sayRenamed(files: readonly AudioFile[], stems: readonly string[]): void {
  for (const [index, { path, name }] of files.entries()) {
    if (stems[index] === outputStems([name])[0]) continue;
    sayNotice(`${path} becomes ${stems[index]}.wav, because another input has the same name.`);
  }
}

export async function planJobs(
  inputs: readonly string[],
  output: string,
  use: FolderUse,
  stagePaths: StagePaths = {},
): Promise<Job[]> {
  const files = await listAudio(inputs, output, use);
  const stems = outputStems(files.map(({ name }) => name));
  const isOutputFolder =
    output !== STANDARD_STREAM && (await isFolder(output).catch(() => undefined));

  if (inputs.length === 1 && !(await isSeveral(inputs[0]))) {
    const path = isOutputFolder || /[/\\]$/.test(output) ? join(output, `${stems[0]}.wav`) : output;
    checkWavName(path);
    return [
      {
        input: inputs[0],
        stem: stems[0],
        output: path,
        stagePaths: stagePathsOf(stagePaths, (given) => given),
      },
    ];
  }
  if (!(isOutputFolder ?? !isWavName(output))) {
    throw new InputError(
      `${output} is a file, and several recordings need a folder. Give -o a folder.`,
    );
  }
  sayRenamed(files, stems);
  return files.map(({ path }, index) => ({
    input: path,
    stem: stems[index],
    output: join(output, `${stems[index]}.wav`),
    stagePaths: stagePathsOf(stagePaths, (given, usual) =>
      pathInFolder(given, stems[index], usual),
    ),
  }));
}
