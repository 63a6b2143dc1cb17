// The user's audio, from picked files to stored samples and back.
import { InputError, messageOf } from '../../base/errors.ts';
import { hasAudioExtension } from '../../formats/audio/recognise.ts';
import { trialAudioSource } from '../../formats/study/bundled.ts';
import { matchFiles } from '../../study/match-files.ts';
import {
  LONGEST_SECONDS,
  recheckRecording,
  toRecording,
  type OwnRecording,
  type RecordingFacts,
  type Role,
} from '../../study/own-recording.ts';
import type { AudioSource } from '../../study/stimulus.ts';
import { readAudioFile } from '../sound/audio-file.ts';
import { loadBundledAudio } from '../sound/bundled-audio.ts';
import { Job, type JobContext } from '../state/job.ts';
import { tracked } from '../state/tracked.ts';
import type { PickedFile } from '../transfer/pick-files.ts';

const MOST_FAULTS_SHOWN = 5;

export interface StoredRecording extends RecordingFacts {
  /** A Blob, which the browser keeps on disk until a trial needs it. */
  readonly samples: Blob;
  readonly stereo?: readonly Blob[] | undefined;
  /** Whether it has passed the present checks. Version 0.1.0 had fewer. */
  readonly isChecked?: boolean;
  /** Why it failed them. It then counts as missing. */
  readonly fault?: string;
}

export type Recordings = ReadonlyMap<string, StoredRecording>;
export type Samples = Pick<StoredRecording, 'samples' | 'stereo'>;
type Roles = ReadonlyMap<string, Role>;

export function storedRecordingOf({ samples, stereo, ...facts }: OwnRecording): StoredRecording {
  return {
    ...facts,
    samples: new Blob([samples as BlobPart]),
    ...(stereo && { stereo: stereo.map((side) => new Blob([side as BlobPart])) }),
    isChecked: true,
  };
}

async function samplesOf({ samples, stereo }: Samples, channel?: number): Promise<Float32Array> {
  const blob = stereo && channel !== undefined ? stereo[channel] : samples;
  return new Float32Array(await blob.arrayBuffer());
}

export function audioSourceOf(recordings: ReadonlyMap<string, Samples>): AudioSource {
  return trialAudioSource(loadBundledAudio, (name, channel) =>
    samplesOf(recordings.get(name)!, channel),
  );
}

export function usableAmong(recordings: Recordings): Recordings {
  return new Map([...recordings].filter(([, { fault }]) => !fault));
}

export function faultsAmong(recordings: Recordings): string[] {
  return [...recordings.values()].flatMap(({ fault }) => fault ?? []).slice(0, MOST_FAULTS_SHOWN);
}

/** Those that were never checked, each with its verdict. */
export async function rechecked(
  recordings: Recordings,
  roles: Roles,
  { signal, report }: JobContext,
): Promise<Recordings> {
  const unchecked = [...usableAmong(recordings)].filter(
    ([name, { isChecked }]) => roles.has(name) && !isChecked,
  );
  const verdicts = new Map<string, StoredRecording>();
  for (const [name, stored] of unchecked) {
    report('Checking the study’s audio', verdicts.size / unchecked.length);
    const samples = await samplesOf(stored);
    signal.throwIfAborted();
    try {
      const { seconds, notice, fingerprint } = recheckRecording(samples, name, roles.get(name)!);
      verdicts.set(name, { ...stored, seconds, notice, fingerprint, isChecked: true });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      verdicts.set(name, { ...stored, fault: error.message });
    }
  }
  return verdicts;
}

/** Decodes the picked files that a protocol names, whichever of the two comes first. */
export class RecordingLoader {
  @tracked recordings: Recordings;
  readonly job = new Job('Reading the audio', (wanted: Roles, context) =>
    this.decode(wanted, context),
  );
  private readonly picked = new Map<string, File>();
  private readonly decodedFrom = new Map<string, File>();

  constructor(stored: Recordings = new Map()) {
    this.recordings = usableAmong(stored);
  }

  /** Call it also when more files are wanted, since they may have been picked already. */
  async load(wanted: Roles, files: readonly PickedFile[] = []): Promise<void> {
    // A folder of sentences often holds transcripts under the same names, which are passed over.
    for (const { path, file } of files) {
      if (files.length === 1 || hasAudioExtension(path) || file.type.startsWith('audio/'))
        this.picked.set(path, file);
    }
    this.forgetPickedTwice();
    if (this.picked.size > 0) await this.job.run(wanted);
  }

  /** A folder may be picked by itself and then within its parent, which would make each name ambiguous. */
  private forgetPickedTwice(): void {
    for (const [path, { size }] of this.picked) {
      const parts = path.split('/');
      for (let first = 1; first < parts.length - 1; first++) {
        const inner = parts.slice(first).join('/');
        if (this.picked.get(inner)?.size === size) this.picked.delete(inner);
      }
    }
  }

  /** One bad file does not stop the rest; the faults are thrown together at the end. */
  private async decode(wanted: Roles, { signal, report }: JobContext): Promise<void> {
    const matches = matchFiles(wanted.keys(), [...this.picked.keys()]);
    const tasks = [...matches]
      .map(([name, path]) => ({ name, file: this.picked.get(path)! }))
      .filter(({ name, file }) => this.decodedFrom.get(name) !== file);
    // A file that was read as an original may turn out to be a processed version.
    const mistaken = [...wanted.keys()].filter(
      (name) => this.decodedFrom.has(name) && !matches.has(name),
    );
    if (tasks.length + mistaken.length === 0) return;
    const recordings = new Map(this.recordings);
    for (const name of mistaken) {
      recordings.delete(name);
      this.decodedFrom.delete(name);
    }
    // However the run ends, what it has read is kept.
    signal.addEventListener('abort', () => (this.recordings = recordings));
    const faults: string[] = [];
    for (const [index, { name, file }] of tasks.entries()) {
      report('Reading the audio', index / tasks.length);
      try {
        const role = wanted.get(name)!;
        const audio = await readAudioFile(file, { mostSeconds: LONGEST_SECONDS[role] });
        signal.throwIfAborted();
        recordings.set(name, storedRecordingOf(toRecording(audio, file.name, role)));
        this.decodedFrom.set(name, file);
      } catch (error) {
        signal.throwIfAborted();
        recordings.delete(name);
        this.decodedFrom.delete(name);
        faults.push(messageOf(error));
      }
    }
    if (faults.length > 0) throw new InputError(faults.slice(0, MOST_FAULTS_SHOWN).join('\n'));
  }
}
