// The audio that every fit uses: the tuning part of the reference data, whose folder is the argument.
import { program } from 'commander';
import { meanScores, openingsOf } from '../../bench/noise-protocol.ts';
import { readNoises, readTalkers } from '../../bench/training-split.ts';
import { loadResources, type EarInput } from '../../src/chain/index.ts';
import { PROCESSOR_RATE_HZ as RATE_HZ } from '../../src/implant/bands.ts';
import { Masker } from '../../src/scene/masker.ts';
import { sentenceOf } from '../../src/scene/speech.ts';
import { mean } from '../../src/stats/statistics.ts';
import { babbleOf } from '../babble.ts';

const BABBLE_TALKERS = 12;
const BABBLE_SECONDS = 30;
/** Chosen: a step must raise `intelligibilityOf` by this, which is worth about 0.03 dB of SNR. */
export const LEAST_GAIN = 0.0005;

const [dataFolder] = program.argument('<reference-data>').parse().args;
const voices = await readTalkers(dataFolder, 'tuning');
const ambiences = await readNoises(dataFolder, 'tuning');

export const talkers = voices.slice(BABBLE_TALKERS);
export const phrases = openingsOf(talkers);
export const babble = new Masker(
  babbleOf(
    voices.slice(0, BABBLE_TALKERS).map(({ samples }) => sentenceOf(samples, RATE_HZ).samples),
    BABBLE_SECONDS,
  ),
  RATE_HZ,
);
/** One for each talker. Every third is the babble. */
export const maskers = talkers.map((_, index) =>
  index % 3 === 0 ? babble : new Masker(ambiences[index % ambiences.length].samples, RATE_HZ),
);

/** The mean of STOI, ESTOI and NCM, given an input for each phrase that ends with it. */
export async function intelligibilityOf(
  inputs: readonly Float32Array[],
  settings: EarInput,
): Promise<number> {
  const inputOf = (_sentence: unknown, _seed: number, index: number): Float32Array => inputs[index];
  const resources = await loadResources(settings);
  return mean(Object.values(await meanScores(phrases, inputOf, settings, resources)));
}
