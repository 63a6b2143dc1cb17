// Audio that was processed elsewhere: a condition's own version of each of the task's files.
import { z } from 'zod';
import type { Conditions } from './conditions.ts';
import { nameSchema } from './fields.ts';
import type { AudioRef } from './recipe.ts';

/** Ends a version's name. It may be of any format, but its folder and suffix must be the very ones. */
const ANY_FORMAT = '.*';
export const FILE_EXTENSION = /\.[a-z\d]{2,4}$/i;

export const processedAudioSchema = z
  .strictObject({ folder: nameSchema.optional(), suffix: nameSchema.optional() })
  .refine(({ folder, suffix }) => folder ?? suffix, 'give a folder, a suffix or both');
export type ProcessedAudio = z.output<typeof processedAudioSchema>;

/** With the folder `wiener` and the suffix `_a`, `s01.wav` becomes `wiener/s01_a.*`. */
export function versionOf<Audio extends Pick<AudioRef, 'name'>>(
  original: Audio,
  { folder = '', suffix = '' }: ProcessedAudio,
): Audio {
  const folders = folder.split(/[/\\]/).filter((part) => part !== '' && part !== '.');
  const stem = original.name.replace(FILE_EXTENSION, '') + suffix;
  return { ...original, name: [...folders, stem + ANY_FORMAT].join('/') };
}

/** Such a study keeps the channels of all its recordings, so that binaural versions meet binaural originals. */
export function hasVersions({ conditions }: Pick<Conditions, 'conditions'>): boolean {
  return conditions.some(({ audio }) => audio);
}

/** A version's path without its extension. Undefined for any other file. */
export function versionStemOf(name: string): string | undefined {
  return name.endsWith(ANY_FORMAT) ? name.slice(0, -ANY_FORMAT.length) : undefined;
}
