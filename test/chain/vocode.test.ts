import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { render } from '../../src/chain/render.ts';
import { Simulator } from '../../src/chain/simulator.ts';
import { vocode } from '../../src/chain/vocode.ts';
import { stageFiles } from '../../src/formats/stages/export.ts';
import { readStages } from '../../src/formats/stages/read.ts';
import {
  bandPowerOf,
  centreOfEnergy,
  largestGap,
  levelDb,
  speech,
  whiteNoise,
} from '../support/signals.ts';

const sentence = await speech('librivox-0880');
const rowsOf = (
  channels: number,
  frames: number,
  valueAt = (_channel: number, _frame: number) => 0.1,
) =>
  Array.from({ length: channels }, (_, channel) =>
    Array.from({ length: frames }, (__, frame) => valueAt(channel, frame)),
  );
const rendered = async (input: Float32Array, settings = {}, rateHz = 16_000) => {
  const { samples, stages } = await render(input, rateHz, settings, { stages: true });
  return { samples, stages: stages[0]! };
};

test('selected gives the render back to the last bit, even of a sound that is cut off', () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 6000 }),
      fc.constantFrom(16_000, 44_100, 48_000),
      fc.record(
        {
          strategy: fc.constantFrom('ace', 'cis', 'sparse-nmf', 'snr-gain'),
          channels: fc.integer({ min: 2, max: 22 }),
          rate: fc.integer({ min: 125, max: 4000 }),
          carrier: fc.constantFrom('noise', 'sine', 'pulse'),
          envelopeCutoffHz: fc.constantFrom(8, 50),
          electricRange: fc.boolean(),
          levelDbSpl: fc.constantFrom('as-is', 55),
          spreadDbPerMm: fc.constant(3),
          shiftMm: fc.constant(3),
          deadElectrodes: fc.constant([21]),
          seed: fc.nat(),
        },
        { requiredKeys: [] },
      ),
      async (length, rateHz, settings) => {
        const { samples, stages } = await rendered(whiteNoise(length), settings, rateHz);
        const again = await vocode(stages, {}, { from: 'selected', rateHz });
        expect(again.samples).toHaveLength(length);
        expect(largestGap(again.samples, samples)).toBe(0);
      },
    ),
    { numRuns: 60 },
  ));

test('the same holds for the filter bank, through the library’s files', () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 4000 }),
      fc.constantFrom(16_000, 48_000),
      fc.constantFrom('npz', 'mat', 'json'),
      fc.oneof(
        fc.record({
          channels: fc.integer({ min: 1, max: 64 }),
          bandSpacing: fc.constantFrom('greenwood', 'erb'),
        }),
        fc.constant({ bandEdgesHz: [100, 800.5, 1500, 4000] }),
      ),
      fc.record(
        {
          envelope: fc.constantFrom('full-wave', 'hilbert'),
          envelopeCutoffHz: fc.constantFrom(16, 500),
          carrier: fc.constant('sine'),
          postFilter: fc.boolean(),
          shiftMm: fc.constant(3),
          maxima: fc.constant(1),
        },
        { requiredKeys: [] },
      ),
      async (length, rateHz, format, bands, rest) => {
        const settings = { strategy: 'filter-bank', ...bands, ...rest };
        const { samples, stages } = await rendered(whiteNoise(length), settings, rateHz);
        const bytes = Buffer.concat([...stageFiles([stages], `a.${format}`)[0].chunks]);
        const again = await vocode(readStages(bytes, 'a'), {}, { from: 'selected', rateHz });
        expect(again.samples).toHaveLength(length);
        expect(largestGap(again.samples, samples)).toBe(0);
      },
    ),
    { numRuns: 40 },
  ));

