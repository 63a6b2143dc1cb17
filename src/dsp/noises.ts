// Seeded noises at 16 kHz. The steady ones are made in the frequency domain, so they loop without a seam.
import FFT from 'fft.js';
import { Random } from '../base/random.ts';
import { dbToGain, rms, scaled } from './levels.ts';

const RATE_HZ = 16_000;
/** 16.4 s. */
const LENGTH = 2 ** 18;
/** The usual level of speech material, which leaves room for a noise's peaks. */
const LEVEL_DB_FS = -26;

/** Power density in dB at rising frequencies, joined by straight lines on a logarithmic axis. */
type SpectralShape = readonly (readonly [hz: number, db: number])[];

// prettier-ignore
const SPECTRA = {
  white: [[1, 0], [8000, 0]],
  pink: [[20, 0], [8000, -10 * Math.log10(8000 / 20)]],
  // Measured on the bundled sentences, at equal levels, in third octaves.
  'speech-shaped': [
    [30, -20], [63, -6.8], [79, -0.3], [99, 2.5], [125, -0.4], [157, 3.5], [198, 7.4], [250, 2.3],
    [315, 1.5], [397, 2.6], [500, -1.8], [630, -4.5], [794, -7.7], [1000, -12.5], [1260, -15.1],
    [1587, -16.3], [2000, -19.5], [2520, -20.5], [3175, -20.8], [4000, -19.7], [5040, -26.6],
    [6350, -25], [8000, -24.4],
  ],
  // Chosen: engine and road rumble, and a shelf of tyre noise around 1 kHz.
  car: [[20, -6], [40, 0], [100, -2], [250, -16], [500, -26], [1000, -31], [2000, -43], [8000, -64]],
} as const satisfies Record<string, SpectralShape>;

export type SteadyNoiseName = keyof typeof SPECTRA;

/** Chosen: a voice's envelope in steps of 20 ms keeps its syllables, and loses its pitch. */
const ENVELOPE_STEP = 0.02 * RATE_HZ;

// The room and its dishes are chosen.
const REVERBERATION_SECONDS = 0.8;
const CLINKS_PER_SECOND = 2;
/** The modes of a struck plate or cup are not harmonic. */
const CLINK_MODE_RATIOS = [1, 1.58, 2.31];

/** −∞ below the first point. */
export function densityDb(name: SteadyNoiseName, hz: number): number {
  const spectrum: SpectralShape = SPECTRA[name];
  const above = spectrum.findIndex((point) => point[0] >= hz);
  if (above === 0) return -Infinity;
  const [low, high] = [spectrum[above - 1], spectrum[above]];
  return low[1] + ((high[1] - low[1]) * Math.log(hz / low[0])) / Math.log(high[0] / low[0]);
}

function levelled(samples: Float32Array): Float32Array {
  return scaled(samples, dbToGain(LEVEL_DB_FS) / rms(samples));
}

/** The signal whose spectrum's lower half is `bins`, as pairs of real and imaginary parts. */
function signalOf(fft: FFT, bins: Float64Array): Float32Array {
  const complex = new Float64Array(2 * LENGTH);
  fft.completeSpectrum(bins);
  fft.inverseTransform(complex, bins);
  return levelled(new Float32Array(LENGTH).map((_, n) => complex[2 * n]));
}

/** Gaussian noise with the named spectrum. */
export function steadyNoise(name: SteadyNoiseName, seed: number): Float32Array {
  const random = new Random(seed, 'noise', name);
  const bins = new Float64Array(2 * LENGTH);
  for (let bin = 1; bin < LENGTH / 2; bin++) {
    const gain = dbToGain(densityDb(name, (bin * RATE_HZ) / LENGTH));
    bins[2 * bin] = gain * random.gaussian();
    bins[2 * bin + 1] = gain * random.gaussian();
  }
  return signalOf(new FFT(LENGTH), bins);
}

/** Speech-shaped noise under the broadband envelope of a voice, which is at most 16.4 s long. */
export function modulatedNoise(voice: Float32Array, seed: number): Float32Array {
  const levels = Array.from({ length: Math.ceil(voice.length / ENVELOPE_STEP) }, (_, at) =>
    rms(voice.subarray(at * ENVELOPE_STEP, (at + 1) * ENVELOPE_STEP)),
  );
  const noise = steadyNoise('speech-shaped', seed).subarray(0, voice.length);
  return levelled(
    noise.map((sample, n) => {
      const [at, share] = [Math.floor(n / ENVELOPE_STEP), (n / ENVELOPE_STEP) % 1];
      return sample * ((1 - share) * levels[at] + share * levels[(at + 1) % levels.length]);
    }),
  );
}

/** The sum of voices that have one length and one level. */
export function babbleNoise(voices: readonly Float32Array[]): Float32Array {
  return levelled(voices.reduce((sum, voice) => sum.map((sample, n) => sample + voice[n])));
}

function addClink(samples: Float32Array, level: number, random: Random): void {
  const start = random.integer(LENGTH);
  const lowestHz = 1500 + 1800 * random.uniform();
  const decaySamples = (0.01 + 0.05 * random.uniform()) * RATE_HZ;
  const amplitude = level * dbToGain(12 * random.uniform() - 9);
  for (const ratio of CLINK_MODE_RATIOS) {
    const step = (2 * Math.PI * ratio * lowestHz) / RATE_HZ;
    for (let n = 0; n < 7 * decaySamples; n++) {
      samples[(start + n) % LENGTH] += amplitude * Math.exp(-n / decaySamples) * Math.sin(step * n);
    }
  }
}

/** The direct sound, and a tail of decaying noise with the same energy. */
function roomResponse(random: Random): Float32Array {
  const tailSamples = REVERBERATION_SECONDS * RATE_HZ;
  const response = new Float32Array(LENGTH);
  for (let n = 1; n < tailSamples; n++) {
    response[n] = random.gaussian() * dbToGain((-60 * n) / tailSamples);
  }
  response[0] = rms(response) * Math.sqrt(LENGTH);
  return response;
}

/** Babble, of at least 16.4 s, and the clink of dishes, in a reverberant room. */
export function cafeteriaNoise(babble: Float32Array, seed: number): Float32Array {
  const random = new Random(seed, 'noise', 'cafeteria');
  const dry = babble.slice(0, LENGTH);
  const level = rms(dry);
  for (let i = 0; i < (CLINKS_PER_SECOND * LENGTH) / RATE_HZ; i++) addClink(dry, level, random);

  const fft = new FFT(LENGTH);
  const [bins, room] = [dry, roomResponse(random)].map((samples) => {
    const spectrum = new Float64Array(2 * LENGTH);
    fft.realTransform(spectrum, samples);
    return spectrum;
  });
  for (let at = 0; at <= LENGTH; at += 2) {
    const real = bins[at] * room[at] - bins[at + 1] * room[at + 1];
    bins[at + 1] = bins[at] * room[at + 1] + bins[at + 1] * room[at];
    bins[at] = real;
  }
  return signalOf(fft, bins);
}
