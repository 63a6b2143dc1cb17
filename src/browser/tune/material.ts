// The speech and noise that the Tune page works on, held as mono at 16 kHz.
import { InputError, messageOf } from '../../base/errors.ts';
import { MOST_SENTENCE_SECONDS } from '../../experiments/sweep/sentence.ts';
import { NOISES, SENTENCES, type NoiseName } from '../../formats/bundled/catalogue.ts';
import { PROCESSOR_RATE_HZ } from '../../implant/bands.ts';
import { MOST_NOISE_SECONDS } from '../../scene/masker.ts';
import { maskerOf, recordingOf, type Recording } from '../../scene/recording.ts';
import { readAudioFile } from '../sound/audio-file.ts';
import { loadBundledAudio } from '../sound/bundled-audio.ts';
import type { JobContext } from '../state/job.ts';
import type { PickedFile } from '../transfer/pick-files.ts';
import { audioAmong } from '../transfer/picked-audio.ts';

/** Chosen: 460 MB of samples. */
const MOST_HOURS = 2;
const MOST_SECONDS = { speech: MOST_SENTENCE_SECONDS, noises: MOST_NOISE_SECONDS };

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
  const noise = NOISES.find((each) => each.name === name);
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

/** Reads what it can, and says why it left out the rest. Names are paths inside the chosen folder. */
export async function readRecordings(
  picked: readonly PickedFile[],
  kind: keyof Material,
  { signal, report }: JobContext,
): Promise<{ recordings: Recording[]; problems: string[]; notices: string[] }> {
  const use = kind === 'speech' ? 'cleanSpeech' : 'recordings';
  const { files, notice: passedOver } = await audioAmong(picked, use);
  if (files.length === 0) throw new InputError('That folder holds no audio. Choose another.');
  const folder = /^[^/]*\//.exec(files[0].path)?.[0] ?? '';
  const shared = files.every(({ path }) => path.startsWith(folder)) ? folder.length : 0;
  const recordings = [];
  const problems = [];
  const notices = passedOver ? [passedOver] : [];
  let totalSamples = 0;
  for (const [index, { file, path }] of files.entries()) {
    signal.throwIfAborted();
    try {
      const audio = await readAudioFile(file, { mostSeconds: MOST_SECONDS[kind] });
      const recording = recordingOf(audio, path.slice(shared), PROCESSOR_RATE_HZ);
      const { samples } = recording;
      if (samples.every((sample) => sample === 0)) throw new InputError(`${path} is silent.`);
      const { notice } = kind === 'noises' ? maskerOf(recording, PROCESSOR_RATE_HZ) : recording;
      if (notice) notices.push(notice);
      recordings.push(recording);
      totalSamples += samples.length;
    } catch (error) {
      problems.push(messageOf(error));
    }
    if (totalSamples > MOST_HOURS * 3600 * PROCESSOR_RATE_HZ) {
      throw new InputError(
        `These files hold over ${MOST_HOURS} hours of sound. Choose fewer, or use basilar sweep.`,
      );
    }
    report('Reading files', (index + 1) / files.length);
  }
  return { recordings, problems, notices };
}
