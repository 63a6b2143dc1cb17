import FFT from 'fft.js';
import { describe, expect, it } from 'vitest';
import { resourcesNamedIn } from '../../src/chain/resources.ts';
import type { ChosenSettings } from '../../src/chain/settings/resolve.ts';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { gainToDb, peak, rms, scaled } from '../../src/dsp/levels.ts';
import { activeRms } from '../../src/dsp/speech-level.ts';
import { trialAudioSource } from '../../src/formats/study/bundled.ts';
import type { StrategyName } from '../../src/implant/settings.ts';
import { loadBundledDictionaries } from '../../src/nmf/bundled.ts';
import { STRATEGIES } from '../../src/strategies/table.ts';
import { headphoneExample, headphoneTrial } from '../../src/study/headphone-check.ts';
import type { Recipe } from '../../src/study/recipe.ts';
import { renderStimulus, trialScenesOf } from '../../src/study/stimulus.ts';
import { DIGIT_LANGUAGES } from '../../src/study/tasks/digit-languages.ts';
import { recipeOf } from '../../src/study/trial-sounds.ts';
import { bandPowerOf } from '../support/signals.ts';
import { protocolWith } from './support.ts';

const sentence = await loadBundledAudio('sentence-allison-tt-weasels');
const source = trialAudioSource(loadBundledAudio, async (name) => scaled(sentence, Number(name)));
const trial = { item: '381', condition: 0, snrDb: 2, seed: 7 };
const digits = recipeOf(protocolWith(), trial);
const own = (gain: number, gainDb = 0): Recipe => ({
  ...digits,
  speech: [{ source: 'own', name: String(gain), gainDb }],
});

describe('speech in quiet', () => {
  const constant = protocolWith({ procedure: { kind: 'constant', trials: 1 } });
  const levelDbOf = async (recipe: Recipe, seconds: number) => {
    const speech = sentence.subarray(4000, 4000 + seconds * 16_000);
    const plain = {
      ...recipe,
      speech: own(1).speech,
      settings: { hearing: 'unprocessed' } as const,
    };
    const [ear] = (await renderStimulus(plain, async () => speech)).ears;
    return gainToDb(rms(ear.subarray(8000, -8000)));
  };

  it.each([0.5, 2])(
    'has the stated level in a condition without noise, at %f s',
    async (seconds) => {
      const recipe = recipeOf(constant, { ...trial, snrDb: null });
      expect(await levelDbOf(recipe, seconds)).toBeCloseTo(-26, 1);
    },
  );

  it('counts its margins in a condition with noise, as version 0.1.0 did', async () => {
    const recipe = recipeOf(protocolWith(), { ...trial, snrDb: null });
    expect(await levelDbOf(recipe, 2)).toBeCloseTo(-26 + 10 * Math.log10(3 / 2), 1);
  });
});

/** Splits a mixture into its parts, by projecting it on the speech alone. */
async function measuredSnrDb(recipe: Recipe) {
  const span = async (snrDb: number | null) =>
    (await trialScenesOf({ ...recipe, snrDb }, source))[0].mixture.slice(32_000, -8000);
  const [speech, noisy, louder] = await Promise.all([
    span(null),
    span(recipe.snrDb),
    span(recipe.snrDb! + 20),
  ]);
  // The second mixture has a tenth of the noise, which gives the noise's shape; least squares gives both gains.
  const shape = louder.map((sample, n) => sample - speech[n]);
  const dot = (a: Float32Array, b: Float32Array) =>
    a.reduce((sum, value, n) => sum + value * b[n], 0);
  const [ss, sn, nn, xs, xn] = [
    dot(speech, speech),
    dot(speech, shape),
    dot(shape, shape),
    dot(noisy, speech),
    dot(noisy, shape),
  ];
  return gainToDb(
    ((xs * nn - xn * sn) * activeRms(speech, 16_000)) / ((xn * ss - xs * sn) * rms(shape)),
  );
}

