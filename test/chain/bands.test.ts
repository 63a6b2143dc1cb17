import fc from 'fast-check';
import { expect, test } from 'vitest';
import { baselineOf } from '../../src/chain/condition.ts';
import { editSetting } from '../../src/chain/settings/edit.ts';
import { analysisEdgesHz } from '../../src/implant/band-layout.ts';
import { carrierEdgesOf, carrierPlanOf } from '../../src/implant/vocoder/places.ts';
import { bandEdgesHz, PRESETS, resolveSettings, SettingError } from '../../src/index.ts';
import { largestGap } from '../support/signals.ts';

const bank = (settings = {}) => resolveSettings({ strategy: 'filter-bank', ...settings });

test('the strategy filter-bank has its stated defaults', () => {
  // prettier-ignore
  expect(bank()).toMatchObject({
    analysis: 'filter-bank', channels: 8, maxima: 8, bandRangeHz: [150, 7000], bandSpacing: 'greenwood',
    filterOrder: 6, envelope: 'half-wave', envelopeCutoffHz: 160, envelopeOrder: 2, preEmphasis: false,
    carrier: 'noise', postFilter: true,
  });
  expect(bank({ channels: 64 }).maxima).toBe(64);
  expect(bank({ rate: 250 }).envelopeCutoffHz).toBe(100);
});

test.each([
  ['greenwood', (hz) => Math.log10(hz / 165.4 + 0.88)],
  ['log', Math.log2],
  ['erb', (hz) => 21.4 * Math.log10(1 + 0.004_37 * hz)],
  ['linear', (hz) => hz],
])('%s spacing makes equal steps on its scale', (bandSpacing, scale) => {
  const edges = analysisEdgesHz(bank({ bandSpacing, bandRangeHz: '80-6000', channels: 24 }));
  expect([edges[0], edges.length, edges[24]]).toEqual([80, 25, 6000]);
  const step = (scale(6000) - scale(80)) / 24;
  edges.slice(1).forEach((hz, at) => expect(scale(hz) - scale(edges[at])).toBeCloseTo(step, 8));
});

test('nucleus spacing is ACE’s table, and own edges set the channels', () => {
  expect(analysisEdgesHz(bank({ bandSpacing: 'nucleus' }))).toEqual(bandEdgesHz(8));
  expect(bank({ bandEdgesHz: '100, 800.5, 4000' })).toMatchObject({
    channels: 2,
    bandEdgesHz: [100, 800.5, 4000],
  });
});

test.each([
  [
    [792, 3392],
    [984, 4215],
  ],
  [
    [460, 953, 1971, 4078],
    [321, 664, 1373, 2842],
  ],
  [
    [366, 526, 757, 1089, 1566, 2252, 3241, 4662],
    [131, 189, 272, 391, 563, 810, 1165, 1676],
  ],
])(
  'Dorman’s preset has the published centres %j and their widths, to the hertz',
  (centres, widths) => {
    const { settings } = PRESETS['dorman-1997-bands'];
    const { bands } = carrierPlanOf(
      bank({ ...settings, carrier: 'sine', channels: centres.length }),
    );
    expect(
      largestGap(
        bands.map(({ centreHz }) => centreHz),
        centres,
      ),
    ).toBeLessThan(1);
    expect(
      largestGap(
        bands.map(({ lowHz, highHz }) => highHz - lowHz),
        widths,
      ),
    ).toBeLessThan(1);
  },
);

test('two carrier edges are a range, which is divided as the analysis is', () => {
  const ear = bank({ bandSpacing: 'log', channels: 3, carrierEdgesHz: [1000, 8000] });
  expect(carrierEdgesOf(ear)).toEqual([1000, 2000, 4000, 8000].map((hz) => expect.closeTo(hz)));
});

test.each([
  [{ envelopeCutoffHz: 50 }, 'fft'],
  [{ envelopeCutoffHz: 500 }, 'filter-bank'],
  [{ envelopeCutoffHz: 200, analysis: 'fft' }, 'fft'],
  [{ envelopeCutoffHz: 200, envelope: 'vector-sum' }, 'fft'],
  [{ envelope: 'hilbert' }, 'filter-bank'],
  [{ filterOrder: 4 }, 'filter-bank'],
  [{ bandEdgesHz: bandEdgesHz(22) }, 'fft'],
])('ACE with %j has the analysis %s, on its own bands', (settings, analysis) => {
  const ear = resolveSettings({ strategy: 'ace', ...settings });
  expect([ear.analysis, analysisEdgesHz(ear)]).toEqual([analysis, bandEdgesHz(22)]);
});

