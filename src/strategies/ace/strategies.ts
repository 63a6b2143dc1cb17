// The clinical strategies. They have no stage of their own, and differ in their defaults.
import type { Strategy } from '../strategy.ts';

export const ace: Strategy = {
  name: 'ace',
  label: 'ACE',
  summary: 'Stimulates the largest channels in each frame: by default, 8 of 22.',
};

export const cis: Strategy = {
  name: 'cis',
  label: 'CIS',
  summary: 'Stimulates every channel in every frame.',
  keepsAllChannels: true,
};

export const speak: Strategy = {
  name: 'speak',
  label: 'SPEAK',
  summary: 'Approximates SPEAK with 6 of 20 channels at 250 frames per second.',
  method: 'an approximation of SPEAK',
  defaults: { channels: 20, maxima: 6, rate: 250 },
};
