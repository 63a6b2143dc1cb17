// From the sweep's flags to its design, and to the files that hold its sound.

import { InputError } from '../../base/errors.ts';
import { settingNamed } from '../../chain/settings/resolve.ts';
import { expandList, parseNumberList, splitValues } from '../../experiments/lists.ts';
import { designSweep, PAPER_LAMBDAS, type SweepDesign } from '../../experiments/sweep/plan.ts';
import { SENTENCES } from '../../formats/bundled/catalogue.ts';
import { sweepSettingsFile } from '../../formats/settings-file.ts';
import type { Dictionary } from '../../nmf/dictionary.ts';
import type { SpeechLevel } from '../../scene/speech.ts';
import { listAudio, type AudioFile } from '../list-audio.ts';
import { listNoises } from '../noise-input.ts';
import { SettingFiles } from '../setting-files.ts';
import { readSettings, type SettingsOptions } from '../settings-options.ts';

export interface RequestOptions extends SettingsOptions {
  readonly speech?: readonly string[];
  readonly noise: readonly string[];
  readonly snr: string;
  readonly lambda?: string;
  readonly strategy?: string;
  readonly vary?: readonly string[];
  readonly level: SpeechLevel;
}

/** All that a worker needs. Paths are by name; a bundled sentence has none. */
export interface SweepJob {
  readonly design: SweepDesign;
  readonly speechPaths: ReadonlyMap<string, string>;
  readonly noisePaths: ReadonlyMap<string, string>;
  readonly dictionaries: readonly Dictionary[];
}

async function variationOf(
  items: readonly string[],
  files: SettingFiles,
): Promise<Record<string, unknown[]>> {
  const vary: Record<string, unknown[]> = {};
  for (const item of items) {
    const [, key, text] = /^([^=]+)=(.+)$/s.exec(item) ?? [];
    if (!key) throw new InputError(`--vary ${item} has no values. Write it like maxima=4,8,12.`);
    const name = settingNamed(key.trim());
    for (const value of splitValues(name, text)) {
      (vary[name] ??= []).push((await files.read([[name, value]]))[name]);
    }
  }
  return vary;
}

/** Also gives every file that is read: the sound in the design's order, then the others. */
export async function jobOf(
  options: RequestOptions,
  outputFolder: string,
): Promise<{ job: SweepJob; soundPaths: string[]; otherPaths: string[] }> {
  const { lambda, strategy, ...flags } = options;
  const files = new SettingFiles();
  const { settings, files: otherPaths } = await readSettings(flags, files, sweepSettingsFile);
  const items = [...(strategy ? [`strategy=${strategy}`] : []), ...(options.vary ?? [])];
  const lambdas = expandList(lambda ?? PAPER_LAMBDAS, '--lambda');
  const request = {
    snrsDb: parseNumberList(options.snr, '--snr'),
    lambdas: settings.lambda === 'auto' ? [...lambdas, 'auto'] : lambdas,
    vary: await variationOf(items, files),
    level: options.level,
    settings,
  };

  const speech = options.speech ? await listAudio(options.speech, outputFolder, 'cleanSpeech') : [];
  const noises = await listNoises(options.noise, outputFolder);
  const namesOf = (all: readonly AudioFile[]): string[] => all.map(({ name }) => name);
  const sentences = options.speech ? namesOf(speech) : SENTENCES.map(({ id }) => id);
  const design = designSweep(sentences, namesOf(noises), request);
  const [speechPaths, noisePaths] = [speech, noises].map(
    (all) => new Map(all.map(({ name, path }) => [name, path])),
  );
  return {
    job: { design, speechPaths, noisePaths, dictionaries: files.dictionaries },
    soundPaths: [
      ...design.files.flatMap((name) => speechPaths.get(name) ?? []),
      ...design.noises.map((name) => noisePaths.get(name)!),
    ],
    otherPaths: [...otherPaths, ...files.paths],
  };
}
