// The synthesised sounds, measured as a trial plays them without processing.
import { describe, expect, it } from 'vitest';
import { simulatedSessions } from '../../src/study/simulated-sessions.ts';
import { renderStimulus } from '../../src/study/stimulus.ts';
import { taskOf } from '../../src/study/tasks/table.ts';
import { recipeOf } from '../../src/study/trial-sounds.ts';
import { levelDb } from '../support/signals.ts';
import { protocolWith } from './support.ts';

const RATE_HZ = 16_000;
const conditions = [{ name: 'Plain', settings: { hearing: 'unprocessed' } }];

/** Each trial's sound, from where the target starts. */
function soundsOf(task, procedure) {
  const protocol = protocolWith({ task, conditions, procedure } as never);
  const [{ trials }] = simulatedSessions(
    protocol,
    taskOf(protocol).plant(protocol, undefined),
    1,
    1,
  );
  return Promise.all(
    trials.map(async (trial) => {
      const { ears } = await renderStimulus(recipeOf(protocol, trial), () => Promise.reject());
      return { ...trial, samples: ears[0].subarray(RATE_HZ / 2) };
    }),
  );
}

const part = (samples, from, to) => samples.subarray(from * RATE_HZ, to * RATE_HZ);
const hann = (samples) => samples.map((x, n) => x * Math.sin((Math.PI * n) / samples.length) ** 2);
const grid = (from, step, length) => Array.from({ length }, (_, at) => from + at * step);

function magnitudeAt(samples, hz) {
  let [re, im] = [0, 0];
  for (let n = 0; n < samples.length; n++) {
    re += samples[n] * Math.cos((2 * Math.PI * hz * n) / RATE_HZ);
    im += samples[n] * Math.sin((2 * Math.PI * hz * n) / RATE_HZ);
  }
  return Math.hypot(re, im);
}

/** The first three peaks of an 18-pole linear prediction, by Levinson's recursion. */
function formantsOf(samples) {
  const x = hann(samples.map((sample, n) => sample - 0.97 * (samples[n - 1] ?? 0)));
  const r = grid(0, 1, 19).map((lag) =>
    x.reduce((sum, value, n) => sum + value * (x[n + lag] ?? 0), 0),
  );
  let [a, error] = [[1], r[0]];
  for (let order = 1; order < r.length; order++) {
    const k = -a.reduce((sum, value, i) => sum + value * r[order - i], 0) / error;
    const before = [...a, 0];
    a = before.map((value, i) => value + k * before[order - i]);
    error *= 1 - k * k;
  }
  const hzs = grid(100, 2, 2000);
  const dips = hzs.map((hz) => magnitudeAt(a, hz));
  return hzs.filter((_, i) => dips[i] < dips[i - 1] && dips[i] < dips[i + 1]).slice(0, 3);
}

// Peterson and Barney (1952), Table II: F1, F2 and F3 of heed to heard.
const PUBLISHED = {
  man: [
    [270, 390, 530, 660, 730, 570, 440, 300, 640, 490],
    [2290, 1990, 1840, 1720, 1090, 840, 1020, 870, 1190, 1350],
    [3010, 2550, 2480, 2410, 2440, 2410, 2240, 2240, 2390, 1690],
  ],
  woman: [
    [310, 430, 610, 860, 850, 590, 470, 370, 760, 500],
    [2790, 2480, 2330, 2050, 1220, 920, 1160, 950, 1400, 1640],
    [3310, 3070, 2990, 2850, 2810, 2710, 2680, 2670, 2780, 1960],
  ],
};

describe.each(['man', 'woman'])('the vowels of the %s', (voices) => {
  const sounds = () => soundsOf({ kind: 'vowels', voices }, { kind: 'constant', trials: 10 });

  it.each([
    [1, 0.1],
    [2, 0.05],
    [3, 0.05],
  ])('have the published F%i', async (formant, limit) => {
    const errors = (await sounds()).map(({ item, samples }) => {
      const hz = formantsOf(part(samples, 0, 0.4))[formant - 1];
      return Math.abs(hz / PUBLISHED[voices][formant - 1][Number(item) - 1] - 1);
    });
    expect(Math.max(...errors)).toBeLessThan(limit);
  });

  it('are equal in length, and have the common level while they sound', async () => {
    const all = await sounds();
    expect(new Set(all.map(({ samples }) => samples.length)).size).toBe(1);
    const levels = all.map(({ samples }) => levelDb(part(samples, 0, 0.4)));
    expect(levels).toEqual(Array(10).fill(expect.closeTo(-26, 1)));
  });
});

it.each([
  [{}, { kind: 'constant', trials: 9 }, 220, 2],
  [
    { rootHz: 440 },
    { kind: 'fixed', variable: 'spacing', levels: [0.5], trialsPerLevel: 9 },
    440,
    0.5,
  ],
])(
  'gives each note of each contour its F0 and one level (%#)',
  async (task, procedure, rootHz, spacing) => {
    const shapes = '01234 01222 01210 00012 00000 22210 21012 21000 43210'.split(' ');
    const levels = [];
    for (const { item, samples } of await soundsOf({ kind: 'contours', ...task }, procedure)) {
      for (const [at, steps] of Array.from(shapes[Number(item) - 1], Number).entries()) {
        const note = hann(part(samples, 0.3 * at, 0.3 * at + 0.25));
        const magnitudes = [-1, 0, 1].map((cents) =>
          magnitudeAt(note, rootHz * 2 ** ((steps * spacing) / 12 + (2 * cents) / 1200)),
        );
        // A peak between these neighbours lies within a cent of the middle one.
        expect(Math.max(...magnitudes)).toBe(magnitudes[1]);
        levels.push(levelDb(note));
      }
    }
    expect(levels).toHaveLength(45);
    expect(Math.max(...levels) - Math.min(...levels)).toBeLessThan(0.1);
  },
);
