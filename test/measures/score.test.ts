import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { resample } from '../../src/dsp/resampler.ts';
import { createScorer, MEASURE_NAMES, score } from '../../src/measures/index.ts';
import { mix } from '../../src/scene/mix.ts';
import { join, readSamples, speech, tone, whiteNoise } from '../support/signals.ts';

const FOLDER = 'test/fixtures/measure-pairs/';
const { pairs } = JSON.parse(readFileSync(`${FOLDER}expected.json`, 'utf8'));
const clean = await speech('librivox-0880');
const noise = whiteNoise(clean.length, 0.03);
const noisy = clean.map((sample, n) => sample + noise[n]);

test.each(pairs)('$degradation scores as the reference programs do', async (pair: any) => {
  const scores = score(
    await readSamples(FOLDER + pair.clean),
    await readSamples(FOLDER + pair.degraded),
    16_000,
  );
  for (const name of MEASURE_NAMES) {
    expect(Math.abs(scores[name]! - pair.values[name]), name).toBeLessThan(1e-4);
  }
});

test('values that follow from the definitions', () => {
  const half = clean.map((sample) => sample / 2);
  const halved = score(clean, half, 16_000);
  expect(halved.snr).toBeCloseTo(6.0206, 4);
  expect(halved.segSnr).toBeCloseTo(6.0206, 4);
  expect(halved.sdr).toBe(100);
  const sine = tone(1000, 1, 16_000);
  expect(score(sine, sine, 16_000, ['kurtosis']).kurtosis).toBeCloseTo(1.5, 5);
});

test.each([0.0005, 0.009, 0.1])('an offset of %f in the clean signal is not noise', (offset) => {
  const shifted = clean.map((sample) => sample + offset);
  for (const snrDb of [-10, 5, 40]) {
    const { samples } = mix(shifted, noise, 16_000, { snrDb, level: 'rms' });
    expect(score(shifted, samples, 16_000, ['snr']).snr).toBeCloseTo(snrDb, 1);
  }
});

test('a large offset that both signals share is not speech', () => {
  const mean = noisy.reduce((sum, sample) => sum + sample) / noisy.length;
  const centred = noisy.map((sample) => sample - mean);
  const [x, y] = [clean, centred].map((samples) => samples.map((sample) => sample + 0.1));
  const [usual, scores] = [score(clean, centred, 16_000), score(x, y, 16_000)];
  for (const name of MEASURE_NAMES) expect(scores[name], name).toBeCloseTo(usual[name]!, 2);
});

test('SDR forgives a lag of up to 511 samples, and no more', () => {
  const source = join(whiteNoise(16_000), new Float32Array(600));
  const lagged = (lag: number) => join(new Float32Array(lag), source).subarray(0, source.length);
  expect(score(source, lagged(511), 16_000, ['sdr']).sdr).toBe(100);
  expect(score(source, lagged(512), 16_000, ['sdr']).sdr).toBeLessThan(-10);
});

test('SDR holds for a faded tone, whose equations are nearly singular', () => {
  const sine = tone(440, 2, 16_000).map((x, n) => x * Math.sin((Math.PI * n) / 32_000) ** 2);
  const hiss = whiteNoise(sine.length, Math.sqrt((0.005 * 0.375) / 100));
  const { sdr } = score(
    sine,
    sine.map((x, n) => x + hiss[n]),
    16_000,
    ['sdr'],
  );
  expect(Math.abs(sdr! - 20)).toBeLessThan(0.2);
});

test('the measures that ignore gain do so over 120 dB', () => {
  const names = ['stoi', 'estoi', 'ncm', 'sdr', 'kurtosis'] as const;
  const scorer = createScorer(clean, 16_000);
  const usual = scorer(noisy, names);
  for (const gain of [1e-3, 1e3]) {
    const scores = scorer(
      noisy.map((sample) => gain * sample),
      names,
    );
    for (const name of names) expect(scores[name], name).toBeCloseTo(usual[name]!, 4);
  }
});

