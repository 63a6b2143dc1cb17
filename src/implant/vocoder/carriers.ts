// One looping table for each channel's carrier, built from its spectrum. It is heard with unit RMS.
import FFT from 'fft.js';
import { memoise } from '../../base/memoise.ts';
import { Random } from '../../base/random.ts';
import { bandPassGain } from '../../dsp/butterworth.ts';
import { sumOfLines } from '../../dsp/convolution.ts';
import { energy } from '../../dsp/levels.ts';
import type { CentredBand } from '../band-layout.ts';
import type { Settings } from '../settings.ts';
import { carrierOrderOf, carrierPlanOf, type CarrierPlan } from './places.ts';

/** About a second at 16 kHz. Every unshifted centre of the FFT's bands is a whole number of cycles in it. */
export const TABLE_SAMPLES = 16_384;
/** Chosen: further rounds flatten low-noise noise very little. */
const FLATTENING_ROUNDS = 10;

export interface Carrier {
  readonly table: Float32Array;
  /** Playback may jump by any multiple of this and still sound the same. */
  readonly gridSamples: number;
}

export interface CarrierBank {
  readonly key: string;
  /** One for each band of the plan. */
  readonly carriers: readonly Carrier[];
}

/** Consecutive spectral lines from `first`, as real and imaginary parts in turn. */
interface Lines {
  readonly first: number;
  readonly values: Float64Array;
  readonly gridSamples: number;
}

/** A band, and the spacing of the table's lines. */
interface Span extends CentredBand {
  readonly lineHz: number;
}

const transformOf = memoise(8, (size: number) => new FFT(size));

function equalLines(
  { lowHz, highHz, lineHz }: Omit<Span, 'centreHz'>,
  turnsOf: (line: number) => number,
): Lines {
  const first = Math.ceil(lowHz / lineHz);
  const values = new Float64Array(2 * (Math.ceil(highHz / lineHz) - first));
  for (let at = 0; at < values.length; at += 2) {
    const phase = 2 * Math.PI * turnsOf(first + at / 2);
    values[at] = Math.cos(phase);
    values[at + 1] = Math.sin(phase);
  }
  return { first, values, gridSamples: 1 };
}

function noise(span: Omit<Span, 'centreHz'>, random: Random): Lines {
  return equalLines(span, () => random.uniform());
}

function sine({ centreHz, lineHz }: Span, random: Random): Lines {
  return noise({ lowHz: centreHz - lineHz / 2, highHz: centreHz + lineHz / 2, lineHz }, random);
}

/** Noise that is divided by its own envelope and limited to its band again, round after round. */
function lowNoise(band: Span, random: Random): Lines {
  const lines = noise(band, random);
  // Shifted down to 0 Hz, the band fits a small transform; twice its size keeps aliases out of it.
  const transform = transformOf(2 ** Math.ceil(Math.log2(lines.values.length)));
  const spectrum = new Float64Array(2 * transform.size);
  const signal = new Float64Array(2 * transform.size);
  spectrum.set(lines.values);
  for (let round = 0; round < FLATTENING_ROUNDS; round++) {
    transform.inverseTransform(signal, spectrum);
    for (let at = 0; at < signal.length; at += 2) {
      const envelope = Math.sqrt(signal[at] ** 2 + signal[at + 1] ** 2);
      signal[at] /= envelope;
      signal[at + 1] /= envelope;
    }
    transform.transform(spectrum, signal);
    spectrum.fill(0, lines.values.length);
  }
  return { ...lines, values: spectrum.slice(0, lines.values.length) };
}

/**
 * A pulse-spreading harmonic complex of order k. Every kth harmonic forms a pulse train, and the k
 * trains are delayed so that they interleave evenly, at k² pulses a period.
 */
function pulse(span: Span, random: Random): Lines {
  const { lowHz, centreHz, highHz, lineHz } = span;
  // Chosen: about 1.4 pulses a second for each hertz of the ear's bandwidth at this frequency, so
  // that the ear's ringing fills the gaps; but a band must be wide enough to hold distinct pulses.
  const earBandwidthHz = 24.7 + 0.108 * centreHz;
  const order = Math.round(
    Math.sqrt(Math.min(1.4 * earBandwidthHz, (highHz - lowHz) / 2) / lineHz),
  );
  const slots = random.shuffled(Array.from({ length: order }, (_, slot) => slot));
  const offsets = slots.map(() => random.uniform());
  const lines = equalLines(
    span,
    (line) => (line * slots[line % order]) / order ** 2 + offsets[line % order],
  );
  return { ...lines, gridSamples: TABLE_SAMPLES / order ** 2 };
}

const SPECTRA = { noise, sine, 'low-noise': lowNoise, pulse } as const;

interface Design extends CarrierPlan {
  readonly kind: Settings['carrier'];
  readonly order: number | undefined;
  readonly postFilter: boolean;
}

/** A carrier's lines, and the energy that is heard of them. Noise with slopes is white until it meets its filter. */
function spectrumOf(design: Design, channel: number): Lines & { readonly heardEnergy: number } {
  const { kind, order, postFilter, rateHz, bands } = design;
  const lineHz = rateHz / TABLE_SAMPLES;
  // The tables are the same for every seed, which only chooses where they are read.
  const random = new Random(0, 'carrier', channel);
  const lines =
    kind === 'noise' && order !== undefined
      ? noise({ lowHz: lineHz, highHz: rateHz / 2, lineHz }, random)
      : SPECTRA[kind]({ ...bands[channel], lineHz }, random);
  if (order === undefined) return { ...lines, heardEnergy: energy(lines.values) };
  const gainAt = bandPassGain(order, bands[channel], rateHz);
  const heard = lines.values.map((part, at) => part * gainAt((lines.first + (at >> 1)) * lineHz));
  return { ...lines, values: postFilter ? lines.values : heard, heardEnergy: energy(heard) };
}

const buildCarriers = memoise(6, (design: Design): Carrier[] =>
  design.bands.map((_, channel) => {
    const { first, values, gridSamples, heardEnergy } = spectrumOf(design, channel);
    const table = sumOfLines(TABLE_SAMPLES, first, values, Math.sqrt(2 / heardEnergy));
    return { table, gridSamples };
  }),
);

function designOf(ear: Settings, outputRateHz?: number): Design {
  const { carrier: kind, postFilter } = ear;
  return { ...carrierPlanOf(ear, outputRateHz), kind, order: carrierOrderOf(ear), postFilter };
}

/** Ears with the same key and seed have the same carriers. */
export function carrierKeyOf(ear: Settings, outputRateHz?: number): string {
  return JSON.stringify(designOf(ear, outputRateHz));
}

/** The carriers for these settings: from `prepared` if it has them, otherwise built and cached. */
export function carrierBankOf(
  ear: Settings,
  outputRateHz: number,
  prepared: readonly CarrierBank[] = [],
): CarrierBank {
  const key = carrierKeyOf(ear, outputRateHz);
  return (
    prepared.find((bank) => bank.key === key) ?? {
      key,
      carriers: buildCarriers(designOf(ear, outputRateHz)),
    }
  );
}
