import { expect, test } from 'vitest';
import { expandList, parseNumberList, splitValues } from '../../src/experiments/lists.ts';

test.each([
  ['0,5,10', [0, 5, 10]],
  [' −5, 0, 5, ', [-5, 0, 5]],
  ['-5 0 +5', [-5, 0, 5]],
  ['0;5', [0, 5]],
  ['0.1:0.1:0.3', [0.1, 0.2, 0.3]],
  ['10 : -5 : 0,20', [10, 5, 0, 20]],
  ['0:4:10', [0, 4, 8]],
])('“%s” is %j', (text, values) => {
  expect(parseNumberList(text, 'SNR')).toEqual(values);
});

test.each([
  ['', /empty/],
  ['5dB', /not a number/],
  ['0:10', /not a range/],
  ['10:1:0', /not a range/],
  ['0:0:0', /not a range/],
  ['0:0.0001:1', /larger step/],
  ['2,5; 7,5', /could be decimal commas/],
  ['2,5 7,5', /could be decimal commas/],
])('“%s” is refused', (text, cause) => {
  expect(() => parseNumberList(text, 'SNR')).toThrow(cause);
});

test('the paper’s range has 20 exact values', () => {
  const values = expandList('0.01:0.01:0.2', 'λ').map(Number);
  expect(values).toEqual(Array.from({ length: 20 }, (_, n) => (n + 1) / 100));
});

test('a setting whose values are lists takes slashes', () => {
  expect(splitValues('deadElectrodes', 'none/9-11/3,5')).toEqual(['none', '9-11', '3,5']);
  expect(splitValues('maxima', '4:4:12')).toEqual(['4', '8', '12']);
  expect(splitValues('schedule', 'a/b.json,c.json')).toEqual(['a/b.json', 'c.json']);
});

test('dictionaries are parted where PowerShell has made spaces of the commas', () => {
  expect(splitValues('noiseDictionary', 'auto my room.json b.json')).toEqual([
    'auto',
    'my room.json',
    'b.json',
  ]);
});
