// What a procedure varies from trial to trial.
import { SETTINGS } from '../../chain/settings/table.ts';
import { isOwnName, type SettingName } from '../../implant/settings.ts';
import { bareNameOf } from '../../strategies/own/strategy.ts';

export type Direction = 'lower' | 'higher';

export interface Variable {
  /** As it reads within a sentence. */
  readonly label: string;
  readonly unit: string;
  readonly min: number;
  readonly max: number;
  /** Which levels are harder, where that is known. */
  readonly harder?: Direction | undefined;
  /** Where it takes only whole multiples of this. */
  readonly grain?: number | undefined;
}

export const SNR: Variable = { label: 'SNR', unit: 'dB', min: -40, max: 60, harder: 'lower' };

/** For the `snr` of a task whose sounds are not speech, so that its threshold is no SRT. */
export const NON_SPEECH_SNR: Variable = { ...SNR };

const HARDER: Partial<Record<SettingName, Direction>> = {
  channels: 'lower',
  maxima: 'lower',
  lambda: 'higher',
  rate: 'lower',
  envelopeCutoffHz: 'lower',
  filterOrder: 'lower',
  carrierOrder: 'lower',
  spreadDbPerMm: 'lower',
  carrierLimitHz: 'lower',
  residualCutoffHz: 'lower',
};
const LABELS: Partial<Record<SettingName, string>> = {
  channels: 'number of channels',
  maxima: 'number of maxima',
};
/** A trial draws its own seed, and the others shape only the exported pulses. */
const UNHEARD = ['seed', 'phaseWidthUs', 'phaseGapUs'];

/**
 * Undefined unless `name` is a setting that takes a number and can be heard. A user's strategy is not
 * asked about its own, since sessions must give the same results without its file.
 */
export function settingVariableOf(name: string): Variable | undefined {
  if (isOwnName(name))
    return { label: `setting “${bareNameOf(name)}”`, unit: '', min: -Infinity, max: Infinity };
  if (!Object.hasOwn(SETTINGS, name) || UNHEARD.includes(name)) return undefined;
  const setting = name as SettingName;
  const { label, unit = '', form } = SETTINGS[setting];
  if (form.kind !== 'number') return undefined;
  return {
    label: LABELS[setting] ?? label[0].toLowerCase() + label.slice(1),
    unit: setting in LABELS ? '' : unit,
    min: form.min,
    max: form.max,
    harder: HARDER[setting],
    grain: form.whole ? form.step : undefined,
  };
}

/** `own` are the variables of the task. */
export function variableNamed(
  name: string | undefined,
  own: Readonly<Record<string, Variable>> = {},
): Variable | undefined {
  if (name === undefined) return undefined;
  if (Object.hasOwn(own, name)) return own[name];
  return name === 'snr' ? SNR : settingVariableOf(name);
}
