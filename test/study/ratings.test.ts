import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { groupBy } from '../../src/base/group-by.ts';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { gainToDb, rms } from '../../src/dsp/levels.ts';
import { readCsv } from '../../src/formats/csv.ts';
import { tunedScheduleFile } from '../../src/formats/schedule-file.ts';
import { trialAudioSource } from '../../src/formats/study/bundled.ts';
import { protocolFile } from '../../src/formats/study/files.ts';
import { studyFiles } from '../../src/reports/study/report.ts';
import { statisticsJson, summaryOf } from '../../src/reports/study/summary.ts';
import { signFlipP } from '../../src/stats/sign-flip.ts';
import { mean, sum } from '../../src/stats/statistics.ts';
import { nextTrial, parseSession } from '../../src/study/course.ts';
import { READY_STUDIES } from '../../src/study/presets.ts';
import { parseProtocol, type Protocol } from '../../src/study/protocol.ts';
import { analyseSessions } from '../../src/study/results.ts';
import { simulatedSession, simulatedSessions } from '../../src/study/simulated-sessions.ts';
import { renderStimulus } from '../../src/study/stimulus.ts';
import { midAnchorScreening, referenceScreening } from '../../src/study/tasks/ratings/screening.ts';
import { taskOf } from '../../src/study/tasks/table.ts';
import { soundsOf } from '../../src/study/trial-sounds.ts';
import { begin } from './support.ts';

const source = trialAudioSource(loadBundledAudio, () => Promise.reject(new Error('not bundled')));
const ready = (name: string, changes = {}) =>
  parseProtocol({ ...READY_STUDIES.get(name)!.protocol, ...changes });
const simulated = (protocol: Protocol, traits: object, listeners: number) =>
  simulatedSessions(protocol, taskOf(protocol).plant(protocol, traits), listeners, 1);
const conditions = (count: number, more = {}) =>
  Array.from({ length: count }, (_, at) => ({ name: `c${at}`, settings: {}, ...more }));
const rowsOf = <Name extends string>(text: string, ...required: Name[]) =>
  readCsv(text, 'table', { required }).map(({ cells }) => cells);
/** Judges by what is really played, and not by the task's own idea of its order. */
const labelsIn = (protocol: Protocol, trial: Parameters<typeof soundsOf>[1]) =>
  soundsOf(protocol, trial).map(({ label }) => label);

