// Test signals, and plain measurements that share no code with what they check.
import { readFile } from 'node:fs/promises';
import FFT from 'fft.js';
import { Random } from '../../src/base/random.ts';
import { decodeAudio } from '../../src/formats/audio/decode.ts';

export function tone(frequencyHz: number, seconds: number, rateHz: number, amplitude = 0.1) {
  return Float32Array.from(
    { length: Math.round(seconds * rateHz) },
    (_, n) => amplitude * Math.sin((2 * Math.PI * frequencyHz * n) / rateHz),
  );
}

export function whiteNoise(length: number, level = 0.05, seed = 1) {
  const random = new Random(seed);
  return Float32Array.from({ length }, () => level * random.gaussian());
}

export function join(...parts: Float32Array[]) {
  const whole = new Float32Array(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

export function levelDb(samples: ArrayLike<number>) {
  let sum = 0;
  for (let n = 0; n < samples.length; n++) sum += samples[n] ** 2;
  return 10 * Math.log10(sum / samples.length);
}

export function largestGap(a: ArrayLike<number>, b: ArrayLike<number>) {
  if (a.length !== b.length) return Infinity;
  let gap = 0;
  for (let n = 0; n < a.length; n++) gap = Math.max(gap, Math.abs(a[n] - b[n]));
  return gap;
}

export async function readSamples(path: string) {
  return (await decodeAudio(await readFile(path), path)).channels[0];
}

/** Bundled speech at 16 kHz and −26 dBFS, without the DC offset that some of it has. */
export async function speech(name = 'librivox-0870') {
  const recorded = await readSamples(`assets/audio/sentence-${name}.flac`);
  const mean = recorded.reduce((sum, sample) => sum + sample) / recorded.length;
  const samples = recorded.map((sample) => sample - mean);
  const gain = 10 ** ((-26 - levelDb(samples)) / 20);
  return samples.map((sample) => gain * sample);
}

/** The mean Hann-windowed power spectrum, as a function that sums it between two frequencies. */
export function bandPowerOf(samples: Float32Array, rateHz: number, size = 2048) {
  const transform = new FFT(size);
  const bins = transform.createComplexArray();
  const power = new Float64Array(size / 2);
  for (let start = 0; start + size <= samples.length; start += size / 2) {
    transform.realTransform(
      bins,
      Array.from(
        { length: size },
        (_, n) => samples[start + n] * Math.sin((Math.PI * n) / size) ** 2,
      ),
    );
    for (let k = 0; k < power.length; k++) power[k] += bins[2 * k] ** 2 + bins[2 * k + 1] ** 2;
  }
  return (lowHz: number, highHz: number, weight = (_hz: number) => 1) =>
    power.reduce(
      (sum, value, k) =>
        (k * rateHz) / size >= lowHz && (k * rateHz) / size < highHz
          ? sum + value * weight((k * rateHz) / size)
          : sum,
      0,
    );
}

/** The time, in samples, about which a signal's energy balances. */
export function centreOfEnergy(samples: Float32Array) {
  return (
    samples.reduce((sum, sample, n) => sum + n * sample ** 2, 0) /
    samples.reduce((sum, sample) => sum + sample ** 2, 0)
  );
}

/** Runs a streaming block over a signal, in blocks of these sizes in turn. */
export function inBlocks(
  block: { process(input: Float32Array, output: Float32Array): void },
  input: Float32Array,
  sizes = [128],
) {
  const output = new Float32Array(input.length);
  for (let at = 0, turn = 0; at < input.length; turn++) {
    const end = at + sizes[turn % sizes.length];
    block.process(input.subarray(at, end), output.subarray(at, end));
    at = end;
  }
  return output;
}
