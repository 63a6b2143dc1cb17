// The speech and noise that the Tune page works on, held as mono at 16 kHz.
import { InputError } from '../../base/errors.ts';
import { MOST_SENTENCE_SECONDS } from '../../experiments/sweep/sentence.ts';
import { MASKERS, SENTENCES, type NoiseName } from '../../formats/bundled/catalogue.ts';
import { PROCESSOR_RATE_HZ } from '../../implant/bands.ts';
import { MOST_NOISE_SECONDS } from '../../scene/masker.ts';
import { maskerOf, noiseRecordingOf, type Recording } from '../../scene/recording.ts';
import { loadBundledAudio } from '../sound/bundled-audio.ts';
import type { JobContext } from '../state/job.ts';
import type { PickedFile } from '../transfer/pick-files.ts';
import { readRecordings, type ReadRecordings } from '../transfer/picked-audio.ts';

/** Chosen: 460 MB of samples. */
const MOST_HOURS = 2;
const ALL_KINDS = {
  rateHz: PROCESSOR_RATE_HZ,
  mostSeconds: 3600 * MOST_HOURS,
  tooMuch: `These files hold over ${MOST_HOURS} hours of sound. Choose fewer, or use basilar sweep.`,
};
const READING = {
  speech: { use: 'cleanSpeech', mostSecondsEach: MOST_SENTENCE_SECONDS },
  noises: { use: 'recordings', mostSecondsEach: MOST_NOISE_SECONDS, convert: noiseRecordingOf },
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

/** One of the user's `own`, or else a bundled one. */
async function recordingNamed(
  own: Material,
  kind: keyof Material,
  name: string,
): Promise<Recording> {
  const found = own[kind].find((recording) => recording.name === name);
  if (found) return found;
  const sentence = SENTENCES.find(({ id }) => id === name);
  if (sentence) return { name, samples: await loadBundledAudio(sentence.id) };
  const noise = MASKERS.find((each) => each.name === name);
  if (noise) return { name, samples: await loadBundledAudio(`noise-${noise.name}`) };
  throw new InputError(
    `${name} is no longer open. Choose the same files again under ${kind === 'speech' ? 'Speech' : 'Noise'}.`,
  );
}

export async function loadMaterial(own: Material, names: MaterialNames): Promise<Material> {
  const [speech, noises] = await Promise.all(
    (['speech', 'noises'] as const).map((kind) =>
      Promise.all(names[kind].map((name) => recordingNamed(own, kind, name))),
    ),
  );
  return { speech, noises };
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
