// What mix and sweep share: a noise given as a file or by a bundled one's name, and what its SNR refers to.
import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { Option } from 'commander';
import { InputError } from '../base/errors.ts';
import {
  ALL_NOISES,
  BUNDLED_RATE_HZ,
  NOISES,
  type NoiseName,
} from '../formats/bundled/catalogue.ts';
import { bundledMaskers } from '../formats/scene-file.ts';
import { MOST_NOISE_SECONDS } from '../scene/masker.ts';
import { maskerOf, stereoRecordingOf, type Recording } from '../scene/recording.ts';
import { loadBundledAudio } from './bundled-audio.ts';
import { readAudio } from './input.ts';
import { listAudio, type AudioFile } from './list-audio.ts';
import { reportFailure, sayNotice } from './messages.ts';

export const BUNDLED_NOISES = `${NOISES.map(({ name }) => name).join(', ')}, talker-1 to talker-8, two-talkers, babble-3 to babble-8, modulated`;

/** A file of that name comes first. */
function isBundledNoise(path: string): path is NoiseName {
  return ALL_NOISES.some(({ name }) => name === path) && !existsSync(path);
}

export const bundledMaskerNamed = bundledMaskers(loadBundledAudio);

export interface NoiseFile extends AudioFile {
  readonly isStereo: boolean;
}

/** At `rateHz`. */
export async function readNoise(path: string, rateHz: number): Promise<Recording> {
  const audio = isBundledNoise(path)
    ? { channels: [await loadBundledAudio(`noise-${path}`)], rateHz: BUNDLED_RATE_HZ }
    : await readAudio(path, { mostSeconds: MOST_NOISE_SECONDS });
  return stereoRecordingOf(audio, path, rateHz);
}

/** The usable noises, each named without its extension. A bad one is reported and left out. */
export async function listNoises(
  given: readonly string[],
  outputFolder: string,
): Promise<NoiseFile[]> {
  const listed = [];
  for (const item of given) {
    const names = item.split(/[,\s]+/);
    if (names.every(isBundledNoise)) listed.push(...names.map((name) => ({ name, path: name })));
    else listed.push(...(await listAudio(item, outputFolder, 'recordings')));
  }
  const noises = [];
  for (const { name, path } of listed) {
    try {
      const recording = await readNoise(path, BUNDLED_RATE_HZ);
      const { notice } = maskerOf(recording, BUNDLED_RATE_HZ);
      if (notice) sayNotice(notice);
      const stem = name.slice(0, name.length - extname(name).length);
      noises.push({ path, name: stem, isStereo: recording.stereo !== undefined });
    } catch (error) {
      if (listed.length === 1) throw error;
      reportFailure(error);
    }
  }
  if (noises.length === 0)
    throw new InputError('None of the noises could be used. Give a different one.');
  return noises;
}

/** Gives `level`, as `mix` takes it. */
export function levelOption(): Option {
  return new Option(
    '--level <kind>',
    'how the speech level is measured: as the active level (ITU-T P.56), or over the whole file',
  )
    .choices(['active', 'rms'])
    .default('active');
}
