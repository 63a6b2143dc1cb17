import { expect, test } from 'vitest';
import { equivalentSnrGain, equivalentSnrGainDb } from '../../src/experiments/index.ts';

const flat = (snrDb: number, score: number) => ({ snrDb, stoi: score, estoi: score, ncm: score });
const curve = [flat(-10, 0.2), flat(0, 0.4), flat(10, 0.8), flat(20, 0.9), flat(30, 0.85)];

test('each measure is read off ACE’s curve, and the three are averaged', () => {
  // ACE needs 5, 10 and −5 dB.
  const point = { snrDb: 0, stoi: 0.6, estoi: 0.8, ncm: 0.3 };
  expect(equivalentSnrGainDb(curve.toReversed(), point)).toBeCloseTo(10 / 3, 9);
  expect(equivalentSnrGainDb(curve, flat(5, 0.5))).toBeCloseTo(-2.5, 9);
});

test('ACE gains nothing over itself where its curve rises', () => {
  for (const point of curve.slice(0, 4))
    expect(equivalentSnrGain(curve, point)).toEqual({ gainDb: 0 });
});

test('a score beyond the rising part gives a bound, and never a plain number', () => {
  expect(equivalentSnrGain(curve, flat(5, 0.95))).toEqual({ gainDb: 15, bound: 'at-least' });
  expect(equivalentSnrGain(curve, flat(5, 0.1))).toEqual({ gainDb: -15, bound: 'at-most' });
  expect(equivalentSnrGainDb(curve, flat(5, 0.95))).toBeNaN();
  // ACE needs over 20 dB by STOI, and 10 and 0 dB by the others.
  const point = { snrDb: 0, stoi: 0.95, estoi: 0.8, ncm: 0.4 };
  expect(equivalentSnrGain(curve, point)).toEqual({ gainDb: 10, bound: 'at-least' });
  expect(equivalentSnrGain(curve, { ...point, ncm: 0.1 })).toBeUndefined();
});

test('there is no gain at an SNR where the curve is flat, falls or has ended', () => {
  const levelling = curve.with(4, flat(30, 0.91));
  expect(equivalentSnrGain(levelling, flat(10, 0.905))).toEqual({ gainDb: 10, bound: 'at-least' });
  for (const snrDb of [-20, 25, 30, 40]) {
    expect(equivalentSnrGain(levelling, flat(snrDb, 0.6))).toBeUndefined();
    expect(equivalentSnrGainDb(curve, flat(snrDb, 0.6))).toBeNaN();
  }
  expect(equivalentSnrGain([flat(0, 0.5), flat(10, 0.5)], flat(0, 0.5))).toBeUndefined();
});
