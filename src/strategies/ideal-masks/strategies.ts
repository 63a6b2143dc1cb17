// Ceilings for noise reduction: gains from the true speech and noise, which no real processor knows.
import { plain } from '../../base/phrases.ts';
import { dbToGain } from '../../dsp/levels.ts';
import type { Strategy } from '../strategy.ts';

export interface BinaryMaskSettings {
  readonly criterionDb: number;
}

declare module '../../implant/settings.ts' {
  interface Settings extends BinaryMaskSettings {}
}

/** The gain is √(S² / (S² + N²)), as in Wang, Narayanan and Wang (2014). */
export const idealRatioMask: Strategy = {
  name: 'ideal-ratio-mask',
  label: 'Ideal ratio mask',
  summary:
    'Scales each channel by its true proportion of speech. It needs the clean speech, and shows an upper limit of performance.',
  method:
    'ACE with an ideal ratio mask, which multiplied each envelope by the square root of the ratio of the speech power to the sum of the speech and noise powers',
  needsParts: true,
  create: () => ({
    latencyFrames: 0,
    process({ envelopes, speech, noise }) {
      for (let channel = 0; channel < envelopes.length; channel++) {
        const power = speech![channel] ** 2 + noise![channel] ** 2;
        if (power > 0) envelopes[channel] *= speech![channel] / Math.sqrt(power);
      }
    },
    reset() {},
  }),
};

export const idealBinaryMask: Strategy<BinaryMaskSettings> = {
  name: 'ideal-binary-mask',
  label: 'Ideal binary mask',
  summary:
    'Removes each channel whose true SNR is low. It needs the clean speech, and shows an upper limit of performance.',
  method: 'ACE with an ideal binary mask',
  needsParts: true,
  // prettier-ignore
  settings: {
    criterionDb: {
      label: 'Local criterion', group: 'Strategy', unit: 'dB', form: { kind: 'number', min: -60, max: 60, step: 1 }, default: 0,
      help: 'The ideal binary mask removes a channel from a frame if its SNR is below this value.',
    },
  },
  describe: ({ criterionDb }) =>
    `The mask removed each envelope whose true SNR was below ${plain(criterionDb)} dB.`,
  create({ settings }) {
    const leastRatio = dbToGain(settings.criterionDb);
    return {
      latencyFrames: 0,
      process({ envelopes, speech, noise }) {
        for (let channel = 0; channel < envelopes.length; channel++)
          if (speech![channel] < leastRatio * noise![channel]) envelopes[channel] = 0;
      },
      reset() {},
    };
  },
};
