import { readFile } from 'node:fs/promises';
import { describe, expect, test } from 'vitest';
import { Agc } from '../../src/implant/agc.ts';
import { pulsesOf, renderSync, type EarInput } from '../../src/index.ts';
import { referencePath } from '../support/reference-data.ts';
import { largestGap, readSamples } from '../support/signals.ts';

const vectorsOf = async (name: string) =>
  JSON.parse(await readFile(referencePath('ace-vectors', `${name}.json`), 'utf8'));

async function stagesOf(input: string, settings: EarInput) {
  const samples = await readSamples(referencePath('ace-vectors', `${input}.wav`));
  return renderSync(
    samples,
    16_000,
    { strategy: 'ace', levelDbSpl: 'as-is', rate: 1000, preEmphasis: false, ...settings },
    { stages: true },
  ).stages[0]!;
}

function errorOverPeak(actual: ArrayLike<number>, wanted: number[]) {
  return (
    largestGap(actual, wanted) / wanted.reduce((peak, value) => Math.max(peak, Math.abs(value)), 0)
  );
}

describe.each([
  ['tone1k', 'tone1k', {}],
  ['chirp', 'chirp', {}],
  ['noise', 'noise', {}],
  ['speech', 'speech', {}],
  ['noise_12ch_900pps', 'noise', { channels: 12, maxima: 6, rate: 900 }],
])('%s', (name, input, settings) => {
  test('envelopes are within 1e-6 of peak', async () => {
    const { envelopes } = await stagesOf(input, settings);
    expect(
      errorOverPeak(
        envelopes.flatMap((row) => [...row]),
        (await vectorsOf(name)).envelope.flat(),
      ),
    ).toBeLessThan(1e-6);
  });

  test('the same channels are selected above base level', async () => {
    const { selected } = await stagesOf(input, settings);
    const wanted = ((await vectorsOf(name)).selected as (number | null)[][]).map((row) =>
      row.map((value) => (value ?? 0) >= 0.01),
    );
    expect(
      selected.map((row) => Array.from(row, (value) => value * 10 ** (36 / 20) >= 0.01)),
    ).toEqual(wanted);
  });

  test('at least 999 of 1,000 pulses have the same electrode and current level', async () => {
    const pulses = pulsesOf(await stagesOf(input, settings));
    const { electrodes, current_levels: levels } = (await vectorsOf(name)) as Record<
      string,
      number[][]
    >;
    const maxima = levels.length;
    // Rounding decides which idle channels fill a frame, so only pulses with current are compared.
    const wanted = levels[0].flatMap((_, frame) =>
      levels.flatMap((row, slot) =>
        row[frame] > 0 ? `${frame} ${electrodes[slot][frame]} ${row[frame]}` : [],
      ),
    );
    const actual = [...pulses.currentLevels].flatMap((level, pulse) =>
      level > 0 ? `${Math.floor(pulse / maxima)} ${pulses.electrodes[pulse]} ${level}` : [],
    );
    expect(actual).toHaveLength(wanted.length);
    expect(
      actual.filter((pulse, index) => pulse === wanted[index]).length / wanted.length,
    ).toBeGreaterThanOrEqual(0.999);
  });
});

test('vector-sum envelopes are within 1e-6 of peak', async () => {
  const { envelopes } = await stagesOf('chirp', { envelope: 'vector-sum' });
  expect(
    errorOverPeak(
      envelopes.flatMap((row) => [...row]),
      (await vectorsOf('chirp_vectorsum')).envelope.flat(),
    ),
  ).toBeLessThan(1e-6);
});

test('the AGC is within 1e-6 of peak', async () => {
  const samples = (await readSamples(referencePath('ace-vectors', 'noise.wav'))).map(
    (sample) => 4 * sample,
  );
  new Agc(1).process(samples, 0, samples.length);
  expect(errorOverPeak(samples, (await vectorsOf('agc')).agc_out)).toBeLessThan(1e-6);
});
