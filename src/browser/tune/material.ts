// The speech and noise that the Tune page works on, held as mono at 16 kHz.
import { InputError } from '../../base/errors.ts';
import { MOST_SENTENCE_SECONDS } from '../../experiments/sweep/sentence.ts';
import { SENTENCES, type BundledAudioId, type NoiseName } from '../../formats/bundled/catalogue.ts';
import { PROCESSOR_RATE_HZ } from '../../implant/bands.ts';
import { MOST_NOISE_SECONDS } from '../../scene/masker.ts';
import { maskerOf, stereoRecordingOf, type Recording } from '../../scene/recording.ts';
import { loadBundledAudio } from '../sound/bundled-audio.ts';
import type { JobContext } from '../state/job.ts';
import type { PickedFile } from '../transfer/pick-files.ts';
import { readRecordings, type ReadRecordings } from '../transfer/picked-audio.ts';

/** Chosen: 460 MB of samples. */
const MOST_HOURS = 2;
const ALL_KINDS = {
  rateHz: PROCESSOR_RATE_HZ,
  mostSeconds: 3600 * MOST_HOURS,
  tooMuch: `These files contain more than ${MOST_HOURS} hours of sound. Choose fewer, or use the command “basilar sweep”.`,
};
const READING = {
  speech: { use: 'cleanSpeech', mostSecondsEach: MOST_SENTENCE_SECONDS },
  noises: { use: 'recordings', mostSecondsEach: MOST_NOISE_SECONDS, convert: stereoRecordingOf },
} as const;

export interface Material {
  readonly speech: readonly Recording[];
  readonly noises: readonly Recording[];
}

/** The user's own recordings, and the bundled noises to go with them. Without own speech, the bundled is used. */
export interface MaterialChoice extends Material {
  readonly bundledNoises: readonly NoiseName[];
}

export type MaterialNames = Record<keyof Material, readonly string[]>;

export function namesOf(recordings: readonly Recording[]): string[] {
  return recordings.map(({ name }) => name);
}

export function namesIn({ speech, noises, bundledNoises }: MaterialChoice): MaterialNames {
  if (bundledNoises.length + noises.length === 0)
    throw new InputError('No noise is chosen. Tick one, or add your own.');
  return {
    speech: speech.length > 0 ? namesOf(speech) : SENTENCES.map(({ id }) => id),
    noises: [...bundledNoises, ...namesOf(noises)],
  };
}

async function bundled(name: string, id: BundledAudioId): Promise<Recording> {
  return { name, samples: await loadBundledAudio(id) };
}

/** In the order of `namesIn`. */
export async function loadMaterial(choice: MaterialChoice): Promise<Material> {
  const [speech, noises] = await Promise.all([
    choice.speech.length > 0
      ? choice.speech
      : Promise.all(SENTENCES.map(({ id }) => bundled(id, id))),
    Promise.all(choice.bundledNoises.map((name) => bundled(name, `noise-${name}`))),
  ]);
  return { speech, noises: [...noises, ...choice.noises] };
}

export function readMaterial(
  picked: readonly PickedFile[],
  kind: keyof Material,
  context: JobContext,
): Promise<ReadRecordings> {
  const check = (recording: Recording): string | undefined => {
    if (recording.samples.every((sample) => sample === 0))
      throw new InputError(`${recording.name} is silent.`);
    const { notice } = kind === 'noises' ? maskerOf(recording, PROCESSOR_RATE_HZ) : recording;
    const stereo = `${recording.name} is stereo. It is converted to mono, unless a scene sends it directly to the ears.`;
    return notice ?? (recording.stereo && stereo);
  };
  return readRecordings(picked, { ...READING[kind], ...ALL_KINDS, check }, context);
}
