import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/base/errors.ts';
import { renderSync } from '../../src/chain/render.ts';
import { vocode } from '../../src/chain/vocode.ts';
import { pulseFiles, stageFiles } from '../../src/formats/stages/export.ts';
import { readStages } from '../../src/formats/stages/read.ts';
import { speech, whiteNoise } from '../support/signals.ts';

const sentence = await speech('librivox-0880');
const stagesOf = (settings, input = sentence) =>
  renderSync(input, 16_000, settings, { stages: true }).stages;
const bytesOf = ([file]) => Buffer.concat([...file.chunks]);
const listsOf = (rows) => rows.map((row) => Array.from(row, Math.fround));
const pulses = (...rows: string[]) =>
  readStages(Buffer.from(['electrodes,current_levels,periods_us', ...rows].join('\n')), 'p.csv');

test.each(['npz', 'mat', 'json', 'csv'])('.%s reads back as it was written', (format) => {
  const ears = stagesOf({ channels: 5, rate: 900, speechDictionary: 'Müller' });
  const read = readStages(bytesOf(stageFiles(ears, `a.${format}`)), 'a');
  for (const name of ['envelopes', 'enhanced', 'selected', 'currentLevels'])
    expect(listsOf(read[name])).toEqual(listsOf(ears[0]![name]));
  expect(read.frameRateHz).toBeCloseTo(16_000 / 18, 9);
  expect(read.settings).toEqual(format === 'csv' ? undefined : ears[0]!.settings);
});

test.each([
  {},
  { maxima: 1 },
  { strategy: 'cis', channels: 8, rate: 900 },
  { channels: 12, maxima: 5 },
])('the pulses of %j give their current levels and frame rate', (settings) => {
  const ears = stagesOf(settings);
  const read = readStages(bytesOf(pulseFiles(ears, 'p.csv')), 'p.csv');
  expect(listsOf(read.currentLevels)).toEqual(listsOf(ears[0]!.currentLevels));
  expect(read.frameRateHz).toBeCloseTo(ears[0]!.frameRateHz, 6);
});

test('pulses with a pause keep their times', () => {
  const { currentLevels, frameRateHz, notices } = pulses('1,150,1000', '1,160,3000', '1,170,1000');
  expect([frameRateHz, [...currentLevels![21]]]).toEqual([1000, [150, 160, 0, 0, 170]]);
  expect(notices).toEqual([expect.stringMatching(/not form regular frames/)]);
});

test.each([
  ['23,150,250', /p.csv, row 3: electrode 23 is unknown/],
  ['0,150,250', /electrode 0 is unknown/],
  ['1.5,150,250', /electrode 1.5 is unknown/],
  ['1,300,250', /current level 300/],
  ['1,150,0', /periods_us is 0/],
  ['1,,250', /current_levels is empty/],
  ['22,150,1e15', /at most 50 million/],
])('the pulse %s is refused', (row, message) => {
  expect(() => pulses('22,150,250', row)).toThrow(message);
});

test.each([
  ['MATLAB 7.3 MAT-file, Platform: GLNXA64', /MATLAB 7.3.*'-v7'/],
  ['{"format": "basilar-stages", "version": 3}', /newer version/],
  ['{"format": "basilar-settings", "version": 2}', /is a settings file/],
  ['RIFF....WAVE', /contains no stages/],
  ['time_s,selected_e22\n0,1\n1,1\n9,1', /equal steps/],
])('%s is refused', (text, message) => {
  expect(() => readStages(Buffer.from(text), 'a')).toThrow(message);
});

test.each(['npz', 'mat', 'json'])(
  'a cut or damaged .%s never ends in another kind of error',
  (format) => {
    const whole = bytesOf(stageFiles(stagesOf({ channels: 2 }, whiteNoise(200)), `a.${format}`));
    const vocoded = async (bytes) => vocode(readStages(bytes, 'a'), {}, { from: 'currentLevels' });
    const place = fc.nat(whole.length - 9);
    return fc.assert(
      fc.asyncProperty(place, place, fc.nat(255), async (end, at, byte) => {
        await expect(vocoded(whole.subarray(0, end))).rejects.toThrow(InputError);
        await vocoded(whole.with(at, byte)).catch((error) =>
          expect(error).toBeInstanceOf(InputError),
        );
      }),
      { numRuns: 300 },
    );
  },
);