describe('MUSHRA', () => {
  const protocol = ready('mushra');
  const TRUTH: Record<string, number> = {
    'Hidden reference': 100,
    '7 kHz anchor': 100,
    '3.5 kHz anchor': 61,
    '4 channels': 7,
    '8 channels': 33,
    '16 channels': 52,
  };
  const listenerOf = (own: Protocol, participant: number, truth = TRUTH) =>
    simulatedSession(own, participant, (trial) =>
      labelsIn(own, trial)
        .slice(1)
        .map((label) => truth[label])
        .join(' '),
    );

  it('credits each rating to the sound that was in its place', () => {
    const session = listenerOf(protocol, 1);
    const results = analyseSessions([session]);
    expect(results.measures[0].listeners[0].values).toEqual([7, 33, 52]);
    const rows = rowsOf(studyFiles(results)['ratings.csv'], 'index', 'sound', 'place', 'rating');
    expect(rows).toHaveLength(8 * 6);
    for (const { index, sound, place, rating } of rows) {
      expect(Number(rating)).toBe(TRUTH[sound]);
      expect(labelsIn(protocol, session.trials[Number(index) - 1])[Number(place)]).toBe(sound);
    }
    expect(new Set(session.trials.map(({ answer }) => answer)).size).toBeGreaterThan(7);
  });

  it('gives each rating the levels of its condition, and the anchors none', () => {
    const levelled = conditions(2).map((each, at) => ({ ...each, levels: { size: `s${at}` } }));
    const own = ready('mushra', { conditions: levelled });
    const files = studyFiles(analyseSessions(simulated(own, {}, 1)));
    const rows = rowsOf(files['ratings.csv'], 'sound', 'factor_size');
    expect(Object.fromEntries(rows.map((row) => [row.sound, row.factor_size]))).toEqual({
      'Hidden reference': '',
      '7 kHz anchor': '',
      '3.5 kHz anchor': '',
      c0: 's0',
      c1: 's1',
    });
  });

  it('recovers planted ratings, and screens out a careless listener but no good one', () => {
    const good = simulated(protocol, { ratings: [25, 40, 70] }, 21);
    const [careless] = simulated(protocol, { careless: 1 }, 1);
    const results = analyseSessions([careless, ...good.slice(1)]);
    expect(results.exclusions.flatMap(({ sessions }) => sessions)).toEqual([careless]);
    // 160 ratings with an SD of 8 have a standard error of 0.63.
    for (const [at, planted] of [25, 40, 70].entries())
      expect(Math.abs(results.measures[0].conditions[at].mean! - planted)).toBeLessThan(2);
    const rows = rowsOf(studyFiles(results)['ratings.csv'], 'excluded');
    expect(rows.filter(({ excluded }) => excluded === 'reference')).toHaveLength(8 * 6);
    expect(rowsOf(studyFiles(analyseSessions([careless]))['ratings.csv'], 'rating')).toHaveLength(
      8 * 6,
    );
  });

  it('screens by the 7 kHz anchor only when asked, and says which it did', () => {
    const strict = ready('mushra', { task: { kind: 'mushra', screenByMidAnchor: true } });
    const [usual, screened] = [protocol, strict].map((own) =>
      analyseSessions([
        listenerOf(own, 1),
        ...[2, 3, 4].map((number) => listenerOf(own, number, { ...TRUTH, '7 kHz anchor': 80 })),
      ]),
    );
    expect([usual.sessions.length, screened.sessions.length]).toEqual([4, 3]);
    expect(summaryOf(usual).methods).toContain('not used for screening');
    expect(summaryOf(screened).methods).not.toContain('not used for screening');
  });

  it('keeps to the very limits of the Recommendation’s screening', () => {
    const rated = (count: number, rating: number, rest: number) =>
      Array.from({ length: 20 }, (_, at) => ({
        item: `${at}`,
        rating: at < count ? rating : rest,
      }));
    expect(referenceScreening([rated(3, 89, 90), rated(4, 89, 90)]).fails).toEqual([false, true]);
    const [three, four, none] = [rated(3, 91, 90), rated(4, 91, 90), rated(0, 91, 90)];
    const failsAmong = (...panel: (typeof none)[]) => midAnchorScreening(panel).fails[0];
    expect(failsAmong(three, none, none, none)).toBe(false);
    expect(failsAmong(four, none, none, none)).toBe(true);
    expect(failsAmong(four, none, none)).toBe(false);
    expect(failsAmong(four, rated(1, 91, 90), none, none)).toBe(false);
  });

  it('plays one noisy mixture at one level and length, and filters it for the anchors', async () => {
    const masker = { source: 'bundled', name: 'noise-white' };
    const noisy = ready('mushra', { conditions: conditions(1, { snrDb: 0, masker }) });
    const sounds = soundsOf(noisy, nextTrial(begin(noisy))!);
    const heard: Record<string, Float32Array> = {};
    for (const { label, recipe } of sounds) {
      expect(recipe).toMatchObject({ snrDb: 0, masker, seed: sounds[0].recipe.seed });
      [heard[label]] = (await renderStimulus(recipe, source)).ears;
      expect(gainToDb(rms(heard[label]))).toBeCloseTo(-26, 1);
      expect(heard[label]).toHaveLength(heard['Open reference'].length);
    }
    expect(heard['Hidden reference']).toEqual(heard['Open reference']);
    const levelAt = (label: string, hz: number) => {
      const part = (wave: typeof Math.cos) =>
        heard[label].reduce(
          (total, value, n) => total + value * wave((Math.PI * hz * n) / 8000),
          0,
        );
      return gainToDb(Math.hypot(part(Math.cos), part(Math.sin)));
    };
    const lossAt = (label: string, hz: number) =>
      levelAt('Open reference', hz) -
      levelAt('Open reference', 1000) -
      levelAt(label, hz) +
      levelAt(label, 1000);
    expect(Math.abs(lossAt('3.5 kHz anchor', 3400))).toBeLessThan(0.1);
    expect(lossAt('3.5 kHz anchor', 4500)).toBeGreaterThan(50);
    expect(Math.abs(lossAt('7 kHz anchor', 6900))).toBeLessThan(0.1);
    expect(lossAt('7 kHz anchor', 7500)).toBeGreaterThan(25);
  });

  it('keeps the levels of a fixed procedure apart', () => {
    const fixed = ready('mushra', {
      procedure: { kind: 'fixed', levels: [10, 0], trialsPerLevel: 1 },
    });
    const names = summaryOf(analyseSessions(simulated(fixed, {}, 2))).figures.map(
      ({ name }) => name,
    );
    expect(names).toEqual(['rating', 'rating-differences', 'mushra_0', 'mushra_10']);
  });
});

