import { readdirSync } from 'node:fs';
import FFT from 'fft.js';
import { expect, test } from 'vitest';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { gainToDb, peak, rms } from '../../src/dsp/levels.ts';
import { ALL_NOISES, MUSIC, SENTENCES } from '../../src/formats/bundled/catalogue.ts';
import { DIGIT_LANGUAGES } from '../../src/study/tasks/digit-languages.ts';

const SYNTHETIC = [
  'white',
  'pink',
  'speech-shaped',
  'car',
  'canteen',
  'cafeteria',
  'modulated',
  'two-talkers',
  ...[3, 4, 5, 6, 7, 8].map((count) => `babble-${count}`),
].map((name) => `noise-${name}`);

/** Each octave's share of the power, in dB, from 125 Hz to 4 kHz. */
function octaveLevels(signals) {
  const size = 2048;
  const fft = new FFT(size);
  const bins = fft.createComplexArray();
  const powers = [0, 0, 0, 0, 0, 0];
  for (const samples of signals) {
    const gain = 1 / (rms(samples) * Math.sqrt(samples.length));
    for (let start = 0; start + size <= samples.length; start += size / 2) {
      const frame = samples.slice(start, start + size);
      fft.realTransform(
        bins,
        frame.map((x, n) => gain * x * Math.sin((Math.PI * n) / size)),
      );
      for (let bin = 1; bin < size / 2; bin++) {
        const octave = Math.round(Math.log2((bin * 16_000) / size / 125)) + 0;
        if (octave in powers) powers[octave] += bins[2 * bin] ** 2 + bins[2 * bin + 1] ** 2;
      }
    }
  }
  const total = powers.reduce((a, b) => a + b);
  return powers.map((power) => 10 * Math.log10(power / total));
}

test('the catalogue lists exactly the files, and each holds sound', async () => {
  const digits = Object.keys(DIGIT_LANGUAGES).flatMap((language) =>
    Array.from({ length: 10 }, (_, digit) => `digit-${language}-${digit}`),
  );
  const ids = [...SENTENCES, ...ALL_NOISES].map(({ id }) => id).concat(digits, MUSIC);
  const recorded = ids.filter((id) => !SYNTHETIC.includes(id));
  const files = readdirSync('assets/audio').filter((name) => name.endsWith('.flac'));
  expect(recorded.map((id) => `${id}.flac`).sort()).toEqual(files.sort());
  for (const id of recorded) expect(peak(await loadBundledAudio(id)), id).toBeGreaterThan(0.01);
});

test.each(SYNTHETIC)('%s is at −26 dBFS, unclipped, and the same every time', async (id) => {
  const [first, second] = [await loadBundledAudio(id), await loadBundledAudio(id)];
  expect(gainToDb(rms(first))).toBeCloseTo(-26, 2);
  expect(peak(first)).toBeLessThan(1);
  expect(Buffer.from(first.buffer).equals(Buffer.from(second.buffer))).toBe(true);
});

const hasHeadroom = async (id) => expect(peak(await loadBundledAudio(id))).toBeLessThan(0.5);
test.each(SYNTHETIC.filter((id) => id !== 'noise-two-talkers'))(
  '%s has 6 dB of headroom',
  hasHeadroom,
);
// A known miss, in docs/validation/scenes.md.
test.fails('noise-two-talkers has 6 dB of headroom', () => hasHeadroom('noise-two-talkers'));

test.each([
  ['noise-white', 3],
  ['noise-pink', 0],
])('%s rises by %d dB an octave', async (id, slope) => {
  const levels = octaveLevels([await loadBundledAudio(id)]);
  for (let i = 1; i < levels.length; i++) expect(levels[i] - levels[i - 1]).toBeCloseTo(slope, 0);
});

test('speech-shaped noise has the spectrum of the sentences, within 1.5 dB an octave', async () => {
  const speech = octaveLevels(await Promise.all(SENTENCES.map(({ id }) => loadBundledAudio(id))));
  const noise = octaveLevels([await loadBundledAudio('noise-speech-shaped')]);
  expect(peak(noise.map((level, i) => level - speech[i]))).toBeLessThan(1.5);
});

test('more talkers leave fewer dips, and modulated noise has those of one', async () => {
  const dipShareOf = async (name) => {
    const samples = await loadBundledAudio(`noise-${name}`);
    const levels = Array.from({ length: 600 }, (_, at) =>
      rms(samples.subarray(at * 320, (at + 1) * 320)),
    );
    return levels.filter((level) => gainToDb(level) < -32).length / levels.length;
  };
  const names = ['talker-1', 'two-talkers', 'babble-4', 'babble-8', 'speech-shaped'];
  const shares = await Promise.all(names.map(dipShareOf));
  for (let at = 1; at < names.length; at++) expect(shares[at]).toBeLessThan(shares[at - 1]);
  expect(await dipShareOf('modulated')).toBeCloseTo(shares[0], 1);
});
