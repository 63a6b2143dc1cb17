import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { modulationBandwidthsOf } from '../../src/chain/modulation.ts';
import {
  pulsesOf,
  render,
  renderSync,
  resolveSettings,
  Simulator,
  vocode,
} from '../../src/index.ts';
// prettier-ignore
import { bandPowerOf, centreOfEnergy, inBlocks, largestGap, levelDb, speech, tone, whiteNoise } from '../support/signals.ts';

const db = (powerRatio: number) => 10 * Math.log10(powerRatio);
const mean = (values: Float32Array) => values.reduce((sum, value) => sum + value) / values.length;
const bank = (input: Float32Array, settings = {}, rateHz = 16_000) =>
  renderSync(input, rateHz, { strategy: 'filter-bank', ...settings }, { stages: true });
const ONE_BAND = { bandEdgesHz: [1000, 2000] };

function modulated(hz: number, modulationHz: number) {
  return tone(hz, 2, 16_000).map(
    (sample, n) => sample * (1 + 0.25 * Math.sin((2 * Math.PI * modulationHz * n) / 16_000)),
  );
}

/** How much of a modulation's side bands, relative to the tone, a sine carrier at `hz` keeps. */
function sideBandsKeptDb(hz: number, modulationHz: number, settings: object) {
  const input = modulated(hz, modulationHz);
  const { samples } = renderSync(input, 16_000, {
    carrier: 'sine',
    carrierCentre: 'arithmetic',
    ...settings,
  });
  const [before, after] = [input, samples].map((sound) => {
    const power = bandPowerOf(sound, 16_000, 8192);
    const near = (centreHz: number) => power(centreHz - 5, centreHz + 5);
    return db((near(hz - modulationHz) + near(hz + modulationHz)) / near(hz));
  });
  return after - before;
}

describe('analysis', () => {
  test.each(['half-wave', 'full-wave', 'hilbert'])(
    'a sine reads its amplitude by %s',
    (envelope) => {
      const read = (hz: number) =>
        mean(
          bank(tone(hz, 0.5, 16_000, 0.2), {
            ...ONE_BAND,
            envelope,
          }).stages[0]!.envelopes[0].subarray(200, -200),
        );
      expect(read(1430) / 0.2).toBeCloseTo(1, 2);
      expect(read(1000.7) / 0.2).toBeCloseTo(Math.SQRT1_2, 1);
    },
  );

  test.each([32, 160, 500, 1000])('modulation at half a cut-off of %i Hz is kept', (cutoffHz) => {
    const settings = { strategy: 'cis', channels: 4, envelopeCutoffHz: cutoffHz };
    expect(Math.abs(sideBandsKeptDb(6000, cutoffHz / 2, settings))).toBeLessThan(1);
  });

  test.each([
    [{ strategy: 'ace' }, 7437.5],
    [{ strategy: 'filter-bank', bandEdgesHz: [2000, 2300] }, 2150],
    [{ strategy: 'ace', envelopeCutoffHz: 500 }, 7437.5],
  ])('the side bands of %j are 3 dB down at the reported bandwidth', (settings, hz) => {
    const { widestHz } = modulationBandwidthsOf(resolveSettings(settings))!;
    const alone = { ...settings, maxima: 1 };
    expect(Math.abs(sideBandsKeptDb(hz, widestHz, alone) + 3)).toBeLessThan(0.5);
  });
});

test('a rectifier’s ripple does not pass for modulation', () => {
  // The tone is at 330 Hz, so the ripple beats with modulation near the cut-off.
  const ear = resolveSettings({ strategy: 'filter-bank', bandEdgesHz: [150, 510], shiftMm: 3 });
  expect(modulationBandwidthsOf(ear)!.widestHz).toBeLessThan(160);
});

