import { effect } from '@preact/signals-core';
import { proxy } from 'comlink';
import { InputError } from '../../base/errors.ts';
import { counted, firstFew } from '../../base/phrases.ts';
import { DICTIONARY_RATE_HZ } from '../../nmf/analysis.ts';
import type { Dictionary, DictionaryKind } from '../../nmf/dictionary.ts';
import type { TrainingOptions } from '../../nmf/train.ts';
import { recordingOf } from '../../scene/recording.ts';
import { recordMicrophone, type Recorder } from '../sound/recorder.ts';
import { Job, type JobContext } from '../state/job.ts';
import { tracked } from '../state/tracked.ts';
import type { PickedFile } from '../transfer/pick-files.ts';
import { readRecordings, type ReadRecordings } from '../transfer/picked-audio.ts';
import { shelf } from './shelf.ts';
import { createDictionariesWorker } from './workers.ts';

/** Chosen: long enough for a room's usual sounds, and for most of a talker's phonemes. */
export const RECORDING_SECONDS: Readonly<Record<DictionaryKind, number>> = {
  noise: 10,
  speech: 30,
};
const ADVICE = {
  noise: 'Recording: nobody should speak',
  speech: 'Recording: read anything aloud',
};
export const MOST_MINUTES = 60;
const READING = {
  use: 'recordings',
  rateHz: DICTIONARY_RATE_HZ,
  mostSecondsEach: 60 * MOST_MINUTES,
  mostSeconds: 60 * MOST_MINUTES,
  tooMuch: `These files contain more than ${MOST_MINUTES} minutes of sound. Choose fewer.`,
} as const;

export type TrainingRequest = Pick<TrainingOptions, 'atoms' | 'beta' | 'prune'> & {
  readonly name: string;
  readonly kind: DictionaryKind;
};

/** Takes sound from files or the microphone, learns a dictionary in a worker, and stores it. */
export class Training {
  /** Present while the microphone is being recorded. */
  @tracked recorder: Recorder | undefined;
  @tracked outcome: string | undefined;
  @tracked warnings: readonly string[] = [];
  readonly job = new Job(
    'Starting',
    ([request, files]: [TrainingRequest, (readonly PickedFile[])?], context) =>
      this.learn(request, files, context),
  );
  private readonly worker = createDictionariesWorker();

  /** Without `files`, it records the microphone. Only a run that reaches its end stores anything. */
  async start(request: TrainingRequest, files?: readonly PickedFile[]): Promise<void> {
    this.outcome = undefined;
    this.warnings = [];
    const result = await this.job.run([request, files]);
    if (!result) {
      if (!this.job.problem && !this.job.isBusy) this.outcome = 'Cancelled. Nothing was stored.';
      return;
    }
    const { dictionary, warnings } = result.value;
    const name = await shelf.add(dictionary, request.kind);
    this.outcome = `Stored “${name}”, with ${counted(dictionary.atoms.length, 'atom')}.`;
    this.warnings = warnings;
  }

  private async learn(
    request: TrainingRequest,
    files: readonly PickedFile[] | undefined,
    context: JobContext,
  ): Promise<{ dictionary: Dictionary; warnings: string[] }> {
    const { signal, report } = context;
    const { recordings, problems, notices } = await (files
      ? readRecordings(files, READING, context)
      : this.record(request.kind, context));
    const faults = firstFew(problems).join('\n');
    if (recordings.length === 0) throw new InputError(faults);
    report('Training');
    const sounds = recordings.map(({ samples }) => samples);
    const onProgress = proxy((fraction: number) => report('Training', fraction));
    return {
      dictionary: await this.worker.run((api) => api.train(sounds, request, onProgress), signal),
      warnings: [
        faults && `Trained without ${counted(problems.length, 'file')}:\n${faults}`,
        ...notices,
      ],
    };
  }

  private async record(
    kind: DictionaryKind,
    { signal, report }: JobContext,
  ): Promise<ReadRecordings> {
    const mostSeconds = RECORDING_SECONDS[kind];
    report('Opening the microphone');
    const audio = await recordMicrophone(mostSeconds, signal, (recorder) => {
      this.recorder = recorder;
      const stop = effect(() => report(ADVICE[kind], recorder.seconds / mostSeconds));
      void recorder.result.then(stop);
    }).finally(() => (this.recorder = undefined));
    // Esc, another sound or leaving the page cut it short.
    if (!audio && !signal.aborted) this.job.cancel();
    signal.throwIfAborted();
    const recording = recordingOf(audio!, 'The microphone', DICTIONARY_RATE_HZ);
    return { recordings: [recording], problems: [], notices: [] };
  }
}
