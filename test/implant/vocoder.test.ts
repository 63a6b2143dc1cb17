import FFT from 'fft.js';
import { expect, test } from 'vitest';
import { bandEdgesHz, renderSync, type EarInput } from '../../src/index.ts';
import { bandPowerOf, largestGap, levelDb, speech, tone, whiteNoise } from '../support/signals.ts';

const CARRIERS = ['noise', 'sine', 'low-noise', 'pulse'] as const;
const db = (powerRatio: number) => 10 * Math.log10(powerRatio);

/** A steady tone on one electrode, so that the output is that channel's carrier. */
function oneChannel(hz: number, settings: EarInput, seconds = 4) {
  return renderSync(tone(hz, seconds + 0.2, 16_000), 16_000, {
    strategy: 'ace',
    maxima: 1,
    ...settings,
  }).samples.subarray(1600, -1600);
}

function hilbertEnvelope(samples: Float32Array) {
  const transform = new FFT(32_768);
  const [spectrum, analytic] = [transform.createComplexArray(), transform.createComplexArray()];
  transform.realTransform(spectrum, samples.subarray(0, 32_768));
  transform.inverseTransform(analytic, spectrum.fill(0, 32_768));
  return Array.from({ length: 30_000 }, (_, n) =>
    Math.hypot(analytic[2 * n + 2000], analytic[2 * n + 2001]),
  );
}

function variation(values: number[]) {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  return (
    Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length) / mean
  );
}

test.each(CARRIERS)(
  'with every channel on, %s carriers give the input’s level',
  async (carrier) => {
    for (const input of [whiteNoise(48_000), await speech('allison-vm-sorry')]) {
      for (const envelope of ['power-sum', 'vector-sum'] as const) {
        const inBand = db(
          bandPowerOf(input, 16_000)(187.5, 7937.5) / bandPowerOf(input, 16_000)(0, 8000),
        );
        const { samples } = renderSync(input, 16_000, { strategy: 'cis', carrier, envelope });
        expect(Math.abs(levelDb(samples) - levelDb(input) - inBand)).toBeLessThan(1);
      }
    }
  },
);

test.each(CARRIERS)('a %s carrier stays in its band', (carrier) => {
  const power = bandPowerOf(oneChannel(1000, { carrier }), 16_000);
  expect(power(920, 1080) / power(0, 8000)).toBeGreaterThan(0.99);
});

test('the seed chooses the noise, which does not repeat', () => {
  const output = oneChannel(3062.5, {}, 8);
  expect(largestGap(oneChannel(3062.5, { seed: 1 }, 8), output)).toBe(0);
  expect(
    levelDb(oneChannel(3062.5, { seed: 2 }, 8).map((sample, n) => sample - output[n])) -
      levelDb(output),
  ).toBeCloseTo(3, 0);

  const transform = new FFT(2 ** 18);
  const [spectrum, correlation] = [transform.createComplexArray(), transform.createComplexArray()];
  transform.transform(
    spectrum,
    transform.toComplexArray(
      Array.from({ length: 2 ** 18 }, (_, n) => output[n] ?? 0),
      undefined,
    ),
  );
  transform.inverseTransform(
    correlation,
    spectrum.map((part, at) => (at % 2 ? 0 : part ** 2 + spectrum[at + 1] ** 2)),
  );
  expect(
    correlation.slice(2 * 800, 2 ** 18).reduce((most, value) => Math.max(most, value)) /
      correlation[0],
  ).toBeLessThan(0.15);
});

test.each([1000, 4000])('at %i Hz, low-noise carriers are much flatter than noise', (hz) => {
  const variationOf = (carrier: EarInput['carrier']) =>
    variation(hilbertEnvelope(oneChannel(hz, { carrier })));
  // Gaussian noise has a Rayleigh envelope.
  expect(variationOf('noise')).toBeCloseTo(Math.sqrt(4 / Math.PI - 1), 1);
  expect(variationOf('low-noise')).toBeLessThan(variationOf('noise') / 2);
  expect(variationOf('sine')).toBeLessThan(0.02);
});

test('a pulse carrier in a wide band is a steady train of pulses', () => {
  const envelope = Float32Array.from(
    hilbertEnvelope(oneChannel(2000, { carrier: 'pulse', channels: 4 })),
  );
  const modulation = bandPowerOf(envelope, 16_000);
  // Order 17 at a 16,000 / 16,384 Hz fundamental pulses 282 times a second.
  expect(modulation(265, 300) / modulation(20, 500)).toBeGreaterThan(0.8);
});

