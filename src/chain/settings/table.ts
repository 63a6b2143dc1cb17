// The one description of every setting. Validation, controls, flags, URLs and the reference read it.
import { ELECTRODE_COUNT } from '../../implant/bands.ts';
import { PAPER_SCHEDULE } from '../../implant/schedule.ts';
import type { SettingName, Settings } from '../../implant/settings.ts';
import { STRATEGIES } from '../../strategies/table.ts';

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
  | { readonly kind: 'choice'; readonly choices: readonly string[] }
  | { readonly kind: 'switch' | 'schedule' | 'name' };

export interface SettingSpec<Value = Settings[SettingName]> {
  readonly label: string;
  readonly group: (typeof SETTING_GROUPS)[number];
  readonly unit?: string;
  readonly form: SettingForm;
  readonly default: Value;
  readonly help: string;
}

const SWITCH = { kind: 'switch' } as const;
const whole = (min: number, max: number): NumberRange => ({ min, max, step: 1, whole: true });
const choice = (...choices: string[]): SettingForm => ({ kind: 'choice', choices });

export const LAMBDA_RANGE: NumberRange = { min: 0, max: 0.5, step: 0.01 };
export const NMF_SCALE_RANGE: NumberRange = { min: 0.0001, max: 10, step: 0.0001 };

