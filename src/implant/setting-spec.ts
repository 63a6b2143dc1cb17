// What a row of the settings table is. The chain and each strategy have rows of their own.
import type { Settings } from './settings.ts';

export const SETTING_GROUPS = [
  'Strategy',
  'Sparse NMF',
  'Noise reduction',
  'Analysis',
  'Stimulation',
  'Vocoder',
  'Ear',
] as const;

export interface NumberRange {
  readonly min: number;
  readonly max: number;
  /** A control's step. */
  readonly step: number;
  readonly whole?: boolean;
}

export type SettingForm =
  /** `word` is taken in place of a number, and `typical` is where a control starts without it. */
  | ({ readonly kind: 'number'; readonly word?: string; readonly typical?: number } & NumberRange)
  | ({ readonly kind: 'numbers' } & NumberRange)
  /** With `fileEndings`, the id of a user's file is taken too: see `OwnFile`. */
  | {
      readonly kind: 'choice';
      readonly choices: readonly (string | number)[];
      readonly fileEndings?: readonly string[];
    }
  | { readonly kind: 'switch' | 'schedule' | 'name' };

/** What a setting needs in order to act. */
export interface Need {
  readonly isMet: (ear: Settings) => boolean;
  /** Completes “It needs …”. */
  readonly words: string;
}

export interface SettingSpec<Value = Settings[keyof Settings]> {
  readonly label: string;
  readonly group: (typeof SETTING_GROUPS)[number];
  readonly unit?: string;
  readonly form: SettingForm;
  readonly default: Value;
  readonly help: string;
  /** A strategy's setting needs that strategy, unless this says otherwise. */
  readonly need?: Need;
  /** What it needs of the pair of ears, besides. */
  readonly needsTwoImplants?: boolean;
  /** A number that acts at once on a running chain. It is an AudioParam, and the enhancer reads it from `live`. */
  readonly isLive?: boolean;
}

export type SettingRows<Values> = { readonly [Name in keyof Values]: SettingSpec<Values[Name]> };

export const SWITCH = { kind: 'switch' } as const;

export function whole(min: number, max: number): NumberRange {
  return { min, max, step: 1, whole: true };
}

export function choice(...choices: string[]): SettingForm {
  return { kind: 'choice', choices };
}
