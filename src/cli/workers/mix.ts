import { naming } from '../../dsp/errors.ts';
import { toMono } from '../../dsp/levels.ts';
import { memoise } from '../../dsp/memoise.ts';
import { mix, type MixOptions, type Mixture } from '../../scene/mix.ts';
import { encodeWav, type WavOptions } from '../../formats/audio/encode-wav.ts';
import { readAudio } from '../input.ts';
import { readNoise } from '../noise-input.ts';
import { writeDraft, type Draft } from '../output.ts';

const MOST_SPEECH_SECONDS = 3600;

export interface MixTask {
  readonly speechPath: string;
  readonly noisePath: string;
  readonly draft: Draft;
  readonly options: MixOptions & WavOptions;
}

export type MixReport = Pick<Mixture, 'gain' | 'speechLevelDb' | 'noiseLevelDb'>;

const noiseAt = memoise(2, readNoise);

export async function mixFile({
  speechPath,
  noisePath,
  draft,
  options,
}: MixTask): Promise<MixReport> {
  const { channels, rateHz } = await readAudio(speechPath, { mostSeconds: MOST_SPEECH_SECONDS });
  const noise = await noiseAt(noisePath, rateHz);
  const { samples, gain, speechLevelDb, noiseLevelDb } = naming(
    `${speechPath} with ${noisePath}`,
    () => mix(toMono(channels), noise, rateHz, options),
  );
  await writeDraft(draft, encodeWav({ channels: [samples], rateHz }, options));
  return { gain, speechLevelDb, noiseLevelDb };
}
