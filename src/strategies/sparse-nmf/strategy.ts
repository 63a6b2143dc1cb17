import type { Strategy } from '../strategy.ts';
import { SPARSE_SETTINGS, type SparseSettings } from './settings.ts';

/** ACE with the switch `sparse` on. The chain adds the stage itself, since it may follow any strategy. */
export const sparseNmf: Strategy<SparseSettings> = {
  name: 'sparse-nmf',
  label: 'Sparse NMF',
  summary: 'Reconstructs the envelopes from a few sparse components before ACE selects channels.',
  method: 'ACE',
  settings: SPARSE_SETTINGS,
  defaults: { sparse: true },
};
