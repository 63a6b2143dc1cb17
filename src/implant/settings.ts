// What the stages are told. The table in chain/settings gives each setting's range, default and words.
import { InputError } from '../base/errors.ts';
import type { Schedule } from './schedule.ts';

export type StrategyName = 'ace' | 'cis' | 'speak' | 'sparse-nmf' | 'dictionary-nmf' | 'snr-gain';

/** Everything about one ear. */
export interface Settings {
  readonly strategy: StrategyName;
  readonly lambda: number | 'auto';
  readonly schedule: Schedule;
  readonly sparse: boolean;
  readonly nmfMode: 'block' | 'sliding';
  readonly rank: number;
  readonly blockFrames: number;
  readonly nmfScale: number | 'auto';
  readonly tracker: boolean;
  readonly speechDictionary: string;
  readonly noiseDictionary: string;
  readonly channels: number;
  readonly maxima: number;
  readonly rate: number;
  readonly preEmphasis: boolean;
  readonly envelope: 'power-sum' | 'vector-sum';
  readonly levelDbSpl: number | 'as-is';
  readonly agc: boolean;
  readonly loudnessQ: number;
  readonly thresholdLevels: readonly number[];
  readonly comfortLevels: readonly number[];
  readonly phaseWidthUs: number;
  readonly phaseGapUs: number;
  readonly deadElectrodes: readonly number[];
  readonly deadBands: 'drop' | 'share';
  readonly carrier: 'noise' | 'sine' | 'low-noise' | 'pulse';
  readonly spreadDbPerMm: number | 'off';
  readonly electrodeSpacingMm: number | 'auto';
  readonly shiftMm: number;
  readonly envelopeCutoffHz: number | 'off';
  readonly electricRange: boolean;
  readonly deEmphasis: boolean;
  readonly seed: number;
  readonly hearing: 'implant' | 'unprocessed' | 'residual' | 'off';
  readonly residualCutoffHz: number;
}

export type SettingName = keyof Settings;

/** A setting that is out of range or in conflict with another. */
export class SettingError extends InputError {
  constructor(
    readonly setting: string,
    problem: string,
  ) {
    super(`Setting ${setting}: ${problem}`);
  }
}

/** A per-channel setting's value for one channel. */
export function levelFor(levels: readonly number[], channel: number): number {
  return levels[levels.length === 1 ? 0 : channel];
}
