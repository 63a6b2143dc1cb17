// Loads the clips and noises of live listening.
import { joined } from '../../dsp/levels.ts';
import type { Audio } from '../../formats/audio/audio.ts';
import {
  BUNDLED_RATE_HZ,
  SENTENCES,
  type BundledAudioId,
} from '../../formats/bundled/catalogue.ts';
import { bundledMaskerIdOf } from '../../formats/scene-file.ts';
import { CHOSEN_NOISE, type Layout } from '../../scene/layout.ts';
import { liveClipOf, noiseLoopOf, type LiveClip, type NoiseLoop } from '../../scene/live.ts';
import type { LoadedScene } from './live-scene.ts';
import { readAudioFile } from '../sound/audio-file.ts';
import { loadBundledAudio } from '../sound/bundled-audio.ts';

/** The clip is held in memory twice, once at the device's rate. */
const MOST_SECONDS = 20 * 60;
const PAUSE_SECONDS = 0.5;

async function load(source: BundledAudioId | File): Promise<Audio & { name: string }> {
  return source instanceof File
    ? { name: source.name, ...(await readAudioFile(source, { mostSeconds: MOST_SECONDS })) }
    : { name: source, channels: [await loadBundledAudio(source)], rateHz: BUNDLED_RATE_HZ };
}

export async function loadClip(source: BundledAudioId | File): Promise<LiveClip> {
  const { channels, rateHz, name } = await load(source);
  return liveClipOf(channels, rateHz, name);
}

/** One talker's bundled sentences, without the one named `except`. */
export function loadTalker(talker: string, except?: BundledAudioId): Promise<LiveClip> {
  const own = SENTENCES.filter((each) => each.talker === talker && each.id !== except);
  return loadSentences(own.map(({ id }) => id));
}

/** Each comes after a pause. */
export async function loadSentences(ids: readonly BundledAudioId[]): Promise<LiveClip> {
  const clips = await Promise.all(ids.map((id) => loadClip(id)));
  const pause = new Float32Array(PAUSE_SECONDS * BUNDLED_RATE_HZ);
  return { mono: joined(clips.flatMap(({ mono }) => [pause, mono])), rateHz: BUNDLED_RATE_HZ };
}

export async function loadNoise(source: BundledAudioId | File): Promise<NoiseLoop> {
  const { channels, rateHz, name } = await load(source);
  return noiseLoopOf(channels, rateHz, name);
}

/** A loop that stays the same object plays on while its masker moves. */
const maskerLoops = new Map<string, NoiseLoop>();

async function loadMasker(sound: string): Promise<NoiseLoop> {
  if (!maskerLoops.has(sound)) maskerLoops.set(sound, await loadNoise(bundledMaskerIdOf(sound)));
  return maskerLoops.get(sound)!;
}

/** Without a `chosen` noise, the maskers that would play it are left out. */
export async function loadScene(
  layout: Layout,
  chosen: NoiseLoop | undefined,
): Promise<LoadedScene> {
  const maskers = layout.maskers.filter(({ sound }) => chosen || sound !== CHOSEN_NOISE);
  const loops = await Promise.all(
    maskers.map(async ({ sound }) => (sound === CHOSEN_NOISE ? chosen! : loadMasker(sound))),
  );
  return { layout: { ...layout, maskers }, loops };
}
