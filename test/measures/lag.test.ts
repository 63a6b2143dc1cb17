import fc from 'fast-check';
import { expect, test } from 'vitest';
import { render } from '../../src/chain/render.ts';
import { resample } from '../../src/dsp/resampler.ts';
import { findLag } from '../../src/measures/index.ts';
import { mix } from '../../src/scene/mix.ts';
import { join, readSamples, speech, tone, whiteNoise } from '../support/signals.ts';

const clean = await speech('librivox-0880');
const noise = whiteNoise(clean.length, 0.05);
const noisy = clean.map((sample, n) => sample + noise[n]);

/** Late or early by `lag`, with `tail` samples more or fewer at the end. */
function moved(samples: Float32Array, lag: number, tail: number) {
  const whole = join(new Float32Array(Math.max(0, lag)), samples.subarray(Math.max(0, -lag)));
  return tail < 0 ? whole.subarray(0, tail) : join(whole, new Float32Array(tail));
}

const lags = fc.integer({ min: -8000, max: 60_000 });
const tails = fc.integer({ min: -8000, max: 20_000 });

test('a waveform in noise gives its lag to the sample, at any gain and polarity', () => {
  fc.assert(
    fc.property(lags, tails, fc.constantFrom(1, -0.01), (lag, tail, gain) => {
      const degraded = moved(noisy, lag, tail).map((sample) => gain * sample);
      expect(findLag(clean, degraded, 16_000)).toBe(lag);
    }),
    { numRuns: 15, examples: [[1, -1, 1]] },
  );
  const [x, y] = [clean, noisy].map((samples) => resample(samples, 16_000, 44_100));
  expect(findLag(x, moved(y, 4411, 0), 44_100)).toBe(4411);
});

test.each([{ strategy: 'ace' }, { strategy: 'sparse-nmf', channels: 8, maxima: 8 }] as const)(
  'vocoded sound stays put if it is aligned, and is found within 3 ms if not: %j',
  async (settings) => {
    const { samples } = await render(noisy, 16_000, settings);
    expect(findLag(clean, samples, 16_000)).toBe(0);
    for (const [lag, tail] of [
      [1600, -1600],
      [-2345, 4000],
      [32_123, 900],
    ])
      expect(Math.abs(findLag(clean, moved(samples, lag, tail), 16_000)! - lag)).toBeLessThan(48);
  },
);

test.each([
  ['a_babble0', 'a', 0],
  ['a_vocoded', 'a', 0],
  ['a_clipped', 'a', 0],
  ['b_white5', 'b', 0],
  ['b_babble5_vocoded', 'b', 0],
  ['b_delayed', 'b', 160],
])('the reference pair %s', async (name, own, lag) => {
  const read = (file: string) => readSamples(`test/fixtures/measure-pairs/${file}.flac`);
  expect(findLag(await read(`clean_${own}`), await read(name), 16_000)).toBe(lag);
});

test('aligned sentences that are vocoded in loud babble stay put', async () => {
  const babble = await readSamples('assets/audio/noise-babble-12.flac');
  for (let seed = 1; seed <= 20; seed++) {
    const { samples } = mix(clean, babble, 16_000, { snrDb: -10, seed });
    const heard = await render(samples, 16_000, { strategy: 'ace' });
    expect(findLag(clean, heard.samples, 16_000) ?? 0).toBe(0);
  }
});

test('what has no lag to find is not moved', async () => {
  const sine = tone(1000, 2, 16_000);
  for (const [x, y] of [
    [clean, await speech('librivox-0870')],
    [clean, noise],
    [clean, new Float32Array(clean.length)],
    [sine, sine.map((sample, n) => sample + noise[n])],
    [Float32Array.of(1), Float32Array.of(1)],
  ])
    expect(findLag(x, y, 16_000) ?? 0).toBe(0);
});

test('vocoded speech is found 7 ms from a likely lag, which would cost it 0.04 in STOI', async () => {
  const { samples } = await render(clean, 16_000);
  for (const [lag, tail] of [
    [112, -112],
    [1600, 112],
  ])
    expect(Math.abs(findLag(clean, moved(samples, lag, tail), 16_000)! - lag)).toBeLessThan(32);
});
