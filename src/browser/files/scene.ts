// A recording as the talker of a scene.
import { InputError } from '../../base/errors.ts';
import { memoise } from '../../base/memoise.ts';
import { partsOfId, pickedFile, type OwnFile } from '../../base/own-files.ts';
import type { ChosenSettings } from '../../chain/settings/resolve.ts';
import { monoOf } from '../../dsp/mono.ts';
import type { AudioStream } from '../../formats/audio/audio.ts';
import { decodeStream } from '../../formats/audio/decode.ts';
import { conditionFilesOf, type Layout } from '../../scene/layout.ts';
import { stretchSeedsOf, type Masker } from '../../scene/masker.ts';
import { mixForEars } from '../../scene/mix.ts';
import { maskerOf, stereoRecordingOf } from '../../scene/recording.ts';
import { bundledMaskerNamed } from '../sound/bundled-audio.ts';

/** Chosen: a scene holds a dozen copies of its recording at once. */
export const MOST_SCENE_SECONDS = 120;
/** The default of `basilar mix`, which so gives the same mixtures. */
const SEED = 1;

export interface FilesScene {
  readonly layout: Layout;
  /** A bundled masker's name, or the id of the user's file. */
  readonly noise: string;
  readonly snrDb: number;
}

export function isOwnNoise(noise: string): boolean {
  return partsOfId(noise).hash !== undefined;
}

/** All the user's files that a worker must open. */
export function ownFilesFor(settings: ChosenSettings, scene: FilesScene | undefined): OwnFile[] {
  const noise = scene && isOwnNoise(scene.noise) ? [pickedFile(scene.noise).file] : [];
  return [...conditionFilesOf(settings, scene?.layout), ...noise];
}

export const maskerAt = memoise(2, async (noise: string, rateHz: number): Promise<Masker> => {
  if (!isOwnNoise(noise)) return bundledMaskerNamed(noise, rateHz);
  const [{ audio }, { name }] = [pickedFile(noise), partsOfId(noise)];
  if (!audio) throw new InputError(`${name} is not a sound file. Choose another.`);
  return maskerOf(stereoRecordingOf(audio, name, rateHz), rateHz).masker;
});

/** What the two ears get, and the SNR there. Without a scene it is the recording itself. Runs in a worker. */
export async function inScene(
  stream: AudioStream,
  path: string,
  scene: FilesScene | undefined,
): Promise<{ stream: AudioStream; earSnrsDb?: number[] }> {
  if (!scene) return { stream };
  const { channels, rateHz } = await decodeStream(stream, path, {
    mostSeconds: MOST_SCENE_SECONDS,
  });
  const ears = await mixForEars(
    monoOf(channels, path).samples,
    await maskerAt(scene.noise, rateHz),
    rateHz,
    { snrDb: scene.snrDb, seed: stretchSeedsOf([path], SEED).get(path)! },
    { layout: scene.layout, maskerNamed: bundledMaskerNamed },
  );
  return {
    stream: {
      rateHz,
      channelCount: ears.length,
      length: ears[0].samples.length,
      isLengthExact: true,
      async *chunks() {
        yield ears.map(({ samples }) => samples);
      },
    },
    earSnrsDb: ears.map(({ snrDb }) => snrDb),
  };
}
