import { fileInWords } from '../../base/own-files.ts';
import { plain } from '../../base/phrases.ts';
import type { Strategy } from '../strategy.ts';
import { Neural } from './neural.ts';
import { LOOK_AHEADS_MS, type Weights } from './shape.ts';

export interface NeuralSettings {
  readonly strengthDb: number;
  readonly lookAheadMs: (typeof LOOK_AHEADS_MS)[number];
  /** `bundled`, or a user's file. */
  readonly weights: string;
}

declare module '../../implant/settings.ts' {
  interface Settings extends NeuralSettings {}
}

export const neural: Strategy<NeuralSettings, Weights> = {
  name: 'neural',
  label: 'Neural',
  summary: 'Attenuates the channels where a small neural network finds little speech.',
  method: 'ACE with noise reduction by a recurrent neural network',
  // prettier-ignore
  settings: {
    strengthDb: {
      label: 'Strength', group: 'Strategy', unit: 'dB', form: { kind: 'number', min: 0, max: 40, step: 1 }, default: 30, isLive: true,
      help: 'The maximum attenuation of a channel by the network. At 0, the network has no effect.',
    },
    lookAheadMs: {
      label: 'Look-ahead', group: 'Strategy', unit: 'ms', form: { kind: 'choice', choices: LOOK_AHEADS_MS }, default: 0,
      help: 'How far ahead the network looks before it sets a gain. This adds the same amount of delay.',
    },
    weights: {
      label: 'Weights', group: 'Noise reduction', form: { kind: 'choice', choices: ['bundled'], fileEndings: ['.safetensors'] }, default: 'bundled',
      help: 'The network’s weights: the bundled ones, or a file that you have trained.',
    },
  },

  describe({ strengthDb, lookAheadMs, weights }) {
    const source =
      weights === 'bundled' ? 'the bundled weights' : `the weights in ${fileInWords(weights)}`;
    const ahead = lookAheadMs ? `looked ${lookAheadMs} ms ahead` : 'did not look ahead';
    return `The network had ${source}, ${ahead}, and attenuated each channel by at most ${plain(strengthDb)} dB.`;
  },

  loadReads: ['weights'],
  load: async ({ weights }) => (await import('./load-weights.ts')).loadWeights(weights),
  create: (context) => new Neural(context),
};
