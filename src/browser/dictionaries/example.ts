import {
  dictionaryNameOf,
  type BundledAudioId,
  type NoiseName,
} from '../../formats/bundled/catalogue.ts';
import { DICTIONARY_RATE_HZ } from '../../nmf/analysis.ts';
import type { Dictionary } from '../../nmf/dictionary.ts';
import { recordingOf } from '../../scene/recording.ts';
import { readAudioFile } from '../sound/audio-file.ts';
import { loadBundledAudio } from '../sound/bundled-audio.ts';
import type { JobContext } from '../state/job.ts';
import type { BeforeAndAfter, NoisySound } from './dictionaries.worker.ts';
import { shelf } from './shelf.ts';
import { createDictionariesWorker } from './workers.ts';

const MOST_SECONDS = 600;
const worker = createDictionariesWorker();

/** What to enhance, and with which dictionaries. */
export interface Example {
  /** A noisy recording of the user's, in place of the sentence in the noise. */
  readonly file?: File | undefined;
  readonly sentence: BundledAudioId;
  readonly noise: NoiseName;
  readonly snrDb: number;
  readonly speechDictionary: string;
  readonly noiseDictionary: string;
  /** Whether selection must do without the added noise's own dictionary, as in the conic-affinity paper. */
  readonly isUnseen: boolean;
}

/** An example with the dictionaries that its names stand for, and no others. */
export interface Enhancement extends Example {
  readonly speech: Dictionary;
  /** What `auto` selects from, or else the one that was named. */
  readonly noises: readonly Dictionary[];
}

/** A name that is no longer on the shelf gives way to the generic dictionary, or to selection. */
export function enhancementOf(example: Example): Enhancement {
  const speech =
    shelf.ofKind('speech').find(({ name }) => name === example.speechDictionary) ??
    shelf.bundled[0];
  const pool = shelf.ofKind('noise');
  const noise = pool.find(({ name }) => name === example.noiseDictionary);
  const hidden = example.isUnseen && !example.file ? dictionaryNameOf(example.noise) : undefined;
  return {
    ...example,
    speechDictionary: speech.name,
    noiseDictionary: noise?.name ?? 'auto',
    speech,
    noises: noise ? [noise] : pool.filter(({ name }) => name !== hidden),
  };
}

async function noisySoundOf({ file, sentence, noise, snrDb }: Example): Promise<NoisySound> {
  if (file) {
    const audio = await readAudioFile(file, { mostSeconds: MOST_SECONDS });
    return recordingOf(audio, file.name, DICTIONARY_RATE_HZ);
  }
  const [samples, masker] = await Promise.all(
    [sentence, `noise-${noise}` as const].map(loadBundledAudio),
  );
  return { samples, added: { noise: masker, snrDb } };
}

export async function enhanceExample(
  enhancement: Enhancement,
  { signal }: JobContext,
): Promise<BeforeAndAfter> {
  const { speech, noises, noiseDictionary } = enhancement;
  const options = noiseDictionary === 'auto' ? { pool: noises } : { noise: noises[0] };
  const sound = await noisySoundOf(enhancement);
  return worker.run((api) => api.enhance(sound, { speech, ...options }), signal);
}
