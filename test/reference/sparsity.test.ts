// The parameter study of Hu et al., on speech and babble that nothing in the project was trained on.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bestOf, sweep, type SweepRequest } from '../../src/experiments/index.ts';
import { render, score } from '../../src/index.ts';
import { referencePath } from '../support/reference-data.ts';
import { join, readSamples, tone } from '../support/signals.ts';

const folder = referencePath('evaluation/speech');
const speech = Object.fromEntries(
  await Promise.all(
    readdirSync(folder).map(async (name) => [name, await readSamples(`${folder}/${name}`)]),
  ),
);
const babble = await readSamples(referencePath('evaluation/noise/babble.wav'));
const variantsOf = async (request: SweepRequest) =>
  (await sweep(speech, { babble }, 16_000, request)).variants;

test('the best λ by STOI falls as the SNR rises, and is within 0.05 of the paper’s', async () => {
  // Past the paper's range, so that an optimum cannot hide at its end.
  const lambdas = Array.from({ length: 13 }, (_, step) => (step + 1) / 50);
  const [, { cells }] = await variantsOf({ lambdas });
  const best = cells.map((curve) => bestOf(curve, 'stoi')!.condition.lambda as number);
  expect(best[0]).toBeGreaterThan(best[1]);
  expect(best[1]).toBeGreaterThan(best[2]);
  for (const [at, paper] of [0.18, 0.13, 0.08].entries()) {
    expect(Math.abs(best[at] - paper)).toBeLessThanOrEqual(0.05 + 1e-9);
  }
});

test('at 5 dB and λ 0.13, block gains about 0.02 STOI over ACE, and sliding at least half of that', async () => {
  const variants = await variantsOf({
    snrsDb: [5],
    lambdas: [0.13],
    vary: { nmfMode: ['block', 'sliding'] },
  });
  const [, block, sliding] = variants.map(({ cells: [[{ stoi }]] }) => stoi!.mean - stoi!.ace);
  expect(block).toBeGreaterThan(0.015);
  expect(sliding).toBeGreaterThan(block / 2);
});

test('half a second after a loud beep, soft speech keeps its STOI within 0.04', async () => {
  const soft = speech['f1116_1.wav'].map((sample: number) => 10 ** (-10 / 20) * sample);
  const [usual, afterBeep] = await Promise.all(
    [0, 0.5].map(async (amplitude) => {
      const input = join(tone(1000, 0.3, 16_000, amplitude), new Float32Array(8000), soft);
      const { samples } = await render(input, 16_000);
      return score(soft, samples.subarray(-soft.length), 16_000, ['stoi']).stoi!;
    }),
  );
  console.log(`STOI ${afterBeep.toFixed(3)} against ${usual.toFixed(3)}`);
  expect(afterBeep).toBeGreaterThan(usual - 0.04);
});
