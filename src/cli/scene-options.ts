// A scene from the command line: its file, the flags that change it, and the files that it names.
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { InputError } from '../base/errors.ts';
import { copyPathOf, hasEnding, HEAD_ENDINGS, partsOfId } from '../base/own-files.ts';
import { hasAudioExtension } from '../formats/audio/recognise.ts';
import { checkSounds, sceneFile } from '../formats/scene-file.ts';
import { LAYOUT_PARTS, withParts } from '../scene/layout-parts.ts';
import {
  DEFAULT_LAYOUT,
  sceneFileIdsOf,
  playsChosenNoise,
  withFileIds,
  type Layout,
} from '../scene/layout.ts';
import { DEFAULT_PLACE, KEMAR, ROOM_NAMES } from '../scene/space/room.ts';
import { readSaved } from './input.ts';
import { sayNotice } from './messages.ts';
import type { NoiseFile } from './noise-input.ts';
import { pickOwnFile } from './setting-files.ts';

const FLAGS = {
  '--speech-azimuth <degrees>': 'the direction of the talker: 0 is ahead, and 90 is to the right',
  '--speech-distance <metres>': `the distance of the talker (default: ${DEFAULT_PLACE.distanceM})`,
  '--noise-azimuth <degrees>':
    'the direction of the noise, or diffuse, or stereo to keep its two channels',
  '--noise-distance <metres>': `the distance of the noise (default: ${DEFAULT_PLACE.distanceM})`,
  '--room <name>': `${ROOM_NAMES.join(', ')} (default: anechoic)`,
  '--room-size <WxLxH>':
    'the size of the room in metres, such as 5x7x3 (default: the room’s, or the classroom’s)',
  '--rt60 <seconds>': 'the reverberation time, from 0.1 to 3; 0 is a free field',
  '--head <file>': `a SOFA file of your own (default: ${KEMAR})`,
  '--equalise <on|off>': 'off keeps the resonance of the head’s ear canal (default: on)',
};

export function addSceneOptions(command: Command, scene: Option): Command {
  const options = Object.entries(FLAGS).map(([flags, help]) => new Option(flags, help));
  for (const option of [scene, ...options])
    command.addOption(option.helpGroup('Scene (any of these gives two ears):'));
  return command;
}

/** Opens a head or a response that a scene names, and gives its id. A strategy is never run this way. */
export async function pickSceneFile(id: string, folder: string, paths: string[]): Promise<string> {
  if (id === KEMAR) return id;
  const { name, hash } = partsOfId(id);
  if (!hasEnding(name, HEAD_ENDINGS) && !hasAudioExtension(name))
    throw new InputError(`${name} is neither a SOFA file nor a sound file. Give one that is.`);
  // A zip of results and a folder of stimuli keep their copies by hash.
  const copyPath = hash && resolve(folder, copyPathOf({ id }));
  const path = copyPath && existsSync(copyPath) ? copyPath : resolve(folder, name);
  const picked = await pickOwnFile(path);
  paths.push(path);
  if (!hash || hash === partsOfId(picked.id).hash) return picked.id;
  throw new InputError(
    `${path} is not the file that the scene was saved with. Replace it with the original file.`,
  );
}

/** The layout with its files opened, from beside `source`. Their paths are added to `paths`. */
export async function withSceneFiles(
  layout: Layout,
  source: string,
  paths: string[],
): Promise<Layout> {
  const ids = new Map<string, string>();
  for (const id of sceneFileIdsOf(layout))
    ids.set(id, await pickSceneFile(id, dirname(source), paths));
  return withFileIds(layout, (id) => ids.get(id)!);
}

export function partsIn(options: object): Record<string, string> {
  return Object.fromEntries(Object.entries(options).filter(([name]) => name in LAYOUT_PARTS));
}

/** The scene's file, or else the plain scene, with the flags on top. Every file that is read is added to `paths`. */
export async function readScene(
  path: string | undefined,
  options: object,
  noises: readonly NoiseFile[],
  paths: string[],
): Promise<Layout> {
  const parts = partsIn(options);
  if (parts.head) parts.head = await pickSceneFile(parts.head, '.', paths);
  if (path === undefined) {
    const isStereo = !parts.noiseDistance && noises.every((noise) => noise.isStereo);
    return withParts(DEFAULT_LAYOUT, { ...(isStereo && { noiseAzimuth: 'stereo' }), ...parts });
  }
  paths.push(path);
  const saved = await withSceneFiles(await readSaved(path, sceneFile), path, paths);
  return checkSounds(withParts(saved, parts));
}

/** Says where a noise is not heard as it was given. No layout stands for the mixture of one channel. */
export function sayNoiseUse(noises: readonly NoiseFile[], layouts: readonly Layout[]): void {
  if (layouts.length > 0 && !layouts.some((layout) => playsChosenNoise(layout)))
    return sayNotice(
      'No masker of the scene has the sound “noise”, so the noise that you gave is not heard.',
    );
  if (layouts.some((layout) => playsChosenNoise(layout, 'stereo'))) return;
  for (const { path } of noises.filter(({ isStereo }) => isStereo))
    sayNotice(
      `${path} is stereo, and was mixed down to mono. To keep its two channels, give --noise-azimuth stereo.`,
    );
}
