// Splits the reference data's `training` folder into audio to fit constants on, and audio to judge
// them on. The two share no talker and no source of noise. Never fit on the held-out part.
import { readdir } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import { readAudio } from '../src/cli/input.ts';
import { PROCESSOR_RATE_HZ } from '../src/implant/bands.ts';
import { recordingOf, type Recording } from '../src/scene/recording.ts';

export type Split = 'tuning' | 'held-out';

/** Talkers with lower numbers make the bundled babble. */
const FIRST_TALKER = 1000;
const LEAST_SECONDS = 6;
const NOISE_SOURCES = { tuning: 'redeclipse', 'held-out': 'lincity' };

export async function readRecording(path: string): Promise<Recording> {
  return recordingOf(await readAudio(path), basename(path, extname(path)), PROCESSOR_RATE_HZ);
}

/** In order of name. */
export async function readFolder(
  folder: string,
  isWanted: (file: string, index: number) => boolean,
): Promise<Recording[]> {
  const files = (await readdir(folder)).toSorted().filter(isWanted);
  return Promise.all(files.map((file) => readRecording(join(folder, file))));
}

/** LibriSpeech talkers with 6 s or more: odd numbers are for tuning, and even ones are held out. */
export async function readTalkers(dataFolder: string, split: Split): Promise<Recording[]> {
  const talkers = await readFolder(join(dataFolder, 'training', 'speech'), (file) => {
    const number = Number(/^librispeech-(\d+)/.exec(file)?.[1]);
    return number >= FIRST_TALKER && number % 2 === (split === 'tuning' ? 1 : 0);
  });
  return talkers.filter(({ samples }) => samples.length >= LEAST_SECONDS * PROCESSOR_RATE_HZ);
}

/** Red Eclipse's ambiences and machines are for tuning, and LinCity's town sounds are held out. */
export function readNoises(dataFolder: string, split: Split): Promise<Recording[]> {
  return readFolder(
    join(dataFolder, 'training', 'noise'),
    // Each source has one file of joined sound effects, which is no masker.
    (file) => file.startsWith(NOISE_SOURCES[split]) && !file.includes('short-sounds'),
  );
}
