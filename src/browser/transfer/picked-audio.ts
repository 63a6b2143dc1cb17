import { InputError, messageOf } from '../../base/errors.ts';
import { byteSourceOf } from '../../formats/audio/byte-source.ts';
import { filesFor, type FolderUse } from '../../formats/audio/folder-use.ts';
import { outputKindOf } from '../../formats/audio/mark.ts';
import { hasAudioExtension, recognise } from '../../formats/audio/recognise.ts';
import { recordingOf, type Recording } from '../../scene/recording.ts';
import { readAudioFile } from '../sound/audio-file.ts';
import type { JobContext } from '../state/job.ts';
import type { PickedFile } from './pick-files.ts';

export interface PickedAudio {
  readonly files: readonly PickedFile[];
  /** How many files of the folders are audio by neither name nor content. */
  readonly otherCount: number;
  /** Says which of Basilar's own outputs were passed over. */
  readonly notice: string | undefined;
}

/** A file that was chosen itself always counts. A folder gives the audio that suits `use`, as it does in a command. */
export async function audioAmong(
  picked: readonly PickedFile[],
  use: FolderUse,
): Promise<PickedAudio> {
  const inFolders = picked.filter(({ path }) => path.includes('/'));
  const looks = inFolders.map(async ({ file, path }) => {
    const source = byteSourceOf(file);
    if (!hasAudioExtension(path) && !(await recognise(source).catch(() => false))) return [];
    // A file that cannot be read is reported when it is decoded.
    return [{ name: path, kind: await outputKindOf(source).catch(() => undefined) }];
  });
  const found = (await Promise.all(looks)).flat();
  const { taken, notice } = filesFor(use, found, 'The folder');
  const paths = new Set(taken.map(({ name }) => name));
  const files = picked.filter(({ path }) => !path.includes('/') || paths.has(path));
  return { files, otherCount: inFolders.length - found.length, notice };
}

interface Reading {
  readonly use: FolderUse;
  readonly rateHz: number;
  readonly mostSecondsEach: number;
  readonly mostSeconds: number;
  /** The error for files that pass `mostSeconds` together. */
  readonly tooMuch: string;
  /** The default keeps only the mean of the channels. */
  readonly convert?: typeof recordingOf;
  /** Throws for a recording that cannot be used, or gives all that is to be said of it. */
  readonly check?: (recording: Recording) => string | undefined;
}

export interface ReadRecordings {
  readonly recordings: readonly Recording[];
  /** Why the other files were left out. */
  readonly problems: readonly string[];
  readonly notices: readonly string[];
}

/** Reads what it can of the picked audio, as mono. Names are paths inside the chosen folder. */
export async function readRecordings(
  picked: readonly PickedFile[],
  {
    use,
    rateHz,
    mostSecondsEach,
    mostSeconds,
    tooMuch,
    convert = recordingOf,
    check = ({ notice }) => notice,
  }: Reading,
  { signal, report }: JobContext,
): Promise<ReadRecordings> {
  const { files, notice } = await audioAmong(picked, use);
  if (files.length === 0) throw new InputError('That folder contains no audio. Choose another.');
  const folder = /^[^/]*\//.exec(files[0].path)?.[0] ?? '';
  const shared = files.every(({ path }) => path.startsWith(folder)) ? folder.length : 0;
  const recordings = [];
  const problems = [];
  const notices = [notice];
  let seconds = 0;
  for (const [index, { file, path }] of files.entries()) {
    report(`Reading ${file.name}`, index / files.length);
    try {
      const audio = await readAudioFile(new File([file], path), { mostSeconds: mostSecondsEach });
      const recording = convert(audio, path.slice(shared), rateHz);
      notices.push(check(recording));
      recordings.push(recording);
      seconds += recording.samples.length / rateHz;
    } catch (error) {
      problems.push(error instanceof InputError ? error.message : `${path}: ${messageOf(error)}`);
    }
    signal.throwIfAborted();
    if (seconds > mostSeconds) throw new InputError(tooMuch);
  }
  return { recordings, problems, notices: notices.filter((each) => each !== undefined) };
}
