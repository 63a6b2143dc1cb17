import { resample } from '../../dsp/resampler.ts';
import { encodeWav, type WavOptions } from '../../formats/audio/encode-wav.ts';
import { trialAudioSource } from '../../formats/study/bundled.ts';
import type { Dictionary } from '../../nmf/dictionary.ts';
import {
  LONGEST_SECONDS,
  toRecording,
  type OwnRecording,
  type RecordingFacts,
  type Role,
} from '../../study/own-recording.ts';
import type { Recipe } from '../../study/recipe.ts';
import { renderStimulus, type AudioSource, type Stimulus } from '../../study/stimulus.ts';
import { loadBundledAudio } from '../bundled-audio.ts';
import { readAudio } from '../input.ts';
import { writeDraft, type Draft } from '../output.ts';

export interface RecordingFile {
  readonly path: string;
  readonly role: Role;
}

export interface Shared {
  /** Where each of the user's files is, by its name in the protocol. */
  readonly recordings: ReadonlyMap<string, RecordingFile>;
  readonly dictionaries: readonly Dictionary[];
  readonly rateHz: number;
  readonly bits: WavOptions['bits'];
}

let source: AudioSource | undefined;

export async function loadOwn({ path, role }: RecordingFile): Promise<OwnRecording> {
  return toRecording(await readAudio(path, { mostSeconds: LONGEST_SECONDS.masker }), path, role);
}

/** Refuses a file that no trial could play. Its facts come back without the samples. */
export async function checkRecording(file: RecordingFile): Promise<RecordingFacts> {
  const { samples: _, stereo, ...facts } = await loadOwn(file);
  return { ...facts, stereo: stereo?.map(() => null) };
}

export async function renderToFile(
  { recipe, draft }: { recipe: Recipe; draft: Draft },
  { recordings, dictionaries, rateHz, bits }: Shared,
): Promise<Pick<Stimulus, 'outputGainDb' | 'earSnrsDb'>> {
  source ??= trialAudioSource(loadBundledAudio, async (name, channel) => {
    const { samples, stereo } = await loadOwn(recordings.get(name)!);
    return stereo && channel !== undefined ? stereo[channel] : samples;
  });
  const stimulus = await renderStimulus(recipe, source, dictionaries);
  const channels = stimulus.ears.map((ear) => resample(ear, stimulus.rateHz, rateHz));
  await writeDraft(draft, encodeWav({ channels, rateHz }, { bits, mark: 'simulation' }));
  const { ears: _, ...facts } = stimulus;
  return facts;
}
