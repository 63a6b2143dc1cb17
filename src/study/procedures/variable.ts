// What a procedure varies from trial to trial.
import { SETTINGS } from '../../chain/settings/table.ts';
import type { SettingName } from '../../implant/settings.ts';

export interface Variable {
  /** As it reads within a sentence. */
  readonly label: string;
  readonly unit: string;
  readonly min: number;
  readonly max: number;
}

export const SNR: Variable = { label: 'SNR', unit: 'dB', min: -40, max: 60 };

/** Undefined unless `name` is a setting that takes a number. */
export function settingVariableOf(name: string): Variable | undefined {
  if (!Object.hasOwn(SETTINGS, name)) return undefined;
  const { label, unit = '', form } = SETTINGS[name as SettingName];
  if (form.kind !== 'number') return undefined;
  return { label: label.toLowerCase(), unit, min: form.min, max: form.max };
}
