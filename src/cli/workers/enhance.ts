import { encodeWav, type WavOptions } from '../../formats/audio/encode-wav.ts';
import { enhance, type EnhanceOptions } from '../../nmf/enhance.ts';
import { readMono } from '../input.ts';
import { writeDraft, type Draft } from '../output.ts';

/** The whole sound is held in memory, several times over. */
const MOST_SECONDS = 2 * 3600;

export interface Enhanced {
  readonly seconds: number;
  /** Absent where silence left nothing to select by. */
  readonly noiseDictionary: string | undefined;
}

export async function enhanceFile(
  { input, draft }: { input: string; draft: Draft },
  options: EnhanceOptions & WavOptions,
): Promise<Enhanced> {
  const { samples: noisy, rateHz } = await readMono(input, { mostSeconds: MOST_SECONDS });
  const { samples, selection } = await enhance(noisy, rateHz, options);
  await writeDraft(
    draft,
    encodeWav({ channels: [samples], rateHz }, { bits: options.bits, mark: 'enhanced' }),
  );
  const noise = selection?.candidates[selection.index] ?? options.noise;
  return { seconds: samples.length / rateHz, noiseDictionary: noise?.name };
}
