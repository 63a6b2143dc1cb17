// The one description of every setting. Validation, controls, flags, URLs and the reference read it.
import { STRATEGY_ENDINGS } from '../../base/own-files.ts';
import { bandEdgesHz, MOST_CHANNELS, PROCESSOR_RATE_HZ } from '../../implant/bands.ts';
import { choice, SWITCH, whole, type Need, type SettingRows } from '../../implant/setting-spec.ts';
import type { ChainSettings, SettingName, Settings } from '../../implant/settings.ts';
import { MOST_VOCODER_RATE_HZ } from '../../implant/vocoder/places.ts';
import { BUILT_IN, STRATEGIES } from '../../strategies/table.ts';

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
    help: 'The method that converts the envelopes to stimulation. It sets the defaults of the other settings.',
  },
  sparse: {
    label: 'Sparse NMF', group: 'Sparse NMF', form: SWITCH, default: false,
    help: 'Runs sparse NMF after the strategy’s own enhancer. It is on by default only for sparse-nmf.',
  },
  analysis: {
    label: 'Analysis', group: 'Analysis', form: choice('fft', 'filter-bank'), default: 'fft',
    help: 'ACE’s FFT, or a bank of Butterworth filters. An envelope cut-off above 50 Hz, or any filter-bank setting, selects the filter bank.',
  },
  channels: {
    label: 'Channels', group: 'Analysis', unit: 'bands', form: { kind: 'number', ...whole(1, MOST_CHANNELS) }, default: 22,
    help: 'How many bands there are, each with its own electrode. The FFT has at most 22.',
  },
  bandSpacing: {
    label: 'Band spacing', group: 'Analysis', form: choice('nucleus', 'greenwood', 'log', 'erb', 'linear'), default: 'nucleus',
    need: SPACED_BANDS,
    help: 'The frequency scale on which the bands are equally wide, or the Nucleus table for up to 22 bands.',
  },
  bandRangeHz: {
    label: 'Band range', group: 'Analysis', unit: 'Hz', form: ANALYSIS_EDGES, default: bandEdgesHz(1),
    need: SPACED_BANDS,
    help: 'The lowest and the highest band edge. For every spacing except nucleus, the default is 150,7000.',
  },
  bandEdgesHz: {
    label: 'Band edges', group: 'Analysis', unit: 'Hz', form: ANALYSIS_EDGES, default: [],
    need: FILTER_BANK,
    help: 'All the band edges, instead of a range and a spacing. They also set the number of channels.',
  },
  filterOrder: {
    label: 'Filter order', group: 'Analysis', form: BAND_PASS_ORDERS, default: 6,
    need: FILTER_BANK,
    help: 'The total order of each band-pass filter. It must be even, and 6 gives slopes of 18 dB per octave.',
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
    help: 'The frame rate, which is also the pulse rate per channel. It is rounded down to give a whole hop at 16 kHz. The filter bank’s default is 1600, or more for a high cut-off.',
  },
  preEmphasis: {
    label: 'Pre-emphasis', group: 'Analysis', form: SWITCH, default: true,
    help: 'Amplifies the input by 6 dB per octave above 500 Hz, so that high channels are selected too.',
  },
  envelope: {
    label: 'Envelope', group: 'Analysis', form: choice('power-sum', 'vector-sum', 'half-wave', 'full-wave', 'hilbert'), default: 'power-sum',
    help: 'The FFT sums the powers or the complex values of a band’s bins. The filter bank uses a rectifier or the Hilbert envelope.',
  },
  envelopeCutoffHz: {
    label: 'Envelope low-pass', group: 'Analysis', unit: 'Hz', form: { kind: 'number', min: 2, max: 1900, step: 1, word: 'off', typical: 50 }, default: 'off',
    help: 'Smooths the envelopes. It must be below half the frame rate. The filter bank’s default is 160.',
  },
  envelopeOrder: {
    label: 'Low-pass order', group: 'Analysis', form: { kind: 'number', ...whole(1, 8) }, default: 2,
    need: { isMet: (ear) => FILTER_BANK.isMet(ear) && ear.envelopeCutoffHz !== 'off', words: 'the filter bank with an envelope low-pass' },
    help: 'The order of the envelope low-pass filter. Each order adds 6 dB per octave to its slope.',
  },
  levelDbSpl: {
    label: 'Presentation level', group: 'Stimulation', unit: 'dB SPL', form: { kind: 'number', min: 20, max: 110, step: 1, word: 'as-is', typical: 65 }, default: 65,
    help: 'The active speech level at the sound processor. With as-is, a full-scale sine is 95 dB SPL.',
  },
  agc: {
    label: 'AGC', group: 'Stimulation', form: SWITCH, default: false,
    help: 'Attenuates peaks above about 73 dB SPL before the analysis.',
  },
  linkAgc: {
    label: 'Link AGC', group: 'Stimulation', form: SWITCH, default: false, needsTwoImplants: true,
    need: { isMet: (ear) => ear.agc, words: 'the AGC' },
    help: 'Both implants use the gain of the louder ear, which preserves the level difference between the ears.',
  },
  loudnessQ: {
    label: 'Loudness growth Q', group: 'Stimulation', unit: '%', form: { kind: 'number', min: 10, max: 50, step: 1 }, default: 20,
    help: 'The percentage of the electric range that is used for the top 10 dB of the input.',
  },
  thresholdLevels: {
    label: 'T levels', group: 'Stimulation', unit: 'current levels', form: { kind: 'numbers', ...whole(1, 255) }, default: [100],
    help: 'The level of the softest pulse. Give one value, or one per channel starting with the lowest band.',
  },
  comfortLevels: {
    label: 'C levels', group: 'Stimulation', unit: 'current levels', form: { kind: 'numbers', ...whole(1, 255) }, default: [200],
    help: 'The level of the loudest pulse. Give one value, or one per channel starting with the lowest band.',
  },
  phaseWidthUs: {
    label: 'Phase width', group: 'Stimulation', unit: 'µs', form: { kind: 'number', min: 9, max: 400, step: 1 }, default: 25,
    help: 'The duration of each of the two phases of a pulse.',
  },
  phaseGapUs: {
    label: 'Phase gap', group: 'Stimulation', unit: 'µs', form: { kind: 'number', min: 0, max: 100, step: 1 }, default: 7,
    help: 'The pause between a pulse’s two phases.',
  },
  deadElectrodes: {
    label: 'Dead electrodes', group: 'Stimulation', unit: 'electrode numbers', form: { kind: 'numbers', ...whole(1, MOST_CHANNELS) }, default: [],
    help: 'Electrodes that are switched off, such as 5,9-11. The lowest band has the highest number, which is 22 unless there are more channels.',
  },
  deadBands: {
    label: 'Dead bands', group: 'Stimulation', form: choice('drop', 'share'), default: 'drop',
    need: { isMet: (ear) => ear.deadElectrodes.length > 0, words: 'dead electrodes' },
    help: 'Whether the band of a dead electrode is discarded, or shared between its working neighbours.',
  },
  carrier: {
    label: 'Carrier', group: 'Vocoder', form: choice('noise', 'sine', 'low-noise', 'pulse'), default: 'noise',
    help: 'The sound that each envelope modulates.',
  },
  carrierCentre: {
    label: 'Sine frequency', group: 'Vocoder', form: choice('arithmetic', 'geometric', 'greenwood'), default: 'arithmetic',
    need: { isMet: (ear) => ear.carrier === 'sine', words: 'sine carriers' },
    help: 'How the frequency of a sine carrier is computed from the edges of its band.',
  },
  carrierEdgesHz: {
    label: 'Carrier edges', group: 'Vocoder', unit: 'Hz', form: { ...ANALYSIS_EDGES, max: MOST_VOCODER_RATE_HZ / 2 }, default: [],
    help: 'Separate bands for the carriers. Give all the edges, or a range to divide with the spacing of the analysis.',
  },
  carrierOrder: {
    label: 'Carrier order', group: 'Vocoder', form: { ...BAND_PASS_ORDERS, word: 'auto', typical: 6 }, default: 'auto',
    need: { isMet: (ear) => ear.carrier === 'noise' || ear.postFilter, words: 'noise carriers or the post-filter' },
    help: 'The total order of the carriers’ band-pass filters. Lower orders are broader. With auto, it follows the analysis.',
  },
  postFilter: {
    label: 'Post-filter', group: 'Vocoder', form: SWITCH, default: false,
    help: 'Filters each carrier after the modulation, to remove the side bands outside its band.',
  },
  matchLevels: {
    label: 'Match levels', group: 'Vocoder', form: SWITCH, default: true,
    need: { isMet: (ear) => ear.carrier !== 'sine', words: 'carriers other than sines' },
    help: 'Gives each band the level that the input has in that band. If it is off, wider carriers are louder.',
  },
  spreadDbPerMm: {
    label: 'Current spread', group: 'Vocoder', unit: 'dB/mm', form: { kind: 'number', min: 0.1, max: 40, step: 0.1, word: 'off', typical: 2.8 }, default: 'off',
    help: 'How fast the excitation decreases along the cochlea. Lower values give a wider spread, and 2.8 is typical.',
  },
  electrodeSpacingMm: {
    label: 'Electrode spacing', group: 'Vocoder', unit: 'mm', form: { kind: 'number', min: 0.25, max: 8, step: 0.05, word: 'auto', typical: 0.75 }, default: 'auto',
    need: { isMet: (ear) => ear.spreadDbPerMm !== 'off', words: 'current spread' },
    help: 'The distance between electrodes, for current spread. With auto, the channels span 15.75 mm.',
  },
  shiftMm: {
    label: 'Basal shift', group: 'Vocoder', unit: 'mm', form: { kind: 'number', min: -8, max: 8, step: 0.1 }, default: 0,
    help: 'Moves every carrier towards higher frequencies, as a shallow insertion does. A negative value moves them lower.',
  },
  carrierLimitHz: {
    label: 'Carrier limit', group: 'Vocoder', unit: 'Hz', form: { kind: 'number', min: 1000, max: MOST_VOCODER_RATE_HZ / 2, step: 0.5, word: 'off', typical: 8000 }, default: 'off',
    help: 'The highest carrier frequency, at any output rate. Carriers with a higher centre are removed.',
  },
  electricRange: {
    label: 'Electric range', group: 'Vocoder', form: SWITCH, default: false,
    help: 'Vocodes the current levels, including their lower limit, upper limit and quantisation.',
  },
  deEmphasis: {
    label: 'De-emphasis', group: 'Vocoder', form: SWITCH, default: true,
    need: { isMet: (ear) => ear.preEmphasis, words: 'pre-emphasis' },
    help: 'Reverses the pre-emphasis, so that the output has the spectral balance of the input.',
  },
  seed: {
    label: 'Seed', group: 'Vocoder', form: { kind: 'number', ...whole(-(2 ** 31), 2 ** 32 - 1) }, default: 1,
    help: 'The random seed for the carriers. The same seed gives the same output.',
  },
  hearing: {
    label: 'Hearing', group: 'Ear', form: choice('implant', 'unprocessed', 'residual', 'off'), default: 'implant',
    help: 'What the ear receives: the implant, the unprocessed sound, only its low frequencies, or nothing.',
  },
  residualCutoffHz: {
    label: 'Residual hearing', group: 'Ear', unit: 'Hz', form: { kind: 'number', min: 100, max: 3000, step: 10 }, default: 500,
    need: { isMet: (ear) => ear.hearing === 'residual', words: 'an ear with residual hearing' },
    help: 'The upper limit of residual hearing. Above it, the level falls by 36 dB per octave.',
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
