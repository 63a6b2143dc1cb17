// The analysis and the carriers, as pieces of a methods section.
import { counted, listed, plain } from '../base/phrases.ts';
import { modulationBandwidthsOf } from '../chain/modulation.ts';
import { analysisEdgesHz } from '../implant/band-layout.ts';
import { electrodeOf } from '../implant/bands.ts';
import type { Settings } from '../implant/settings.ts';
import { carrierEdgesOf, carrierOrderOf, carrierPlanOf } from '../implant/vocoder/places.ts';

const SPACINGS: Readonly<Record<Settings['bandSpacing'], string>> = {
  nucleus: '',
  greenwood: ', evenly spaced on Greenwood’s map,',
  log: ', logarithmically spaced,',
  erb: ', evenly spaced in ERB number,',
  linear: ' of equal width',
};

export const ENVELOPES: Readonly<Record<Settings['envelope'], string>> = {
  'power-sum': 'the root of the summed power of its band’s FFT bins',
  'vector-sum': 'the magnitude of the vector sum of its band’s FFT bins',
  'half-wave': 'its half-wave rectified band',
  'full-wave': 'its full-wave rectified band',
  hilbert: 'the Hilbert envelope of its band',
};

export const CARRIERS: Readonly<Record<Settings['carrier'], string>> = {
  noise: 'noise-band',
  sine: 'sine',
  'low-noise': 'low-noise noise',
  pulse: 'pulse-spreading harmonic',
};

const hertz = (frequencyHz: number): string => String(Math.round(frequencyHz));

function bandPassText(order: number): string {
  return `Butterworth band-pass filters of order ${order} (${3 * order} dB per octave on each side)`;
}

export function bandsText(ear: Settings): string {
  const spacing = ear.bandEdgesHz.length > 0 ? '' : SPACINGS[ear.bandSpacing];
  return `analysed in ${counted(ear.channels, 'band')}${spacing} with edges at ${listed(analysisEdgesHz(ear).map(hertz))} Hz`;
}

export function filtersText({ filterOrder }: Settings): string {
  return `, by causal ${bandPassText(filterOrder)}`;
}

export function lowPassText({ envelopeCutoffHz, envelopeOrder }: Settings): string {
  return `low-passed at ${plain(Number(envelopeCutoffHz))} Hz by a causal Butterworth filter of order ${envelopeOrder}`;
}

export function carrierFiltersText(ear: Settings): string | false {
  const order = carrierOrderOf(ear);
  if (order === undefined) return false;
  return ear.postFilter
    ? `After modulation, the carriers passed through causal ${bandPassText(order)}.`
    : `The noise had the spectra of ${bandPassText(order)}, and was not filtered after modulation.`;
}

export function carrierEdgesText(ear: Settings): string | false {
  if (ear.carrierEdgesHz.length === 0) return false;
  const edgesHz = carrierEdgesOf({ ...ear, shiftMm: 0 });
  return `The carriers had bands of their own, with edges at ${listed(edgesHz.map(hertz))} Hz.`;
}

/** Where the carriers ended up in an output of this rate, and how many were heard. */
export function placesText(ear: Settings, rateHz?: number): string {
  const { channels, shiftMm, deadElectrodes } = ear;
  const { bands } = carrierPlanOf(ear, rateHz);
  const heard = bands.filter((_, at) => !deadElectrodes.includes(electrodeOf(at, channels))).length;
  const dropped = channels - bands.length;
  const topHz = bands.at(-1)?.highHz;
  const span = topHz ? `, to span ${hertz(bands[0].lowHz)} to ${hertz(topHz)} Hz` : '';
  return [
    shiftMm !== 0 &&
      `The carriers were shifted ${plain(Math.abs(shiftMm))} mm towards the ${shiftMm > 0 ? 'base' : 'apex'} on Greenwood’s map${span}.`,
    shiftMm === 0 &&
      topHz !== undefined &&
      topHz < carrierEdgesOf(ear)[channels] &&
      `The carriers ended at ${hertz(topHz)} Hz.`,
    dropped > 0 &&
      `That put ${counted(dropped, 'carrier')} above the vocoder’s range, where ${dropped === 1 ? 'it was' : 'they were'} dropped.`,
    heard < channels &&
      `In all, ${heard} of the ${counted(channels, 'channel')} ${heard === 1 ? 'was' : 'were'} heard.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function modulationText(ear: Settings): string | false {
  const bandwidths = modulationBandwidthsOf(ear);
  if (!bandwidths) return false;
  const [narrowest, widest] = [bandwidths.narrowestHz, bandwidths.widestHz].map((hz) =>
    plain(hz, hz < 10 ? 1 : 0),
  );
  const values =
    narrowest === widest
      ? `${widest} Hz`
      : `${widest} Hz in the widest band and ${narrowest} Hz in the narrowest`;
  return `The modulation bandwidth (−3 dB), measured with a modulated tone through the analysis and a sine carrier, was ${values}.`;
}
