import { openedFile } from '../base/own-files.ts';
import { ace, cis, speak } from './ace/strategies.ts';
import { dictionaryNmf } from './dictionary-nmf/strategy.ts';
import { filterBank } from './filter-bank/strategy.ts';
import { idealBinaryMask, idealRatioMask } from './ideal-masks/strategies.ts';
import { neural } from './neural/strategy.ts';
import { unopenedStrategy } from './own/strategy.ts';
import { snrGain } from './snr-gain/strategy.ts';
import { sparseNmf } from './sparse-nmf/strategy.ts';
import type { Strategy } from './strategy.ts';

// It has no annotation, so that the published types know each strategy's name and settings.
const TABLE = {
  ace,
  cis,
  speak,
  'filter-bank': filterBank,
  'sparse-nmf': sparseNmf,
  'dictionary-nmf': dictionaryNmf,
  'snr-gain': snrGain,
  neural,
  'ideal-ratio-mask': idealRatioMask,
  'ideal-binary-mask': idealBinaryMask,
};

declare module '../implant/settings.ts' {
  interface BuiltInNames extends Record<keyof typeof TABLE, unknown> {}
}

/** The built-in strategies, by name. */
export const STRATEGIES: Readonly<Record<keyof typeof TABLE, Strategy>> = TABLE;
export const BUILT_IN: readonly Strategy[] = Object.values(STRATEGIES);

export function isBuiltIn(name: string): name is keyof typeof TABLE {
  return Object.hasOwn(STRATEGIES, name);
}

/** The strategy that a value of the setting `strategy` stands for. A user's file that is not open cannot run. */
export function strategyNamed(name: string): Strategy {
  if (isBuiltIn(name)) return STRATEGIES[name];
  return openedFile(name)?.strategy ?? unopenedStrategy(name);
}