describe('paired preference', () => {
  it.each([
    ['all', 12],
    ['baseline', 6],
  ])('has %s pairs equally often on each side, with fresh recordings', (pairs, count) => {
    const protocol = ready('preference', {
      task: { kind: 'preference', pairs },
      conditions: conditions(4),
      baseline: 'c2',
    });
    const [{ trials }] = simulated(protocol, {}, 1);
    const tests = trials.filter(({ phase }) => phase === 'test');
    const sided = groupBy(tests, (trial) => labelsIn(protocol, trial).join());
    expect([...sided.values()].map(({ length }) => length)).toEqual(Array(count).fill(24 / count));
    expect([...sided.keys()].filter((pair) => pair.includes('c2'))).toHaveLength(6);
    for (const own of groupBy(tests, (trial) => labelsIn(protocol, trial).sort().join()).values())
      expect(new Set(own.map(({ item }) => item.split('/')[0])).size).toBe(own.length);
  });

  it('credits each choice to its sound, and tests pairs over listeners alone', () => {
    const protocol = ready('preference');
    const ranks = ['λ 0.08', 'ACE', 'λ 0.18'];
    const sessions = [1, 2, 3, 4, 5, 6].map((participant) =>
      simulatedSession(protocol, participant, (trial) => {
        const [first, second] = labelsIn(protocol, trial).map((label) => ranks.indexOf(label));
        return first < second ? '1' : '2';
      }),
    );
    const results = analyseSessions(sessions);
    expect(results.measures[0].conditions.map((each) => each.mean)).toEqual([50, 100, 0]);
    expect(results.measures[0].comparisons).toEqual([]);
    // Six listeners who agree give 2 / 2⁶, however many trials they had.
    expect(summaryOf(results).tables.at(-1)!.rows).toEqual([
      ['λ 0.08 against ACE', '48', '0', '100.0', '0.031', '0.094'],
      ['λ 0.18 against ACE', '0', '48', '0.0', '0.031', '0.094'],
      ['λ 0.18 against λ 0.08', '0', '48', '0.0', '0.031', '0.094'],
    ]);
    expect(JSON.parse(statisticsJson(results)).pairs[0]).toEqual({
      first: 'λ 0.08',
      second: 'ACE',
      level: null,
      wins: 48,
      losses: 0,
      percent: 100,
      p: 2 / 64,
      holmP: 6 / 64,
    });
  });

  it('recovers planted odds', () => {
    const worths = [1, 3, 9].map(Math.log);
    const results = analyseSessions(simulated(ready('preference'), { worths }, 50));
    // The odds are 3 to 1, 9 to 1 and 3 to 1. Each share of 400 trials has a standard error of 2.2 or less.
    for (const [at, planted] of [75, 90, 75].entries())
      expect(
        Math.abs(Number(summaryOf(results).tables.at(-1)!.rows[at][3]) - planted),
      ).toBeLessThan(6.5);
  });

  it('has the p that counting every flip of signs gives', () => {
    const differences = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 1, maxLength: 9 });
    const check = (given: number[]) => {
      const areAsFar = Array.from({ length: 2 ** given.length }, (_, bits) => {
        const flipped = given.map((value, at) => ((bits >> at) & 1 ? -value : value));
        return Number(Math.abs(sum(flipped)) >= Math.abs(sum(given)));
      });
      expect(signFlipP(given)).toBeCloseTo(mean(areAsFar), 12);
    };
    fc.assert(fc.property(differences, check), { seed: 1 });
  });
});