describe('synthesis', () => {
  test.each(['noise', 'sine', 'low-noise', 'pulse'])(
    '%s carriers give each band its level',
    (carrier) => {
      for (const postFilter of [true, false]) {
        for (const [hz, lowHz, highHz] of [
          [300, 100, 700],
          [4130, 2500, 8000],
        ]) {
          const input = tone(hz, 4, 16_000);
          const settings = { bandEdgesHz: [200, 450, 2500, 6500], carrier, postFilter, maxima: 1 };
          const [before, after] = [input, bank(input, settings).samples].map((sound) =>
            db(bandPowerOf(sound, 16_000)(lowHz / 2, highHz)),
          );
          expect(Math.abs(after - before)).toBeLessThan(0.6);
        }
      }
    },
  );

  test('without matching, a carrier of four times the width is 6 dB louder', () => {
    const settings = { bandEdgesHz: [500, 1500, 5500], matchLevels: false, maxima: 1 };
    const [low, high] = [900, 3100].map((hz) =>
      levelDb(bank(tone(hz, 4, 16_000), settings).samples),
    );
    expect(high - low).toBeCloseTo(6, 0);
  });

  test.each([
    [2, true],
    [6, true],
    [6, false],
  ])(
    'a noise of order %i falls as a Butterworth filter does, post-filter %s',
    (carrierOrder, postFilter) => {
      const settings = { ...ONE_BAND, carrierEdgesHz: [400, 600], carrierOrder, postFilter };
      const power = bandPowerOf(
        bank(tone(1430, 8, 16_000), { ...settings, envelopeCutoffHz: 20 }).samples,
        16_000,
      );
      const detuning = (1000 - (400 * 600) / 1000) / 200;
      expect(
        Math.abs(db(power(450, 530) / power(960, 1040)) - db(1 + detuning ** carrierOrder)),
      ).toBeLessThan(1.5);
    },
  );

  test('the post-filter takes out the side bands that leave the band', () => {
    const settings = { strategy: 'filter-bank', ...ONE_BAND, carrierEdgesHz: [1450, 1550] };
    expect(sideBandsKeptDb(1500, 100, { ...settings, postFilter: false })).toBeGreaterThan(-1.5);
    expect(sideBandsKeptDb(1500, 100, settings)).toBeLessThan(-15);
  });

  test.each([
    ['arithmetic', 0, 1500],
    ['geometric', 0, Math.sqrt(1000 * 2000)],
    ['greenwood', 0, Math.sqrt(1145.552 * 2145.552) - 145.552],
    ['arithmetic', -3, 1645.552 / 10 ** 0.18 - 145.552],
  ])('a sine at the %s centre, shifted %i mm, is at %d Hz', (carrierCentre, shiftMm, wantedHz) => {
    const { samples } = bank(tone(1430, 2, 16_000), {
      ...ONE_BAND,
      carrier: 'sine',
      carrierCentre,
      shiftMm,
    });
    const power = bandPowerOf(samples, 16_000, 8192);
    const around = [wantedHz - 60, wantedHz + 60] as const;
    expect(Math.abs(power(...around, (hz) => hz) / power(...around) - wantedHz)).toBeLessThan(0.6);
  });

  test.each([
    [{ strategy: 'cis', channels: 4, shiftMm: 3 }, 48_000, 9156],
    [{ strategy: 'cis', channels: 4, shiftMm: 3 }, 22_050, 9156],
    [{ strategy: 'filter-bank', bandEdgesHz: [200, 5000, 7000], shiftMm: 8 }, 44_100, 18_414],
  ])('%j keeps its top carrier at %i Hz', (settings, rateHz, wantedHz) => {
    const input = tone(6000, 1, rateHz);
    const { samples, notices } = renderSync(input, rateHz, {
      ...settings,
      carrier: 'sine',
      carrierCentre: 'arithmetic',
    });
    const [before, after] = [input, samples].map((sound) => bandPowerOf(sound, rateHz));
    expect(Math.abs(db(after(wantedHz - 60, wantedHz + 60) / before(0, rateHz)))).toBeLessThan(1);
    expect(notices).toEqual([]);
  });

  test('a rate that cannot hold a carrier gives a notice with one that can', () => {
    // On Greenwood's map, 3 mm moves 7,000 Hz to 7,145.55 × 10^0.18 − 145.55 Hz.
    expect(bank(tone(1000, 0.1, 16_000), { shiftMm: 3, channels: 4 }).notices).toEqual([
      expect.stringMatching(/limits the highest carrier to 7938 Hz.* 10670 Hz\. Use 32000 Hz/),
    ]);
    expect(bank(tone(1000, 0.1, 16_000), { shiftMm: 3 }).notices).toEqual([
      expect.stringMatching(/electrode 15 .* 7 of 8 channels .* 32000 Hz/),
    ]);
  });
});

