import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/base/random.ts';
import { renderSync } from '../../src/chain/render.ts';
import { pulseFiles, stageFiles } from '../../src/formats/stages/export.ts';
import { checkStageSize, exportPaths } from '../../src/formats/stages/limits.ts';
import { MOST_NUMBER_BYTES, NumberText } from '../../src/formats/stages/number-text.ts';

const random = new Random(1);
// It fades by 260 dB, and at 4,000 frames a second it is longer than a writer's block.
const input = Float32Array.from(
  { length: 20_000 },
  (_, n) => 0.1 * random.gaussian() * Math.exp(-n / 666),
);
const stagesOf = (settings) => renderSync(input, 16_000, settings, { stages: true }).stages;
const bytesOf = ([file]) => Buffer.concat([...file.chunks]);
const tableOf = (files) =>
  bytesOf(files)
    .toString()
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
const NAMES = ['envelopes', 'enhanced', 'selected', 'currentLevels'];

describe('stages', () => {
  const ears = stagesOf({ channels: 3, maxima: 2, rate: 4000 });
  const [stages] = ears;

  test('read back from JSON to the last bit', () => {
    const json = JSON.parse(bytesOf(stageFiles(ears, 'a.json')).toString());
    expect(json).toMatchObject({
      format: 'basilar-stages',
      version: 2,
      settings: { channels: 3, strategy: 'sparse-nmf' },
      frameRateHz: 4000,
      bandEdgesHz: [187.5, 1062.5, 2937.5, 7937.5],
      electrodes: [22, 21, 20],
    });
    for (const name of NAMES) {
      expect(json[name].map((row) => row.map(Math.fround))).toEqual(
        stages[name].map((row) => [...row]),
      );
    }
  });

  test('make one CSV row a frame', () => {
    const [header, ...rows] = tableOf(stageFiles(ears, 'A.CSV'));
    const column = (name) => rows.map((row) => Math.fround(Number(row[header.indexOf(name)])));
    expect(rows).toHaveLength(5000);
    expect(rows[4999][0]).toBe('1.24975');
    expect(column('selected_e20')).toEqual([...stages.selected[2]]);
    expect(column('current_levels_e22')).toEqual([...stages.currentLevels[0]]);
  });

  test('lie row by row in .npz, after an aligned header', () => {
    const npy = Buffer.from(unzipSync(bytesOf(stageFiles(ears, 'a.npz')))['enhanced.npy']);
    expect(npy.toString('latin1', 0, 128)).toMatch(/^\x93NUMPY.*'<f4'.*\(3,5000,\)\} +\n$/s);
    expect(npy.readFloatLE(128 + 4 * (5000 + 70))).toBe(stages.enhanced[1][70]);
  });

  test('fill a .mat file with whole variables, the last frame by frame', () => {
    const mat = bytesOf(stageFiles(ears, 'a.mat'));
    let at = 128;
    while (at < mat.length) at += 8 + mat.readUInt32LE(at + 4);
    expect(at).toBe(mat.length);
    expect(mat[mat.length - 15_000 + 3 * 70 + 2]).toBe(stages.currentLevels[2][70]);
  });
});

test('a .mat file holds floats and bytes column by column, for any channels and frames', () => {
  const [model] = stagesOf({ strategy: 'cis', channels: 4 });
  const frameCounts = fc.oneof(
    fc.integer({ min: 1, max: 40 }),
    fc.integer({ min: 4090, max: 4120 }),
  );
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 9 }), frameCounts, (channels, frames) => {
      const byColumn = Array.from({ length: channels * frames }, (_, at) => at + 1);
      const rowsOf = (Kind) =>
        Array.from({ length: channels }, (_, row) =>
          Kind.from(byColumn.filter((__, at) => at % channels === row)),
        );
      const stages = {
        ...model,
        selected: rowsOf(Float32Array),
        currentLevels: rowsOf(Uint8Array),
      };
      const mat = bytesOf(stageFiles([stages], 'a.mat'));
      for (const Kind of [Float32Array, Uint8Array])
        expect(mat.includes(Buffer.from(Kind.from(byColumn).buffer))).toBe(true);
    }),
    { numRuns: 40 },
  );
});

test('every 32-bit float is written as JSON that restores it', () => {
  const nearPowerOfTen = fc
    .tuple(fc.integer({ min: -45, max: 38 }), fc.integer({ min: -2, max: 2 }))
    .map(([power, steps]) => Math.fround(10 ** power * (1 + steps * 2 ** -24)));
  fc.assert(
    fc.property(
      fc.oneof(fc.float({ noNaN: true, noDefaultInfinity: true }), nearPowerOfTen),
      (value) => {
        const out = new NumberText(MOST_NUMBER_BYTES - 1);
        out.float(value);
        expect(Math.fround(JSON.parse(Buffer.from(out.take()).toString()))).toBe(value + 0);
      },
    ),
    { numRuns: 3000 },
  );
});

test('pulses fire from base to apex, in the toolbox’s columns', () => {
  const ears = stagesOf({ strategy: 'cis', channels: 4 });
  const [header, ...rows] = tableOf(pulseFiles(ears, 'p.csv'));
  expect(header.join()).toBe(
    'electrodes,modes,current_levels,phase_widths_us,phase_gaps_us,periods_us',
  );
  expect(rows).toHaveLength(4 * 625);
  expect(rows.slice(40, 44).map((row) => row.map(Number))).toEqual(
    [3, 2, 1, 0].map((channel) => [
      22 - channel,
      -3,
      ears[0].currentLevels[channel][10],
      25,
      7,
      500,
    ]),
  );
});

test('pulses at an impossible rate are refused before anything is written', () => {
  expect(() => pulseFiles(stagesOf({ rate: 4000 }), 'p.csv')).toThrow(/Setting rate/);
});

test.each([
  [{}, ['a.b/x.mat']],
  [{ left: {}, right: {} }, ['a.b/x.left.mat', 'a.b/x.right.mat']],
  [{ left: { hearing: 'residual' } }, ['a.b/x.right.mat']],
])('each implant gets a file, named as foretold: %j', (settings, paths) => {
  expect(exportPaths('a.b/x.mat', settings)).toEqual(paths);
  expect(stageFiles(stagesOf(settings), 'a.b/x.mat').map(({ path }) => path)).toEqual(paths);
});

test('other kinds of file, ears without an implant and very long sound are refused', () => {
  expect(() => stageFiles([], 'a.xlsx')).toThrow(/a\.xlsx.*\.npz/);
  expect(() => checkStageSize({ hearing: 'off' }, 1, 'a.wav')).toThrow(/No ear has an implant/);
  expect(() => checkStageSize({}, 76 * 60, 'a.wav')).toThrow(/a\.wav is too long.*75 minutes/);
  expect(() => checkStageSize({}, 75 * 60, 'a.wav')).not.toThrow();
});
