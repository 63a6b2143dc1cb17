import { InputError } from '../base/errors.ts';
import { memoise } from '../base/memoise.ts';
import { CHOSEN_NOISE, MOST_MASKERS, parseLayout, type Layout } from '../scene/layout.ts';
import { maskerOf, recordingOf } from '../scene/recording.ts';
import type { Staging } from '../scene/staged.ts';
import { BUNDLED_RATE_HZ, MASKERS, type BundledAudioId } from './bundled/catalogue.ts';
import type { BundledAudioLoader } from './bundled/load.ts';
import { SavedFile } from './saved-file.ts';

/** The recording that a masker's `sound` names, unless that is the chosen noise. */
export function bundledMaskerIdOf(sound: string): BundledAudioId {
  const found = MASKERS.find(({ name }) => name === sound);
  if (found) return found.id;
  throw new InputError(
    `There is no masker called “${sound}”. Use ${CHOSEN_NOISE} for the noise that you give separately from the scene, or one of ${MASKERS.map(({ name }) => name).join(', ')}.`,
  );
}

/** A platform's way from the sounds that scenes name to the bundled maskers. */
export function bundledMaskers(load: BundledAudioLoader): Staging['maskerNamed'] {
  return memoise(MOST_MASKERS, async (sound: string, rateHz: number) => {
    const audio = { channels: [await load(bundledMaskerIdOf(sound))], rateHz: BUNDLED_RATE_HZ };
    return maskerOf(recordingOf(audio, sound, rateHz), rateHz).masker;
  });
}

export function checkSounds(layout: Layout): Layout {
  for (const { sound } of layout.maskers) if (sound !== CHOSEN_NOISE) bundledMaskerIdOf(sound);
  return layout;
}

export const sceneFile = new SavedFile<Layout>({
  kind: 'scene',
  version: 1,
  mostBytes: 1e6,
  headerIsOptional: true,
  schema: { parse: (fields) => checkSounds(parseLayout(fields)) },
});
