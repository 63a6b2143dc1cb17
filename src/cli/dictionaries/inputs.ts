// Reading the dictionaries and recordings that the dictionary commands name.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { peak } from '../../dsp/levels.ts';
import { DICTIONARY_RATE_HZ, type Analysis } from '../../nmf/analysis.ts';
import { loadBundledDictionaries } from '../../nmf/bundled.ts';
import type { Dictionary } from '../../nmf/dictionary.ts';
import { onFile } from '../file-faults.ts';
import { isFolder, readMono, readSaved } from '../input.ts';
import type { AudioFile } from '../list-audio.ts';
import { reportFailure } from '../messages.ts';

/** All of it is held in memory, at 230 MB an hour. */
const MOST_HOURS = 10;

/** Whether an argument stands for a file rather than a bundled dictionary. */
function isPath(source: string): boolean {
  return /[/\\.]/.test(source);
}

/** Files, which are named by their paths, and bundled dictionaries, which come in the files' analysis unless one is given. */
export async function readDictionaries(
  sources: readonly string[],
  analysis?: Analysis,
): Promise<Map<string, Dictionary>> {
  const found = new Map<string, Dictionary>();
  for (const path of sources.filter(isPath)) {
    const { dictionaryFile } = await import('../../formats/dictionary-file.ts');
    found.set(path, { ...(await readSaved(path, dictionaryFile)), name: path });
  }
  const [first] = found.values();
  for (const name of sources.filter((source) => !isPath(source))) {
    const { speech, noises } = await loadBundledDictionaries(analysis ?? first?.analysis);
    const bundled = [speech, ...noises];
    const dictionary = bundled.find((known) => known.name === name);
    if (!dictionary) {
      const names = bundled.map((known) => known.name).join(', ');
      throw new InputError(
        `No bundled dictionary is named "${name}". Choose from ${names}, or give a path such as ./${name}.json.`,
      );
    }
    found.set(name, dictionary);
  }
  return found;
}

/** Puts the dictionary files in each folder in its place. */
export async function listDictionaries(sources: readonly string[]): Promise<string[]> {
  const listed: string[] = [];
  for (const source of sources) {
    if (!existsSync(source) || !(await isFolder(source))) {
      listed.push(source);
      continue;
    }
    const names = await onFile('read', source, () => readdirSync(source));
    const files = names.filter((name) => /^[^.].*\.json$/i.test(name)).sort();
    if (files.length === 0)
      throw new InputError(`${source} holds no .json files. Choose a folder of dictionaries.`);
    listed.push(...files.map((name) => join(source, name)));
  }
  return [...new Set(listed)];
}

/** In mono at 16 kHz. */
export async function readRecording(
  path: string,
  mostSeconds = 3600 * MOST_HOURS,
): Promise<Float32Array> {
  const { samples } = await readMono(path, { mostSeconds, rateHz: DICTIONARY_RATE_HZ });
  if (peak(samples) === 0) throw new InputError(`${path} is silent. Give a recording with sound.`);
  return samples;
}

/** The files that can be used. Among several, a bad one is reported and does not stop the rest. */
export async function readRecordings(
  files: readonly AudioFile[],
  mostSeconds?: number,
): Promise<(AudioFile & { samples: Float32Array })[]> {
  const recordings = [];
  let seconds = 0;
  for (const file of files) {
    const reading = readRecording(file.path, mostSeconds);
    const samples = await (files.length > 1 ? reading.catch(reportFailure) : reading);
    if (!samples) continue;
    seconds += samples.length / DICTIONARY_RATE_HZ;
    if (seconds > 3600 * MOST_HOURS) {
      throw new InputError(
        `With ${file.path}, the audio is longer than ${MOST_HOURS} hours. Give fewer files.`,
      );
    }
    recordings.push({ ...file, samples });
  }
  if (recordings.length === 0)
    throw new InputError('None of the files can be used. Choose others.');
  return recordings;
}
