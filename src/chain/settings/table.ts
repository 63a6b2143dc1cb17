// The one description of every setting. Validation, controls, flags, URLs and the reference read it.
import { bandEdgesHz, MOST_CHANNELS, PROCESSOR_RATE_HZ } from '../../implant/bands.ts';
import { choice, SWITCH, whole, type Need, type SettingRows } from '../../implant/setting-spec.ts';
import type { ChainSettings, SettingName, Settings } from '../../implant/settings.ts';
import { MOST_VOCODER_RATE_HZ } from '../../implant/vocoder/places.ts';
import { STRATEGY_ENDINGS } from '../../strategies/own/files.ts';
import { BUILT_IN, STRATEGIES } from '../../strategies/table.ts';

export { SETTING_GROUPS, type SettingForm } from '../../implant/setting-spec.ts';
export { LAMBDA_RANGE, NMF_SCALE_RANGE } from '../../strategies/sparse-nmf/settings.ts';

/** The lower limit of hearing. */
export const LEAST_EDGE_HZ = 20;
const ANALYSIS_EDGES = {
  kind: 'numbers',
  min: LEAST_EDGE_HZ,
  max: PROCESSOR_RATE_HZ / 2,
  step: 1,
} as const;
const BAND_PASS_ORDERS = { kind: 'number', ...whole(2, 24), step: 2 } as const;

const FILTER_BANK: Need = {
  isMet: (ear) => ear.analysis === 'filter-bank',
  words: 'the filter bank',
};
const SPACED_BANDS: Need = {
  isMet: (ear) => FILTER_BANK.isMet(ear) && ear.bandEdgesHz.length === 0,
  words: 'the filter bank, without edges of your own',
};

