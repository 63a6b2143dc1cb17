import type { Enhancer, EnhancerContext } from '../implant/enhancer.ts';
import type { StrategyName } from '../implant/settings.ts';
import { DictionaryNmf } from './dictionary-nmf/dictionary-nmf.ts';
import type { DictionaryResources } from './dictionary-nmf/live-dictionaries.ts';
import { NoiseReducer } from './noise-reduction/noise-reducer.ts';
import { SnrGain } from './snr-gain/snr-gain.ts';

export interface Strategy {
  readonly label: string;
  /** One sentence, for the page and the command's help. */
  readonly summary: string;
  /** Where it departs from the settings table. */
  readonly defaults?: {
    readonly sparse?: boolean;
    readonly channels?: number;
    readonly maxima?: number;
    readonly rate?: number;
  };
  /** Whether every channel is stimulated in every frame. */
  readonly keepsAllChannels?: boolean;
  /** Its own stage between analysis and selection. Sparse NMF, where it is on, follows that. */
  readonly createEnhancer?: (context: EnhancerContext<DictionaryResources>) => Enhancer;
}

/** A strategy is a set of defaults and, at most, one enhancer. */
export const STRATEGIES: Readonly<Record<StrategyName, Strategy>> = {
  ace: {
    label: 'ACE',
    summary: 'Stimulates the largest channels in each frame: by default, 8 of 22.',
  },
  cis: {
    label: 'CIS',
    summary: 'Stimulates every channel in every frame.',
    keepsAllChannels: true,
  },
  speak: {
    label: 'SPEAK',
    summary: 'Approximates SPEAK by 6 of 20 channels at 250 frames a second.',
    defaults: { channels: 20, maxima: 6, rate: 250 },
  },
  'sparse-nmf': {
    label: 'Sparse NMF',
    summary: 'Rebuilds the envelopes from a few sparse components before ACE selects.',
    defaults: { sparse: true },
  },
  'dictionary-nmf': {
    label: 'Dictionary NMF',
    summary: 'Turns down the channels where speech and noise dictionaries find little speech.',
    createEnhancer: (context) => new NoiseReducer(context, new DictionaryNmf(context)),
  },
  'snr-gain': {
    label: 'SNR gain',
    summary: 'Turns down the channels that rise little above the tracked noise.',
    createEnhancer: (context) => new NoiseReducer(context, new SnrGain()),
  },
};
