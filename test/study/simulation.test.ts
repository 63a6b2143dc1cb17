import { describe, expect, it } from 'vitest';
import { PROCEDURES } from '../../src/study/procedures/procedure.ts';
import { resolutionOf, simulateStudy } from '../../src/study/simulation.ts';

describe('simulated listeners', () => {
  it.each([0, -4, 3.3])(
    'give digits a bias within 0.25 dB and an SD of at most 0.8 dB at %d dB',
    (srtDb) => {
      const { biasDb, sdDb, flagged } = simulateStudy({
        procedure: PROCEDURES.digits,
        srtDb,
        slope: 0.18,
        tracks: 1000,
      });
      expect(Math.abs(biasDb!)).toBeLessThanOrEqual(0.25);
      expect(sdDb).toBeLessThanOrEqual(0.8);
      expect(flagged).toBeLessThan(10);
    },
  );

  describe('of a 2-down track have their SRT at 70.7 %, 1.2 dB above their midpoint', () => {
    const twoDown = {
      ...PROCEDURES.digits,
      down: 2,
      trials: 60,
      averageFrom: undefined,
      averageTo: undefined,
    };
    const biasDbOf = (average) => simulateStudy({ procedure: { ...twoDown, ...average } }).biasDb!;

    it('which the reversals find within 0.25 dB', () => {
      expect(Math.abs(biasDbOf({ averageReversals: 8 }))).toBeLessThan(0.25);
    });

    // A known miss, of 0.32 dB: the track spends more trials at easy levels.
    it.fails('which a window of trials finds within 0.25 dB', () => {
      expect(Math.abs(biasDbOf({ averageFrom: 15, averageTo: 61 }))).toBeLessThan(0.25);
    });
  });

  it('get at least 95 % of paper tracks flagged at a true SRT of 15 dB, and no power', () => {
    const { flagged, biasDb, power, listenersFor80Percent } = simulateStudy({
      procedure: PROCEDURES.paper,
      srtDb: 15,
      tracks: 1000,
    });
    expect(flagged).toBeGreaterThanOrEqual(950);
    expect(biasDb).toBeLessThan(-4.9);
    expect([power, listenersFor80Percent]).toEqual([0, null]);
  });

  it('give the power of SciPy’s noncentral t, and 5 % where there is no difference', () => {
    // For a track SD of 0.69 dB, a difference of 1 ± 0.5 dB and ten listeners.
    const design = { procedure: PROCEDURES.digits, tracks: 4000 };
    expect(Math.abs(simulateStudy(design).power - 0.728)).toBeLessThan(0.05);
    expect(Math.abs(simulateStudy({ ...design, differenceDb: 0 }).power - 0.05)).toBeLessThan(0.02);
  });

  it('tell what one listener’s two tracks can resolve', () => {
    const { chanceDb, detectableDb } = resolutionOf(
      PROCEDURES.digits,
      { threshold: 0, slope: 0.18 },
      1,
    );
    expect(chanceDb).toBeCloseTo(1.96 * Math.SQRT2 * 0.69, 0.7);
    expect(detectableDb).toBeCloseTo(2.8 * Math.SQRT2 * 0.69, 0.5);
  });

  it('refuse a slope in per cent', () => {
    expect(() => simulateStudy({ procedure: PROCEDURES.digits, slope: 18 })).toThrow(
      'slope: Use a proportion',
    );
  });
});
