// One looping table of unit RMS for each channel's carrier, built from its spectrum.
import FFT from 'fft.js';
import { memoise } from '../../base/memoise.ts';
import { Random } from '../../base/random.ts';
import { energy } from '../../dsp/levels.ts';
import { PROCESSOR_RATE_HZ } from '../bands.ts';
import type { Settings } from '../settings.ts';
import { carrierBandsOf, type CarrierBand } from './places.ts';

/** About a second. Every unshifted band centre is a whole number of cycles in it. */
export const TABLE_SAMPLES = 16_384;
const LINE_HZ = PROCESSOR_RATE_HZ / TABLE_SAMPLES;
/** Chosen: further rounds flatten low-noise noise very little. */
const FLATTENING_ROUNDS = 10;

export interface Carrier {
  readonly table: Float32Array;
  /** Playback may jump by any multiple of this and still sound the same. */
  readonly gridSamples: number;
}

export interface CarrierBank {
  readonly key: string;
  /** Lowest channel first. Channels past the end have no carrier. */
  readonly carriers: readonly Carrier[];
}

/** Consecutive spectral lines from `first`, as real and imaginary parts in turn. */
interface Lines {
  readonly first: number;
  readonly values: Float64Array;
  readonly gridSamples: number;
}

const transformOf = memoise(8, (size: number) => new FFT(size));

function equalLines(lowHz: number, highHz: number, turnsOf: (line: number) => number): Lines {
  const first = Math.ceil(lowHz / LINE_HZ);
  const values = new Float64Array(2 * (Math.ceil(highHz / LINE_HZ) - first));
  for (let at = 0; at < values.length; at += 2) {
    const phase = 2 * Math.PI * turnsOf(first + at / 2);
    values[at] = Math.cos(phase);
    values[at + 1] = Math.sin(phase);
  }
  return { first, values, gridSamples: 1 };
}

function noise({ lowHz, highHz }: CarrierBand, random: Random): Lines {
  return equalLines(lowHz, highHz, () => random.uniform());
}

function sine({ centreHz }: CarrierBand, random: Random): Lines {
  return equalLines(centreHz - LINE_HZ / 2, centreHz + LINE_HZ / 2, () => random.uniform());
}

/** Noise that is divided by its own envelope and limited to its band again, round after round. */
function lowNoise(band: CarrierBand, random: Random): Lines {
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
function pulse({ lowHz, centreHz, highHz }: CarrierBand, random: Random): Lines {
  // Chosen: about 1.4 pulses a second for each hertz of the ear's bandwidth at this frequency, so
  // that the ear's ringing fills the gaps; but a band must be wide enough to hold distinct pulses.
  const earBandwidthHz = 24.7 + 0.108 * centreHz;
  const order = Math.round(
    Math.sqrt(Math.min(1.4 * earBandwidthHz, (highHz - lowHz) / 2) / LINE_HZ),
  );
  const slots = random.shuffled(Array.from({ length: order }, (_, slot) => slot));
  const offsets = slots.map(() => random.uniform());
  const lines = equalLines(
    lowHz,
    highHz,
    (line) => (line * slots[line % order]) / order ** 2 + offsets[line % order],
  );
  return { ...lines, gridSamples: TABLE_SAMPLES / order ** 2 };
}

const SPECTRA = { noise, sine, 'low-noise': lowNoise, pulse } as const;

const buildCarriers = memoise(
  6,
  (kind: Settings['carrier'], channels: number, shiftMm: number): Carrier[] => {
    const spectrum = new Float64Array(TABLE_SAMPLES);
    const waveform = new Float64Array(2 * TABLE_SAMPLES);
    return carrierBandsOf(channels, shiftMm).map((band, channel) => {
      // The tables are the same for every seed, which only chooses where they are read.
      const { first, values, gridSamples } = SPECTRA[kind](band, new Random(0, 'carrier', channel));
      // Hartley's trick: a real transform of (re − im), mirrored as (re + im), gives the waveform as (re − im).
      spectrum.fill(0);
      for (let at = 0, line = first; at < values.length; at += 2, line++) {
        spectrum[line] = values[at] - values[at + 1];
        spectrum[TABLE_SAMPLES - line] = values[at] + values[at + 1];
      }
      transformOf(TABLE_SAMPLES).realTransform(waveform, spectrum);
      const scale = 1 / Math.sqrt(2 * energy(values));
      const table = new Float32Array(TABLE_SAMPLES);
      for (let n = 0; n <= TABLE_SAMPLES / 2; n++) {
        table[n] = scale * (waveform[2 * n] - waveform[2 * n + 1]);
        table[(TABLE_SAMPLES - n) % TABLE_SAMPLES] =
          scale * (waveform[2 * n] + waveform[2 * n + 1]);
      }
      return { table, gridSamples };
    });
  },
);

/** The carriers for these settings: from `prepared` if it has them, otherwise built and cached. */
export function carrierBankOf(
  { carrier, channels, shiftMm }: Settings,
  prepared: readonly CarrierBank[] = [],
): CarrierBank {
  const key = [carrier, channels, shiftMm].join();
  return (
    prepared.find((bank) => bank.key === key) ?? {
      key,
      carriers: buildCarriers(carrier, channels, shiftMm),
    }
  );
}
