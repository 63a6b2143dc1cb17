import { expect, test } from 'vitest';
import { atOnce } from '../../src/base/steps.ts';
import { Changeover } from '../../src/chain/live/changeover.ts';
import { Comparison, type Heard } from '../../src/chain/live/comparison.ts';
import { InputMixer } from '../../src/chain/live/input-mixer.ts';
import { MicrophoneInput } from '../../src/chain/live/microphone-input.ts';
import type { LiveChain } from '../../src/chain/live/live-chain.ts';
import { LiveEars } from '../../src/chain/live/live-ears.ts';
import {
  loadResources,
  renderSync,
  STRATEGIES,
  type ChosenSettings,
  type StrategyName,
} from '../../src/index.ts';
import {
  inBlocks,
  join,
  largestGap,
  levelDb,
  speech,
  tone,
  whiteNoise,
} from '../support/signals.ts';

const whole = (samples: Float32Array) =>
  samples.subarray(0, samples.length - (samples.length % 128));
const voice = whole(await speech());
const noise = whiteNoise(voice.length, 0.02);
const noisy = voice.map((sample, n) => sample + noise[n]);

const stepsOf = (settings: ChosenSettings, heard: Heard, resources = {}) =>
  Comparison.build(16_000, 128, { settings, resources }, heard);
const compare = (...given: Parameters<typeof stepsOf>) => atOnce(stepsOf(...given));

function listen(
  chain: Pick<LiveChain, 'process'>,
  input: Float32Array,
  lambda = 0.13,
  strengthDb = 30,
) {
  const right = new Float32Array(128);
  return inBlocks(
    {
      process: (block, left) =>
        chain.process([block, block], [left, right], Float32Array.of(lambda, strengthDb)),
    },
    input,
  );
}

const largestStep = (samples: Float32Array) =>
  largestGap(samples.subarray(1), samples.subarray(0, -1));

test.each([
  ...Object.keys(STRATEGIES).map((strategy) => [strategy as StrategyName, 0.13] as const),
  ['sparse-nmf', 0.3],
  ['sparse-nmf', 0.5],
] as const)('%s at λ %d is within 0.5 dB of plain ACE', async (strategy, lambda) => {
  const resources = await loadResources({ strategy }, { hasParts: true });
  for (const input of [voice, noisy]) {
    const [own, ace] = (['strategy', 'ace'] as const).map((heard) =>
      levelDb(
        listen(compare({ strategy }, heard, resources), join(input, input, input, input), lambda),
      ),
    );
    expect(Math.abs(own - ace)).toBeLessThan(0.5);
  }
});

test('added noise reaches a strategy apart from the source', () => {
  const settings = { strategy: 'ideal-ratio-mask' };
  const mixer = new InputMixer(16_000, 128);
  const chain = atOnce(LiveEars.build(16_000, { settings, resources: { hasParts: true } }));
  const heard = new Float32Array(voice.length);
  for (let at = 0; at < voice.length; at += 128) {
    const [source, added, output] = [voice, noise, heard].map((all) => all.subarray(at, at + 128));
    chain.process(
      mixer.process([source, source, added, added]),
      [output],
      Float32Array.of(0),
      mixer.clean,
    );
  }
  const wanted = renderSync(noisy, 16_000, settings, { clean: voice }).samples;
  const delay = chain.latencySamples;
  expect(largestGap(heard.subarray(delay), wanted.subarray(0, -delay))).toBe(0);
});

test('ACE and the input are heard with the strategy’s delay', () => {
  const { latencySamples } = compare({}, 'ace');
  const aligned = (heard: Heard) => listen(compare({}, heard), voice).subarray(latencySamples);
  expect(largestGap(aligned('unprocessed'), voice.subarray(0, -latencySamples))).toBeLessThan(1e-9);
  expect(
    largestGap(
      aligned('ace'),
      renderSync(voice, 16_000, { strategy: 'ace' }).samples.subarray(0, -latencySamples),
    ),
  ).toBe(0);
});

