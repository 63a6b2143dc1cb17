// The adaptive stages after a louder sound, and after a mute.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { render, score, type EarInput } from '../../src/index.ts';
import { join, levelDb, speech, tone, whiteNoise } from '../support/signals.ts';
import { snrTrack } from '../support/snr-track.ts';

const RATE = 16_000;
const zeros = (seconds: number) => new Float32Array(Math.round(seconds * RATE));
const atLevel = (samples: Float32Array, db: number) => {
  const gain = 10 ** ((db - levelDb(samples)) / 20);
  return samples.map((sample) => gain * sample);
};
const heardAfter = async (before: Float32Array, input: Float32Array, settings: EarInput) =>
  (await render(join(before, input), RATE, settings)).samples.subarray(before.length);
const stoiAfter = async (before: Float32Array, clean: Float32Array, settings: EarInput) =>
  score(clean, await heardAfter(before, clean, settings), RATE, ['stoi']).stoi!;

const voice = await speech();
const softVoice = atLevel(voice.subarray(0, 3 * RATE), -36);
const traffic = atLevel(await loadBundledAudio('noise-traffic'), -28);
const waterfall = atLevel(await loadBundledAudio('noise-waterfall'), -28);

describe.each<EarInput>([
  {},
  { nmfMode: 'sliding' },
  { lambda: 'auto' },
  { rate: 900, channels: 12 },
  { strategy: 'snr-gain' },
  { strategy: 'dictionary-nmf', sparse: true },
])('%j', (settings) => {
  test.each([
    ['a beep', tone(1000, 0.3, RATE, 0.5)],
    ['a long alarm', tone(1000, 3, RATE, 0.5)],
    ['a knock', whiteNoise(RATE / 4, 0.3)],
    ['a nearer talker', atLevel(voice, -16)],
    ['loud traffic', atLevel(traffic.subarray(0, 3 * RATE), -14)],
  ])('soft speech half a second after %s keeps its STOI within 0.04', async (_, loud) => {
    const before = join(loud, zeros(0.5));
    const usual = await stoiAfter(new Float32Array(before.length), softVoice, settings);
    expect(await stoiAfter(before, softVoice, settings)).toBeGreaterThan(usual - 0.04);
  });
});

/** Digital silence, 16-bit dither, a muted input's hiss, and the constant that A-law has for silence. */
const MUTES = {
  zeros,
  dither: (seconds: number) => whiteNoise(zeros(seconds).length, 2 ** -16),
  hiss: (seconds: number) => whiteNoise(zeros(Math.min(seconds, 1.9)).length, 3e-4),
  offset: (seconds: number) => zeros(seconds).fill(2 ** -12),
};

describe.each(['snr-gain', 'dictionary-nmf'] as const)('%s', (strategy) => {
  const reductionDb = async (before: Float32Array, noise: Float32Array, fromSeconds = 0) => {
    const [plain, reduced] = await Promise.all(
      [{ strategy: 'ace' } as const, { strategy }].map(async (settings) =>
        levelDb((await heardAfter(before, noise, settings)).subarray(fromSeconds * RATE)),
      ),
    );
    return plain - reduced;
  };

  test.each(Object.entries(MUTES))('reduces noise at once after a mute of %s', async (_, mute) => {
    const [before, after] = [whiteNoise(3 * RATE), whiteNoise(RATE / 2, 0.05, 2)];
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 50, max: 6000 }), async (milliseconds) => {
        expect(await reductionDb(join(before, mute(milliseconds / 1000)), after)).toBeGreaterThan(
          15,
        );
      }),
      { numRuns: 5, examples: [[500]] },
    );
  });

  test.each([0.002, 0.01, 0.1])(
    'is not slowed by a muted start with an offset of %s',
    async (offset) => {
      const [mute, noise] = [MUTES.dither(0.5), whiteNoise(2 * RATE, 0.05, 2)];
      const shifted = (samples: Float32Array) => samples.map((sample) => sample + offset);
      expect(await reductionDb(shifted(mute), shifted(noise), 0.1)).toBeGreaterThan(
        (await reductionDb(mute, noise, 0.1)) - 1,
      );
    },
  );

  test.each([
    ['dither', MUTES.dither(0.5)],
    ['clean speech', join(voice, zeros(0.5))],
    ['another noise', join(traffic.subarray(0, 3 * RATE), zeros(0.5))],
    ['a softer noise', join(atLevel(waterfall.subarray(0, 3 * RATE), -48), zeros(0.5))],
    ['a louder noise', join(atLevel(waterfall.subarray(0, 3 * RATE), -16), zeros(0.5))],
  ])('meets a new noise after %s as it does at the start', async (_, before) => {
    const noise = waterfall.subarray(3 * RATE, 4.25 * RATE);
    const freshDb = await reductionDb(zeros(0), noise, 0.75);
    expect(freshDb).toBeGreaterThan(6);
    expect(await reductionDb(before, noise, 0.75)).toBeGreaterThan(freshDb - 3);
  });

  test('does not take speech for noise where its pauses are digital silence', async () => {
    const gated = voice.map((sample, n) => {
      const start = n - (n % 160);
      return levelDb(voice.subarray(start, start + 160)) > -42 ? sample : 0;
    });
    expect(await stoiAfter(zeros(0), gated, { strategy })).toBeGreaterThan(
      (await stoiAfter(zeros(0), gated, { strategy: 'ace' })) - 0.01,
    );
  });
});

describe('the SNR estimate', () => {
  const noisy = voice.map((sample, n) => sample + waterfall[n]);
  const [first, second] = [noisy.subarray(0, 4 * RATE), noisy.subarray(4 * RATE, 6 * RATE)];
  const largestGapDb = (input: Float32Array, usual: Float32Array) => {
    const [track, usualTrack] = [input, usual].map((each) => snrTrack(each).slice(-20));
    return Math.max(...track.map(({ snrDb }, at) => Math.abs(snrDb - usualTrack[at].snrDb)));
  };

  test.each(Object.entries(MUTES))('is not moved by a mute of %s', (_, mute) => {
    expect(largestGapDb(join(first, mute(1), second), join(first, second))).toBeLessThan(1);
  });

  test('is not moved by dither before the sound', () => {
    expect(largestGapDb(join(MUTES.dither(1), first), first)).toBeLessThan(1);
  });

  test('is not moved by an offset', () => {
    const shifted = noisy.map((sample) => sample + 0.1);
    expect(largestGapDb(shifted, noisy)).toBeLessThan(0.1);
  });

  test('follows a scene that stays 50 dB quieter', () => {
    const quieter = noisy.map((sample) => sample / 10);
    expect(
      largestGapDb(
        join(whiteNoise(4 * RATE, 1), quieter.subarray(0, 112_000)),
        quieter.subarray(0, 112_000),
      ),
    ).toBeLessThan(3);
  });
});
