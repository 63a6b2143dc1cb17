import { describe, expect, it } from 'vitest';
import { gainToDb, rms } from '../../src/dsp/levels.ts';
import { studyFiles } from '../../src/reports/study/report.ts';
import { READY_STUDIES } from '../../src/study/presets.ts';
import { parseProtocol } from '../../src/study/protocol.ts';
import { analyseSessions } from '../../src/study/results.ts';
import { simulatedSession, simulatedSessions } from '../../src/study/simulated-sessions.ts';
import { renderStimulus, trialScenesOf } from '../../src/study/stimulus.ts';
import { taskOf } from '../../src/study/tasks/table.ts';
import { recipeOf } from '../../src/study/trial-sounds.ts';

/** The silence at each end, which the level leaves out. */
const MARGIN = 8000;
const ready = READY_STUDIES.get('localisation').protocol;
const protocol = parseProtocol(ready);
const withSources = (azimuthsDeg, changes = {}) =>
  parseProtocol({ ...ready, task: { kind: 'localisation', azimuthsDeg }, ...changes });

async function heard(condition, azimuthDeg) {
  const recipe = recipeOf(protocol, {
    item: `${azimuthDeg}`,
    condition,
    snrDb: null,
    seed: azimuthDeg,
  });
  const [left, right] = (await renderStimulus(recipe, undefined)).ears.map((ear) =>
    gainToDb(rms(ear.subarray(MARGIN, -MARGIN))),
  );
  const before = (await trialScenesOf(recipe, undefined)).map(({ mixture }) =>
    gainToDb(rms(mixture)),
  );
  return { left, right, beforeDb: before[1] - before[0], attenuationDb: recipe.attenuationDb };
}

describe('the sound of a source', () => {
  it.each([-80, -40, -20, 20, 40, 80])(
    'at %d° is louder in the nearer ear, after level matching too',
    async (deg) => {
      const [plain, implants] = [await heard(0, deg), await heard(1, deg)];
      if (process.env.FIGURES)
        console.log(deg, plain.right - plain.left, implants.right - implants.left);
      expect(plain.right - plain.left).toBeCloseTo(plain.beforeDb, 1);
      for (const { left, right } of [plain, implants])
        expect(Math.sign(deg) * (right - left)).toBeGreaterThan(2);
    },
  );

  it.each([-80, 0, 80])('at %d° has no level of its own in one ear alone', async (deg) => {
    const { left, right, attenuationDb } = await heard(2, deg);
    expect([left, right]).toEqual([-Infinity, expect.closeTo(-26 - attenuationDb, 2)]);
  });
});

describe('the measures', () => {
  function valuesOf(azimuthsDeg, responses) {
    const session = simulatedSession(
      withSources(azimuthsDeg),
      1,
      ({ item }) => `${responses[item]}`,
    );
    const { measures } = analyseSessions([session]);
    return Object.fromEntries(
      measures.map(({ measure, conditions, chance }) => [measure, [conditions[0].mean, chance]]),
    );
  }

  it('have no reversals in front', () => {
    // The errors are 30, 30 and 0. Guesses err by 0 three times, 30 four times and 60 twice.
    expect(valuesOf([-30, 0, 30], { '-30': 0, 0: 30, 30: 30 })).toEqual({
      rmsErrorDeg: [expect.closeTo(Math.sqrt(600), 9), expect.closeTo(Math.sqrt(1200), 9)],
      biasDeg: [20, undefined],
    });
  });

  it('go the short way round the circle', () => {
    // 210° is −150°. The errors are −60, 90, 0 and −150, and by the lateral angle 60, 90, 0 and −30.
    const values = valuesOf([210, 0, 90, 150], { '-150': 150, 0: 90, 90: 90, 150: 0 });
    expect(Object.values(values).map(([value]) => value)).toEqual([
      expect.closeTo(Math.sqrt((60 ** 2 + 90 ** 2 + 150 ** 2) / 4), 9),
      30,
      expect.closeTo(100 / 3, 9),
    ]);
  });

  it('recover planted errors', () => {
    const planting = taskOf(protocol).plant(protocol, { rmsErrorsDeg: [8, 28, 65] });
    const results = analyseSessions(
      simulatedSessions(protocol, planting, Number(process.env.FIGURES ?? 20), 5),
    );
    const found = results.measures[0].conditions.map(({ mean }) => mean);
    if (process.env.FIGURES) console.log(found);
    // Three standard errors of 20 listeners.
    expect(found.map((mean, at) => Math.abs(mean / [8, 28, 65][at] - 1) < 0.12)).toEqual([
      true,
      true,
      true,
    ]);
    expect(studyFiles(results)['report.html']).not.toMatch(/speech|SNR|SRT|masker/i);
  });
});

it.each([
  [[0, 10], {}, 'at least 15° apart'],
  [[180, -180], {}, 'each azimuth once'],
  [[0, 90], { procedure: 'digits' }, 'Use constant'],
  [
    [0, 90],
    {
      baseline: 'A',
      conditions: [
        { name: 'A', settings: {}, scene: { room: 'living-room', talker: { distanceM: 2.8 } } },
      ],
    },
    'A source at 90° and 2.8 m is outside the room',
  ],
  [
    [-30, 30],
    { quietTrials: 2, baseline: 'A', conditions: [{ name: 'A', settings: {}, snrDb: 5 }] },
    'add a condition in quiet',
  ],
])('sources at %j with %j are refused', (azimuthsDeg, changes, message) => {
  expect(() => withSources(azimuthsDeg, changes)).toThrow(message);
});