// prettier-ignore
const CHAIN_SETTINGS: SettingRows<ChainSettings> = {
  strategy: {
    label: 'Strategy', group: 'Strategy', form: { kind: 'choice', choices: Object.keys(STRATEGIES), fileEndings: STRATEGY_ENDINGS }, default: 'sparse-nmf',
    help: 'How envelopes become stimulation. It sets the defaults of the other settings.',
  },
  sparse: {
    label: 'Sparse NMF', group: 'Sparse NMF', form: SWITCH, default: false,
    help: 'Runs sparse NMF after the strategy’s own enhancer. On by default for sparse-nmf only.',
  },
  analysis: {
    label: 'Analysis', group: 'Analysis', form: choice('fft', 'filter-bank'), default: 'fft',
    help: 'ACE’s FFT, or Butterworth band-pass filters. A low-pass above 50 Hz, or any setting of the filter bank, selects those.',
  },
  channels: {
    label: 'Channels', group: 'Analysis', unit: 'bands', form: { kind: 'number', ...whole(1, MOST_CHANNELS) }, default: 22,
    help: 'How many bands there are, each with its own electrode. The FFT has at most 22.',
  },
  bandSpacing: {
    label: 'Band spacing', group: 'Analysis', form: choice('nucleus', 'greenwood', 'log', 'erb', 'linear'), default: 'nucleus',
    need: SPACED_BANDS,
    help: 'The scale on which the bands are equally wide, or the Nucleus table of up to 22 bands.',
  },
  bandRangeHz: {
    label: 'Band range', group: 'Analysis', unit: 'Hz', form: ANALYSIS_EDGES, default: bandEdgesHz(1),
    need: SPACED_BANDS,
    help: 'The lowest and the highest edge. Any spacing but nucleus starts with 150,7000.',
  },
  bandEdgesHz: {
    label: 'Band edges', group: 'Analysis', unit: 'Hz', form: ANALYSIS_EDGES, default: [],
    need: FILTER_BANK,
    help: 'Every edge, in place of the range and the spacing. They also set the channels.',
  },
  filterOrder: {
    label: 'Filter order', group: 'Analysis', form: BAND_PASS_ORDERS, default: 6,
    need: FILTER_BANK,
    help: 'The band-pass’s whole order, which is even: 6 falls 18 dB an octave on each side.',
  },
  maxima: {
    label: 'Maxima', group: 'Analysis', unit: 'channels', form: { kind: 'number', ...whole(1, MOST_CHANNELS) }, default: 8,
    help: 'How many of the largest channels are stimulated in each frame.',
  },
  linkMaxima: {
    label: 'Link maxima', group: 'Analysis', form: SWITCH, default: false, needsTwoImplants: true,
    help: 'Two implants stimulate the same channels: those that are largest in either ear.',
  },
  rate: {
    label: 'Frame rate', group: 'Analysis', unit: 'frames/s', form: { kind: 'number', min: 125, max: 8000, step: 1 }, default: 500,
    help: 'Frames, and so pulses a channel, each second. Rounded down to a whole hop at 16 kHz. The filter bank starts with 1600, or more for a high cut-off.',
  },
  preEmphasis: {
    label: 'Pre-emphasis', group: 'Analysis', form: SWITCH, default: true,
    help: 'Lifts the input by 6 dB an octave from 500 Hz, so that high channels get selected.',
  },
  envelope: {
    label: 'Envelope', group: 'Analysis', form: choice('power-sum', 'vector-sum', 'half-wave', 'full-wave', 'hilbert'), default: 'power-sum',
    help: 'The FFT adds the powers of a band’s bins, or their complex values. The filter bank rectifies, or takes the Hilbert envelope.',
  },
  envelopeCutoffHz: {
    label: 'Envelope low-pass', group: 'Analysis', unit: 'Hz', form: { kind: 'number', min: 2, max: 1900, step: 1, word: 'off', typical: 50 }, default: 'off',
    help: 'Smooths the envelopes. It must be below half the frame rate. The filter bank starts with 160.',
  },
  envelopeOrder: {
    label: 'Low-pass order', group: 'Analysis', form: { kind: 'number', ...whole(1, 8) }, default: 2,
    need: { isMet: (ear) => FILTER_BANK.isMet(ear) && ear.envelopeCutoffHz !== 'off', words: 'the filter bank with an envelope low-pass' },
    help: 'The envelope low-pass falls 6 dB an octave for each order.',
  },
  levelDbSpl: {
    label: 'Presentation level', group: 'Stimulation', unit: 'dB SPL', form: { kind: 'number', min: 20, max: 110, step: 1, word: 'as-is', typical: 65 }, default: 65,
    help: 'The speech’s active level at the processor; as-is takes a full-scale sine as 95 dB SPL.',
  },
  agc: {
    label: 'AGC', group: 'Stimulation', form: SWITCH, default: false,
    help: 'Turns down peaks above about 73 dB SPL before the analysis.',
  },
  linkAgc: {
    label: 'Link AGC', group: 'Stimulation', form: SWITCH, default: false, needsTwoImplants: true,
    need: { isMet: (ear) => ear.agc, words: 'the AGC' },
    help: 'Two implants take the gain of the louder ear, which keeps the level difference between them.',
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
    label: 'Dead electrodes', group: 'Stimulation', unit: 'electrode numbers', form: { kind: 'numbers', ...whole(1, MOST_CHANNELS) }, default: [],
    help: 'Electrodes that are switched off, such as 5,9-11. The highest number has the lowest band: 22, unless there are more channels.',
  },
  deadBands: {
    label: 'Dead bands', group: 'Stimulation', form: choice('drop', 'share'), default: 'drop',
    need: { isMet: (ear) => ear.deadElectrodes.length > 0, words: 'dead electrodes' },
    help: 'Whether a dead electrode’s band is lost or goes to its live neighbours.',
  },
  carrier: {
    label: 'Carrier', group: 'Vocoder', form: choice('noise', 'sine', 'low-noise', 'pulse'), default: 'noise',
    help: 'The sound that each envelope modulates.',
  },
  carrierCentre: {
    label: 'Sine frequency', group: 'Vocoder', form: choice('arithmetic', 'geometric', 'greenwood'), default: 'arithmetic',
    need: { isMet: (ear) => ear.carrier === 'sine', words: 'sine carriers' },
    help: 'Which centre of its band a sine lies at.',
  },
  carrierEdgesHz: {
    label: 'Carrier edges', group: 'Vocoder', unit: 'Hz', form: { ...ANALYSIS_EDGES, max: MOST_VOCODER_RATE_HZ / 2 }, default: [],
    help: 'Bands of their own for the carriers: every edge, or the two ends of a range to divide as the analysis does.',
  },
  carrierOrder: {
    label: 'Carrier order', group: 'Vocoder', form: { ...BAND_PASS_ORDERS, word: 'auto', typical: 6 }, default: 'auto',
    need: { isMet: (ear) => ear.carrier === 'noise' || ear.postFilter, words: 'noise carriers or the post-filter' },
    help: 'The whole order of the carriers’ band-passes. Lower is broader; auto follows the analysis.',
  },
  postFilter: {
    label: 'Post-filter', group: 'Vocoder', form: SWITCH, default: false,
    help: 'Filters each carrier after the modulation, which keeps its side bands in its band.',
  },
  matchLevels: {
    label: 'Match levels', group: 'Vocoder', form: SWITCH, default: true,
    need: { isMet: (ear) => ear.carrier !== 'sine', words: 'carriers other than sines' },
    help: 'Gives each band the input’s level there. Without it, wider carriers are louder.',
  },
  spreadDbPerMm: {
    label: 'Current spread', group: 'Vocoder', unit: 'dB/mm', form: { kind: 'number', min: 0.1, max: 40, step: 0.1, word: 'off', typical: 2.8 }, default: 'off',
    help: 'How fast excitation falls along the cochlea. Lower is wider; 2.8 is typical.',
  },
  electrodeSpacingMm: {
    label: 'Electrode spacing', group: 'Vocoder', unit: 'mm', form: { kind: 'number', min: 0.25, max: 8, step: 0.05, word: 'auto', typical: 0.75 }, default: 'auto',
    need: { isMet: (ear) => ear.spreadDbPerMm !== 'off', words: 'current spread' },
    help: 'The distance over which current spreads; auto spaces the channels over 15.75 mm.',
  },
  shiftMm: {
    label: 'Basal shift', group: 'Vocoder', unit: 'mm', form: { kind: 'number', min: -8, max: 8, step: 0.1 }, default: 0,
    help: 'Moves every carrier up the cochlea’s frequency map, as a shallow insertion does, or down if negative.',
  },
  carrierLimitHz: {
    label: 'Carrier limit', group: 'Vocoder', unit: 'Hz', form: { kind: 'number', min: 1000, max: MOST_VOCODER_RATE_HZ / 2, step: 0.5, word: 'off', typical: 8000 }, default: 'off',
    help: 'Cuts the carriers here, and drops those whose centre is higher, whatever the output’s rate.',
  },
  electricRange: {
    label: 'Electric range', group: 'Vocoder', form: SWITCH, default: false,
    help: 'Vocodes the current levels, with their floor, ceiling and steps.',
  },
  deEmphasis: {
    label: 'De-emphasis', group: 'Vocoder', form: SWITCH, default: true,
    need: { isMet: (ear) => ear.preEmphasis, words: 'pre-emphasis' },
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
    need: { isMet: (ear) => ear.hearing === 'residual', words: 'an ear with residual hearing' },
    help: 'Where residual hearing ends, falling 36 dB an octave above.',
  },
};

/** The strategy, then the rows of each strategy, then the rest. */
export const SETTINGS: SettingRows<Pick<Settings, SettingName>> = Object.assign(
  { strategy: CHAIN_SETTINGS.strategy },
  ...BUILT_IN.map(({ settings }) => settings),
  CHAIN_SETTINGS,
);

export const SETTING_NAMES = Object.keys(SETTINGS) as readonly SettingName[];
/** Those that act at once on a running chain. λ is the first. */
export const LIVE_SETTINGS = SETTING_NAMES.filter((name) => SETTINGS[name].isLive);