test.each([
  [500, 2],
  [1000, 4],
  [1250, 6.5],
])('a tone at %i Hz shifted by %d mm lands on Greenwood’s frequency', (hz, shiftMm) => {
  const placeMm = Math.log10(hz / 165.4 + 0.88) / 0.06;
  const wantedHz = 165.4 * (10 ** (0.06 * (placeMm + shiftMm)) - 0.88);
  for (const carrier of CARRIERS) {
    const power = bandPowerOf(oneChannel(hz, { shiftMm, carrier }), 16_000);
    expect(
      Math.abs(power(0, 8000, (frequency) => frequency) / power(0, 8000) / wantedHz - 1),
    ).toBeLessThan(0.02);
  }
});

test('carriers shifted past the top are dropped with a notice, not aliased', () => {
  const { samples, notices } = renderSync(tone(6000, 1, 16_000), 16_000, {
    strategy: 'ace',
    shiftMm: 4,
  });
  expect(levelDb(samples.subarray(1600, -1600))).toBeLessThan(-100);
  expect(notices).toEqual([expect.stringContaining('electrodes 1 to 4')]);
});

test.each([1, 2.8, 6])(
  'a spread of %d dB/mm falls off at that rate on both sides, and keeps the level',
  (spreadDbPerMm) => {
    const output = oneChannel(1000, { spreadDbPerMm });
    const power = bandPowerOf(output, 16_000);
    const edges = bandEdgesHz(22);
    for (const away of [-4, 4]) {
      const fallDb = db(power(edges[6], edges[7]) / power(edges[6 + away], edges[7 + away]));
      expect(Math.abs(fallDb / (4 * 0.75) / spreadDbPerMm - 1)).toBeLessThan(0.1);
    }
    expect(Math.abs(levelDb(output) - levelDb(oneChannel(1000, {})))).toBeLessThan(0.5);
  },
);

test('the envelope low-pass is 3 dB down at its cutoff', () => {
  const modulated = tone(1000, 2, 16_000).map(
    (sample, n) => sample * (1 + 0.5 * Math.sin((2 * Math.PI * 40 * n) / 16_000)),
  );
  const sidebandDb = (envelopeCutoffHz: number | 'off') =>
    db(
      bandPowerOf(
        renderSync(modulated, 16_000, {
          strategy: 'ace',
          maxima: 1,
          carrier: 'sine',
          envelopeCutoffHz,
        }).samples,
        16_000,
      )(1022, 1058),
    );
  expect(sidebandDb(40) - sidebandDb('off')).toBeCloseTo(-3, 0);
});

test('a dead electrode is silent, and its band is lost or shared', () => {
  const powerWith = (settings: EarInput) =>
    bandPowerOf(
      renderSync(tone(1000, 2, 16_000), 16_000, {
        strategy: 'ace',
        carrier: 'sine',
        preEmphasis: false,
        ...settings,
      }).samples,
      16_000,
    );
  const [whole, dropped, shared] = [
    {},
    { deadElectrodes: [16] },
    { deadElectrodes: [16], deadBands: 'share' } as const,
  ].map(powerWith);
  for (const power of [dropped, shared])
    expect(db(power(970, 1030) / whole(970, 1030))).toBeLessThan(-50);
  // The two neighbours hold a quarter of the channel's power each.
  expect(dropped(0, 8000) / whole(0, 8000)).toBeCloseTo(1 / 3, 2);
  expect(shared(0, 8000) / whole(0, 8000)).toBeCloseTo(1, 2);
});

test('the electric range has a floor and a ceiling, and passes what lies between', () => {
  const levelOf = (amplitude: number, electricRange: boolean) =>
    levelDb(
      renderSync(tone(1000, 0.5, 16_000, amplitude), 16_000, {
        strategy: 'ace',
        maxima: 1,
        carrier: 'sine',
        levelDbSpl: 'as-is',
        electricRange,
      }).samples.subarray(1600, -1600),
    );
  expect(levelOf(1e-4, true)).toBe(-Infinity);
  expect(Math.abs(levelOf(0.004, true) - levelOf(0.004, false))).toBeLessThan(0.3);
  expect(levelOf(0.5, true)).toBeCloseTo(levelOf(10 ** (-36 / 20), false), 1);
});

test.each([4, 8, 22])('current spreads over an array of 15.75 mm with %i channels', (channels) => {
  const soundOf = (spacing: object) =>
    renderSync(tone(1000, 0.2, 16_000), 16_000, { channels, spreadDbPerMm: 2.8, ...spacing })
      .samples;
  expect(soundOf({})).toEqual(soundOf({ electrodeSpacingMm: 15.75 / (channels - 1) }));
  expect(soundOf({})).not.toEqual(soundOf({ electrodeSpacingMm: 1 }));
});
