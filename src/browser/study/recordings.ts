// The user's audio, from picked files to stored samples and back.
import { InputError, messageOf } from '../../dsp/errors.ts';
import { hasAudioExtension } from '../../formats/audio/recognise.ts';
import { trialAudioSource } from '../../formats/study/bundled.ts';
import { LONGEST_SECONDS, matchFiles, toRecording, type Role } from '../../study/preflight.ts';
import type { AudioSource } from '../../study/stimulus.ts';
import { readAudioFile } from '../audio-file.ts';
import { loadBundledAudio } from '../bundled-audio.ts';
import { Observable } from '../observable.ts';
import type { PickedFile } from '../pick-files.ts';
import type { StoredRecording, Study } from './store.ts';

const MOST_FAULTS_SHOWN = 5;

export function audioSourceOf({ recordings }: Study): AudioSource {
  return trialAudioSource(
    loadBundledAudio,
    async (name) => new Float32Array(await recordings.get(name)!.samples.arrayBuffer()),
  );
}

/** Decodes the picked files that a protocol names, whichever of the two comes first. */
export class RecordingLoader extends Observable {
  readonly recordings: Map<string, StoredRecording>;
  /** From 0 to 1 while it works. */
  progress: number | undefined;
  private readonly picked = new Map<string, File>();
  private readonly decodedFrom = new Map<string, File>();
  private run = 0;

  constructor(stored: ReadonlyMap<string, StoredRecording>) {
    super();
    this.recordings = new Map(stored);
  }

  /** A folder of sentences often holds transcripts under the same names, which are passed over. */
  pick(files: readonly PickedFile[]): void {
    for (const { path, file } of files) {
      if (files.length === 1 || hasAudioExtension(path) || file.type.startsWith('audio/'))
        this.picked.set(path, file);
    }
  }

  cancel(): void {
    this.run++;
    this.show(undefined);
  }

  /** One bad file does not stop the rest; the faults are thrown together at the end. */
  async load(wanted: ReadonlyMap<string, Role>): Promise<void> {
    this.cancel();
    const { run } = this;
    const tasks = [...matchFiles(wanted.keys(), [...this.picked.keys()])]
      .map(([name, path]) => ({ name, file: this.picked.get(path)! }))
      .filter(({ name, file }) => this.decodedFrom.get(name) !== file);
    const faults: string[] = [];
    for (const [index, { name, file }] of tasks.entries()) {
      this.show(index / tasks.length);
      try {
        const role = wanted.get(name)!;
        const audio = await readAudioFile(file, { mostSeconds: LONGEST_SECONDS[role] });
        const { samples, ...facts } = toRecording(audio, file.name, role);
        this.recordings.set(name, { ...facts, samples: new Blob([samples as BlobPart]) });
        this.decodedFrom.set(name, file);
      } catch (error) {
        this.recordings.delete(name);
        faults.push(messageOf(error));
      }
      if (run !== this.run) return;
    }
    this.show(undefined);
    if (faults.length > 0) throw new InputError(faults.slice(0, MOST_FAULTS_SHOWN).join('\n'));
  }

  private show(progress: number | undefined): void {
    this.progress = progress;
    this.changed();
  }
}
