import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { STRATEGIES, type SettingsInput } from '../../src/index.ts';

const CASES: Record<string, SettingsInput> = {
  ...Object.fromEntries(Object.keys(STRATEGIES).map((strategy) => [strategy, { strategy }])),
  'dictionary-nmf': { strategy: 'dictionary-nmf', noiseDictionary: 'babble' },
  'dictionary-nmf, selecting its noise': { strategy: 'dictionary-nmf' },
  'auto λ': { lambda: 'auto' },
  'sliding NMF': { nmfMode: 'sliding' },
  'the filter bank, Hilbert, shifted': { strategy: 'filter-bank', envelope: 'hilbert', shiftMm: 8 },
  'two linked ears with every option': {
    lambda: 'auto',
    envelope: 'vector-sum',
    agc: true,
    linkAgc: true,
    linkMaxima: true,
    deadElectrodes: [10],
    deadBands: 'share',
    carrier: 'low-noise',
    spreadDbPerMm: 2.8,
    envelopeCutoffHz: 100,
    electricRange: true,
    right: { seed: 2 },
  },
  'an implant and residual hearing': { right: { hearing: 'residual' } },
};

/** For each case, the bytes that each function allocated in 1,500 quanta of speech in a scene's noise. */
let bytes: Record<string, Record<string, number>>;

beforeAll(async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [
    '--single-threaded',
    '--expose-gc',
    '--sampling-heap-profiler-suppress-randomness',
    '--import=tsx',
    'test/support/count-allocations.ts',
    JSON.stringify(CASES),
  ]);
  bytes = JSON.parse(stdout);
});

test.each([...Object.keys(CASES), 'the library’s node', 'the microphone'])(
  'the audio path allocates nothing: %s',
  (name) => {
    expect(bytes[name]).toEqual({});
  },
);

test('one view that is made in 1,000 quanta is found', () => {
  expect(Object.keys(bytes.planted).join()).toMatch(/subarray|plant/);
});