describe('bands', () => {
  const edgesHz = [200, 400, 3000];
  const selected = rowsOf(2, 250, (channel) => 0.01 * channel);

  test.each([
    ['a bare file', false, edgesHz, {}],
    ['an export of the FFT', true, edgesHz, {}],
    ['the settings', true, [100, 5000, 6000], { bandEdgesHz: edgesHz }],
  ])('come from %s', async (_, isExport, bandEdgesHz, settings) => {
    const stored = isExport && (await rendered(whiteNoise(8000), { channels: 2 })).stages;
    const given = { ...stored, selected, frameRateHz: 500, bandEdgesHz };
    const { samples } = await vocode(given, { carrier: 'sine', ...settings }, { from: 'selected' });
    const power = bandPowerOf(samples, 16_000);
    expect(power(1650, 1750) / power(0, 8000)).toBeGreaterThan(0.99);
  });

  test('a high cut-off smooths bare frames, and leaves those of the filter bank alone', async () => {
    const pulsing = {
      selected: rowsOf(2, 1000, (_, frame) => 0.01 * (frame % 2)),
      frameRateHz: 2000,
    };
    const plain = await vocode(pulsing, { carrier: 'sine' });
    const smooth = await vocode(pulsing, { carrier: 'sine', envelopeCutoffHz: 160 });
    // A triangle from 0 to 1 has a mean square of 1/3, and its mean has one of 1/4.
    expect(levelDb(smooth.samples) - levelDb(plain.samples)).toBeCloseTo(10 * Math.log10(3 / 4), 0);

    const { samples, stages } = await rendered(sentence, { strategy: 'filter-bank' });
    const again = await vocode(stages, { envelopeCutoffHz: 16 }, { from: 'selected' });
    expect(largestGap(again.samples, samples)).toBe(0);
    expect(again.notices).toEqual([
      expect.stringMatching(/envelopeCutoffHz: it has no effect, because it acts before/),
    ]);
  });
});

describe('the later stages of the chain run', () => {
  test.each([
    ['envelopes', {}, { strategy: 'ace' }],
    ['envelopes', { strategy: 'ace' }, { strategy: 'sparse-nmf', lambda: 0.3, nmfMode: 'sliding' }],
    ['enhanced', { strategy: 'snr-gain' }, { maxima: 3, deadElectrodes: [20] }],
    ['envelopes', { strategy: 'filter-bank', channels: 30 }, { maxima: 6 }],
    ['selected', {}, { carrier: 'sine' }],
    ['currentLevels', { electricRange: true, levelDbSpl: 50 }, {}],
  ] as const)('from %s of %j, with %j', async (from, settings, changes) => {
    const { stages } = await rendered(sentence, settings);
    const { samples } = await rendered(sentence, { ...settings, ...changes });
    const again = await vocode(stages, changes, { from });
    // The sound's last moment comes from frames that no stage holds.
    const end = -new Simulator(16_000, { ...settings, ...changes }).latencySamples;
    expect(largestGap(again.samples.subarray(0, end), samples.subarray(0, end))).toBeLessThan(1e-7);
    expect(again.notices).toEqual([]);
  });

  test.each([{ strategy: 'snr-gain' }, { lambda: 'auto' }] as const)(
    'but not %j, which needs the sound',
    async (settings) => {
      const given = { envelopes: rowsOf(22, 50), frameRateHz: 500 };
      await expect(vocode(given, settings)).rejects.toThrow(/needs the waveform/);
    },
  );

  test('and a setting that acts earlier gets a notice', async () => {
    const { notices } = await vocode({ selected: rowsOf(8, 50), frameRateHz: 500 }, { maxima: 2 });
    expect(notices).toEqual([
      expect.stringMatching(/maxima: it has no effect, because it acts before the stage selected/),
    ]);
  });
});

test('nothing of the export is heard once its stage is edited', async () => {
  const { stages } = await rendered(whiteNoise(4000));
  const silent = await vocode(
    { ...stages, selected: rowsOf(22, 125, () => 0) },
    {},
    { from: 'selected' },
  );
  expect(silent.samples).toEqual(new Float32Array(4000));
  const longer = await vocode({ ...stages, selected: rowsOf(22, 300) }, {}, { from: 'selected' });
  expect(longer.samples).toHaveLength(300 * 32);
});

