import { SWITCH } from '../../implant/setting-spec.ts';
import { NoiseReducer } from '../noise-reduction/noise-reducer.ts';
import type { Strategy } from '../strategy.ts';
import { DictionaryNmf } from './dictionary-nmf.ts';
import type {
  DictionaryResources,
  DictionarySettings,
  LiveDictionaries,
} from './live-dictionaries.ts';

export interface DictionaryNmfSettings extends DictionarySettings {
  readonly tracker: boolean;
}

declare module '../../implant/settings.ts' {
  interface Settings extends DictionaryNmfSettings {}
}
declare module '../../implant/enhancer.ts' {
  interface EnhancerReadings {
    /** The one in use. */
    readonly noiseDictionary?: string | undefined;
  }
}
declare module '../strategy.ts' {
  interface StrategyResources extends DictionaryResources {}
}

export const dictionaryNmf: Strategy<DictionaryNmfSettings, LiveDictionaries> = {
  name: 'dictionary-nmf',
  label: 'Dictionary NMF',
  summary: 'Attenuates the channels where speech and noise dictionaries find little speech.',
  method: 'ACE with noise reduction by dictionary NMF',
  // prettier-ignore
  settings: {
    tracker: {
      label: 'Noise tracker', group: 'Noise reduction', form: SWITCH, default: true,
      help: 'Adds a running noise estimate to dictionary-nmf. Turn it off to use the dictionaries alone.',
    },
    speechDictionary: {
      label: 'Speech dictionary', group: 'Noise reduction', form: { kind: 'name' }, default: 'generic',
      help: 'The speech dictionary of dictionary-nmf: generic, or one of your own.',
    },
    noiseDictionary: {
      label: 'Noise dictionary', group: 'Noise reduction', form: { kind: 'name' }, default: 'auto',
      help: 'The noise dictionary of dictionary-nmf. With auto, it is selected by conic affinity.',
    },
  },

  describe({ speechDictionary, noiseDictionary, tracker }) {
    const speech =
      speechDictionary === 'generic'
        ? 'generic speech dictionary'
        : `speech dictionary “${speechDictionary}”`;
    const noise =
      noiseDictionary === 'auto'
        ? 'a noise dictionary selected by conic affinity'
        : `the noise dictionary “${noiseDictionary}”`;
    return `Noise reduction used the ${speech} and ${noise}, ${tracker ? 'with' : 'without'} a noise tracker.`;
  },

  loadReads: ['speechDictionary', 'noiseDictionary'],
  async load(settings, resources) {
    return (await import('./prepare-dictionaries.ts')).prepareDictionaries(settings, resources);
  },

  create(context) {
    const rule = new DictionaryNmf(context.heap, context.data, context.settings.tracker);
    return Object.assign(new NoiseReducer(context, rule), {
      read: () => ({ noiseDictionary: rule.noiseDictionary }),
    });
  },
};
