import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/base/random.ts';
import { openOwnFile } from '../../src/index.ts';
import { studyFiles } from '../../src/reports/study/report.ts';
import { nextTrial, progressOf } from '../../src/study/course.ts';
import { playlistOf } from '../../src/study/playlist.ts';
import { READY_STUDIES } from '../../src/study/presets.ts';
import { procedureSchema } from '../../src/study/procedures/procedure.ts';
import { fitPsychometric } from '../../src/study/procedures/psychometric.ts';
import { reachableLevels } from '../../src/study/procedures/staircase.ts';
import { startTrack } from '../../src/study/procedures/track.ts';
import { parseProtocol } from '../../src/study/protocol.ts';
import { analyseSessions } from '../../src/study/results.ts';
import { begin, protocolWith, sit } from './support.ts';

const BASE = {
  kind: 'adaptive',
  down: 2,
  start: 16,
  min: 1,
  max: 32,
  step: 2,
  trials: 60,
  reversals: 4,
  averageReversals: 4,
};

function rulesWith(changes, additions = {}) {
  return { ...procedureSchema.parse({ ...BASE, ...changes }), ...additions };
}

function run(rules, answers) {
  const track = startTrack(rules, new Random(1));
  for (const mark of answers) track.answer({ isRight: mark === '+', right: 0, total: 1 });
  return { levels: track.levels, next: track.next, ...track.result() };
}

describe('n-down 1-up, against tracks worked out by hand', () => {
  it('multiplies, takes fine steps from the second reversal, and ends at the sixth', () => {
    const rules = rulesWith({ scale: 'log', coarseStep: 4, coarseReversals: 2, reversals: 6 });
    const { levels, next, threshold } = run(rules, '++++-+++-++++--++');
    expect(levels).toEqual([16, 16, 4, 4, 1, 4, 4, 2, 2, 4, 4, 2, 2, 1, 2, 4, 4, 2]);
    expect(next).toBeUndefined();
    // The last four reversals are at 2, 4, 1 and 4.
    expect(threshold).toBeCloseTo(32 ** (1 / 4), 12);
  });

  it('rises after right answers where higher is harder', () => {
    const { levels, threshold } = run(rulesWith({ down: 3, harder: 'higher' }), '+++-+++++--+++');
    expect(levels).toEqual([16, 16, 16, 18, 16, 16, 16, 18, 18, 18, 16, 14, 14, 14, 16]);
    expect(threshold).toBe((18 + 16 + 18 + 14) / 4);
  });

  it('moves a whole number by at least one', () => {
    const rules = rulesWith({ down: 1, scale: 'log', step: 1.2, start: 3 }, { grain: 1 });
    expect(run(rules, '++---').levels).toEqual([3, 2, 1, 2, 3, 4]);
  });

  it('withholds the threshold of a track that ran out of trials', () => {
    const { flags, threshold } = run(rulesWith({ trials: 9 }), '++-++++++');
    expect([flags, threshold]).toEqual([['short'], undefined]);
  });

  it('plays only levels that were listed as reachable', () => {
    const rules = fc.record({
      changes: fc.record({
        scale: fc.constantFrom('linear', 'log'),
        harder: fc.constantFrom('lower', 'higher'),
        down: fc.integer({ min: 1, max: 3 }),
        step: fc.constantFrom(1.1, 1.41, 3),
        coarseStep: fc.constantFrom(2, 3.3),
        coarseReversals: fc.nat(4),
        repeatFirst: fc.boolean(),
        reversals: fc.constant(20),
      }),
      grain: fc.constantFrom(undefined, 1),
    });
    fc.assert(
      fc.property(rules, fc.infiniteStream(fc.boolean()), ({ changes, grain }, answers) => {
        const given = rulesWith(changes, { grain });
        const reachable = reachableLevels(given, 5000);
        const track = startTrack(given, new Random(1));
        while (track.next) {
          expect(reachable).toContain(track.next.level);
          track.answer({ isRight: answers.next().value, right: 0, total: 1 });
        }
      }),
    );
  });
});

describe('the psychometric fit', () => {
  // Minimised by Nelder and Mead's method in SciPy, with Jeffreys's prior written out.
  const rights = [7, 9, 12, 18, 20];
  it.each([1, 1e-4, 1e4])('with guesses, on a log scale and falling, in units of %d', (unit) => {
    const tallies = rights.map((right, at) => ({ level: (unit * 8) / 2 ** at, right, total: 20 }));
    const shape = { variable: 'density', scale: 'log', guessRate: 1 / 3 } as const;
    const fit = fitPsychometric(tallies, { ...shape, harder: 'higher' });
    expect([fit.threshold / unit, fit.slope]).toEqual([
      expect.closeTo(1.94626, 4),
      expect.closeTo(-0.28363, 4),
    ]);
    expect(fitPsychometric(tallies, { ...shape, harder: 'lower' })).toBeUndefined();
  });
});

