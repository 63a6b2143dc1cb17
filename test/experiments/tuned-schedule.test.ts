import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveEars, resolveSettings } from '../../src/chain/settings/resolve.ts';
import { withSchedule } from '../../src/experiments/tuned-schedule.ts';
import { openOwnFile } from '../../src/formats/own-file.ts';
import { changesWords, settingsWords } from '../../src/reports/tuning-words.ts';

const points = [{ snrDb: 0, lambda: 0.2 }];
const some = (choices: Record<string, unknown[]>) =>
  fc.record(
    Object.fromEntries(
      Object.entries(choices).map(([name, all]) => [name, fc.constantFrom(...all)]),
    ),
    { requiredKeys: [], noNullPrototype: true },
  );
const CHAIN = {
  rank: [3, 6],
  channels: [8, 12],
  carrier: ['sine', 'pulse'],
  nmfMode: ['sliding'],
  deadElectrodes: [[20]],
};
const ear = some({
  ...CHAIN,
  strategy: ['ace', 'cis', 'sparse-nmf', 'snr-gain'],
  sparse: [true, false],
  lambda: [0.3, 'auto'],
  schedule: [[{ snrDb: 5, lambda: 0.1 }]],
  hearing: ['implant', 'residual'],
  seed: [7, 8],
});
const listen = fc.oneof(
  ear,
  fc.tuple(ear, ear, ear).map(([shared, left, right]) => ({ ...shared, left, right })),
);
const tuned = fc.option(some({ ...CHAIN, strategy: ['sparse-nmf', 'snr-gain'] }), {
  nil: undefined,
});
const runsSparse = ({ hearing, sparse }) => hearing === 'implant' && sparse;

test('each ear that runs sparse NMF becomes the tuned one, and no other changes', () => {
  fc.assert(
    fc.property(listen, tuned, (before, settings) => {
      const ears = resolveEars(before);
      fc.pre(ears.some(runsSparse));
      const schedule = { source: '', settings, points };
      const applied = withSchedule(before, schedule);
      const wanted = ears.map((own) => {
        if (!runsSparse(own)) return own;
        const chain = settings ? resolveSettings({ ...settings, seed: own.seed }) : own;
        return { ...chain, sparse: true, lambda: 'auto', schedule: points };
      });
      expect(resolveEars(applied.settings)).toEqual(wanted);

      const told = ears.map((own) => ({ ...own }));
      for (const { side, name, to } of applied.changes)
        Object.assign(told[side === 'right' ? 1 : 0], { [name]: to });
      expect(told).toEqual(wanted);
      expect(withSchedule(applied.settings, schedule)).toEqual({
        settings: applied.settings,
        changes: [],
      });
    }),
    { numRuns: 300 },
  );
});

test('where no ear runs it, the implant gets sparse NMF, without a switch that outlives the strategy', () => {
  const before = { strategy: 'ace', left: {}, right: { hearing: 'residual' } } as const;
  const { settings, changes } = withSchedule(before, { source: '', points });
  expect(resolveEars(settings).map(({ strategy }) => strategy)).toEqual(['sparse-nmf', 'ace']);
  expect(JSON.stringify(settings)).not.toContain('"sparse"');
  expect(changesWords(changes)).toEqual([
    expect.stringMatching(
      /^Changed in the left ear: strategy from ACE to Sparse NMF; sparsity λ from 0.13 to auto; schedule replaced/,
    ),
  ]);
  expect(
    resolveEars(withSchedule({ strategy: 'cis' }, { source: '', points }).settings),
  ).toMatchObject([{ strategy: 'cis', sparse: true }]);
});

test.each([
  [{ left: { strategy: 'ace' }, right: { strategy: 'cis' } }, /neither runs sparse NMF/],
  [{ hearing: 'off' }, /No ear has an implant/],
] as const)('%j is refused', (before, cause) => {
  expect(() => withSchedule(before, { source: '', points })).toThrow(cause);
});

test('the settings of a user’s strategy stay with their ear, and become the tuned ones', async () => {
  const { id: strategy } = await openOwnFile(
    'gain.js',
    `export default {
      name: 'gain',
      settings: { gain: { min: 0, max: 9, default: 1 } },
      create: () => ({ process() {} }),
    };`,
  );
  const before = { strategy, left: { sparse: true, 'own.gain': 2 }, right: { 'own.gain': 3 } };
  const gainsOf = ({ settings }) => resolveEars(settings).map((own) => own['own.gain']);
  expect(gainsOf(withSchedule(before, { source: '', points }))).toEqual([2, 3]);

  const tunedAtDefault = withSchedule(before, { source: '', settings: { strategy }, points });
  expect(gainsOf(tunedAtDefault)).toEqual([1, 3]);
  expect(changesWords(tunedAtDefault.changes)[0]).toContain('gain from 2 to 1');
  expect(settingsWords({ 'own.gain': 2 } as object)).toBe('gain 2');
});