test.each([22_050, 44_100, 192_000])('the same sound at %i Hz scores the same', (rateHz) => {
  const names = ['stoi', 'estoi', 'ncm', 'wss'] as const;
  const usual = score(clean, noisy, 16_000, names);
  const [x, y] = [clean, noisy].map((samples) => resample(samples, 16_000, rateHz));
  const scores = score(x, y, rateHz, names);
  for (const name of names) {
    expect(Math.abs(scores[name]! / usual[name]! - 1), name).toBeLessThan(
      name === 'wss' ? 0.06 : 0.003,
    );
  }
});

test('a scorer keeps nothing from one degraded signal to the next', () => {
  const scorer = createScorer(clean, 16_000);
  const first = scorer(noisy);
  scorer(noise);
  score(noise.subarray(0, 9000), noisy.subarray(0, 9000), 16_000);
  expect(scorer(noisy)).toEqual(first);
});

test('a waveform reference serves SNR, segmental SNR and SDR only', () => {
  const usual = score(clean, noisy, 16_000);
  expect(createScorer(clean, 16_000, noisy)(noisy)).toEqual({
    ...usual,
    snr: 100,
    segSnr: 35,
    sdr: 100,
  });
});

describe('awkward input', () => {
  const silence = new Float32Array(clean.length);

  test('identical signals', () => {
    const scores = score(clean, clean, 16_000);
    expect(scores).toMatchObject({ snr: 100, sdr: 100, segSnr: 35, wss: 0, notes: {} });
    for (const name of ['stoi', 'estoi', 'ncm'] as const) expect(scores[name]).toBeCloseTo(1, 9);
  });

  test('a silent clean signal leaves only kurtosis', () => {
    const scores = score(silence, noisy, 16_000);
    expect(MEASURE_NAMES.filter((name) => scores[name] !== null)).toEqual(['kurtosis']);
    expect(scores.notes.stoi).toMatch(/clean signal is silent/);
  });

  test('a silent degraded signal', () => {
    const scores = score(clean, silence, 16_000);
    expect(scores).toMatchObject({ stoi: 0, estoi: 0, ncm: 0, snr: 0, sdr: null, kurtosis: null });
    expect(scores.warnings.join()).toMatch(/silent/);
  });

  test.each([
    [6000, ['stoi', 'estoi']],
    [1000, ['stoi', 'estoi', 'ncm']],
    [599, ['segSnr', 'stoi', 'estoi', 'ncm', 'wss']],
    [512, ['segSnr', 'sdr', 'stoi', 'estoi', 'ncm', 'wss']],
  ])('%i samples are too few for %j', (length, missing) => {
    const scores = score(noise.subarray(0, length), noisy.subarray(0, length), 16_000);
    expect(MEASURE_NAMES.filter((name) => scores[name] === null)).toEqual(missing);
    expect(scores.warnings.join()).toMatch(/shorter than 1 s/);
  });

  test('what cannot be scored at all is refused', () => {
    expect(() => score(clean, noisy.subarray(1), 16_000)).toThrow(/47840 samples .* 47839/);
    expect(() => score(clean, noisy.with(7, NaN), 16_000)).toThrow(/degraded.*NaN at sample 7/);
    expect(() => score(new Float32Array(), new Float32Array(), 16_000)).toThrow(/empty/);
    expect(() => score(clean, noisy, 100)).toThrow(/100 Hz/);
  });

  test('every measure is a finite number, or null with a reason', () => {
    const signal = fc.record({
      seed: fc.nat(),
      level: fc.constantFrom(0, 1e-30, 1e-4, 1, 1e30),
      offset: fc.constantFrom(0, 0.5),
    });
    const rate = fc.constantFrom(8000, 11_025, 16_000);
    fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 9000 }),
        rate,
        signal,
        signal,
        (length, rateHz, ...specs) => {
          const [x, y] = specs.map(({ seed, level, offset }) =>
            whiteNoise(length, level, seed).map((sample) => sample + offset),
          );
          const scores = score(x, y, rateHz);
          for (const name of MEASURE_NAMES) {
            expect(Number.isFinite(scores[name]), name).toBe(scores.notes[name] === undefined);
          }
        },
      ),
    );
  });
});