describe('a stimulus', () => {
  it.each(Object.keys(DIGIT_LANGUAGES))(
    'is within 0.1 dB of its SNR with %s digits',
    async (language) => {
      for (const snrDb of [-24, -3.5, 10]) {
        const recipe = recipeOf(protocolWith({ task: { kind: 'digits', language } }), {
          ...trial,
          snrDb,
        });
        expect(Math.abs((await measuredSnrDb(recipe)) - snrDb)).toBeLessThan(0.1);
      }
    },
  );

  it('takes its SNR from neither the recording’s level nor anything but the item’s gain', async () => {
    expect(await measuredSnrDb(own(0.01))).toBeCloseTo(2, 1);
    expect(await measuredSnrDb(own(1, -3))).toBeCloseTo(-1, 1);
  });

  it('holds digits of equal level, but for their gains', async () => {
    const gainsDb = [0, 0, 0, 0, 0, 0, 0, 0, 6, 0];
    const [{ mixture: samples }] = await trialScenesOf(
      recipeOf(protocolWith({ task: { kind: 'digits', language: 'fr', gainsDb } }), {
        ...trial,
        snrDb: null,
      }),
      source,
    );
    const sounding = Array.from(samples, (sample) => (sample === 0 ? '0' : '1')).join('');
    const levels = [...sounding.matchAll(/1(?:0{0,99}1)*/g)].map(({ index, 0: { length } }) =>
      gainToDb(rms(samples.subarray(index, index + length))),
    );
    expect(levels.map((level) => level - levels[0])).toEqual([
      0,
      expect.closeTo(6, 1),
      expect.closeTo(0, 1),
    ]);
  });

  const conditions: ChosenSettings[] = [
    ...Object.keys(STRATEGIES).map((strategy) => ({ strategy: strategy as StrategyName })),
    { lambda: 0.5 },
    { lambda: 'auto', channels: 4, carrier: 'pulse' },
    { hearing: 'unprocessed' },
    { left: { hearing: 'off' }, right: { electricRange: true, levelDbSpl: 65 } },
    { left: { hearing: 'residual' }, right: {} },
  ];
  it.each([-10, 5, null])(
    'has one level and length in every condition at %s dB, and capped peaks',
    async (snrDb) => {
      const stimuli = await Promise.all(
        conditions.map((settings) => renderStimulus({ ...digits, settings, snrDb }, source)),
      );
      for (const { ears } of stimuli) {
        expect(Math.abs(gainToDb(Math.max(...ears.map(rms))) + 26)).toBeLessThan(0.25);
        expect(Math.max(...ears.map(peak))).toBeLessThan(0.9);
        expect([ears[0].length, Math.abs(ears[0][0])]).toEqual([stimuli[0].ears[0].length, 0]);
      }
    },
  );

  it('plays 0.5 s of masker before and after the speech', async () => {
    const { ears } = await renderStimulus(own(1), source);
    expect(ears[0]).toHaveLength(sentence.length + 16_000);
    expect(rms(ears[0].subarray(1000, 7000))).toBeGreaterThan(0.01);
  });

  it('repeats exactly from its recipe, and has fresh carriers with another seed', async () => {
    const quiet = { ...digits, snrDb: null };
    const [a, b, c] = await Promise.all(
      [quiet, quiet, { ...quiet, seed: 8 }].map(
        async (recipe) => (await renderStimulus(recipe, source)).ears[0],
      ),
    );
    expect(rms(a.map((sample, n) => sample - b[n]))).toBe(0);
    expect(rms(a.map((sample, n) => sample - c[n]))).toBeGreaterThan(rms(a));
  });

  it('takes a user’s dictionary by its name, and lets no other into the pool', async () => {
    const own = { ...(await loadBundledDictionaries()).noises[0], name: 'my room' };
    const run = async (noiseDictionary: string, dictionaries = [own]) =>
      (
        await renderStimulus(
          { ...digits, settings: { strategy: 'dictionary-nmf', noiseDictionary } },
          source,
          dictionaries,
        )
      ).outputGainDb;
    expect(await run('my room')).toBe(await run((await loadBundledDictionaries()).noises[0].name));
    expect(resourcesNamedIn({ strategy: 'dictionary-nmf' }, [own]).noiseDictionaries).toEqual([]);
    await expect(run('my room', [])).rejects.toThrow('my room');
  });

  it('reads auto off the schedule at the true SNR', async () => {
    const [auto, fixed] = await Promise.all(
      (['auto', 0.18] as const).map(
        async (lambda) =>
          (await renderStimulus({ ...digits, settings: { lambda } }, source)).ears[0],
      ),
    );
    expect(rms(auto.map((sample, n) => sample - fixed[n]))).toBe(0);
  });
});

describe('the headphone check', () => {
  it('has an example that is the same in both ears, with a real tone in the second burst', () => {
    const { ears, target } = headphoneExample();
    expect(peak(ears[0].map((sample, n) => sample - ears[1][n]))).toBe(0);
    const [first, second, third] = [0, 1, 2].map((index) =>
      Math.abs(
        ears[0]
          .subarray(index * 24_576, index * 24_576 + 16_384)
          .reduce((sum, sample, n) => sum + sample * Math.sin((2 * Math.PI * 600 * n) / 16_000), 0),
      ),
    );
    expect([target, second > 10 * Math.max(first, third)]).toEqual([1, true]);
  });

  it('differs between the ears in one interval only, around 600 Hz, at equal level', () => {
    const {
      ears: [left, right],
      target,
    } = headphoneTrial(3);
    const intervalOf = (samples: Float32Array, index: number) =>
      samples.subarray(index * 24_576, index * 24_576 + 16_384);
    const difference = left.map((sample, n) => sample - right[n]);
    expect([0, 1, 2].filter((index) => peak(intervalOf(difference, index)) > 0)).toEqual([target]);
    expect(rms(right) / rms(left)).toBeCloseTo(1, 2);

    const fft = new FFT(16_384);
    const spectrum = fft.createComplexArray();
    fft.realTransform(spectrum, intervalOf(difference, target));
    const power = (fromHz: number, toHz: number) =>
      spectrum
        .slice(2 * Math.round(fromHz * 1.024), 2 * Math.round(toHz * 1.024))
        .reduce((sum: number, value: number) => sum + value ** 2, 0);
    expect(power(560, 640) / power(0, 8000)).toBeGreaterThan(0.98);
    expect(
      new Set([1, 2, 3, 4, 5, 6, 7, 8, 9].map((seed) => headphoneTrial(seed).target)).size,
    ).toBe(3);
  });
});

it('a trial is rendered at a rate that holds its shifted carriers', async () => {
  const settings = { strategy: 'cis', channels: 4, shiftMm: 3 };
  const [plain, shifted] = await Promise.all(
    [{ ...settings, shiftMm: 0 }, settings].map((each) =>
      renderStimulus({ ...digits, settings: each }, source),
    ),
  );
  expect([plain.rateHz, shifted.rateHz]).toEqual([16_000, 32_000]);
  expect(shifted.ears[0].length).toBe(2 * plain.ears[0].length);
  // The top band, from 4,063 Hz, moves to above 6,224 Hz.
  const shareAbove = ({ ears, rateHz }, hz: number) =>
    bandPowerOf(ears[0], rateHz)(hz, rateHz) / bandPowerOf(ears[0], rateHz)(0, rateHz);
  expect(shareAbove(shifted, 6224) / shareAbove(plain, 4063)).toBeCloseTo(1, 0);
});
