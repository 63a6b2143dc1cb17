// A chain's settings as the sentences of a methods section: all that shapes the sound, and nothing else.
import { counted, listed, plain } from '../base/phrases.ts';
import { unmetNeedOf } from '../chain/settings/effect.ts';
import { linksOf } from '../chain/settings/links.ts';
import { resolveEars, type SettingsInput } from '../chain/settings/resolve.ts';
import { electrodeOf, frameRateHzOf } from '../implant/bands.ts';
import type { ChainSettings, SettingName, Settings } from '../implant/settings.ts';
import { electrodeSpacingMmOf } from '../implant/vocoder/places.ts';
import { describeSparse, type LambdaUse } from '../strategies/sparse-nmf/settings.ts';
import { isBuiltIn, strategyNamed } from '../strategies/table.ts';
import {
  analysisText,
  bandsText,
  carrierEdgesText,
  carrierFiltersText,
  CARRIERS,
  ENVELOPES,
  lowPassText,
  modulationText,
  placesText,
} from './vocoder-words.ts';

export interface ChainWordsOptions extends LambdaUse {
  /** The sound's rate. By default it is one that holds every carrier. */
  readonly rateHz?: number;
}

/** A setting's piece of the text, or false where it has nothing to say. */
type Words = (ear: Settings, options: ChainWordsOptions) => string | false;

const deadOf = (ear: Settings): number[] => [...new Set(ear.deadElectrodes)].sort((a, b) => a - b);
const liveCountOf = (ear: Settings): number => ear.channels - deadOf(ear).length;

function levelsText(levels: readonly number[]): string {
  return new Set(levels).size === 1
    ? String(levels[0])
    : `${levels.join(', ')} from the lowest band to the highest`;
}

function strategyText({ strategy, sparse }: Settings): string {
  const { label, method = label, create } = strategyNamed(strategy);
  const joint = create ? ', followed by' : ' with';
  return `The strategy was ${method}${sparse ? `${joint} sparse NMF of the envelopes` : ''}.`;
}

/** What the strategy and sparse NMF say of their own settings. */
function enhancersText(ear: Settings, options: ChainWordsOptions): string {
  const own = strategyNamed(ear.strategy).describe?.(ear);
  return [own, ear.sparse && describeSparse(ear, options)].filter(Boolean).join(' ');
}

/**
 * In the order of the text. A piece that starts with a comma or a small letter continues the
 * sentence before it. The type makes a new setting fail to compile until it has words here.
 */
