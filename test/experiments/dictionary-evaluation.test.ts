import { expect, test } from 'vitest';
import { planEvaluation } from '../../src/experiments/dictionary-evaluation/plan.ts';
import { summariseEvaluation } from '../../src/experiments/dictionary-evaluation/summary.ts';
import { runTrial } from '../../src/experiments/dictionary-evaluation/trial.ts';
import { toAtom } from '../../src/nmf/dictionary.ts';
import { ANALYSES } from '../../src/nmf/index.ts';
import { dictionaryReport } from '../../src/reports/dictionary-report.ts';
import { join, largestGap, speech, tone, whiteNoise } from '../support/signals.ts';

const sentence = (await speech()).subarray(0, 24_000);
const noises = {
  hiss: whiteNoise(48_000),
  hum: tone(120, 3, 16_000),
  whine: tone(5000, 3, 16_000),
};

test('Table 2 is summed up as it would be by hand', () => {
  // Rays at these angles. Speech lies at 90°, so of the two nearest rays the lower is selected.
  const ray = (name, degrees) => ({
    name,
    analysis: ANALYSES.causal,
    atoms: [toAtom([Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180)))],
  });
  const dictionaries = [ray('a', 0), ray('b', 10), ray('c', 30), ray('d', 70)];
  const gains = [
    [5, 4, 2, 1],
    [3, 5, 4, 0],
    [1, 3, 5, 0],
    [0, 2, 3, 5],
  ];
  const trials = gains.map((_, noise) => ({ sentence: 's', speech: ray('speech', 90), noise }));
  const results = gains.map((row) =>
    [-1, 1].map((offset) =>
      row.map((gain) => ({ segSnr: gain + offset, wss: null, stoi: null, pesq: null })),
    ),
  );
  const { rows, overall } = summariseEvaluation(
    { setup: { dictionaries, snrsDb: [0, 5] }, trials, options: {} },
    results,
  );

  expect(rows).toEqual([
    { noise: 'a', selected: 'b', segSnr: { oracle: 5, selected: 4, secondBest: 4, worst: 1 } },
    { noise: 'b', selected: 'a', segSnr: { oracle: 5, selected: 3, secondBest: 4, worst: 0 } },
    { noise: 'c', selected: 'a', segSnr: { oracle: 5, selected: 1, secondBest: 3, worst: 0 } },
    { noise: 'd', selected: 'b', segSnr: { oracle: 5, selected: 2, secondBest: 3, worst: 0 } },
  ]);
  expect(overall.segSnr.gapClosed).toBeCloseTo(9 / 13);
  expect(overall.segSnr.correlations.cosine.withinNoise).toBeCloseTo((1 + 0.5 + 1 + 1) / 4);
  expect(overall.segSnr.correlations.distance.withinNoise).toBeCloseTo(-(1 + 0.5 + 1 + 1) / 4);
});

test('the report counts only the sentences that a measure could score, and gives its methods', async () => {
  const plan = await planEvaluation({ long: sentence, short: sentence }, noises, { atoms: 2 });
  const results = plan.trials.map((trial) => [
    [1, 2, 3].map((gain) => ({
      segSnr: gain,
      wss: gain,
      stoi: trial.sentence === 'long' ? gain : null,
      pesq: null,
    })),
  ]);
  const evaluation = summariseEvaluation(plan, results);
  expect(evaluation.sentencesScored).toEqual({ segSnr: 2, wss: 2, stoi: 1 });
  const report = dictionaryReport(evaluation).replaceAll(/\s+/g, ' ');
  expect(report).toContain('STOI (1 of 2 sentences)');
  expect(report).toMatch(
    /64 iterations.*a hop of 8 ms and a window that rose for 28 ms and fell for 4 ms/,
  );
});

test('a noise is learned from its first half and tested on its second', async () => {
  const changing = join(tone(1000, 1.5, 16_000), tone(2000, 1.5, 16_000));
  const { setup } = await planEvaluation({ sentence }, { ...noises, changing }, { atoms: 1 });
  const [atom] = setup.dictionaries[0].atoms;
  expect(atom[64] / atom[32]).toBeLessThan(1e-3);
  expect(largestGap(setup.maskers[0], tone(2000, 1.5, 16_000))).toBeLessThan(1e-7);
});

test('a talker’s dictionary never sees the sentence that it is tested on', async () => {
  const spoken = {
    ann_1: tone(500, 1.5, 16_000),
    ann_2: tone(1000, 1.5, 16_000),
    'bo/x': sentence,
    'bo/y': sentence,
  };
  const options = { atoms: 1, speechDictionary: 'per-talker' } as const;
  const { trials } = await planEvaluation(spoken, noises, options);
  expect(trials.slice(0, 2).map((trial) => [trial.sentence, trial.speech.name])).toEqual([
    ['ann_2', 'ann'],
    ['bo/y', 'bo'],
  ]);
  expect(trials[0].speech.atoms[0][32]).toBeLessThan(0.01);
  await expect(planEvaluation({ solo: sentence }, noises, options)).rejects.toThrow(
    "solo is its talker's only sentence",
  );
});

test('improvements are positive for the right dictionary, by WSS and PESQ too', async () => {
  const { setup, trials } = await planEvaluation({ sentence }, noises, { atoms: 4, snrsDb: [0] });
  const pesq = async (pairs) => pairs.map((_, index) => ({ value: 1 + index }));
  const [[, own, other]] = await runTrial(trials[1], setup, pesq);
  expect(own.segSnr).toBeGreaterThan(other.segSnr + 3);
  expect(own.wss).toBeGreaterThan(0);
  expect([own.pesq, other.pesq]).toEqual([2, 3]);
});
