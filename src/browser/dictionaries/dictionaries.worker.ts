import { expose } from 'comlink';
import { createScorer, type Scores } from '../../measures/score.ts';
import { affinity, type Affinity } from '../../nmf/affinity.ts';
import { DICTIONARY_RATE_HZ as RATE_HZ } from '../../nmf/analysis.ts';
import type { Dictionary } from '../../nmf/dictionary.ts';
import { enhance, type EnhanceOptions } from '../../nmf/enhance.ts';
import type { Selection } from '../../nmf/selection.ts';
import { trainDictionary, type TrainingOptions } from '../../nmf/train.ts';
import { spectrogramFigures } from '../../reports/dictionary-figures.ts';
import type { HeatMap } from '../../reports/figure.ts';
import { mix } from '../../scene/mix.ts';

/** Chosen: noise alone on each side of an example, as a recording would have. */
const MARGIN_SECONDS = 0.5;

/** A noisy recording, or clean speech with the noise to add to it. All are at 16 kHz. */
export interface NoisySound {
  readonly samples: Float32Array;
  readonly notice?: string | undefined;
  readonly added?: { readonly noise: Float32Array; readonly snrDb: number };
}

/** Each list holds the noisy sound's entry, then the enhanced one's. */
export interface BeforeAndAfter {
  readonly sounds: readonly Float32Array[];
  readonly figures: readonly HeatMap[];
  /** Only where the clean speech is known. */
  readonly scores: readonly Scores<'segSnr' | 'stoi'>[] | undefined;
  readonly selection: Selection | undefined;
  readonly notice: string | undefined;
}

const api = {
  train(
    recordings: Float32Array[],
    options: TrainingOptions,
    onProgress: (fraction: number) => void,
  ): Dictionary {
    return trainDictionary(recordings, RATE_HZ, { ...options, onProgress });
  },

  /** `[from][to]`. */
  affinities(pool: readonly Dictionary[]): Affinity[][] {
    return pool.map((from) => pool.map((to) => affinity(from, to)));
  },

  async enhance(
    { samples, notice, added }: NoisySound,
    options: EnhanceOptions,
  ): Promise<BeforeAndAfter> {
    const margins = { leadInSeconds: MARGIN_SECONDS, tailSeconds: MARGIN_SECONDS };
    const mixture = added && mix(samples, added.noise, RATE_HZ, { snrDb: added.snrDb, ...margins });
    const before = mixture?.samples ?? samples;
    const { samples: after, selection } = await enhance(before, RATE_HZ, options);
    const sounds = [before, after];
    let scores: BeforeAndAfter['scores'];
    if (mixture) {
      const spoken = (sound: Float32Array): Float32Array =>
        sound.subarray(mixture.leadInSamples, mixture.leadInSamples + samples.length);
      const scorer = createScorer(spoken(mixture.speech), RATE_HZ);
      scores = sounds.map((sound) => scorer(spoken(sound), ['segSnr', 'stoi']));
    }
    return {
      sounds,
      figures: spectrogramFigures({ Before: before, After: after }),
      scores,
      selection,
      notice,
    };
  },
};

export type DictionariesWorker = typeof api;
expose(api);