const WORDS: Readonly<Record<Exclude<keyof ChainSettings, 'hearing' | 'residualCutoffHz'>, Words>> =
  {
    strategy: strategyText,
    levelDbSpl: ({ levelDbSpl, agc, electricRange, sparse, nmfScale }) =>
      (agc || electricRange || (sparse && nmfScale !== 'auto')) &&
      (levelDbSpl === 'as-is'
        ? 'The input level was not adjusted, and a full-scale sine corresponded to 95 dB SPL.'
        : `The presentation level at the sound processor was ${plain(levelDbSpl)} dB SPL.`),
    preEmphasis: ({ preEmphasis }) =>
      `The input was ${preEmphasis ? 'pre-emphasised by 6 dB per octave above 500 Hz' : 'not pre-emphasised'}`,
    agc: ({ agc }) => (agc ? ', and was compressed by a fast automatic gain control.' : '.'),
    channels: bandsText,
    // The edges say what these gave.
    bandSpacing: () => false,
    bandRangeHz: () => false,
    bandEdgesHz: () => false,
    analysis: analysisText,
    filterOrder: () => false,
    envelope: ({ envelope }) => `The envelope of each band was ${ENVELOPES[envelope]}`,
    envelopeOrder: (ear) => `, and was ${lowPassText(ear)}`,
    rate: ({ rate }) => `. The frame rate was ${plain(frameRateHzOf(rate), 1)} frames per second.`,
    sparse: enhancersText,
    deadElectrodes: (ear) => {
      const dead = deadOf(ear).map(String);
      if (dead.length === 0) return false;
      return `${dead.length === 1 ? `Electrode ${dead[0]} was` : `Electrodes ${listed(dead)} were`} switched off (electrode ${electrodeOf(0, ear.channels)} had the lowest band)`;
    },
    deadBands: (ear) =>
      `, and ${deadOf(ear).length === 1 ? 'its band was' : 'their bands were'} ${ear.deadBands === 'drop' ? 'discarded' : 'reassigned to the nearest active channels'}.`,
    maxima: (ear) => {
      const live = liveCountOf(ear);
      const channel = live < ear.channels ? 'active channel' : 'channel';
      // A user's file may select by a rule of its own.
      if (!isBuiltIn(ear.strategy))
        return `In each frame, at most ${ear.maxima} of the ${counted(live, channel)} ${ear.maxima === 1 ? 'was' : 'were'} selected.`;
      return ear.maxima === live
        ? `Every ${channel} was stimulated in every frame.`
        : `In each frame, the ${ear.maxima === 1 ? 'largest' : `${ear.maxima} largest`} of the ${counted(live, channel)} ${ear.maxima === 1 ? 'was' : 'were'} selected.`;
    },
    // These belong to the pair of ears.
    linkAgc: () => false,
    linkMaxima: () => false,
    electricRange: ({ electricRange }) =>
      electricRange && 'The envelopes were mapped to current levels and then back to amplitudes',
    thresholdLevels: (ear) =>
      ear.electricRange && `, with T levels of ${levelsText(ear.thresholdLevels)}`,
    comfortLevels: (ear) => ear.electricRange && `, C levels of ${levelsText(ear.comfortLevels)}`,
    loudnessQ: (ear) =>
      ear.electricRange && `and a loudness growth parameter Q of ${plain(ear.loudnessQ)} %.`,
    // These shape the exported pulses, and never the sound.
    phaseWidthUs: () => false,
    phaseGapUs: () => false,
    spreadDbPerMm: ({ spreadDbPerMm }) =>
      spreadDbPerMm !== 'off' &&
      `Current spread was simulated with a decay of ${plain(spreadDbPerMm)} dB/mm`,
    electrodeSpacingMm: (ear) =>
      `, for electrodes that were ${plain(electrodeSpacingMmOf(ear), 2)} mm apart.`,
    envelopeCutoffHz: (ear) =>
      ear.analysis === 'fft' &&
      ear.envelopeCutoffHz !== 'off' &&
      `The envelopes were ${lowPassText(ear)}.`,
    carrier: ({ carrier }) => `The vocoder used ${CARRIERS[carrier]} carriers`,
    carrierCentre: ({ carrierCentre }) =>
      `at the ${carrierCentre === 'greenwood' ? 'Greenwood' : carrierCentre} centres of their bands`,
    // A trial draws a seed of its own, and a sweep states its seed beside the noise's.
    seed: () => '.',
    deEmphasis: ({ deEmphasis }) =>
      `The pre-emphasis was ${deEmphasis ? '' : 'not '}reversed in the output.`,
    carrierEdgesHz: carrierEdgesText,
    carrierOrder: carrierFiltersText,
    postFilter: () => false,
    matchLevels: ({ matchLevels }) =>
      !matchLevels &&
      'All carriers had the same spectral density, so the band levels were not matched to those of the input.',
    shiftMm: (ear, { rateHz }) => placesText(ear, rateHz),
    carrierLimitHz: () => false,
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
        .concat(modulationText(ear) || '')
        .reduce((text, piece) => text + (/^([,.]|$)/.test(piece) ? '' : ' ') + piece);
  }
}

function carriersText(left: Settings, right: Settings): string {
  const areAlike = [left, right].every(
    (ear) => ear.hearing === 'implant' && ear.carrier === left.carrier && ear.carrier !== 'sine',
  );
  if (!areAlike) return '';
  return ` The carriers of the two ears were generated ${left.seed === right.seed ? 'from the same random sequence' : 'independently'}.`;
}

function linksText(ears: readonly Settings[]): string {
  const { agc, maxima } = linksOf(ears);
  return (
    (agc
      ? ' The automatic gain controls were linked, so both applied the gain of the louder ear.'
      : '') +
    (maxima
      ? ' Channel selection was linked, so both ears used the channels that were largest in either ear.'
      : '')
  );
}

/** Whole sentences in the past tense, for one ear or two. */
export function describeChain(settings: SettingsInput, options: ChainWordsOptions): string {
  const ears = resolveEars(settings);
  const [left, right] = ears.map((ear) => earText(ear, options));
  if (ears.length === 1) return left;
  const text =
    left === right
      ? `The processing was the same in both ears. ${left}`
      : `Left ear: ${left} Right ear: ${right}`;
  return text + linksText(ears) + carriersText(ears[0], ears[1]);
}
