import { proxy } from 'comlink';
import { InputError, messageOf } from '../../dsp/errors.ts';
import { hasAudioExtension } from '../../formats/audio/recognise.ts';
import { DICTIONARY_RATE_HZ } from '../../nmf/analysis.ts';
import type { DictionaryKind } from '../../nmf/dictionary.ts';
import type { TrainingOptions } from '../../nmf/train.ts';
import { counted } from '../../reports/number-text.ts';
import { recordingOf, type Recording as Source } from '../../scene/recording.ts';
import { readAudioFile } from '../audio-file.ts';
import { Observable } from '../observable.ts';
import type { PickedFile } from '../pick-files.ts';
import { recordMicrophone, type Recording } from '../recorder.ts';
import { shelf } from './shelf.ts';
import { createWorker } from './workers.ts';

/** Chosen: long enough for a room's usual sounds, and for most of a talker's phonemes. */
export const RECORDING_SECONDS: Readonly<Record<DictionaryKind, number>> = {
  noise: 10,
  speech: 30,
};
export const MOST_MINUTES = 60;
const METER_INTERVAL_MS = 100;

export type TrainingRequest = Pick<TrainingOptions, 'atoms' | 'beta' | 'prune'> & {
  readonly name: string;
  readonly kind: DictionaryKind;
};

/** Takes sound from files or the microphone, learns a dictionary in a worker, and stores it. */
export class Training extends Observable {
  /** What is going on, while something is. */
  step: { readonly label: string; readonly fraction?: number } | undefined;
  recording: Recording<unknown> | undefined;
  outcome: string | undefined;
  problem: string | undefined;
  private readonly worker = createWorker();
  private run = new AbortController();

  fromFiles(picked: readonly PickedFile[], request: TrainingRequest): Promise<void> {
    // A folder's transcripts and pictures are passed over; a file that was chosen itself is not.
    const files = picked.filter(({ path }) => !path.includes('/') || hasAudioExtension(path));
    return this.train(request, async (signal) => {
      if (files.length === 0) throw new InputError('That folder holds no audio. Choose another.');
      const recordings: Source[] = [];
      let secondsLeft = 60 * MOST_MINUTES;
      for (const { file } of files) {
        this.report(signal, `Reading ${file.name}`, recordings.length / files.length);
        const audio = await readAudioFile(file, { mostSeconds: 60 * MOST_MINUTES });
        recordings.push(recordingOf(audio, file.name, DICTIONARY_RATE_HZ));
        signal.throwIfAborted();
        secondsLeft -= recordings.at(-1)!.samples.length / DICTIONARY_RATE_HZ;
        if (secondsLeft < 0)
          throw new InputError(
            `With ${file.name}, the audio passes ${MOST_MINUTES} minutes. Choose fewer files.`,
          );
      }
      return recordings;
    });
  }

  fromMicrophone(request: TrainingRequest): Promise<void> {
    const mostSeconds = RECORDING_SECONDS[request.kind];
    const advice =
      request.kind === 'noise'
        ? 'Recording: nobody should speak'
        : 'Recording: read anything aloud';
    return this.train(request, async (signal) => {
      this.report(signal, 'Opening the microphone');
      const recording = await recordMicrophone(mostSeconds, signal);
      if (signal.aborted) recording.stop();
      else this.recording = recording;
      const meter = setInterval(
        () => this.report(signal, advice, recording.seconds / mostSeconds),
        METER_INTERVAL_MS,
      );
      const audio = await recording.result.finally(() => {
        clearInterval(meter);
        this.recording = undefined;
      });
      if (!audio) this.cancel();
      signal.throwIfAborted();
      return [recordingOf(audio!, 'The microphone', DICTIONARY_RATE_HZ)];
    });
  }

  cancel(): void {
    this.run.abort();
    this.recording?.stop();
    this.worker.cancel();
    this.step = this.recording = undefined;
    this.outcome = 'Cancelled. Nothing was stored.';
    this.changed();
  }

  private async train(
    request: TrainingRequest,
    gather: (signal: AbortSignal) => Promise<Source[]>,
  ): Promise<void> {
    const { signal } = (this.run = new AbortController());
    this.outcome = this.problem = undefined;
    try {
      const recordings = await gather(signal);
      this.report(signal, 'Training');
      const onProgress = proxy(
        (fraction: number) => this.step && this.report(signal, 'Training', fraction),
      );
      const sounds = recordings.map(({ samples }) => samples);
      const dictionary = await this.worker.run((api) => api.train(sounds, request, onProgress));
      const name = await shelf.add(dictionary, request.kind);
      this.outcome = [
        `Stored “${name}”, with ${counted(dictionary.atoms.length, 'atom')}.`,
        ...recordings.flatMap(({ notice }) => notice ?? []),
      ].join(' ');
    } catch (error) {
      if (!signal.aborted) this.problem = messageOf(error);
    }
    if (!signal.aborted) this.step = undefined;
    this.changed();
  }

  private report(signal: AbortSignal, label: string, fraction?: number): void {
    if (signal.aborted) return;
    this.step = { label, fraction };
    this.changed();
  }
}