describe('in the chain', () => {
  const options = fc.record({
    strategy: fc.constantFrom('filter-bank', 'sparse-nmf'),
    analysis: fc.constant('filter-bank'),
    channels: fc.constantFrom(1, 8, 9, 64),
    envelope: fc.constantFrom('half-wave', 'hilbert'),
    rate: fc.constantFrom(125, 1600, 8000),
    carrier: fc.constantFrom('noise', 'sine'),
    postFilter: fc.boolean(),
    shiftMm: fc.constantFrom(0, 3, 8),
  });
  const rates = fc.constantFrom(8000, 16_000, 32_000, 44_100, 48_000, 96_000);

  test('the output depends neither on the blocks nor on what came before a reset', () => {
    const sizes = fc.array(fc.integer({ min: 1, max: 1500 }), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(options, rates, sizes, (settings, rateHz, blocks) => {
        const input = whiteNoise(Math.round(0.25 * rateHz));
        const simulator = new Simulator(rateHz, settings);
        const sampleBySample = inBlocks(simulator, input, [1]);
        simulator.reset();
        expect(largestGap(inBlocks(simulator, input, blocks), sampleBySample)).toBe(0);
        simulator.release();
      }),
      { numRuns: 30 },
    );
  });

  test.each([
    [{}, 16_000],
    [{ envelope: 'hilbert' }, 44_100],
    [{ shiftMm: 8, bandEdgesHz: [3000, 5000] }, 48_000],
  ])('%j at %i Hz delays a burst as it reports', (settings, rateHz) => {
    const all = { strategy: 'filter-bank', ...ONE_BAND, carrier: 'sine', ...settings };
    const hz = Math.sqrt(all.bandEdgesHz[0] * all.bandEdgesHz[1]);
    const input = tone(hz, 0.4, rateHz).map(
      (sample, n) => sample * Math.exp(-(((n / rateHz - 0.15) / 0.02) ** 2)),
    );
    const simulator = new Simulator(rateHz, all);
    const delaySamples = centreOfEnergy(inBlocks(simulator, input)) - centreOfEnergy(input);
    expect(Math.abs(delaySamples - simulator.latencySamples) / rateHz).toBeLessThan(1e-4);
  });

  test.each([
    [{}, 16_000],
    [{ channels: 40, maxima: 10, envelope: 'hilbert', matchLevels: false }, 16_000],
    [{ bandEdgesHz: [100, 900, 6000], shiftMm: 5, carrier: 'pulse' }, 48_000],
  ])('vocoding the selected envelopes of %j gives the render back', async (settings, rateHz) => {
    const { samples, stages } = bank((await speech()).subarray(0, 24_001), settings, rateHz);
    const again = await vocode(stages[0]!, {}, { from: 'selected', rateHz });
    expect(largestGap(again.samples, samples)).toBe(0);
  });

  test('a stage with edges of its own is vocoded on them', async () => {
    const selected = [new Float32Array(1000).fill(0.1)];
    const given = { selected, frameRateHz: 1000, bandEdgesHz: [2000, 3000] };
    const power = bandPowerOf((await vocode(given, { carrier: 'sine' })).samples, 16_000);
    expect(power(2450, 2550) / power(0, 8000)).toBeGreaterThan(0.99);
  });

  test.each(['snr-gain', 'dictionary-nmf'])(
    '%s turns down noise in every band, and keeps speech',
    async (strategy) => {
      const voice = await speech();
      const noise = whiteNoise(48_000 + voice.length, 0.005);
      const input = noise.map((sample, n) => sample + (voice[n - 48_000] ?? 0));
      const settings = { strategy, bandRangeHz: [50, 8000], bandSpacing: 'log', channels: 32 };
      const { envelopes, enhanced } = (await render(input, 16_000, settings, { stages: true }))
        .stages[0]!;
      const lossDb = (channel: number, from: number, to?: number) =>
        levelDb(envelopes[channel].subarray(from, to)) -
        levelDb(enhanced[channel].subarray(from, to));
      for (const channel of envelopes.keys())
        expect(lossDb(channel, 3200, 4700)).toBeGreaterThan(6);
      expect(lossDb(14, 4800)).toBeLessThan(3);
    },
  );

  test('past 22 channels, electrodes count from the number of channels, and pulses are refused', () => {
    const stages = bank(whiteNoise(1600), { channels: 30, deadElectrodes: [30, 2] }).stages[0]!;
    expect(stages.selected.flatMap((row, channel) => (mean(row) === 0 ? channel : []))).toEqual([
      0, 28,
    ]);
    expect(() => pulsesOf(stages)).toThrow('channels: the stimulator has 22 electrodes');
    expect(pulsesOf(bank(whiteNoise(1600)).stages[0]!).periodUs).toBe(78.125);
  });
});