describe('tuning by ear', () => {
  const protocol = ready('tuning');

  it('adjusts at every SNR, and then sets the listener’s own median against ACE', () => {
    const wishes: Record<number, number[]> = {
      0: [0.3, 0.2, 0.04],
      5: [0.1, 0.1, 0.32],
      10: [0, 0.02, 0],
    };
    const session = simulatedSession(protocol, 1, (trial) => {
      const wish = wishes[trial.snrDb!].shift();
      const recipes = soundsOf(protocol, trial).map(({ recipe }) => recipe.settings);
      if (wish !== undefined) return `${recipes.findIndex(({ lambda }) => lambda === wish) + 1}`;
      expect(labelsIn(protocol, trial).sort()).toEqual([
        'ACE',
        `λ ${[0.2, 0.1, 0][trial.snrDb! / 5]}`,
      ]);
      return `${recipes.findIndex(({ strategy }) => (strategy === 'ace') === (trial.snrDb === 5)) + 1}`;
    });
    const results = analyseSessions([session]);
    expect(summaryOf(results).tables[0].rows).toEqual([
      ['0', '0.2', '0.30, 0.20, 0.04', '3 of 3'],
      ['5', '0.1', '0.10, 0.10, 0.32', '0 of 3'],
      ['10', '0', '0.00, 0.02, 0.00', '3 of 3'],
    ]);
    expect(tunedScheduleFile.read(studyFiles(results)['schedule.json'], 's').points).toEqual([
      { snrDb: 0, lambda: 0.2 },
      { snrDb: 5, lambda: 0.1 },
      { snrDb: 10, lambda: 0 },
    ]);
  });

  it('recovers planted λ, from starts and directions that vary', () => {
    const sessions = simulated(protocol, { lambdas: [0.24, 0.14, 0.06] }, 20);
    const results = analyseSessions(sessions);
    for (const [at, planted] of [0.24, 0.14, 0.06].entries())
      expect(Math.abs(summaryOf(results).schedule!.points[at].lambda - planted)).toBeLessThan(
        0.021,
      );
    const starts = rowsOf(studyFiles(results)['tuning-by-ear.csv'], 'start_lambda');
    expect(new Set(starts.map((row) => row.start_lambda).filter(Boolean)).size).toBe(17);
    const firsts = sessions.map(({ trials }) => labelsIn(protocol, trials[0])[0]);
    expect(new Set(firsts)).toEqual(new Set(['λ 0', 'λ 0.32']));
  });

  it('follows each condition’s masker and scene in turn, and tunes an ear’s own λ', () => {
    const settings = { left: { lambda: 0.4 }, right: { strategy: 'ace' } };
    const scene = { maskers: [{ place: { azimuthDeg: 90 } }] };
    const masker = { source: 'bundled', name: 'noise-white' };
    const two = ready('tuning', {
      conditions: [
        { name: 'a', settings, scene },
        { name: 'b', settings, masker },
      ],
    });
    const [{ trials }] = simulated(two, {}, 1);
    const [a, b] = [0, 3].map((at) =>
      soundsOf(two, trials[at]).find(({ label }) => label === 'λ 0.1')!,
    );
    expect(a.recipe).toMatchObject({ scene, settings: { lambda: 0.1 } });
    expect(a.recipe.settings.left).toEqual({});
    expect(b.recipe.masker).toEqual(masker);
  });
});

it.each([
  ['mushra', { conditions: conditions(10) }, /at most 9 conditions/],
  [
    'mushra',
    { conditions: [...conditions(1), { name: 'n', settings: {}, snrDb: 0 }] },
    /no common reference/,
  ],
  ['mushra', { procedure: 'digits' }, /procedure.kind/],
  ['mushra', { task: { kind: 'mushra', recordings: ['a.wav', 'a.wav'] } }, /each recording once/],
  [
    'mushra',
    { task: { kind: 'mushra', recordings: [{ source: 'bundled', name: 'x' }] } },
    /No bundled recording/,
  ],
  ['preference', { conditions: conditions(1) }, /two conditions/],
  ['preference', { quietTrials: 2 }, /check nothing/],
  ['tuning', { procedure: { kind: 'constant', trials: 4 } }, /procedure.kind/],
  ['tuning', { conditions: conditions(1, { settings: { strategy: 'ace' } }) }, /no λ to tune/],
  [
    'tuning',
    { conditions: [...conditions(1), { name: 'r', settings: { rank: 2 } }] },
    /only in their masker or scene/,
  ],
])('%s refuses %j with its cause', (name, changes, cause) => {
  const text = JSON.stringify({ ...READY_STUDIES.get(name)!.protocol, ...changes });
  expect(() => protocolFile.read(text, 'p')).toThrow(cause);
});

it.each([
  ['mushra', '100 100'],
  ['mushra', '1 2 3 4 5 101'],
  ['preference', '3'],
  ['tuning', '18'],
])('a session of %s with the answer “%s” is refused', (name, answer) => {
  const [session] = simulated(ready(name), {}, 1);
  const trials = session.trials.with(0, { ...session.trials[0], answer });
  expect(() => parseSession({ ...session, trials })).toThrow('Trial 1 does not fit');
});

it('keeps λ a small letter at the start of a message', () => {
  const [noisy, other] = conditions(2, { settings: { strategy: 'sparse-nmf' } });
  expect(() => ready('tuning', { conditions: [noisy, { ...other, snrDb: 3 }] })).toThrow(
    ': λ is tuned',
  );
});