test.each([50, 500, 900, 1234.5, 16_000])(
  'a burst at %d frames per second keeps its time, level and band',
  async (frameRateHz) => {
    const isOn = (frame: number) => Math.abs((frame + 1) / frameRateHz - 1.5) < 0.21;
    const selected = rowsOf(22, 2 * frameRateHz, (channel, frame) =>
      channel === 6 && isOn(frame) ? 0.1 : 0,
    );
    const { samples } = await vocode(
      { selected, frameRateHz },
      { carrier: 'sine', preEmphasis: false },
    );
    expect(samples).toHaveLength(32_000);
    // A frame's centre lies 4 ms before its end.
    expect(centreOfEnergy(samples) / 16_000).toBeCloseTo(1.496, 3);
    // A band of one bin holds two thirds of a sine's power.
    expect(levelDb(samples.subarray(22_000, 26_000))).toBeCloseTo(10 * Math.log10(0.01 / 3), 1);
    const power = bandPowerOf(samples, 16_000);
    expect(power(950, 1050) / power(0, 8000)).toBeGreaterThan(0.99);
  },
);

test('electrodes say which row is which', async () => {
  const selected = rowsOf(4, 50, (channel) => 0.01 * channel);
  const plain = await vocode({ selected, frameRateHz: 500 });
  const turned = await vocode({
    selected: selected.toReversed(),
    electrodes: [19, 20, 21, 22],
    frameRateHz: 500,
  });
  expect(turned.samples).toEqual(plain.samples);
});

test('current levels outside the map are held to it, with a notice', async () => {
  const vocoded = (levels: number[]) =>
    vocode({ currentLevels: rowsOf(2, 50, (channel) => levels[channel]), frameRateHz: 500 });
  const [outside, inside] = [await vocoded([99, 255]), await vocoded([0, 200])];
  expect(outside.samples).toEqual(inside.samples);
  expect([outside.notices, inside.notices]).toEqual([[expect.stringMatching(/C level/)], []]);
});

test.each([
  [
    { selected: rowsOf(4, 9, (channel, frame) => (channel === 2 && frame === 4 ? -0.5 : 0)) },
    /selected holds -0.5 in channel 3, frame 5 .*negative/,
  ],
  [{ selected: [[0, NaN]] }, /holds NaN in channel 1, frame 2/],
  [{ selected: [[0, null]] }, /holds null/],
  [{ selected: [[1e30]] }, /holds 1e\+30/],
  [{ selected: undefined, currentLevels: [[256]] }, /current level must be .* 0 to 255/],
  [{ selected: rowsOf(100, 8) }, /shape 100 × 8.*Transpose/],
  [{ selected: rowsOf(50, 22) }, /shape 50 × 22.*Transpose/],
  [{ selected: [0, 1] }, /shape 2,.*two dimensions/],
  [{ selected: [[]] }, /shape 1 × 0.*empty/],
  [{ selected: [[0, 1], [0]] }, /2 frames in its first channel and 1 in channel 2/],
  [{ selected: undefined }, /No stage was found/],
  [{ enhanced: rowsOf(2, 9) }, /several stages.*--from.*enhanced, selected/],
  [{ frameRateHz: undefined }, /no frameRateHz/],
  [{ frameRateHz: 0.002 }, /frameRateHz is 0.002/],
  [{ frameRateHz: 10, selected: [new Float32Array(1e6)] }, /would last 1667 minutes/],
  [{ bandEdgesHz: [100, 200] }, /shape 2 × 9.*bandEdgesHz needs 3 values, not 2/],
  [{ bandEdgesHz: [100, 900, 800] }, /bandEdgesHz, edge 3 is 800/],
  [{ electrodes: [22, 23] }, /electrode 23 is unknown/],
  [{ electrodes: [22, 22] }, /electrode 22 occurs twice/],
  [{ settings: { channels: 8 } }, /channels: 8 does not fit selected, which has the shape 2 × 9/],
  [{ settings: { hearing: 'off' } }, /only an implant/],
])('bad stages %# are refused with %s', async (fault, message) => {
  await expect(vocode({ selected: rowsOf(2, 9), frameRateHz: 500, ...fault })).rejects.toThrow(
    message,
  );
});
