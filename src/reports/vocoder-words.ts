// The analysis and the carriers, as pieces of a methods section.
import { counted, listed, plain } from '../base/phrases.ts';
import { modulationBandwidthsOf } from '../chain/modulation.ts';
import { analysisEdgesHz } from '../implant/band-layout.ts';
import { electrodeOf, PROCESSOR_RATE_HZ, WINDOW_SAMPLES } from '../implant/bands.ts';
import type { Settings } from '../implant/settings.ts';
import { carrierEdgesOf, carrierOrderOf, carrierPlanOf } from '../implant/vocoder/places.ts';

const SPACINGS: Readonly<Record<Settings['bandSpacing'], string>> = {
  nucleus: '',
  greenwood: ', equally spaced on Greenwood’s map',
  log: ', logarithmically spaced',
  erb: ', equally spaced on the ERB-number scale',
  linear: ' of equal width',
};

export const ENVELOPES: Readonly<Record<Settings['envelope'], string>> = {
  'power-sum': 'the square root of the summed power of its FFT bins',
  'vector-sum': 'the magnitude of the vector sum of its FFT bins',
  'half-wave': 'extracted by half-wave rectification',
  'full-wave': 'extracted by full-wave rectification',
  hilbert: 'extracted with the Hilbert transform',
};

export const CARRIERS: Readonly<Record<Settings['carrier'], string>> = {
  noise: 'noise-band',
  sine: 'sine-wave',
  'low-noise': 'low-noise noise',
  pulse: 'pulse-spreading harmonic complex',
};

const hertz = (frequencyHz: number): string => String(Math.round(frequencyHz));

function bandPassText(order: number): string {
  return `Butterworth band-pass filters of order ${order} (${3 * order} dB per octave on each side)`;
}

export function bandsText(ear: Settings): string {
  const spacing = ear.bandEdgesHz.length > 0 ? '' : SPACINGS[ear.bandSpacing];
  return `The signal was divided into ${counted(ear.channels, 'frequency band')}${spacing}, with edges at ${listed(analysisEdgesHz(ear).map(hertz))} Hz.`;
}

export function analysisText({ analysis, filterOrder }: Settings): string {
  return analysis === 'fft'
    ? `The analysis used a ${WINDOW_SAMPLES}-point FFT with a Hann window, at a sample rate of ${PROCESSOR_RATE_HZ / 1000} kHz.`
    : `The analysis used causal ${bandPassText(filterOrder)}.`;
}

export function lowPassText({ envelopeCutoffHz, envelopeOrder }: Settings): string {
  return `low-pass filtered at ${plain(Number(envelopeCutoffHz))} Hz by a causal Butterworth filter of order ${envelopeOrder}`;
}

export function carrierFiltersText(ear: Settings): string | false {
  const order = carrierOrderOf(ear);
  if (order === undefined) return false;
  return ear.postFilter
    ? `After modulation, the carriers were filtered by causal ${bandPassText(order)}.`
    : `The noise carriers were shaped by the magnitude responses of ${bandPassText(order)}, and were not filtered after modulation.`;
}

export function carrierEdgesText(ear: Settings): string | false {
  if (ear.carrierEdgesHz.length === 0) return false;
  const edgesHz = carrierEdgesOf({ ...ear, shiftMm: 0 });
  return `The carrier bands were set separately from the analysis bands, with edges at ${listed(edgesHz.map(hertz))} Hz.`;
}

/** Where the carriers ended up in an output of this rate, and how many were heard. */
export function placesText(ear: Settings, rateHz?: number): string {
  const { channels, shiftMm, deadElectrodes } = ear;
  const { bands } = carrierPlanOf(ear, rateHz);
  const heard = bands.filter((_, at) => !deadElectrodes.includes(electrodeOf(at, channels))).length;
  const dropped = channels - bands.length;
  const topHz = bands.at(-1)?.highHz;
  const span = topHz ? `, so that they spanned ${hertz(bands[0].lowHz)} to ${hertz(topHz)} Hz` : '';
  return [
    shiftMm !== 0 &&
      `The carriers were shifted ${plain(Math.abs(shiftMm))} mm towards the ${shiftMm > 0 ? 'base' : 'apex'} on Greenwood’s map${span}.`,
    shiftMm === 0 &&
      topHz !== undefined &&
      topHz < carrierEdgesOf(ear)[channels] &&
      `The carriers were limited to frequencies below ${hertz(topHz)} Hz.`,
    dropped > 0 &&
      `As a result, ${counted(dropped, 'carrier')} ${dropped === 1 ? 'was' : 'were'} above the frequency range of the vocoder, and ${dropped === 1 ? 'was' : 'were'} omitted.`,
    heard < channels &&
      `In all, ${heard} of the ${counted(channels, 'channel')} ${heard === 1 ? 'was' : 'were'} present in the output.`,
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
  return `The modulation bandwidth (−3 dB) was ${values}, as measured by passing an amplitude-modulated tone through the analysis and a sine-wave carrier.`;
}
