import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { protocolFile } from '../../src/formats/study/files.ts';
import { crossed, crossingOf } from '../../src/study/crossing.ts';
import { protocolWith } from './support.ts';

const channels = { setting: 'channels', values: [4, 8] };
const noise = {
  name: 'Noise',
  levels: [
    { name: 'Quiet', snrDb: 'quiet' },
    { name: 'Canteen', snrDb: 5, masker: { source: 'bundled', name: 'noise-canteen' } },
  ],
};
const common = { settings: { strategy: 'filter-bank' } };
const cross = (factors: unknown[], more = {}) =>
  protocolWith({
    conditions: [],
    common,
    factors,
    procedure: { kind: 'constant', trials: 2 },
    ...more,
  });

describe('factors', () => {
  it('are crossed after the listed conditions, and saved as conditions with levels', () => {
    const control = { name: 'Natural', settings: { hearing: 'unprocessed' } };
    const protocol = cross([channels, noise], { conditions: [control] });
    expect(protocol.conditions.map(({ name }) => name)).toEqual([
      'Natural',
      'Channels 4, Quiet',
      'Channels 4, Canteen',
      'Channels 8, Quiet',
      'Channels 8, Canteen',
    ]);
    expect(protocol.conditions[4]).toEqual({
      ...noise.levels[1],
      name: 'Channels 8, Canteen',
      settings: { strategy: 'filter-bank', channels: 8 },
      levels: { Channels: '8', Noise: 'Canteen' },
    });
    expect(protocolFile.read(protocolFile.write(protocol), 'p')).toEqual(protocol);
  });

  it('reach an ear that has its own value in common', () => {
    const ears = { settings: { strategy: 'filter-bank', left: { channels: 2 }, right: {} } };
    expect(cross([channels], { common: ears }).conditions[0].settings).toEqual({
      ...ears.settings,
      channels: 4,
      left: {},
    });
  });

  const ear = (side: string) => ({
    name: side,
    levels: [2, 3].map((count) => ({
      name: `${count}`,
      settings: { [side]: { channels: count } },
    })),
  });
  const eight = (setting: string) => ({ setting, values: [2, 3, 4, 5, 6, 7, 8, 9] });

  it.each([
    [[channels, ear('left')], /Channels and left both set channels\./],
    [[noise, { setting: 'snrDb', values: [0, 5] }], /Noise and SNR both set the SNR/],
    [[eight('channels'), eight('seed'), noise], /128 conditions, but a study is limited to 64/],
    [[{ setting: 'channels', values: [4, '4'] }], /has “4” twice/],
    [[{ setting: 'chanels', values: [4, 8] }], /factors\[0\].*chanels/],
    [[{ setting: 'channels', values: [4] }], /two or more/],
    [[{ name: 'A' }], /Give a setting and its values, or a name and levels/],
    [[channels, { setting: 'maxima', values: [2, 6] }], /Condition “Channels 4, Maxima 6”/],
    [[channels, { ...noise, name: 'channels!' }], /would share a column/],
  ])('are refused with the cause: %#', (factors, message) => {
    expect(() => cross(factors)).toThrow(message);
  });

  it('are refused where a combination is missing, or the procedure varies one', () => {
    const conditions = cross([channels, noise]).conditions.slice(1);
    expect(() => protocolWith({ conditions })).toThrow(/each combination of levels once/);
    const procedure = { kind: 'fixed', variable: 'channels', levels: [2, 3], trialsPerLevel: 2 };
    expect(() => cross([channels], { procedure })).toThrow(/A factor already sets channels/);
  });

  it('can be read back from their conditions, for the form', () => {
    const pool = [
      ear('left'),
      ear('right'),
      noise,
      { setting: 'carrier', values: ['sine', 'noise'] },
    ];
    fc.assert(
      fc.property(fc.shuffledSubarray(pool, { minLength: 1 }), (factors) => {
        const { conditions } = cross(factors);
        expect(crossed(crossingOf(conditions)!)).toEqual(conditions);
      }),
      { seed: 1, numRuns: 30 },
    );
    const { conditions } = cross([channels, noise]);
    expect(crossingOf(conditions.with(3, { ...conditions[3], snrDb: 0 }))).toBeUndefined();
  });
});
