import fc from 'fast-check';
import { expect, test } from 'vitest';
import { steepnessFor } from '../../src/implant/stimulation/loudness-map.ts';
import { microampsOf, pulsesOf, renderSync, type EarInput } from '../../src/index.ts';
import { speech, tone, whiteNoise } from '../support/signals.ts';

const run = (input: Float32Array, settings: EarInput) =>
  renderSync(
    input,
    16_000,
    { strategy: 'ace', levelDbSpl: 'as-is', ...settings },
    { stages: true },
  );
const levelFor = (gainedDb: number, settings: EarInput = {}) =>
  run(tone(1000, 0.1, 16_000, 10 ** ((gainedDb - 36) / 20)), settings).stages[0]!
    .currentLevels[6][25];

test('loudness growth has the Nucleus figures', () => {
  expect(steepnessFor(20)).toBeCloseTo(340.8338168, 3);
  expect([-41, -39.99, -10, 0, 20].map((gainedDb) => levelFor(gainedDb))).toEqual([
    0, 100, 180, 200, 200,
  ]);
  expect(levelFor(-10, { loudnessQ: 40 })).toBe(160);
  expect([0, 255].map(microampsOf)).toEqual([0, 1750]);
});

test('each electrode has its own T and C levels', () => {
  const thresholdLevels = Array.from({ length: 22 }, (_, channel) => 10 * channel + 1);
  expect(levelFor(-10, { thresholdLevels, comfortLevels: 241 })).toBe(61 + 0.8 * 180);
});

test('a presentation level makes the pulses independent of the file’s level', async () => {
  const voice = await speech();
  const louder = voice.map((sample) => 4 * sample);
  expect(run(louder, { levelDbSpl: 65 }).stages[0]!.currentLevels).toEqual(
    run(voice, { levelDbSpl: 65 }).stages[0]!.currentLevels,
  );
  expect(run(louder, {}).saturatedShare).toBeGreaterThan(
    2 * run(louder, { levelDbSpl: 65 }).saturatedShare,
  );
  // A full-scale sine is 95 dB SPL and gets 36 dB of gain, so 49 dB SPL is 10 dB below saturation.
  expect(levelFor(30, { levelDbSpl: 49 })).toBe(180);
});

test('the AGC holds a loud tone at its knee and leaves a soft one alone', () => {
  const envelopeOf = (amplitude: number) =>
    run(tone(1000, 0.3, 16_000, amplitude), { agc: true }).stages[0]!.envelopes[6][100];
  expect(envelopeOf(0.05)).toBeCloseTo(0.05, 5);
  expect(envelopeOf(0.8)).toBeCloseTo(0.0793, 2);
});

test('pulses fire from base to apex and never overlap, or the rate is refused by name', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 125, max: 4000 }),
      fc.integer({ min: 1, max: 20 }),
      fc.integer({ min: 9, max: 60 }),
      (rate, maxima, phaseWidthUs) => {
        const stages = run(whiteNoise(400), { rate, maxima, phaseWidthUs, deadElectrodes: [3, 4] })
          .stages[0]!;
        const frameUs = Math.ceil(16_000 / rate) / 0.016;
        if (frameUs / maxima < 2 * phaseWidthUs + 19) {
          expect(() => pulsesOf(stages)).toThrow(/^Setting rate: .* µs/);
          return;
        }
        const { electrodes, periodUs, phaseGapUs } = pulsesOf(stages);
        expect(periodUs * maxima).toBeCloseTo(frameUs);
        expect(periodUs).toBeGreaterThan(2 * phaseWidthUs + phaseGapUs);
        expect(electrodes).toHaveLength(maxima * stages.envelopes[0].length);
        expect(
          electrodes.every(
            (electrode, pulse) =>
              ![0, 3, 4].includes(electrode) &&
              (pulse % maxima === 0 || electrode > electrodes[pulse - 1]),
          ),
        ).toBe(true);
      },
    ),
  );
});
