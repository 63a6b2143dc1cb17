// Which settings do nothing under the others. The form hides them, and the command says so.
import type { SettingName, Settings } from '../../implant/settings.ts';

interface Need {
  readonly isMet: (ear: Settings) => boolean;
  /** Completes “It needs …”. */
  readonly words: string;
}

const SPARSE: Need = { isMet: (ear) => ear.sparse, words: 'the strategy sparse-nmf, or sparse on' };
const DICTIONARIES: Need = {
  isMet: (ear) => ear.strategy === 'dictionary-nmf',
  words: 'the strategy dictionary-nmf',
};

const NEEDS: { readonly [Name in SettingName]?: Need } = {
  lambda: SPARSE,
  schedule: {
    isMet: (ear) => ear.sparse && ear.lambda === 'auto',
    words: 'sparse NMF with lambda auto',
  },
  nmfMode: SPARSE,
  rank: SPARSE,
  blockFrames: SPARSE,
  nmfScale: SPARSE,
  tracker: DICTIONARIES,
  speechDictionary: DICTIONARIES,
  noiseDictionary: DICTIONARIES,
  deadBands: { isMet: (ear) => ear.deadElectrodes.length > 0, words: 'dead electrodes' },
  electrodeSpacingMm: { isMet: (ear) => ear.spreadDbPerMm !== 'off', words: 'current spread' },
  deEmphasis: { isMet: (ear) => ear.preEmphasis, words: 'pre-emphasis' },
  residualCutoffHz: {
    isMet: (ear) => ear.hearing === 'residual',
    words: 'an ear with residual hearing',
  },
};

/** What the setting needs in order to act on any of these ears, or undefined if it does act. */
export function unmetNeedOf(name: SettingName, ears: readonly Settings[]): string | undefined {
  const need = NEEDS[name];
  return need && !ears.some(need.isMet) ? need.words : undefined;
}