// prettier-ignore
export const SETTINGS: { readonly [Name in SettingName]: SettingSpec<Settings[Name]> } = {
  strategy: {
    label: 'Strategy', group: 'Strategy', form: choice(...Object.keys(STRATEGIES)), default: 'sparse-nmf',
    help: 'How envelopes become stimulation. It sets the defaults of the other settings.',
  },
  lambda: {
    label: 'Sparsity λ', group: 'Strategy', form: { kind: 'number', ...LAMBDA_RANGE, word: 'auto', typical: 0.13 }, default: 0.13,
    help: 'Higher values remove more of the weak components; auto follows the schedule.',
  },
  schedule: {
    label: 'Schedule', group: 'Sparse NMF', unit: 'dB:λ', form: { kind: 'schedule' }, default: PAPER_SCHEDULE,
    help: 'The λ that auto uses at each SNR, with straight lines between the points.',
  },
  sparse: {
    label: 'Sparse NMF', group: 'Sparse NMF', form: SWITCH, default: false,
    help: 'Runs sparse NMF after the strategy’s own enhancer. On by default for sparse-nmf only.',
  },
  nmfMode: {
    label: 'NMF mode', group: 'Sparse NMF', form: choice('block', 'sliding'), default: 'block',
    help: 'Block is the paper’s and waits for a full buffer; sliding adds no delay.',
  },
  rank: {
    label: 'Rank', group: 'Sparse NMF', unit: 'atoms', form: { kind: 'number', ...whole(1, ELECTRODE_COUNT) }, default: 5,
    help: 'How many spectral shapes describe each block.',
  },
  blockFrames: {
    label: 'Block length', group: 'Sparse NMF', unit: 'frames', form: { kind: 'number', ...whole(2, 48) }, default: 10,
    help: 'How many frames are factorised together.',
  },
  nmfScale: {
    label: 'Scale of λ', group: 'Sparse NMF', unit: 'full scale', form: { kind: 'number', ...NMF_SCALE_RANGE, word: 'auto', typical: 0.07 }, default: 'auto',
    help: 'The envelope norm, at the presentation level, that λ is a share of; auto follows the peaks.',
  },
  tracker: {
    label: 'Noise tracker', group: 'Noise reduction', form: SWITCH, default: true,
    help: 'Turn it off to hear what dictionary-nmf does with its dictionaries alone.',
  },
  speechDictionary: {
    label: 'Speech dictionary', group: 'Noise reduction', form: { kind: 'name' }, default: 'generic',
    help: 'The speech dictionary of dictionary-nmf: generic, or one of your own.',
  },
  noiseDictionary: {
    label: 'Noise dictionary', group: 'Noise reduction', form: { kind: 'name' }, default: 'auto',
    help: 'The noise dictionary of dictionary-nmf; auto selects from the pool by conic affinity.',
  },
  channels: {
    label: 'Channels', group: 'Analysis', unit: 'bands', form: { kind: 'number', ...whole(1, ELECTRODE_COUNT) }, default: 22,
    help: 'How many bands divide 188 to 7,938 Hz, each with its own electrode.',
  },
  maxima: {
    label: 'Maxima', group: 'Analysis', unit: 'channels', form: { kind: 'number', ...whole(1, ELECTRODE_COUNT) }, default: 8,
    help: 'How many of the largest channels are stimulated in each frame.',
  },
  rate: {
    label: 'Frame rate', group: 'Analysis', unit: 'frames/s', form: { kind: 'number', min: 125, max: 4000, step: 1 }, default: 500,
    help: 'Frames, and so pulses a channel, each second. Rounded down to a whole hop at 16 kHz.',
  },
  preEmphasis: {
    label: 'Pre-emphasis', group: 'Analysis', form: SWITCH, default: true,
    help: 'Lifts the input by 6 dB an octave from 500 Hz, so that high channels get selected.',
  },
  envelope: {
    label: 'Envelope', group: 'Analysis', form: choice('power-sum', 'vector-sum'), default: 'power-sum',
    help: 'Whether a band adds the powers of its bins, as in the paper, or their complex values.',
  },
  levelDbSpl: {
    label: 'Presentation level', group: 'Stimulation', unit: 'dB SPL', form: { kind: 'number', min: 20, max: 110, step: 1, word: 'as-is', typical: 65 }, default: 65,
    help: 'The speech’s active level at the processor; as-is takes a full-scale sine as 95 dB SPL.',
  },
  agc: {
    label: 'AGC', group: 'Stimulation', form: SWITCH, default: false,
    help: 'Turns down peaks above about 73 dB SPL before the analysis.',
  },
  loudnessQ: {
    label: 'Loudness growth Q', group: 'Stimulation', unit: '%', form: { kind: 'number', min: 10, max: 50, step: 1 }, default: 20,
    help: 'How much of the electric range the top 10 dB of input takes.',
  },
  thresholdLevels: {
    label: 'T levels', group: 'Stimulation', unit: 'current levels', form: { kind: 'numbers', ...whole(1, 255) }, default: [100],
    help: 'The softest pulse: one value for all, or one a channel from the lowest band up.',
  },
  comfortLevels: {
    label: 'C levels', group: 'Stimulation', unit: 'current levels', form: { kind: 'numbers', ...whole(1, 255) }, default: [200],
    help: 'The loudest pulse: one value for all, or one a channel from the lowest band up.',
  },
  phaseWidthUs: {
    label: 'Phase width', group: 'Stimulation', unit: 'µs', form: { kind: 'number', min: 9, max: 400, step: 1 }, default: 25,
    help: 'The length of each of a pulse’s two phases.',
  },
  phaseGapUs: {
    label: 'Phase gap', group: 'Stimulation', unit: 'µs', form: { kind: 'number', min: 0, max: 100, step: 1 }, default: 7,
    help: 'The pause between a pulse’s two phases.',
  },
  deadElectrodes: {
    label: 'Dead electrodes', group: 'Stimulation', unit: 'electrode numbers', form: { kind: 'numbers', ...whole(1, ELECTRODE_COUNT) }, default: [],
    help: 'Electrodes that are switched off, such as 5,9-11. Electrode 22 has the lowest band.',
  },
  deadBands: {
    label: 'Dead bands', group: 'Stimulation', form: choice('drop', 'share'), default: 'drop',
    help: 'Whether a dead electrode’s band is lost or goes to its live neighbours.',
  },
  carrier: {
    label: 'Carrier', group: 'Vocoder', form: choice('noise', 'sine', 'low-noise', 'pulse'), default: 'noise',
    help: 'The sound that each envelope modulates.',
  },
  spreadDbPerMm: {
    label: 'Current spread', group: 'Vocoder', unit: 'dB/mm', form: { kind: 'number', min: 0.1, max: 40, step: 0.1, word: 'off', typical: 2.8 }, default: 'off',
    help: 'How fast excitation falls along the cochlea. Lower is wider; 2.8 is typical.',
  },
  electrodeSpacingMm: {
    label: 'Electrode spacing', group: 'Vocoder', unit: 'mm', form: { kind: 'number', min: 0.25, max: 8, step: 0.05, word: 'auto', typical: 0.75 }, default: 'auto',
    help: 'The distance over which current spreads; auto spaces the channels over 15.75 mm.',
  },
  shiftMm: {
    label: 'Basal shift', group: 'Vocoder', unit: 'mm', form: { kind: 'number', min: 0, max: 8, step: 0.1 }, default: 0,
    help: 'Moves every carrier up the cochlea’s frequency map, as a shallow insertion does.',
  },
  envelopeCutoffHz: {
    label: 'Envelope low-pass', group: 'Vocoder', unit: 'Hz', form: { kind: 'number', min: 2, max: 1900, step: 1, word: 'off', typical: 50 }, default: 'off',
    help: 'Smooths the selected envelopes. It must be below half the frame rate.',
  },
  electricRange: {
    label: 'Electric range', group: 'Vocoder', form: SWITCH, default: false,
    help: 'Vocodes the current levels, with their floor, ceiling and steps.',
  },
  deEmphasis: {
    label: 'De-emphasis', group: 'Vocoder', form: SWITCH, default: true,
    help: 'Undoes the pre-emphasis, so that the output has the input’s balance.',
  },
  seed: {
    label: 'Seed', group: 'Vocoder', form: { kind: 'number', ...whole(-(2 ** 31), 2 ** 32 - 1) }, default: 1,
    help: 'Chooses the carriers’ noise. The same seed gives the same output.',
  },
  hearing: {
    label: 'Hearing', group: 'Ear', form: choice('implant', 'unprocessed', 'residual', 'off'), default: 'implant',
    help: 'What the ear gets: the implant, the sound itself, its low frequencies, or nothing.',
  },
  residualCutoffHz: {
    label: 'Residual hearing', group: 'Ear', unit: 'Hz', form: { kind: 'number', min: 100, max: 3000, step: 10 }, default: 500,
    help: 'Where residual hearing ends, falling 36 dB an octave above.',
  },
};

export const SETTING_NAMES = Object.keys(SETTINGS) as readonly SettingName[];
