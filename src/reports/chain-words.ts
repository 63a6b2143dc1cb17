// A chain's settings as the sentences of a methods section: all that shapes the sound, and nothing else.
import { unmetNeedOf } from '../chain/settings/effect.ts';
import { resolveEars, type SettingsInput } from '../chain/settings/resolve.ts';
import { LAMBDA_NAMES } from '../experiments/lambda-names.ts';
import { bandEdgesHz, electrodeOf, frameRateHzOf } from '../implant/bands.ts';
import type { SettingName, Settings } from '../implant/settings.ts';
import { carrierBandsOf, electrodeSpacingMmOf } from '../implant/vocoder/places.ts';
import { STRATEGIES } from '../strategies/table.ts';
import { counted, listed, plain } from './number-text.ts';

export { LAMBDA_NAMES };

export interface ChainWordsOptions {
  readonly lambdaFrom: keyof typeof LAMBDA_NAMES;
  /** A sweep's values, in place of a fixed λ. */
  readonly sweptLambdas?: readonly number[];
}

/** A setting's piece of the text, or false where it has nothing to say. */
type Words = (ear: Settings, options: ChainWordsOptions) => string | false;

const CARRIERS: Readonly<Record<Settings['carrier'], string>> = {
  noise: 'noise-band',
  sine: 'sine',
  'low-noise': 'low-noise noise',
  pulse: 'pulse-spreading harmonic',
};

const hertz = (frequencyHz: number): string => String(Math.round(frequencyHz));
const deadOf = (ear: Settings): number[] => [...new Set(ear.deadElectrodes)].sort((a, b) => a - b);
const liveCountOf = (ear: Settings): number => ear.channels - deadOf(ear).length;

function levelsText(levels: readonly number[]): string {
  return new Set(levels).size === 1
    ? String(levels[0])
    : `${levels.join(', ')} from the lowest band up`;
}

function strategyText({ strategy, sparse }: Settings): string {
  const base = strategy === 'sparse-nmf' ? STRATEGIES.ace.label : STRATEGIES[strategy].label;
  const own = {
    ace: base,
    cis: base,
    speak: `an approximation of ${base}`,
    'sparse-nmf': base,
    'dictionary-nmf': `ACE with noise reduction by dictionary NMF`,
    'snr-gain': 'ACE with noise reduction by an SNR-dependent gain in each channel',
  }[strategy];
  const joint = STRATEGIES[strategy].createEnhancer ? ', followed by' : ' with';
  return `The strategy was ${own}${sparse ? `${joint} sparse NMF of the envelopes` : ''}.`;
}

