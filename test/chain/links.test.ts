import { expect, test } from 'vitest';
import { Ears } from '../../src/chain/ears.ts';
import { render } from '../../src/chain/render.ts';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { gainToDb, rms, scaled } from '../../src/dsp/levels.ts';

const RATE_HZ = 16_000;
const [one, other] = await Promise.all(
  ['noise-talker-1', 'noise-talker-2'].map(async (id) =>
    (await loadBundledAudio(id)).slice(0, RATE_HZ),
  ),
);
const TWO = { strategy: 'ace', left: {}, right: {} } as const;
const LINKED = { ...TWO, agc: true, levelDbSpl: 90, linkAgc: true, linkMaxima: true } as const;

test('a linked AGC keeps a level difference of 12 dB, which unlinked ones shrink', async () => {
  const differenceDb = async (linkAgc) => {
    const settings = { ...TWO, agc: true, levelDbSpl: 90, linkAgc };
    const { ears } = await render([scaled(one, 10 ** (-12 / 20)), one], RATE_HZ, settings);
    return gainToDb(rms(ears[1]) / rms(ears[0]));
  };
  expect(await differenceDb(true)).toBeCloseTo(12, 2);
  expect(await differenceDb(false)).toBeLessThan(6);
});

test('linked maxima are the eight channels that are largest in either ear', async () => {
  const { stages } = await render(
    [one, other],
    RATE_HZ,
    { ...TWO, linkMaxima: true },
    { stages: true },
  );
  for (let frame = 50; frame < 450; frame++) {
    const louder = stages[0].enhanced.map((row, at) =>
      Math.max(row[frame], stages[1].enhanced[at][frame]),
    );
    const least = louder.toSorted((a, b) => b - a)[7];
    for (const { selected, enhanced } of stages)
      expect(selected.map((row) => row[frame])).toEqual(
        enhanced.map((row, at) => (louder[at] >= least ? row[frame] : 0)),
      );
  }
});

test.each([
  { strategy: 'sparse-nmf' },
  { strategy: 'filter-bank', envelope: 'hilbert' },
  { strategy: 'filter-bank', envelope: 'hilbert', linkAgc: false },
  { linkMaxima: false, right: { strategy: 'sparse-nmf' } },
])('links change nothing for ears that hear the same, in blocks of any size: %j', (extra) => {
  const run = (settings, size) => {
    const ears = new Ears(44_100, settings);
    const outputs = [one.slice(), one.slice()];
    for (let at = 0; at < one.length; at += size) {
      const cut = (samples) => samples.subarray(at, at + size);
      ears.process([cut(one)], outputs.map(cut));
    }
    return outputs.map(({ buffer }) => Buffer.from(buffer).toString('base64'));
  };
  const apart = run({ ...LINKED, ...extra, linkAgc: false, linkMaxima: false }, 128);
  for (const size of [7, 128, 5000]) expect(run({ ...LINKED, ...extra }, size)).toEqual(apart);
});

test.each([
  [{ rate: 900 }, /differ in rate/],
  [{ agc: false }, /differ in agc/],
  [{ maxima: 4 }, /differ in maxima/],
  [{ strategy: 'sparse-nmf', nmfMode: 'block' }, /different delays/],
])('ears that cannot be linked are refused: %j', (right, message) => {
  expect(() => new Ears(RATE_HZ, { ...LINKED, right })).toThrow(message);
});

test('an electrode that is dead in one ear stays silent there when the other ear chooses it', async () => {
  const right = { deadElectrodes: [16], spreadDbPerMm: 3 };
  const settings = { ...TWO, linkMaxima: true, right };
  const { ears, stages } = await render([one], RATE_HZ, settings, { stages: true });
  expect(stages[0].selected[6].some((envelope) => envelope > 0)).toBe(true);
  expect(stages[1].selected[6].every((envelope) => envelope === 0)).toBe(true);
  expect(Math.abs(gainToDb(rms(ears[1]) / rms(ears[0])))).toBeLessThan(1);
});
