import fc from 'fast-check';
import { expect, test } from 'vitest';
import { activeRms, mix } from '../../src/index.ts';
import { join, largestGap, levelDb, speech, tone, whiteNoise } from '../support/signals.ts';

const RATE_HZ = 16_000;
const sentence = await speech('librivox-0880');
const at = (samples: Float32Array, db: number) => {
  const gain = 10 ** ((db - levelDb(samples)) / 20);
  return samples.map((sample) => gain * sample);
};

/** Method B as ITU-T P.56 sets it out: counters at thresholds 6 dB apart, and a line between two. */
function standardLevelDb(input: Float32Array) {
  // A high-pass at 2.5 Hz comes first, since one recording's offset settles as it starts.
  let offset = input[0];
  const samples = input.map((x) => x - (offset += 0.001 * (x - offset)));
  const g = Math.exp(-1 / (0.03 * RATE_HZ));
  const counters = Array.from({ length: 15 }, (_, j) => ({
    c: 2 ** (j - 15),
    active: 0,
    hang: 3200,
  }));
  let [p, q] = [0, 0];
  for (const x of samples) {
    p = g * p + (1 - g) * Math.abs(x);
    q = g * q + (1 - g) * p;
    for (const counter of counters) {
      counter.hang = q >= counter.c ? 0 : counter.hang + 1;
      if (counter.hang <= 3200 && (q >= counter.c || counter.active > 0)) counter.active++;
    }
  }
  const levels = counters.map(
    ({ active }) => levelDb(samples) + 10 * Math.log10(samples.length / active),
  );
  const margins = counters.map(({ c }, j) => levels[j] - 20 * Math.log10(c));
  const j = margins.findIndex((margin) => margin <= 15.9);
  const share = (margins[j - 1] - 15.9) / (margins[j - 1] - margins[j]);
  return levels[j - 1] + share * (levels[j] - levels[j - 1]);
}

const activeDb = (samples: Float32Array) => 20 * Math.log10(activeRms(samples, RATE_HZ));

test.each(['librivox-0870', 'librivox-0880', 'allison-vm-sorry'])(
  'the active level of %s, twice with a pause, is the standard’s',
  async (name) => {
    const once = await speech(name);
    const twice = join(once, new Float32Array(2 * RATE_HZ), once);
    expect(Math.abs(activeDb(twice) - standardLevelDb(twice))).toBeLessThan(0.05);
    expect(activeDb(twice) - levelDb(twice)).toBeGreaterThan(0.5);
  },
);

test('padding with silence does not move the level, even of speech that is cut off', () => {
  const pad = new Float32Array(2 * RATE_HZ);
  for (const own of [sentence, sentence.subarray(8000, 24_000)]) {
    expect(activeDb(join(pad, own, pad))).toBeCloseTo(activeDb(own), 2);
  }
});

test.each([
  [-35, -15],
  [-15, -35],
  [-3, -15],
])('speech at %i dBFS and noise at %i mix at 5 dB without clipping', (speechDb, noiseDb) => {
  const own = at(sentence, speechDb);
  const { samples, gain } = mix(own, at(whiteNoise(10 * RATE_HZ), noiseDb), RATE_HZ, { snrDb: 5 });
  const noise = samples.map((sample, n) => sample - gain * own[n]);
  const snrDb = standardLevelDb(own.map((sample) => gain * sample)) - levelDb(noise);
  expect(Math.abs(snrDb - 5)).toBeLessThan(0.05);
  expect(samples.every((sample) => Math.abs(sample) < 1)).toBe(true);
  if (speechDb === -35) expect(gain).toBe(1);
  if (speechDb === -3) expect(gain).toBeLessThan(0.5);
});

test('the SNR holds under the speech for any lead-in, seed and length of a swelling noise', () => {
  const options = fc.record({
    snrDb: fc.integer({ min: -20, max: 30 }),
    leadInSeconds: fc.constantFrom(0, 0.5, 2),
    tailSeconds: fc.constantFrom(0, 0.5),
    seed: fc.nat(),
  });
  const swelling = whiteNoise(100_000).map((sample, n) => sample * (1 + n / 5000));
  fc.assert(
    fc.property(options, fc.integer({ min: 100, max: 100_000 }), (given, length) => {
      const mixture = mix(sentence, swelling.subarray(0, length), RATE_HZ, {
        ...given,
        level: 'rms',
      });
      const { samples, gain, leadInSamples } = mixture;
      expect(leadInSamples).toBe(given.leadInSeconds * RATE_HZ);
      expect(samples.length).toBe(leadInSamples + sentence.length + given.tailSeconds * RATE_HZ);
      const noise = sentence.map((sample, n) => samples[leadInSamples + n] / gain - sample);
      expect(levelDb(sentence) - levelDb(noise)).toBeCloseTo(given.snrDb, 3);
    }),
  );
});

test('the seed chooses the stretch of noise', () => {
  const noise = whiteNoise(10 * RATE_HZ);
  const [first, again, other] = [1, 1, 2].map(
    (seed) => mix(sentence, noise, RATE_HZ, { snrDb: 0, seed }).samples,
  );
  expect(largestGap(first, again)).toBe(0);
  expect(largestGap(first, other)).toBeGreaterThan(0.05);
});

test('a short noise repeats without a click', () => {
  const hum = tone(50, 0.205, RATE_HZ);
  const { samples } = mix(sentence, hum, RATE_HZ, { snrDb: 0, leadInSeconds: 2 });
  expect(largestGap(samples.subarray(0, 30_000), samples.subarray(1, 30_001))).toBeLessThan(0.004);
});

test('what cannot be mixed is refused, with the cause', () => {
  const [noise, silence] = [whiteNoise(1000), new Float32Array(1000)];
  expect(() => mix(silence, noise, RATE_HZ, { snrDb: 0 })).toThrow(/speech is silent/);
  expect(() => mix(noise, silence, RATE_HZ, { snrDb: 0 })).toThrow(/noise is silent/);
  expect(() => mix(noise, noise, RATE_HZ, { snrDb: NaN })).toThrow(/SNR of NaN/);
  expect(() => mix(noise, noise, RATE_HZ, { snrDb: 0, leadInSeconds: -1 })).toThrow(/lead-in/);
});
