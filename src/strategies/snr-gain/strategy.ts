import { NoiseReducer } from '../noise-reduction/noise-reducer.ts';
import type { Strategy } from '../strategy.ts';
import { SnrGain } from './snr-gain.ts';

export const snrGain: Strategy = {
  name: 'snr-gain',
  label: 'SNR gain',
  summary: 'Attenuates the channels that are not far above the noise estimate.',
  method: 'ACE with noise reduction by an SNR-dependent gain in each channel',
  create: (context) => new NoiseReducer(context, new SnrGain(context.heap)),
};
