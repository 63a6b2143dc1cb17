// How fast an envelope may move and still be heard, measured through the analysis and the vocoder.
import { memoise } from '../base/memoise.ts';
import { SampleQueue } from '../dsp/sample-queue.ts';
import { Analyser } from '../implant/analyser.ts';
import { analysisBandsOf, type CentredBand } from '../implant/band-layout.ts';
import { frameRateHzOf, hopSamplesOf, PROCESSOR_RATE_HZ } from '../implant/bands.ts';
import type { Settings } from '../implant/settings.ts';
import { LoudnessMap } from '../implant/stimulation/loudness-map.ts';
import { carrierPlanOf, centreOf, MOST_VOCODER_RATE_HZ } from '../implant/vocoder/places.ts';
import { Vocoder } from '../implant/vocoder/vocoder.ts';
import { returnPooledHeap, takePooledHeap } from '../kernels/chain.ts';
import { resolveSettings } from './settings/resolve.ts';

/** Chosen: shallow enough that the envelope follows it linearly. */
const DEPTH = 0.25;
/** Chosen: the filters settle for this many cycles of the modulation, and as many are measured. */
const CYCLES = 12;
/** The search rises in steps of this ratio, and then halves the last step down to half a percent. */
const STEP = 1.5;
const HALVINGS = 6;
const LEAST_HZ = 0.5;
/** The measure depends on these alone, so a sweep of any others takes it once. */
// prettier-ignore
const ACTING = [
  'analysis', 'channels', 'bandSpacing', 'bandRangeHz', 'bandEdgesHz', 'filterOrder', 'rate', 'preEmphasis',
  'envelopeCutoffHz', 'envelopeOrder', 'carrierEdgesHz', 'carrierOrder', 'carrierLimitHz', 'postFilter', 'shiftMm',
] as const;

export interface ModulationBandwidths {
  readonly narrowestHz: number;
  readonly widestHz: number;
}

/** The share of a tone's modulation depth that one channel's sound keeps, for each modulation frequency. */
function transferOf(
  ear: Settings,
  channel: number,
  toneHz: number,
): { at: (modulationHz: number) => number; release: () => void } {
  const heap = takePooledHeap();
  const hopSamples = hopSamplesOf(ear.rate);
  const analyser = new Analyser(heap, ear, 1, hopSamples);
  const selected = heap.floats(ear.channels);
  const vocoder = new Vocoder(
    heap,
    ear,
    selected,
    MOST_VOCODER_RATE_HZ,
    [],
    new LoudnessMap(ear, 1),
  );
  const sound = new SampleQueue(heap, vocoder.hopSamples);
  const hop = new Float32Array(hopSamples);
  const at = (modulationHz: number): number => {
    const length = (CYCLES * vocoder.rateHz) / modulationHz;
    let [power, re, im] = [0, 0, 0];
    analyser.reset();
    vocoder.reset();
    for (let fed = 0, heard = -Math.ceil(length); heard < length;) {
      for (let n = 0; n < hopSamples; n++) {
        const angle = (2 * Math.PI * fed++) / PROCESSOR_RATE_HZ;
        hop[n] = (1 + DEPTH * Math.sin(angle * modulationHz)) * Math.sin(angle * toneHz);
      }
      analyser.source.admit(hop, 0, hopSamples);
      if (!analyser.nextFrame()) continue;
      selected[channel] = analyser.frame.envelopes[channel];
      vocoder.process(sound);
      for (; sound.length > 0; sound.start++, heard++) {
        if (heard < 0 || heard >= length) continue;
        const angle = (2 * Math.PI * heard) / length;
        const weighted = (1 - Math.cos(angle)) * sound.samples[sound.start] ** 2;
        power += weighted;
        re += weighted * Math.cos(CYCLES * angle);
        im += weighted * Math.sin(CYCLES * angle);
      }
    }
    // The square of a tone with depth m has a mean of 1 + m²/2, and an amplitude of 2m at the modulation.
    const ratio = Math.hypot(re, im) / power;
    return (2 * ratio) / (1 + Math.sqrt(1 - 2 * ratio ** 2)) / DEPTH;
  };
  return { at, release: () => returnPooledHeap(heap) };
}

function bandwidthHzOf(ear: Settings, channel: number, band: CentredBand): number {
  const { lowHz, centreHz, highHz } = band;
  const transfer = transferOf(ear, channel, centreHz);
  const mostHz = frameRateHzOf(ear.rate) / 2;
  const passes = (hz: number): boolean => hz < mostHz && transfer.at(hz) > Math.SQRT1_2;
  const cutoffHz = ear.envelopeCutoffHz === 'off' ? Infinity : ear.envelopeCutoffHz;
  let passedHz = Math.min(cutoffHz, mostHz, (highHz - lowHz) / 2) / STEP;
  while (passedHz > LEAST_HZ && !passes(passedHz)) passedHz /= STEP;
  while (passes(passedHz * STEP)) passedHz *= STEP;
  for (let halving = 1; halving <= HALVINGS; halving++) {
    const triedHz = passedHz * STEP ** (2 ** -halving);
    if (passes(triedHz)) passedHz = triedHz;
  }
  transfer.release();
  return passedHz;
}

const measure = memoise(64, (ear: Settings): ModulationBandwidths => {
  const bands = analysisBandsOf(ear).slice(0, carrierPlanOf(ear).bands.length);
  const widthsHz = bands.map(({ lowHz, highHz }) => Math.round(highHz - lowHz));
  const [narrowestHz, widestHz] = [Math.min(...widthsHz), Math.max(...widthsHz)]
    .map((widthHz) => widthsHz.lastIndexOf(widthHz))
    .map((channel) => bandwidthHzOf(ear, channel, bands[channel]));
  return { narrowestHz, widestHz };
});

/**
 * The modulation frequency at which a tone in the middle of a band comes out of that band's sine
 * carrier 3 dB less deeply modulated. Enhancers, selection and compression are left out. It is
 * undefined where no carrier is heard.
 */
export function modulationBandwidthsOf(ear: Settings): ModulationBandwidths | undefined {
  if (carrierPlanOf(ear).bands.length === 0) return undefined;
  const acting = Object.fromEntries(ACTING.map((name) => [name, ear[name]]));
  // A rectifier's envelope is Hilbert's plus a ripple, whose beats with the tone would pass for modulation.
  const envelope = ear.analysis === 'fft' ? ear.envelope : 'hilbert';
  const sine = { carrier: 'sine', carrierCentre: centreOf(ear) } as const;
  return measure({ ...resolveSettings(), ...acting, envelope, ...sine });
}
