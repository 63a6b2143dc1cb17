import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { baselineOf } from '../../src/chain/condition.ts';
import { editSetting } from '../../src/chain/settings/edit.ts';
import { openOwnFile, render, resample, resolveSettings, Simulator } from '../../src/index.ts';
import { describeChain } from '../../src/reports/chain-words.ts';
import { largestGap, speech, tone, whiteNoise } from '../support/signals.ts';

const voice = (await speech()).subarray(0, 32_000);
const noise = whiteNoise(voice.length, 0.02);
const noisy = voice.map((sample, n) => sample + noise[n]);
const idOf = async (stage: string, more = '') =>
  (
    await openOwnFile(
      'mine.js',
      `export default { name: 'mine', ${more}\ncreate: (context) => ({ ${stage} }) };`,
    )
  ).id;
const stagesOf = async (input: Float32Array, settings: object, options = {}, rateHz = 16_000) =>
  (await render(input, rateHz, settings, { stages: true, ...options })).stages[0]!;
const GAIN = 'settings: { gain: { min: 0, max: 2, default: 1 } },';

test('a file’s id has its SHA-256, and so has the methods text', async () => {
  const bytes = readFileSync('examples/onset-enhancer.js');
  const hash = createHash('sha256').update(bytes).digest('hex').slice(0, 16);
  const { id } = await openOwnFile('C:\\lab\\onset.js', bytes);
  expect(id).toBe(`onset.js#${hash}`);
  expect(describeChain({ strategy: id, 'own.boostDb': 9 }, { lambdaFrom: 'estimate' })).toMatch(
    new RegExp(`“onset.js”.*${hash}.*boostDb = 9 and memoryMs = 30`),
  );
});

test('its settings are checked, and give way when the strategy changes', async () => {
  const strategy = await idOf('process() {}', GAIN);
  expect(resolveSettings({ strategy })).toMatchObject({ 'own.gain': 1 });
  expect(() => resolveSettings({ strategy, 'own.gain': 3 })).toThrow(/own.gain.*0 to 2/);
  expect(() => resolveSettings({ strategy, 'own.gian': 1 })).toThrow(/mine.js has no such.*gain/);
  const chosen = editSetting({ strategy }, 'own.gain', '2').settings;
  expect(chosen).toEqual({ strategy, 'own.gain': 2 });
  expect(baselineOf(chosen)).toEqual({ strategy: 'ace' });
  const other = await idOf('process() {}');
  expect(editSetting(chosen, 'strategy', other).settings).toEqual({ strategy: other });
});

test('settings alone never run a file, nor another version of it', async () => {
  await idOf('process() {}');
  await expect(render(voice, 16_000, { strategy: 'examples/spaced-maxima.js' })).rejects.toThrow(
    /only when you pick it/,
  );
  await expect(render(voice, 16_000, { strategy: `mine.js#${'0'.repeat(16)}` })).rejects.toThrow(
    /a different version/,
  );
});

test('a stage that holds frames back gives ACE’s sound, in step', async () => {
  const strategy = await idOf(`latencyFrames: 3, held: [], reset() { this.held = []; },
    process({ envelopes }) { this.held.push(envelopes.slice()); if (this.held.length > 3) envelopes.set(this.held.shift()); }`);
  const [own, ace] = await Promise.all(
    [strategy, 'ace'].map((each) => render(voice, 16_000, { strategy: each })),
  );
  expect(largestGap(own.samples, ace.samples)).toBe(0);
});

test('the spectrum is the DFT of the frame’s last samples', () => {
  const simulator = new Simulator(16_000, { strategy: 'sparse-nmf' });
  let largest = 0;
  simulator.enhancers[0].process = ({ samples, end, spectrum }) => {
    for (let bin = 0; bin < 64; bin++) {
      let [real, imaginary] = [0, 0];
      for (let n = 0; n < 128; n++) {
        const windowed = samples[end - 128 + n] * Math.sin((Math.PI * n) / 128) ** 2;
        real += windowed * Math.cos((Math.PI * bin * n) / 64);
        imaginary -= windowed * Math.sin((Math.PI * bin * n) / 64);
      }
      expect(
        Math.hypot(real - spectrum.real[bin], imaginary - spectrum.imaginary[bin]),
      ).toBeLessThan(1e-5);
      largest = Math.max(largest, Math.hypot(real, imaginary));
    }
  };
  simulator.process(noisy.subarray(8000, 11_000), new Float32Array(3000));
  expect(largest).toBeGreaterThan(0.1);
});

test.each([
  [16_000, 'fft'],
  [44_100, 'fft'],
  [48_000, 'filter-bank'],
])(
  'the parts’ envelopes are those of each part alone, at %d Hz by %s',
  async (rateHz, analysis) => {
    const [clean, added] = [voice, noise].map((part) => resample(part, 16_000, rateHz));
    const mixture = clean.map((sample, n) => sample + added[n]);
    for (const [part, alone] of Object.entries({ speech: clean, noise: added })) {
      const strategy = await idOf(`process(frame) { frame.envelopes.set(frame.${part}); }`);
      const { enhanced } = await stagesOf(mixture, { strategy, analysis }, { clean }, rateHz);
      const { envelopes } = await stagesOf(alone, { strategy: 'ace', analysis }, {}, rateHz);
      enhanced.forEach((row, channel) =>
        expect(largestGap(row, envelopes[channel])).toBeLessThan(1e-6),
      );
    }
  },
);

