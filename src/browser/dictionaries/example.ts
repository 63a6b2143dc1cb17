import type { Remote } from 'comlink';
import {
  dictionaryNameOf,
  type BundledAudioId,
  type NoiseName,
} from '../../formats/bundled/catalogue.ts';
import { DICTIONARY_RATE_HZ } from '../../nmf/analysis.ts';
import { recordingOf } from '../../scene/recording.ts';
import { readAudioFile } from '../audio-file.ts';
import { loadBundledAudio } from '../bundled-audio.ts';
import type { BeforeAndAfter, DictionariesWorker, Material } from './dictionaries.worker.ts';
import { shelf } from './shelf.ts';

const MOST_SECONDS = 600;

/** What to enhance, and with which dictionaries. */
export interface Example {
  /** A noisy recording of the user's, in place of the sentence in the noise. */
  readonly file?: File | undefined;
  readonly sentence: BundledAudioId;
  readonly noise: NoiseName;
  readonly snrDb: number;
  /** Names on the shelf. One that is not there stands for the generic one, or for selection. */
  readonly speechDictionary: string;
  readonly noiseDictionary: string;
  /** Whether selection must do without the added noise's own dictionary, as in the paper. */
  readonly isUnseen: boolean;
}

async function materialOf({ file, sentence, noise, snrDb }: Example): Promise<Material> {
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
  example: Example,
  api: Remote<DictionariesWorker>,
): Promise<BeforeAndAfter> {
  const hidden = example.isUnseen && !example.file ? dictionaryNameOf(example.noise) : undefined;
  return api.enhance(await materialOf(example), {
    speech: shelf.named(example.speechDictionary),
    noise: shelf.named(example.noiseDictionary),
    pool: shelf.ofKind('noise').filter(({ name }) => name !== hidden),
  });
}