function shiftText({ channels, shiftMm, deadElectrodes }: Settings): string {
  const bands = carrierBandsOf(channels, shiftMm);
  const heard = bands.filter((_, channel) => !deadElectrodes.includes(electrodeOf(channel))).length;
  const dropped = channels - bands.length;
  const span =
    bands.length > 0
      ? `, to span ${hertz(bands[0].lowHz)} to ${hertz(bands[bands.length - 1].highHz)} Hz`
      : '';
  return [
    shiftMm > 0 &&
      `The carriers were shifted ${plain(shiftMm)} mm towards the base on Greenwood’s map${span}.`,
    dropped > 0 &&
      `That put ${counted(dropped, 'carrier')} above the vocoder’s range, where ${dropped === 1 ? 'it was' : 'they were'} dropped.`,
    heard < channels &&
      `In all, ${heard} of the ${counted(channels, 'channel')} ${heard === 1 ? 'was' : 'were'} heard.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/**
 * In the order of the text. A piece that starts with a comma or a small letter continues the
 * sentence before it. The type makes a new setting fail to compile until it has words here.
 */
const WORDS: { readonly [Name in Exclude<SettingName, 'hearing' | 'residualCutoffHz'>]: Words } = {
  strategy: strategyText,
  // The strategy's sentence says it.
  sparse: () => false,
  levelDbSpl: ({ levelDbSpl, agc, electricRange, sparse, nmfScale }) =>
    (agc || electricRange || (sparse && nmfScale !== 'auto')) &&
    (levelDbSpl === 'as-is'
      ? 'The input kept its level, a full-scale sine counting as 95 dB SPL.'
      : `The presentation level at the processor was ${plain(levelDbSpl)} dB SPL.`),
  preEmphasis: ({ preEmphasis }) =>
    `The input${preEmphasis ? ', pre-emphasised by 6 dB an octave from 500 Hz,' : ', without pre-emphasis,'} was`,
  agc: ({ agc }) => agc && 'compressed by a fast automatic gain control and',
  channels: ({ channels }) =>
    `analysed in ${counted(channels, 'band')} with edges at ${listed(bandEdgesHz(channels).map(hertz))} Hz.`,
  envelope: ({ envelope }) =>
    `Each envelope was the ${envelope === 'power-sum' ? 'root of the summed power' : 'magnitude of the vector sum'} of its band’s FFT bins`,
  rate: ({ rate }) => `, at ${plain(frameRateHzOf(rate), 1)} frames a second.`,
  speechDictionary: ({ speechDictionary }) =>
    `Noise reduction used the ${speechDictionary === 'generic' ? 'generic speech dictionary' : `speech dictionary “${speechDictionary}”`} and`,
  noiseDictionary: ({ noiseDictionary }) =>
    noiseDictionary === 'auto'
      ? 'a noise dictionary selected by conic affinity'
      : `the noise dictionary “${noiseDictionary}”`,
  tracker: ({ tracker }) => `, ${tracker ? 'with' : 'without'} a noise tracker.`,
  rank: ({ rank }) => `Sparse NMF had rank ${rank}`,
  nmfMode: ({ nmfMode }) => `and ran on ${nmfMode === 'block' ? 'blocks' : 'a sliding window'}`,
  blockFrames: ({ blockFrames }) => `of ${blockFrames} frames`,
  lambda: ({ lambda }, { lambdaFrom, sweptLambdas }) =>
    lambda === 'auto'
      ? `, with ${LAMBDA_NAMES[lambdaFrom]}: λ was read off a schedule at ${lambdaFrom === 'true-snr' ? 'the SNR of the mixture' : 'a running blind estimate of the SNR'}`
      : `, with λ = ${listed((sweptLambdas ?? [lambda]).map((value) => plain(value)))}.`,
  schedule: ({ schedule }) =>
    `(${listed(schedule.map(({ snrDb, lambda }) => `${plain(lambda)} at ${plain(snrDb)} dB`))}${schedule.length > 1 ? ', with straight lines between' : ''}).`,
  nmfScale: ({ nmfScale }) =>
    `The scale of λ ${nmfScale === 'auto' ? 'followed the recent peaks of the envelopes' : `was fixed at an envelope norm of ${plain(nmfScale)} of full scale`}.`,
  deadElectrodes: (ear) => {
    const dead = deadOf(ear).map(String);
    if (dead.length === 0) return false;
    return `${dead.length === 1 ? `Electrode ${dead[0]} was` : `Electrodes ${listed(dead)} were`} switched off (electrode 22 has the lowest band)`;
  },
  deadBands: (ear) =>
    `, and ${deadOf(ear).length === 1 ? 'its band was' : 'their bands were'} ${ear.deadBands === 'drop' ? 'lost' : 'given to the nearest live channels'}.`,
  maxima: (ear) => {
    const live = liveCountOf(ear);
    const channel = live < ear.channels ? 'live channel' : 'channel';
    return ear.maxima === live
      ? `Every ${channel} was stimulated in every frame.`
      : `Each frame kept the ${ear.maxima === 1 ? '' : `${ear.maxima} `}largest of the ${counted(live, channel)}.`;
  },
  electricRange: ({ electricRange }) =>
    electricRange && 'The envelopes were mapped to current levels and back',
  thresholdLevels: (ear) =>
    ear.electricRange && `, with T levels of ${levelsText(ear.thresholdLevels)}`,
  comfortLevels: (ear) => ear.electricRange && `, C levels of ${levelsText(ear.comfortLevels)}`,
  loudnessQ: (ear) => ear.electricRange && `and a loudness growth Q of ${plain(ear.loudnessQ)} %.`,
  // These shape the exported pulses, and never the sound.
  phaseWidthUs: () => false,
  phaseGapUs: () => false,
  spreadDbPerMm: ({ spreadDbPerMm }) =>
    spreadDbPerMm !== 'off' && `Current spread fell by ${plain(spreadDbPerMm)} dB/mm`,
  electrodeSpacingMm: (ear) => `, with electrodes ${plain(electrodeSpacingMmOf(ear), 2)} mm apart.`,
  envelopeCutoffHz: ({ envelopeCutoffHz }) =>
    envelopeCutoffHz !== 'off' &&
    `The envelopes were low-passed at ${plain(envelopeCutoffHz)} Hz (second-order Butterworth).`,
  carrier: ({ carrier }) => `The vocoder had ${CARRIERS[carrier]} carriers`,
  deEmphasis: ({ deEmphasis }) => `and ${deEmphasis ? 'undid' : 'kept'} the pre-emphasis`,
  // A trial draws a seed of its own, and a sweep states its seed beside the noise's.
  seed: () => '.',
  shiftMm: shiftText,
};

function earText(ear: Settings, options: ChainWordsOptions): string {
  switch (ear.hearing) {
    case 'off':
      return 'No sound was presented.';
    case 'unprocessed':
      return 'The sound was not processed.';
    case 'residual':
      return `Residual hearing was simulated by a sixth-order Butterworth low-pass filter at ${plain(ear.residualCutoffHz)} Hz.`;
    case 'implant':
      return Object.entries(WORDS)
        .filter(([name]) => !unmetNeedOf(name as SettingName, [ear]))
        .map(([, words]) => words(ear, options) || '')
        .reduce((text, piece) => text + (/^([,.]|$)/.test(piece) ? '' : ' ') + piece);
  }
}

function carriersText(left: Settings, right: Settings): string {
  const areAlike = [left, right].every(
    (ear) => ear.hearing === 'implant' && ear.carrier === left.carrier && ear.carrier !== 'sine',
  );
  if (!areAlike) return '';
  return ` The two ears’ carriers were drawn ${left.seed === right.seed ? 'from the same random sequence' : 'independently'}.`;
}

/** Whole sentences in the past tense, for one ear or two. */
export function describeChain(settings: SettingsInput, options: ChainWordsOptions): string {
  const ears = resolveEars(settings);
  const [left, right] = ears.map((ear) => earText(ear, options));
  if (ears.length === 1) return left;
  const text =
    left === right ? `Both ears were alike. ${left}` : `Left ear: ${left} Right ear: ${right}`;
  return text + carriersText(ears[0], ears[1]);
}