describe('select', () => {
  test('its choice is stimulated, but for dead electrodes', async () => {
    const strategy = await idOf(
      'select(frame, chosen) { chosen[0] = chosen[1] = chosen[21] = 1; }',
    );
    const { selected, envelopes } = await stagesOf(noisy, { strategy, deadElectrodes: [21] });
    selected.forEach((row, channel) =>
      expect(row).toEqual([0, 21].includes(channel) ? envelopes[channel] : row.map(() => 0)),
    );
  });

  test('the example is ACE without its penalty, and avoids neighbours with it', async () => {
    const { id } = await openOwnFile('spaced.js', readFileSync('examples/spaced-maxima.js'));
    const at = (penaltyDb: number) => stagesOf(noisy, { strategy: id, 'own.penaltyDb': penaltyDb });
    expect((await at(0)).selected).toEqual((await stagesOf(noisy, { strategy: 'ace' })).selected);
    const { chosen } = await at(40);
    const pairs = chosen
      .slice(1)
      .flatMap((row, below) => [...row].filter((is, frame) => is && chosen[below][frame]));
    expect(pairs.length / chosen[0].length).toBeLessThan(0.1);
  });
});

test.each([
  ['process() { null.x; }', /at line 2/],
  ['process({ envelopes }) { envelopes[2] = NaN; }', /envelopes\[2\] to NaN/],
  ['process({ envelopes }) { envelopes[2] = 1e6; }', /to 1000000/],
  ['process({ envelopes }) { envelopes[2] = -1; }', /to -1/],
  ['process(frame) { frame.envelopes = frame.envelopes.map((x) => x); }', /in place/],
  ['process: ({ envelopes }) => envelopes.map((x) => x / 2)', /in place.*return nothing/],
  ['select: () => [0, 1, 2]', /entries of chosen/],
  ['async process() {}', /synchronously/],
  ['proces() {}', /process or select/],
  ['process() {}, latencyFrames: 0.5', /latencyFrames/],
  ['select(frame, chosen) { chosen.fill(1); }', /22 channels, and maxima is 8/],
  ['select({ envelopes }) { envelopes.sort(); }', /changed frame.envelopes/],
])('a fault names the file: %s', async (stage, words) => {
  const failure = render(voice, 16_000, { strategy: await idOf(stage) });
  await expect(failure).rejects.toThrow(/^The strategy mine.js failed/);
  await expect(failure).rejects.toThrow(words);
});

test.each([
  ['export default {', /did not load/],
  ['module.exports = {};', /one JavaScript module/],
  ["import './helper.js'; export default {};", /^.{0,400}no imports/],
  ['export const a = 1;', /no default export/],
  ["export default { name: 'ace', create() {} };", /built-in/],
  ["export default { name: 'a' };", /create/],
  [
    "export default { name: 'a', create() {}, settings: { b: { min: 1, max: 2, default: 3 } } };",
    /settings.b.*default/,
  ],
  [
    "export default { name: 'a', create() {}, settings: { b: { default: 3 } } };",
    /settings.b.*min, max/,
  ],
])('a file that is no strategy is refused: %s', async (text, words) => {
  const failure = openOwnFile('bad.js', text);
  await expect(failure).rejects.toThrow(/^bad.js /);
  await expect(failure).rejects.toThrow(words);
});

describe('the ideal masks', () => {
  // The same tone as speech and as noise: an SNR of 20 log₁₀(3/4) = −2.5 dB in every frame.
  const sound = tone(1000, 0.25, 16_000);
  const clean = sound.map((sample) => (3 / 7) * sample);
  test.each([
    [{ strategy: 'ideal-ratio-mask' }, 3 / 5],
    [{ strategy: 'ideal-binary-mask' }, 0],
    [{ strategy: 'ideal-binary-mask', criterionDb: -2.4 }, 0],
    [{ strategy: 'ideal-binary-mask', criterionDb: -2.6 }, 1],
  ])('%j has the gain %d', async (settings, gain) => {
    const { envelopes, enhanced } = await stagesOf(sound, settings, { clean });
    expect(enhanced[6][50] / envelopes[6][50]).toBeCloseTo(gain, 5);
    await expect(render(sound, 16_000, settings)).rejects.toThrow(`${settings.strategy} needs`);
  });
});

test('a short arrow function may return the envelopes that it wrote', async () => {
  const strategy = await idOf('process: ({ envelopes }) => envelopes.subarray(4).fill(0)');
  const { enhanced } = await stagesOf(voice, { strategy });
  expect(enhanced.map((row) => row.some(Boolean)).lastIndexOf(true)).toBe(3);
});