test.each([
  [{ bandEdgesHz: [100, 900, 500] }, 'bandEdgesHz: the edge at 500 Hz follows the one at 900 Hz'],
  [{ bandEdgesHz: [100, 900, 900] }, 'bandEdgesHz: the edge at 900 Hz follows'],
  [{ bandEdgesHz: [100, 101] }, 'bandEdgesHz: the band between the edges at 100 and 101 Hz'],
  [{ bandEdgesHz: [100] }, 'bandEdgesHz: one edge does not define a band'],
  [
    { bandEdgesHz: [100, 9000] },
    'bandEdgesHz: [100,9000] is not allowed. Use numbers from 20 to 8000',
  ],
  [{ bandEdgesHz: '-100,500' }, 'bandEdgesHz: "-100,500" is not allowed'],
  [{ bandEdgesHz: '100,low' }, 'bandEdgesHz: "100,low" is not allowed'],
  [{ bandEdgesHz: [100, 200, 300], channels: 4 }, 'bandEdgesHz: 3 edges do not fit 4 channels'],
  [{ bandRangeHz: [7000, 150] }, 'bandRangeHz: the edge at 150 Hz follows'],
  [{ bandRangeHz: [100, 200, 300] }, 'bandRangeHz: 100,200,300 is not two edges'],
  [{ bandRangeHz: [100, 110] }, 'bandRangeHz: the band between'],
  [{ carrierEdgesHz: [100, 200, 300] }, 'carrierEdgesHz: 3 edges do not fit 8 channels'],
  [{ carrierEdgesHz: [900, 200] }, 'carrierEdgesHz: the edge at 200 Hz follows'],
  [{ shiftMm: -6 }, 'shiftMm: -6 mm moves the lowest carrier’s edge below 20 Hz'],
  [{ filterOrder: 3 }, 'filterOrder: 3 is odd'],
  [{ envelope: 'power-sum' }, 'envelope: power-sum works only with the FFT'],
  [{ envelopeCutoffHz: 'off' }, 'envelopeCutoffHz: a half-wave rectifier'],
  [{ bandSpacing: 'nucleus', channels: 23 }, 'bandSpacing: nucleus has at most 22'],
  [{ analysis: 'fft', bandSpacing: 'log' }, 'bandSpacing: the FFT does not support log'],
  [{ analysis: 'fft', channels: 23 }, 'channels: the FFT has at most 22'],
  [{ channels: 30, deadElectrodes: [31] }, '30 channels use electrodes 30 to 1'],
])('%j is refused by name', (settings, message) => {
  expect(() => bank(settings)).toThrow(message);
});

test('in a form, the earlier of two settings in conflict gives way', () => {
  const own = { strategy: 'filter-bank', bandEdgesHz: [100, 500, 4000] };
  expect(
    editSetting({ strategy: 'filter-bank', channels: 4 }, 'bandEdgesHz', '100,500,4000').settings,
  ).toEqual(own);
  expect(editSetting(own, 'channels', 4).settings).toEqual({
    strategy: 'filter-bank',
    channels: 4,
  });
});

test('settings that resolve do so to themselves, and so does their plain ACE', () => {
  const edges = fc.uniqueArray(fc.integer({ min: 1, max: 80 }), { minLength: 2, maxLength: 9 });
  const hz = edges.map((steps) => steps.sort((a, b) => a - b).map((step) => 100 * step));
  const drawn = fc.record(
    {
      strategy: fc.constantFrom('filter-bank', 'speak', 'sparse-nmf'),
      channels: fc.integer({ min: 1, max: 64 }),
      bandSpacing: fc.constantFrom('nucleus', 'erb'),
      bandEdgesHz: hz,
      carrierEdgesHz: hz,
      envelope: fc.constantFrom('hilbert', 'vector-sum'),
      envelopeCutoffHz: fc.constantFrom(16, 500, 'off'),
      shiftMm: fc.constantFrom(-2, 6),
    },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(drawn, (settings) => {
      let ear;
      try {
        ear = resolveSettings(settings);
      } catch (error) {
        expect(error).toBeInstanceOf(SettingError);
        return;
      }
      expect(resolveSettings(ear)).toEqual(ear);
      expect(resolveSettings(baselineOf(settings)).strategy).toBe('ace');
    }),
    { numRuns: 2000 },
  );
});
