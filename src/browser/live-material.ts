// Clips and noises for live listening, brought to known levels.
import { InputError } from '../dsp/errors.ts';
import { dbToGain, rms, scaled, toMono } from '../dsp/levels.ts';
import { looped } from '../scene/mix.ts';
import { activeRms } from '../dsp/speech-level.ts';
import { BUNDLED_RATE_HZ, SENTENCES, type BundledAudioId } from '../formats/bundled/catalogue.ts';
import { NOMINAL_LEVEL_DB_FS } from '../implant/stimulation/presentation.ts';
import { readAudioFile } from './audio-file.ts';
import { loadBundledAudio } from './bundled-audio.ts';
import type { NoiseLoop } from './live-graph.ts';
import type { LiveClip } from './live-sound.ts';
import type { Sound } from './player.ts';

/** The clip is held in memory twice, once at the device's rate. */
const MOST_SECONDS = 20 * 60;
const PAUSE_SECONDS = 0.5;

/** At the nominal speech level, however it was recorded: that makes the volume safe and the SNR right. */
function levelled(channels: Sound, rateHz: number, name: string): Sound {
  const level = Math.sqrt(
    channels.reduce((sum, samples) => sum + activeRms(samples, rateHz) ** 2, 0) / channels.length,
  );
  if (level === 0) throw new InputError(`${name} is silent. Choose a recording with sound.`);
  return channels.map((samples) => scaled(samples, dbToGain(NOMINAL_LEVEL_DB_FS) / level));
}

async function decodeFile(file: File): Promise<LiveClip> {
  const { channels, rateHz } = await readAudioFile(file, { mostSeconds: MOST_SECONDS });
  return { sound: channels.length > 2 ? [toMono(channels)] : channels, rateHz };
}

export async function clipFromFile(file: File): Promise<LiveClip> {
  const { sound, rateHz } = await decodeFile(file);
  return { sound: levelled(sound, rateHz, file.name), rateHz };
}

/** One talker's bundled sentences, each after a pause. */
export async function exampleClip(talker: string): Promise<LiveClip> {
  const sentences = await Promise.all(
    SENTENCES.filter((sentence) => sentence.talker === talker).map(({ id }) =>
      loadBundledAudio(id),
    ),
  );
  const pause = PAUSE_SECONDS * BUNDLED_RATE_HZ;
  const samples = new Float32Array(
    sentences.reduce((length, sentence) => length + pause + sentence.length, 0),
  );
  let at = 0;
  for (const sentence of sentences) {
    samples.set(levelled([sentence], BUNDLED_RATE_HZ, 'The example')[0], at + pause);
    at += pause + sentence.length;
  }
  return { sound: [samples], rateHz: BUNDLED_RATE_HZ };
}

export async function noiseLoopOf(noise: BundledAudioId | File): Promise<NoiseLoop> {
  const { sound, rateHz } =
    noise instanceof File
      ? await decodeFile(noise)
      : { sound: [await loadBundledAudio(noise)], rateHz: BUNDLED_RATE_HZ };
  const samples = looped(toMono(sound), rateHz);
  const level = rms(samples);
  if (level === 0)
    throw new InputError(
      `${noise instanceof File ? noise.name : noise} is silent. Choose a noise with sound.`,
    );
  return { samples: scaled(samples, 1 / level), rateHz };
}