test.each([
  [0, 0.5],
  [0.5, 0],
])('a jump of λ from %d to %d makes no jump in level', (before, after) => {
  const [own, ace] = (['strategy', 'ace'] as const).map((heard) => {
    const comparison = compare({}, heard);
    listen(comparison, noisy, before);
    return listen(comparison, noisy, after);
  });
  expect(
    Math.abs(levelDb(own.subarray(0, 16_000)) - levelDb(ace.subarray(0, 16_000))),
  ).toBeLessThan(1.5);
});

test.each([
  [0, 30],
  [30, 0],
])('a jump of strength from %d to %d dB makes no jump in level', async (before, after) => {
  const settings = { strategy: 'neural' } as const;
  const resources = await loadResources(settings);
  const loudNoise = whiteNoise(voice.length, 0.08);
  const input = voice.map((sample, n) => sample + loudNoise[n]);
  const [own, ace] = (['strategy', 'ace'] as const).map((heard) => {
    const comparison = compare(settings, heard, resources);
    listen(comparison, input, 0, before);
    return listen(comparison, input, 0, after).subarray(0, 16_000);
  });
  expect(Math.abs(levelDb(own) - levelDb(ace))).toBeLessThan(1.5);
});

test('switching what is heard, λ or the settings makes no click and no gap', () => {
  const steady = tone(250, 0.4, 16_000);
  const settings = { carrier: 'sine', maxima: 1 } as const;
  const changeover = new Changeover(16_000, compare(settings, 'strategy'), 2, 128);
  const pieces = [listen(changeover, steady), listen(changeover, steady, 0.5)];
  changeover.changeTo(stepsOf({ ...settings, nmfMode: 'sliding' }, 'strategy'));
  pieces.push(listen(changeover, steady));
  changeover.chain.hear('unprocessed');
  pieces.push(listen(changeover, steady));

  const output = join(...pieces).subarray(1600);
  expect(changeover.isSettled).toBe(true);
  expect(largestStep(output)).toBeLessThan(1.5 * largestStep(steady));
  for (let at = 0; at + 320 < output.length; at += 160)
    expect(levelDb(output.subarray(at, at + 320))).toBeGreaterThan(levelDb(steady) - 9);
});

test('after a NaN, the unprocessed path and the meters go on', () => {
  const broken = tone(500, 1, 16_000).fill(NaN, 4000, 4100);
  expect(levelDb(listen(compare({}, 'unprocessed'), broken).subarray(8000))).toBeCloseTo(-23, 1);
  const mixer = new InputMixer(16_000, 128);
  inBlocks({ process: (block) => mixer.process([block, block]) }, broken);
  expect(mixer.source.levelDbFs).toBeCloseTo(-23, 1);
});

test('the talker’s level is found, and held through a long pause', () => {
  const microphone = new MicrophoneInput(16_000, 128);
  const input = join(whiteNoise(16_384, 1e-3), voice, whiteNoise(320_000, 1e-3));
  inBlocks({ process: (block) => microphone.process([block, block]) }, input);
  expect(Math.abs(microphone.talker.levelDbFs + 26)).toBeLessThan(1.5);
});

test.each([
  [0, 1],
  [1, 0],
  [1, 0.2],
])('a microphone with gains of %s and %s reaches both ears, and true stereo stays', (...gains) => {
  const microphone = new MicrophoneInput(16_000, 128);
  const block = tone(1000, 0.008, 16_000);
  const source = gains.slice(0, 2).map((gain) => block.map((sample) => gain * sample + 1e-5));
  let heard: readonly Float32Array[] = [];
  for (let count = 0; count < 10; count++) heard = microphone.process(source);
  const expected = gains[1] === 0.2 ? source : [block, block];
  expect(heard.map((ear, side) => largestGap(ear, expected[side]) < 2e-5)).toEqual([true, true]);
});
