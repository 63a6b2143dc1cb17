import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/base/random.ts';
import { PROCEDURES, type Procedure } from '../../src/study/procedures/procedure.ts';
import { fitPsychometric } from '../../src/study/procedures/psychometric.ts';
import { startTrack } from '../../src/study/procedures/track.ts';
import { protocolWith } from './support.ts';

function run(procedure: Procedure, answers: string) {
  const track = startTrack(procedure, new Random(1));
  const played = [];
  for (const mark of answers) {
    played.push(track.next!.level);
    track.answer({ isRight: mark === '+', right: Number(mark === '+'), total: 1 });
  }
  return { track, played, ...track.result() };
}

describe('staircases, against tracks worked out by hand', () => {
  it('digits', () => {
    const { played, track, threshold, reversals } = run(
      PROCEDURES.digits,
      '++++-+--++-+-++--+-+-++-',
    );
    // prettier-ignore
    expect(played).toEqual([4, 2, 0, -2, -4, -2, -4, -2, 0, -2, -4, -2, -4, -2, -4, -6, -4, -2, -4, -2, -4, -2, -4, -6]);
    expect(track.next).toBeUndefined();
    // Trials 5 to 24 sum to −64, and the 25th would be at −4.
    expect(threshold).toBeCloseTo(-68 / 21, 12);
    expect(reversals).toBe(15);
  });

  it('plomp, whose first sentence climbs by 4 dB until it is right', () => {
    const { played, threshold } = run(PROCEDURES.plomp, '---+' + '+--+-++-+--+');
    expect(played).toEqual([-8, -4, 0, 4, 2, 0, 2, 4, 2, 4, 2, 0, 2, 0, 2, 4]);
    // Sentences 5 to 13 are at 4 2 4 2 0 2 0 2 4, and the 14th would be at 2.
    expect(threshold).toBeCloseTo(2.2, 12);
  });

  it('hint, with four steps of 4 dB', () => {
    const { played, threshold } = run(PROCEDURES.hint, '++-+' + '-+-++-+--+-+-++-');
    expect(played).toEqual([
      4, 0, -4, 0, -4, -2, -4, -2, -4, -6, -4, -6, -4, -2, -4, -2, -4, -2, -4, -6,
    ]);
    expect(threshold).toBeCloseTo(-64 / 17, 12);
  });

  it('paper, held at 10 dB before its window', () => {
    const { played, threshold, limitHits } = run(PROCEDURES.paper, '--+++++-+-++--+-');
    expect(played).toEqual([10, 10, 10, 9, 8, 7, 6, 5, 6, 5, 6, 5, 4, 5, 6, 5]);
    expect([threshold, limitHits]).toEqual([59 / 11, 0]);
  });
});

describe('flags', () => {
  it('keeps 24 wrong answers within −1…10 dB, and reports no SRT of 10', () => {
    const { played, threshold, estimate, flags } = run(
      { ...PROCEDURES.paper, trials: 24, averageTo: 25 },
      '-'.repeat(24),
    );
    expect(new Set(played)).toEqual(new Set([10]));
    expect({ threshold, estimate, flags }).toEqual({
      threshold: undefined,
      estimate: 10,
      flags: ['limit', 'reversals'],
    });
  });

  it('allows one hold by a limit in the window, but not two', () => {
    expect(run(PROCEDURES.paper, '+-+-+--+-+-+-+-+').flags).toEqual([]);
    expect(run(PROCEDURES.paper, '+-+-+--+--+-+-+-').flags).toEqual(['limit']);
  });

  it('flags a track that never settles, a poor score in quiet, and an unfinished track', () => {
    expect(run(PROCEDURES.plomp, '+'.repeat(11) + '--').flags).toEqual(['reversals']);
    const { track } = run(PROCEDURES.digits, '+-'.repeat(12));
    expect([track.result(0.7).flags, track.result(0.69).flags]).toEqual([[], ['quiet']]);
    expect(run(PROCEDURES.digits, '+-+').flags).toEqual(['incomplete']);
  });

  it('ends and stays within its limits, whatever the answers', () => {
    const procedures = fc.constantFrom<Procedure>(...Object.values(PROCEDURES), {
      ...PROCEDURES.paper,
      step: 0.1,
    });
    fc.assert(
      fc.property(
        procedures,
        fc.infiniteStream(fc.boolean()),
        fc.boolean(),
        (procedure, answers, isDeaf) => {
          const { min, max, trials } = procedure as typeof PROCEDURES.digits;
          const track = startTrack(procedure, new Random(1));
          while (track.next)
            track.answer({ isRight: !isDeaf && answers.next().value, right: 0, total: 1 });
          expect(track.levels).toHaveLength(trials + 1);
          expect(track.levels.every((level) => level >= min && level <= max)).toBe(true);
        },
      ),
    );
  });

  it.each([
    [{ step: -2 }, 'procedure.step'],
    [{ step: 0 }, 'procedure.step'],
    [{ start: 40 }, 'procedure.start'],
    [{ averageTo: 26 }, 'procedure.averageTo'],
    [{ averageFrom: 25 }, 'procedure.averageFrom'],
    [{ trials: 2.5 }, 'procedure.trials'],
  ])('refuses %o by the field’s name', (change, field) => {
    expect(() => protocolWith({ procedure: { ...PROCEDURES.digits, ...change } })).toThrow(
      `${field}: `,
    );
  });
});

describe('fixed SNRs', () => {
  const fixed = { kind: 'fixed', levels: [-6, 0, 6], trialsPerLevel: 4 } satisfies Procedure;

  it('plays each SNR once a round', () => {
    const { played, percentCorrect } = run(fixed, '+++---+++---');
    for (const start of [0, 3, 6, 9]) expect(new Set(played.slice(start, start + 3)).size).toBe(3);
    expect(played.slice(0, 6)).not.toEqual(played.slice(6));
    expect(percentCorrect).toBe(50);
  });

  it.each([
    [[2, 9, 17, 26, 28], 30, -0.749631, 0.107961],
    [[0, 0, 3, 8, 8], 8, 0.370075, 0.27844],
  ])('fits %j of %i as SciPy’s minimiser does', (rights, total, threshold, slope) => {
    const fit = fitPsychometric(
      rights.map((right, index) => ({ level: 3 * index - 6, right, total })),
    );
    expect(fit).toEqual({
      threshold: expect.closeTo(threshold, 5),
      slope: expect.closeTo(slope, 5),
    });
  });

  it('fits any rising scores', () => {
    const rights = fc
      .array(fc.nat(8), { minLength: 2, maxLength: 7 })
      .map((some) => some.toSorted((a, b) => a - b));
    fc.assert(
      fc.property(rights, fc.integer({ min: -30, max: 30 }), (scores, firstDb) => {
        fc.pre(scores[0] < 4 && scores.at(-1)! > 4);
        expect(
          fitPsychometric(
            scores.map((right, index) => ({ level: firstDb + 3 * index, right, total: 8 })),
          )?.slope,
        ).toBeGreaterThan(0);
      }),
      { numRuns: 500 },
    );
  });

  it.each([[[0, 0, 0]], [[4, 4, 4]], [[3, 2, 1]], [[2, 2, 2]], [[2]]])(
    'makes up no curve from %j of 4',
    (rights) => {
      expect(
        fitPsychometric(rights.map((right, level) => ({ level, right, total: 4 }))),
      ).toBeUndefined();
    },
  );

  it('keeps percent correct where there is no SRT', () => {
    expect(run(fixed, '+'.repeat(12))).toMatchObject({
      percentCorrect: 100,
      threshold: undefined,
      flags: ['fit'],
    });
  });
});