describe('a varied setting', () => {
  const bank = { strategy: 'filter-bank', bandSpacing: 'greenwood' };
  const withSettings = (procedure, ...settings) =>
    protocolWith({
      conditions: settings.map((each, at) => ({ name: 'AB'[at], settings: each })),
      procedure: { ...BASE, variable: 'channels', ...procedure },
    });

  it.each([
    [{}, [{ strategy: 'ace' }], 'can reach 23, where “A” cannot run'],
    [{ max: 22 }, [{ strategy: 'ace', maxima: 8 }], 'can reach 1, where “A” cannot run'],
    [{}, [{ strategy: 'ace', analysis: 'filter-bank' }], 'a different analysis or band spacing'],
    [{ variable: 'envelopeCutoffHz', min: 10, max: 200 }, [{}], 'a different analysis'],
    [{}, [bank, { hearing: 'unprocessed' }], 'has no effect in “B”, because it needs an implant'],
    [
      { variable: 'rank', harder: 'lower', start: 3, max: 5 },
      [{ strategy: 'ace' }],
      'needs the strategy sparse',
    ],
    [{ variable: 'shiftMm', start: 1, max: 4 }, [bank], 'whether a lower or a higher basal shift'],
    [{ variable: 'filterOrder', start: 4, min: 3, max: 8 }, [bank], 'min: Use a multiple of 2'],
    [{ variable: 'rate', start: 5000, min: 4000, max: 8000, step: 1000 }, [bank], 'played as 4000'],
    [{ variable: 'seed' }, [bank], 'changes the sound'],
    [{}, [bank, { ...bank, channels: 4 }], '“A” and “B” differ only in the number of channels'],
    [{ scale: 'log', step: 0.5 }, [bank], 'a step is a factor'],
    [{ averageReversals: 3 }, [bank], 'even number'],
  ])('%j in %j is refused', (procedure, settings, message) => {
    expect(() => withSettings(procedure, ...settings)).toThrow(message);
  });

  it('may be one of the user’s own strategy', async () => {
    const code = `export default { name: 'mine', create: () => ({ process() {} }),
      settings: { taps: { min: 1, max: 32, default: 7, whole: true } } };`;
    const settings = { strategy: (await openOwnFile('mine.js', code)).id };
    const own = { variable: 'own.taps', harder: 'lower', scale: 'log', step: 1.5 };
    expect(() => withSettings(own, settings)).toThrow('"whole": true');
    expect(() => withSettings({ ...own, whole: true }, settings, bank)).toThrow('no effect in “B”');
    const session = sit(
      begin(withSettings({ ...own, whole: true }, settings)),
      ({ value }) => value > 6,
    );
    const methods = studyFiles(analyseSessions([session]))['methods.txt'];
    expect(methods).toMatch(/varied from 5 to 16[^]*taps = 5[^]*taps = 16/);
  });

  const protocol = parseProtocol(READY_STUDIES.get('digits-by-channels').protocol);
  // Each is right from so many channels on, in either condition.
  const least = [
    [3, 6],
    [4, 8],
    [3, 8],
  ];
  const sessions = least.map((own, at) =>
    sit(begin(protocol, at + 1), ({ value, condition }) => value >= own[condition]),
  );
  const results = analyseSessions(sessions);

  it('gives geometric means and ratios', () => {
    const [{ conditions, comparisons, better }] = results.measures;
    const thresholds = least.map((own) => own.map((count) => Math.sqrt(count * (count - 1))));
    const cubeRoot = (values) => Math.cbrt(values.reduce((a, b) => a * b));
    expect(conditions[0].mean).toBeCloseTo(cubeRoot(thresholds.map(([a]) => a)), 9);
    expect(comparisons[0].mean).toBeCloseTo(cubeRoot(thresholds.map(([a, b]) => b / a)), 9);
    expect(better).toBe('lower');
  });

  it('is given no fixed value in the methods', () => {
    const files = studyFiles(results);
    expect(files['methods.txt']).toContain('The number of channels was varied from 2 to 16.');
    expect(files['methods.txt']).toContain('divided into 16 frequency bands');
    expect(files['report.html']).not.toMatch(/\b(8|22) (frequency )?bands/);
  });

  it('shows the same progress after right and wrong answers', () => {
    const [a, b] = [() => true, ({ trial }) => trial % 3 > 0].map((listener) => {
      const session = sit(begin(protocol), listener, 14 + 9);
      return progressOf(session, nextTrial(session));
    });
    expect([a, b]).toEqual(Array(2).fill({ part: 1, parts: 2, done: 9, total: 60 }));
  });

  it('is laid out at every level for other software', () => {
    const levels = playlistOf(protocol, 1)
      .at(-1)
      .map(({ value }) => value);
    for (const { value } of sessions.flatMap(({ trials }) => trials))
      expect(levels).toContain(value);
  });
});
