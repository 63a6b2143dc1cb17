// The quick check of docs/validation/neural.md, and the training recipe where PyTorch is at hand.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  gainMeterOf,
  PROTOCOL_NOISES,
  readNoise,
  readPhrases,
} from '../../bench/noise-protocol.ts';
import { createScorer, loadResources, openOwnFile, Simulator } from '../../src/index.ts';
import { mean } from '../../src/stats/statistics.ts';
import { resultOf, workspace } from '../support/cli.ts';
import { BUNDLED_WEIGHTS, gapFromPyTorch, NOISY_SPEECH } from '../support/neural.ts';
import { referencePath } from '../support/reference-data.ts';
import { inBlocks, readSamples, speech } from '../support/signals.ts';

const data = referencePath();

test.each([
  [7, {}, {}],
  [8.2, {}, { lookAheadMs: 16 }],
  [5.6, { maxima: 22 }, {}],
])('it gains %d dB with %j and %j', async (leastDb, shared, own) => {
  const phrases = await readPhrases(data);
  const gainsDb = [];
  for (const name of PROTOCOL_NOISES) {
    const gainOf = await gainMeterOf(phrases, [await readNoise(data, name)], shared);
    const { gainDb, bound } = await gainOf({ strategy: 'neural', ...own });
    expect(bound).not.toBe('at-most');
    gainsDb.push(gainDb);
  }
  expect(mean(gainsDb)).toBeGreaterThanOrEqual(leastDb);
});

test('it scores as well after an hour as after a minute', async () => {
  const [voice, noise] = [await speech(), (await readNoise(data, 'cafeteria')).samples];
  const mixtureAt = (turn: number) =>
    voice.map((sample, n) => sample + noise[(n + turn * voice.length) % noise.length]);
  const settings = { strategy: 'neural' } as const;
  const simulator = new Simulator(16_000, settings, await loadResources(settings));
  const score = createScorer(voice.subarray(0, -simulator.latencySamples), 16_000);
  function scoreOfMinute() {
    const scores = [];
    for (let turn = 0; turn < 9; turn++) {
      const heard = inBlocks(simulator, mixtureAt(turn)).subarray(simulator.latencySamples);
      scores.push(score(heard, ['stoi']).stoi!);
    }
    return mean(scores);
  }
  const first = scoreOfMinute();
  for (let turn = 0; turn * voice.length < 3600 * 16_000; turn++)
    inBlocks(simulator, mixtureAt(turn));
  expect(Math.abs(scoreOfMinute() - first)).toBeLessThan(0.01);
});

const python = process.env.BASILAR_TRAINING_PYTHON;

describe.skipIf(!python)('the recipe', () => {
  const start = (script: string, ...args: string[]) =>
    spawn(python!, [resolve('training', script), ...args]);

  test('adapts, stops, resumes and exports weights that the kernel runs as PyTorch does', async () => {
    const w = workspace();
    for (const name of [
      'sentence-librivox-0870',
      'sentence-librivox-0890',
      'noise-rain',
      'noise-wind',
    ])
      w.write(`${name.split('-')[0]}/${name}.flac`, readFileSync(`assets/audio/${name}.flac`));
    const output = w.path('own.safetensors');
    // prettier-ignore
    const train = (minutes: string) =>
      start('train.py', '--speech', w.path('sentence'), '--noise', w.path('noise'), '-o', output, '--batch', '2', '--start-from', BUNDLED_WEIGHTS, '--minutes', minutes);

    const interrupted = train('60');
    interrupted.stdout.once('data', () => interrupted.kill('SIGINT'));
    expect((await resultOf(interrupted)).stderr).toContain('Stopped');
    expect(w.list()).not.toContain('own.safetensors');
    const finished = await resultOf(train('0.1'));
    expect(finished.stdout).toMatch(/Resuming from[^]*8 of 22, no delay: \d/);
    expect(finished.stdout).toMatch(/The gains of .*neural-weights.*\n8 of 22, no delay: \d/);
    expect(readFileSync(output).equals(readFileSync(BUNDLED_WEIGHTS))).toBe(false);

    const gains = JSON.parse((await resultOf(start('gains.py', output, NOISY_SPEECH))).stdout);
    const { id } = await openOwnFile(output, readFileSync(output));
    expect(
      await gapFromPyTorch(await readSamples(NOISY_SPEECH), gains, 1, { weights: id }),
    ).toBeLessThan(1e-3);
  });

  test('names a folder without audio', async () => {
    const w = workspace();
    const { stderr } = await resultOf(
      start('train.py', '--speech', w.folder, '--noise', w.folder, '-o', w.path('w.safetensors')),
    );
    expect(stderr).toContain('contains no audio file');
  });
});
