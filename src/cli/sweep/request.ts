// From the sweep's flags to its design, and to the files that hold its sound.
import { basename } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { settingNamed } from '../../chain/settings/resolve.ts';
import { expandList, parseNumberList, splitValues } from '../../experiments/lists.ts';
import { designSweep, PAPER_LAMBDAS, type SweepDesign } from '../../experiments/sweep/plan.ts';
import { sceneVariableNamed, sweptScenesOf } from '../../experiments/sweep/scenes.ts';
import { SENTENCES } from '../../formats/bundled/catalogue.ts';
import { checkSounds } from '../../formats/scene-file.ts';
import { sweepSettingsFile } from '../../formats/settings-file.ts';
import type { Dictionary } from '../../nmf/dictionary.ts';
import type { Layout } from '../../scene/layout.ts';
import type { SpeechLevel } from '../../scene/speech.ts';
import { listAudio, type AudioFile } from '../list-audio.ts';
import { listNoises, type NoiseFile } from '../noise-input.ts';
import { partsIn, pickSceneFile, readScene, sayNoiseUse } from '../scene-options.ts';
import { SettingFiles } from '../setting-files.ts';
import { readSettings, type SettingsOptions } from '../settings-options.ts';

export interface RequestOptions extends SettingsOptions {
  readonly speech?: readonly string[];
  readonly noise: readonly string[];
  readonly snr: string;
  readonly lambda?: string;
  readonly strategy?: string;
  readonly vary?: readonly string[];
  readonly scene?: readonly string[];
  readonly level: SpeechLevel;
}

/** All that a worker needs. Paths are by name; a bundled sentence has none. */
export interface SweepJob {
  readonly design: SweepDesign;
  readonly speechPaths: ReadonlyMap<string, string>;
  readonly noisePaths: ReadonlyMap<string, string>;
  readonly dictionaries: readonly Dictionary[];
}

/** It picks the strategies' files first, since the other items may name their settings. */
export async function variationOf(
  options: Pick<RequestOptions, 'strategy' | 'vary'>,
  files: SettingFiles,
): Promise<Record<string, unknown[]>> {
  const items = [
    ...(options.strategy ? [`strategy=${options.strategy}`] : []),
    ...(options.vary ?? []),
  ];
  const isStrategy = (item: string): number => Number(item.startsWith('strategy='));
  const vary: Record<string, unknown[]> = {};
  for (const item of items.toSorted((a, b) => isStrategy(b) - isStrategy(a))) {
    const [, key, text] = /^([^=]+)=(.+)$/s.exec(item) ?? [];
    if (!key) throw new InputError(`--vary ${item} has no values. Write it like maxima=4,8,12.`);
    const part = !files.ownNamed(key) && sceneVariableNamed(key);
    if (part) {
      for (const value of part === 'head' ? text.split(',') : expandList(text, key))
        (vary[part] ??= []).push(
          part === 'head' ? await pickSceneFile(value, '.', files.paths) : value,
        );
      continue;
    }
    const name = files.ownNamed(key) ?? settingNamed(key.trim());
    for (const value of splitValues(name, text)) {
      (vary[name] ??= []).push((await files.read([[name, value]]))[name]);
    }
  }
  return vary;
}

/** By the names of their files. There are none unless a flag asks for a scene. */
async function scenesOf(
  options: RequestOptions,
  vary: Readonly<Record<string, unknown>>,
  noises: readonly NoiseFile[],
  paths: string[],
): Promise<Record<string, Layout>> {
  const hasParts = Object.keys({ ...partsIn(options), ...vary }).some(sceneVariableNamed);
  const scenes: Record<string, Layout> = {};
  for (const path of options.scene ?? (hasParts ? [undefined] : [])) {
    const name = basename(path ?? 'scene', '.json');
    if (Object.hasOwn(scenes, name))
      throw new InputError(`The sweep has two scenes named ${name}. Rename one.`);
    scenes[name] = await readScene(path, options, noises, paths);
  }
  return scenes;
}

/** Also gives every file that is read: the sound in the design's order, then the others. */
export async function jobOf(
  options: RequestOptions,
  outputFolder: string,
): Promise<{ job: SweepJob; soundPaths: string[]; otherPaths: string[] }> {
  const { lambda } = options;
  const flags = { ...options, lambda: undefined, strategy: undefined };
  const files = new SettingFiles();
  const vary = await variationOf(options, files);
  // Varied values may settle a conflict among the shared ones. Planning checks each condition.
  const allowsConflicts = Object.keys(vary).length > 0;
  const { settings, files: otherPaths } = await readSettings(flags, {
    files,
    savedKind: sweepSettingsFile,
    allowsConflicts,
  });
  const lambdas = expandList(lambda ?? PAPER_LAMBDAS, '--lambda');
  const request = {
    snrsDb: parseNumberList(options.snr, '--snr'),
    lambdas: settings.lambda === 'auto' ? [...lambdas, 'auto'] : lambdas,
    vary,
    level: options.level,
    settings,
  };

  const speech = options.speech ? await listAudio(options.speech, outputFolder, 'cleanSpeech') : [];
  const noises = await listNoises(options.noise, outputFolder);
  const namesOf = (all: readonly AudioFile[]): string[] => all.map(({ name }) => name);
  const sentences = options.speech ? namesOf(speech) : SENTENCES.map(({ id }) => id);
  const scenes = await scenesOf(options, vary, noises, files.paths);
  const design = designSweep(sentences, namesOf(noises), { ...request, scenes });
  sayNoiseUse(
    noises,
    sweptScenesOf(design).map(({ layout }) => checkSounds(layout)),
  );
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
