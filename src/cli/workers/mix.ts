import { throwNamed } from '../../base/errors.ts';
import { memoise } from '../../base/memoise.ts';
import { encodeWav, type WavOptions } from '../../formats/audio/encode-wav.ts';
import type { Layout } from '../../scene/layout.ts';
import { mixForEars, type MixOptions, type Mixture } from '../../scene/mix.ts';
import { maskerOf } from '../../scene/recording.ts';
import { checkSelfMasking, fingerprintOf } from '../../scene/self-masking.ts';
import { PARTS } from '../clean-parts.ts';
import { readMono } from '../input.ts';
import { bundledMaskerNamed, readNoise } from '../noise-input.ts';
import { writeDraft, type Draft } from '../output.ts';

const MOST_SPEECH_SECONDS = 3600;

export interface MixTask {
  readonly speechPath: string;
  readonly noisePath: string;
  /** The mixture's, and then those of the `PARTS` that are wanted. */
  readonly drafts: readonly Draft[];
  readonly layout: Layout | undefined;
  readonly options: MixOptions & WavOptions;
}

type Levels = Pick<Mixture, 'snrDb' | 'speechLevelDb' | 'noiseLevelDb'>;
export type MixReport = Pick<Mixture, 'gain'> & { readonly notice?: string } & (
    Levels | Record<'left' | 'right', Levels>
  );

const noiseAt = memoise(2, async (path: string, rateHz: number) =>
  maskerOf(await readNoise(path, rateHz), rateHz),
);

export async function mixFile({
  speechPath,
  noisePath,
  drafts,
  layout,
  options,
}: MixTask): Promise<MixReport> {
  const speech = await readMono(speechPath, { mostSeconds: MOST_SPEECH_SECONDS });
  const { rateHz } = speech;
  const { masker } = await noiseAt(noisePath, rateHz);
  const notice =
    fingerprintOf(speech.samples) === masker.fingerprint && checkSelfMasking(speechPath, [layout]);
  const staging = layout && { layout, maskerNamed: bundledMaskerNamed };
  const ears = await mixForEars(speech.samples, masker, rateHz, options, staging).catch((error) =>
    throwNamed(`${speechPath} with ${noisePath}`, error),
  );
  for (const [at, draft] of drafts.entries()) {
    const channels = ears.map((ear) => (at === 0 ? ear.samples : ear[PARTS[at - 1]]));
    const mark = at === 0 ? 'mixture' : 'part';
    await writeDraft(draft, encodeWav({ channels, rateHz }, { bits: options.bits, mark }));
  }
  const { gain } = ears[0];
  const [left, right] = ears.map(({ snrDb, speechLevelDb, noiseLevelDb }) => ({
    snrDb,
    speechLevelDb,
    noiseLevelDb,
  }));
  return right ? { gain, left, right } : { gain, ...left, ...(notice && { notice }) };
}
